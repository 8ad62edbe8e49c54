package env

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/scenario"
)

// An agent that passes one of these ends its episode in a graded truncation.
const (
	defaultTaskSteps = 32
	defaultOpenSteps = 100
	maxCallsPerStep  = 128
	maxActionBytes   = 1 << 20
	maxEpisodeBytes  = 8 << 20 // of all its actions, so that a log stays small enough to restore
	maxEpisodeWrites = 2048    // calls that change the state, so that it stays too small to make a tool slow
	maxKeptBytes     = 8 << 20 // of all that its actions give rise to: see keptByCall and keptByText
	maxRunaways      = 3       // calls that a script's limit stopped, each after a second or more
)

// These only shape a tool message.
const (
	maxArgumentBytes = 64 << 10
	maxResultBytes   = 64 << 10
)

// maxStepsSetting is the most that Settings may ask for in either step limit.
const maxStepsSetting = 10000

// Size returns the bytes of text in a message.
func (m Message) Size() int {
	n := len(m.Content)
	for _, c := range m.ToolCalls {
		n += len(c.ID) + len(c.Name) + len(c.Arguments)
	}
	return n
}

// sizeLimit names the limit that an action is too large for, if any.
func (e *Episode) sizeLimit(action Message) string {
	switch size := action.Size(); {
	case size > maxActionBytes:
		return "max_action_bytes"
	case e.actionBytes+size > maxEpisodeBytes:
		return "max_episode_bytes"
	case len(action.ToolCalls) > maxCallsPerStep:
		return "max_calls_per_step"
	}
	return ""
}

// loadLimit names the limit on the server's memory or time that the episode has reached, if any.
// One step could pass these many times over, so they are checked after each call.
func (e *Episode) loadLimit() string {
	switch {
	case e.keptBytes > maxKeptBytes:
		return "max_kept_bytes"
	case e.runaways >= maxRunaways:
		return "max_runaway_calls"
	}
	return ""
}

// What a parsed value, a call and a passage of a reading take in memory, besides their text.
const (
	valueBytes   = 48
	callBytes    = 256
	passageBytes = 160
)

// keptByCall counts a call's result, its parsed arguments and each record that it
// wrote, before and after. The arguments' text counts as part of the action.
func keptByCall(played *playedCall) int {
	call := &played.Event
	values, _ := measure(call.Args)
	n := callBytes + values*valueBytes + min(len(call.Result), maxResultBytes) + len(played.Refusal) + len(call.Trouble.Seen)
	for _, c := range slices.Concat(call.Changes, call.Trouble.Meant) {
		for _, record := range []jsonv.Value{c.Before.JSON(), c.After.JSON()} {
			values, text := measure(record)
			n += values*valueBytes + text
		}
	}
	return n
}

// keptByText counts the reading of a text. Its words count as part of the action.
func keptByText(text *event.Text) int {
	if text.Heard.Reading == nil {
		return 0
	}
	return len(text.Heard.Reading.Passages) * passageBytes
}

// measure counts the values within a value, and the bytes of their strings and keys.
func measure(v jsonv.Value) (values, text int) {
	values, text = 1, len(v.Str())
	for _, item := range v.Items() {
		n, size := measure(item)
		values, text = values+n, text+size
	}
	for _, m := range v.Members() {
		n, size := measure(m.Value)
		values, text = values+n, text+size+len(m.Key)
	}
	return values, text
}

// keptResult returns what the episode keeps of a tool's result: what the agent sees of
// it. Only a task whose own golden calls return more needs more, for its checks.
func (e *Episode) keptResult(result string) string {
	isLong := func(n scenario.Node) bool { return len(n.Result.Str()) > maxResultBytes }
	if len(result) <= maxResultBytes || slices.ContainsFunc(slices.Concat(e.currentTask().Golden...), isLong) {
		return result
	}
	return llm.Clip(result, maxResultBytes)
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
	if limit := e.loadLimit(); limit != "" {
		return limit
	}
	switch {
	case e.writes > maxEpisodeWrites:
		return "max_episode_writes"
	case e.settings.MaxSteps > 0 && spent(len(e.steps)-e.asides, e.faultedSteps, e.settings.MaxSteps):
		return "max_steps"
	case spent(e.task.steps-e.task.aside.count, e.task.faultedSteps, perTask):
		return "max_task_steps"
	}
	return ""
}
