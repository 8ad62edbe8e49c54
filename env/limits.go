package env

import "github.com/wildgym/wildgym/scenario"

// An agent that passes one of these ends its episode in a graded truncation.
const (
	defaultTaskSteps = 32
	defaultOpenSteps = 100
	maxCallsPerStep  = 128
	maxActionBytes   = 1 << 20
	maxEpisodeBytes  = 8 << 20 // of all its actions, so that a log stays small enough to restore
	maxEpisodeWrites = 2048    // calls that change the state, so that it stays too small to make a tool slow
)

// These only shape a tool message.
const (
	maxArgumentBytes = 64 << 10
	maxResultBytes   = 64 << 10
)

// maxStepsSetting is the most that Settings may ask for in either step limit.
const maxStepsSetting = 10000

func (m Message) size() int {
	n := len(m.Content)
	for _, c := range m.ToolCalls {
		n += len(c.ID) + len(c.Name) + len(c.Arguments)
	}
	return n
}

// sizeLimit names the limit that an action is too large for, if any.
func (e *Episode) sizeLimit(action Message) string {
	switch size := action.size(); {
	case size > maxActionBytes:
		return "max_action_bytes"
	case e.actionBytes+size > maxEpisodeBytes:
		return "max_episode_bytes"
	case len(action.ToolCalls) > maxCallsPerStep:
		return "max_calls_per_step"
	}
	return ""
}

// stepLimit names the limit that leaves the agent no further step, if any. Steps
// that met a fault are given back, up to as many again as the limit.
func (e *Episode) stepLimit() string {
	spent := func(steps, faulted, limit int) bool { return steps-min(faulted, limit) >= limit }
	perTask := e.settings.MaxTaskSteps
	if perTask == 0 {
		perTask = defaultTaskSteps
		if e.currentTask().Type == scenario.Open {
			perTask = defaultOpenSteps
		}
	}
	switch {
	case e.writes > maxEpisodeWrites:
		return "max_episode_writes"
	case e.settings.MaxSteps > 0 && spent(len(e.steps), e.faultedSteps, e.settings.MaxSteps):
		return "max_steps"
	case spent(e.task.steps, e.task.faultedSteps, perTask):
		return "max_task_steps"
	}
	return ""
}
