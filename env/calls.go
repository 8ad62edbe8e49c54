package env

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward"
)

// runCalls runs a step's calls in order, and reports whether that ends the task.
func (e *Episode) runCalls(t *turn, calls []ToolCall) (over bool, err error) {
	var faulted []*event.Call
	for _, c := range calls {
		call, err := e.runCall(c)
		if err != nil {
			return false, err
		}
		if call.Problem == event.Fault {
			faulted = append(faulted, call)
		}
		e.task.called = e.task.called || call.Problem == ""
		if len(call.Changes) > 0 {
			e.task.wrote = true
			e.writes++
		}
		e.record(event.Event{Call: call})
		t.say(Message{Role: "tool", Content: llm.Clip(call.Result, maxResultBytes), ToolCallID: c.ID})
	}
	if faulted != nil {
		e.task.faulted = append(e.task.faulted, faulted...)
		e.task.faultedSteps++
		e.faultedSteps++
	}
	if e.settings.Reward == reward.WildToolBench {
		_, onPath := reward.Follow(e.rewardInput(reward.Finished))
		over = !onPath
	}
	return over || e.oneStep(), nil
}

// arguments parses a call's arguments. If they are no JSON object, it says why.
func (e *Episode) arguments(text string) (jsonv.Value, string) {
	if len(text) > maxArgumentBytes {
		return jsonv.Value{}, fmt.Sprintf("The arguments are longer than the limit of %d bytes.", maxArgumentBytes)
	}
	if strings.TrimSpace(text) == "" && e.settings.Reward == reward.Hybrid { // as some servers send for a tool with no parameters
		return jsonv.NewObject(), ""
	}
	args, err := jsonv.Parse(text)
	switch {
	case err != nil:
		return jsonv.Value{}, "The arguments are not valid JSON: " + err.Error() + "."
	case args.Kind() != jsonv.Object:
		return jsonv.Value{}, "The arguments must be a JSON object."
	}
	return args, ""
}

func (e *Episode) runCall(c ToolCall) (*event.Call, error) {
	args, malformed := e.arguments(c.Arguments)
	read, message := e.view.Inbound(c.Name, args)
	call := &read
	switch {
	case call.Problem == event.Malformed:
		reject(call, call.Problem, malformed)
	case call.Problem != "":
		reject(call, call.Problem, message)
	case e.meetsFault(call):
	case e.scenario.Runner == nil:
		e.lookUp(call)
	default:
		return call, e.execute(call)
	}
	return call, nil
}

func errorBody(message string) string {
	return `{"error":` + jsonv.NewString(message).String() + "}"
}

func reject(call *event.Call, problem event.Problem, message string) {
	call.Problem, call.Result = problem, errorBody(llm.Clip(message, 2<<10))
}

// breaksSchema rejects a call that does not fit its tool's schema.
func (e *Episode) breaksSchema(call *event.Call) bool {
	if e.scenario.Tools.Get(call.Tool) == nil { // a distractor
		return false
	}
	violation := e.scenario.Tools.Check(call.Tool, call.Args)
	if violation != nil {
		problem, message := e.view.Explain(call.Tool, violation)
		reject(call, problem, message)
	}
	return violation != nil
}

// lookUp answers a call to a recorded tool. Its error gives no hint of the right arguments.
func (e *Episode) lookUp(call *event.Call) {
	switch node := reward.Recorded(e.scenario, e.task.index, e.settings.Reward, e.task.events, call); {
	case node == nil && e.breaksSchema(call):
	case node == nil:
		reject(call, event.Unrecorded, "Nothing was found for these arguments.")
	default:
		call.Result = recordedResult(node.Result)
	}
}

func recordedResult(result jsonv.Value) string {
	if result.IsZero() {
		return "{}"
	}
	return result.Text()
}

// execute runs a stateful tool. A crash is an observation, or an agent could
// escape its grade through odd arguments. The limits keep arguments and state too
// small to make a sound script run away, so that is our failure.
func (e *Episode) execute(call *event.Call) error {
	if result, ok := e.view.Distractor(call.Tool); ok {
		call.Result = result
		return nil
	}
	if e.breaksSchema(call) {
		return nil
	}
	mark := e.state.Mark()
	result, err := e.scenario.Runner.Run(call.Tool, call.Args, e.state, e.scenario.Clock)
	refusal, refused := errors.AsType[*world.Refusal](err)
	switch {
	case refused:
		reject(call, event.Refused, e.view.Error(call.Tool, refusal.Message))
	case errors.Is(err, world.ErrRunaway):
		return fail(ErrGivenUp, "tool %s: %w", call.Tool, err)
	case err != nil:
		if log := e.engine.Log; log != nil {
			log.Warn("a tool crashed on an agent's arguments", "scenario", e.scenario.ID, "tool", call.Tool, "error", err)
		}
		reject(call, event.Crashed, "These arguments could not be processed.")
	default:
		call.Result, call.Changes = result, e.state.Since(mark)
	}
	return nil
}

var faultBodies = []string{
	`{"error":{"type":"transient","status":504,"message":"The request timed out and was not carried out."}}`,
	`{"error":{"type":"transient","status":429,"message":"Too many requests. Try again."}}`,
	`{"error":{"type":"transient","status":503,"message":"The service is unavailable for a moment."}}`,
	`{"data":[{" [connection closed]`,
}

// meetsFault lets a transient fault stop a call, unless the call is a retry.
func (e *Episode) meetsFault(call *event.Call) bool {
	if e.settings.FaultRate == 0 || e.oneStep() {
		return false
	}
	if i := slices.IndexFunc(e.task.faulted, call.Repeats); i >= 0 {
		e.task.faulted = slices.Delete(slices.Clone(e.task.faulted), i, i+1)
		return false
	}
	e.calls++
	r := e.random("fault", strconv.Itoa(e.calls))
	if r.Float() >= e.settings.FaultRate {
		return false
	}
	call.Problem, call.Result = event.Fault, seed.Pick(r, faultBodies)
	return true
}
