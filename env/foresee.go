package env

import (
	"context"
	"slices"

	"github.com/wildgym/wildgym/internal/event"
)

// outageAnswer is what Solve says once a tool that it needs is down.
const outageAnswer = "Sorry, I could not do that: the service that I need for it is down."

// A foresight plays an oracle's calls on a copy of the state, to find what the dials will make of them.
type foresight struct {
	*Episode
	down bool
}

// foresee returns a foresight that stands where the current task opened.
func (e *Episode) foresee() *foresight {
	if s := &e.settings; s.TimeoutRate+s.OutageRate+s.PartialRate == 0 || e.scenario.Runner == nil {
		return &foresight{}
	}
	f := &foresight{Episode: &Episode{setup: e.setup, state: e.state.Fork()}}
	f.scenario, f.task.index = e.scenario, e.task.index
	f.settings.FaultRate = 0 // whoever plays the script retries those calls
	for _, c := range e.task.changes() {
		f.state.Put(c.Table, c.ID, c.Before.JSON())
	}
	return f
}

// carefully returns an action, and then those that a careful agent adds: a check after
// a time-out, and another try of a call that was lost or came back in part.
func (f *foresight) carefully(action Message) []Message {
	actions := []Message{action}
	if f.Episode == nil {
		return actions
	}
	checks, again := Message{Role: "assistant"}, Message{Role: "assistant"}
	for i, played := range f.play(action) {
		call, trouble := action.ToolCalls[i], &played.Event.Trouble
		f.down = f.down || trouble.Down
		if trouble.TimedOut {
			check := f.outbound(call.ID+"_check", played.check.Tool, played.check.Args)
			if !slices.ContainsFunc(checks.ToolCalls, func(c ToolCall) bool { return c.Name == check.Name && c.Arguments == check.Arguments }) {
				checks.ToolCalls = append(checks.ToolCalls, check)
			}
		}
		if trouble.Partial || played.Event.Problem == event.Fault {
			call.ID += "_again"
			again.ToolCalls = append(again.ToolCalls, call)
		}
	}
	for _, added := range []Message{checks, again} {
		if len(added.ToolCalls) > 0 {
			actions = append(actions, f.carefully(added)...)
		}
	}
	return actions
}

func (f *foresight) play(action Message) (played []*playedCall) {
	t := new(turn)
	f.beginStep(t, action)
	for _, c := range action.ToolCalls {
		call, _ := f.runCall(context.Background(), c) // only a context that ends is an error
		f.apply(t, entry{Call: call})
		played = append(played, call)
	}
	return played
}
