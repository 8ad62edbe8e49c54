package env

import (
	"context"
	"errors"
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
)

// A backend is what stands behind an episode's tools.
type backend interface {
	// run fills in the outcome of an agent's call, whose names are right. An error is our failure.
	run(ctx context.Context, e *Episode, call *playedCall) error
	// golden plays a call of the golden history, and returns its result or the words of its refusal.
	golden(e *Episode, n *scenario.Node) (result string, refused bool, err error)
	// fits reports whether the current task's checks describe the right outcome on the state as it is.
	fits(e *Episode) bool
}

func backendOf(sc *scenario.Scenario) backend {
	if sc.Runner == nil {
		return recordedTools{}
	}
	return statefulTools{}
}

// recordedTools answer with the results in the golden graphs, and have no state.
type recordedTools struct{}

func (recordedTools) run(_ context.Context, e *Episode, played *playedCall) error {
	call := &played.Event
	node := reward.Recorded(e.scenario, e.task.index, e.settings.Reward, e.task.events, call)
	if node != nil {
		call.Result = recordedResult(node)
	} else if !e.breaksSchema(call) {
		reject(call, event.Unrecorded, "Nothing was found for these arguments.") // no hint of the right ones
	}
	return nil
}

func (recordedTools) golden(_ *Episode, n *scenario.Node) (string, bool, error) {
	return recordedResult(n), n.Fails, nil
}

func (recordedTools) fits(*Episode) bool { return true }

func recordedResult(n *scenario.Node) string {
	if n.Result.IsZero() {
		return "{}"
	}
	return n.Result.Text()
}

// statefulTools run on the episode's state.
type statefulTools struct{}

// run makes a crash or a runaway an observation, or an agent could escape its grade
// through odd arguments. The golden calls have run, so the tool itself is sound.
func (statefulTools) run(ctx context.Context, e *Episode, played *playedCall) error {
	call := &played.Event
	if result, ok := e.view.Distractor(call.Tool); ok {
		call.Result = result
		return nil
	}
	if e.breaksSchema(call) {
		return nil
	}
	mark := e.state.Mark()
	result, err := world.Run(ctx, e.scenario.Runner, call.Tool, call.Args, e.state, e.scenario.Clock)
	refusal, refused := errors.AsType[*world.Refusal](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case refused:
		played.Refusal = refusal.Message
		reject(call, event.Refused, e.view.Error(call.Tool, refusal.Message))
	case err != nil:
		if log := e.engine.Log; log != nil {
			log.Warn("a tool crashed on an agent's arguments", "scenario", e.scenario.ID, "tool", call.Tool, "error", err)
		}
		played.Runaway = errors.Is(err, world.ErrRunaway)
		reject(call, event.Crashed, "These arguments could not be processed.")
	default:
		call.Result, call.Changes = e.keptResult(result), e.state.Since(mark)
	}
	return nil
}

func (statefulTools) golden(e *Episode, n *scenario.Node) (string, bool, error) {
	return e.scenario.Run(n, e.state)
}

func (statefulTools) fits(e *Episode) bool {
	if !slices.ContainsFunc(e.results, func(r *Result) bool { return r.State < 1 }) {
		return true // the state is the one that the task was written for
	}
	defer e.state.Rollback(e.state.Mark())
	return goldenHolds(e.scenario, e.currentTask(), e.state)
}

// goldenHolds runs a task's golden calls on a state. It reports whether they
// return what the task has stored, and meet its goals.
func goldenHolds(sc *scenario.Scenario, task *scenario.Task, state *world.State) bool {
	mark, graph := state.Mark(), task.Golden[0]
	for _, i := range slices.Concat(graph.Schedule()...) {
		n := &graph[i]
		if n.Kind != scenario.Call {
			continue
		}
		result, _, err := sc.Run(n, state)
		if err != nil || result != n.Result.Text() {
			return false
		}
	}
	return reward.StateHolds(task, state.Since(mark))
}
