package env

import (
	"slices"
	"strconv"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/seed"
)

var faultBodies = []string{
	`{"error":{"type":"transient","status":504,"message":"The request timed out and was not carried out."}}`,
	`{"error":{"type":"transient","status":429,"message":"Too many requests. Try again."}}`,
	`{"error":{"type":"transient","status":503,"message":"The service is unavailable for a moment."}}`,
	`{"data":[{" [connection closed]`,
}

func (e *Episode) risksFaults() bool { return e.settings.FaultRate > 0 && !e.oneStep() }

// retried returns the position in task.faulted of the call that this one makes again,
// or -1. A call that failed in the same step does not count, as the agent has not seen that yet.
func (e *Episode) retried(call *event.Call) int {
	return slices.IndexFunc(e.task.faulted, func(ev event.Event) bool { return ev.Step < len(e.steps) && ev.Call.Repeats(call) })
}

// meetsFault lets a transient fault stop a call, unless the call is a retry.
func (e *Episode) meetsFault(call *event.Call) bool {
	if !e.risksFaults() || e.retried(call) >= 0 {
		return false
	}
	r := e.random("fault", strconv.Itoa(e.faultDraws+1))
	if r.Float() >= e.settings.FaultRate {
		return false
	}
	call.Problem, call.Result = event.Fault, seed.Pick(r, faultBodies)
	return true
}

// countFaults notes, for the next draw and for the step limits, how a played call fared.
func (e *Episode) countFaults(t *turn, call *event.Call) {
	if call.Trouble.TimedOut || call.Trouble.Partial {
		e.giveStepBack(t)
	}
	if !e.risksFaults() || !reachedTool(call) {
		return
	}
	if i := e.retried(call); i >= 0 {
		e.task.faulted = slices.Delete(slices.Clone(e.task.faulted), i, i+1)
		return
	}
	e.faultDraws++
	if call.Problem != event.Fault {
		return
	}
	e.task.faulted = append(e.task.faulted, event.Event{Step: len(e.steps), Call: call})
	e.giveStepBack(t)
}

func (e *Episode) giveStepBack(t *turn) {
	if !t.faulted {
		t.faulted = true
		e.task.faultedSteps++
		e.faultedSteps++
	}
}
