package env

import (
	"context"
	"fmt"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/reward"
)

// runCalls runs a step's calls in order, and reports whether that ends the task.
func (e *Episode) runCalls(t *turn, calls []ToolCall) (over bool, err error) {
	for _, c := range calls {
		call, err := e.runCall(t.ctx, c)
		if err != nil {
			return false, err
		}
		e.apply(t, entry{Call: call})
		if !t.unbounded && e.loadLimit() != "" {
			return false, nil // the step ends the episode, and its other calls are not run
		}
	}
	if e.protocol.followsGolden {
		_, onPath := reward.Follow(e.rewardInput(reward.Finished))
		over = !onPath
	}
	return over || e.oneStep(), nil
}

func (e *Episode) runCall(ctx context.Context, c ToolCall) (*playedCall, error) {
	call := e.checkNames(c)
	if call.Event.Problem != "" || e.meetsOutage(ctx, call) || e.timesOut(ctx, call) || e.meetsFault(&call.Event) {
		return call, nil
	}
	if refusal, ok := e.view.LookAlike(call.Event.Tool); ok {
		reject(&call.Event, event.LookAlike, refusal)
		return call, nil
	}
	err := e.tools.run(ctx, e, call)
	// A script can cut a string inside a character, which neither a log nor the wire can carry.
	call.Event.Result = strings.ToValidUTF8(call.Event.Result, "\uFFFD")
	e.distort(&call.Event)
	return call, err
}

// checkNames puts a call into clean names. It rejects one that cannot reach a tool.
func (e *Episode) checkNames(c ToolCall) *playedCall {
	args, malformed := e.arguments(c.Arguments)
	inbound, message := e.view.Inbound(c.Name, args)
	call := &playedCall{Event: inbound, ID: c.ID}
	if inbound.Problem == event.Malformed {
		message = malformed
	}
	if inbound.Problem != "" {
		reject(&call.Event, inbound.Problem, message)
	}
	return call
}

// reachedTool reports whether a call got past checkNames.
func reachedTool(call *event.Call) bool {
	return call.Tool != "" && call.Extra == "" && call.Problem != event.Malformed && call.Problem != event.NoiseCorrected
}

// arguments parses a call's arguments. If they are no JSON object, it says why.
func (e *Episode) arguments(text string) (jsonv.Value, string) {
	if len(text) > maxArgumentBytes {
		return jsonv.Value{}, fmt.Sprintf("The arguments are longer than the limit of %d bytes.", maxArgumentBytes)
	}
	if e.protocol.emptyArguments && strings.TrimSpace(text) == "" {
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
