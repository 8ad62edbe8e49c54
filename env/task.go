package env

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
)

// taskProgress is the part of progress that starts anew with each task.
type taskProgress struct {
	index               int
	mark                int // of the state, when it opened
	director            usersim.Director
	events              []event.Event
	steps, faultedSteps int
	called, wrote       bool          // since the user last said what it wants: a call worked, a call changed the state
	faulted             []*event.Call // calls that met a fault and were not made again yet
}

func (e *Episode) currentTask() *scenario.Task { return &e.scenario.Tasks[e.task.index] }

func (e *Episode) record(ev event.Event) {
	ev.Step = len(e.log)
	e.task.events = append(e.task.events, ev)
}

// openTask has the user open the next task that can be played, or ends the episode.
func (e *Episode) openTask(t *turn) error {
	for e.task.index < e.end {
		if limit := e.stepLimit(); limit != "" {
			return e.truncate(t, limit)
		}
		var move usersim.Move
		e.task.director, move = usersim.Open(e.scenario, e.task.index, e.persona.Patience, e.conversation, e.past())
		e.task.mark = e.state.Mark()
		if !move.Blocked && !e.spoiled() {
			if _, err := e.speak(t, move); err != nil {
				return err
			}
			e.playPrelude(t, e.task.index)
			return nil
		}
		if err := e.endTask(t, reward.Blocked); err != nil {
			return err
		}
	}
	e.ended, t.out.Terminated = true, true
	return nil
}

// past says how the episode's own tasks went, of which golden history has none.
func (e *Episode) past() []usersim.Past {
	past := make([]usersim.Past, len(e.results))
	for i, r := range e.results {
		if r.Status == reward.Blocked {
			past[i] = usersim.Skipped
		} else if !r.Success {
			past[i] = usersim.Failed
		}
	}
	return past
}

// spoiled reports whether an earlier failure left a state in which the current
// task's checks no longer describe the right outcome: its golden calls return
// something else, or no longer meet its goals.
func (e *Episode) spoiled() bool {
	if e.scenario.Runner == nil || !slices.ContainsFunc(e.results, func(r *Result) bool { return r.State < 1 }) {
		return false
	}
	defer e.state.Rollback(e.task.mark)
	graph := e.currentTask().Golden[0]
	for _, i := range slices.Concat(graph.Schedule()...) {
		if n := &graph[i]; n.Kind == scenario.Call {
			if result, _, err := e.scenario.Run(n, e.state); err != nil || result != n.Result.Text() {
				return true
			}
		}
	}
	return !reward.StateHolds(e.currentTask(), e.state.Since(e.task.mark))
}

func (e *Episode) rewardInput(status reward.Status) reward.Input {
	return reward.Input{
		Scenario: e.scenario, Task: e.currentTask(), Profile: e.settings.Reward, Weights: e.settings.Weights,
		Costs: e.settings.Costs, Status: status, Events: e.task.events,
	}
}

// endTask grades the current task and moves on to the next, which it does not open.
func (e *Episode) endTask(t *turn, status reward.Status) (err error) {
	in := e.rewardInput(status)
	in.Changes = e.state.Since(e.task.mark)
	if status == reward.Finished || status == reward.Truncated {
		if in.Judged, err = e.consultJudge(t); err != nil {
			return err
		}
	}
	result := &Result{
		Grade: reward.Score(in), Index: e.task.index, Task: in.Task, Events: in.Events, Changes: in.Changes,
		Transitions: transitions(e.scenario.Tasks[:e.task.index+1]),
	}
	e.results, t.out.Grades = append(e.results, result), append(t.out.Grades, result)
	t.out.Reward += result.Reward / float64(e.end-e.first)
	e.task = taskProgress{index: e.task.index + 1, mark: e.state.Mark()}
	return nil
}

// transitions counts the moves between tool tasks, tasks that need a question, and chat.
func transitions(tasks []scenario.Task) int {
	usesTools := func(t scenario.Type) bool { return t != scenario.Clarify && t != scenario.Chat }
	n := 0
	for i := 1; i < len(tasks); i++ {
		if a, b := tasks[i-1].Type, tasks[i].Type; a != b && (!usesTools(a) || !usesTools(b)) {
			n++
		}
	}
	return n
}
