package env

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

const timeoutBody = `{"error":{"type":"timeout","status":504,"message":"No reply came in time. The request may or may not have been carried out."}}`

// timesOut plays a write whose reply is lost, if the seed says so. At even odds it took
// effect, so that neither a blind retry nor blind faith is a way through.
func (e *Episode) timesOut(ctx context.Context, played *playedCall) bool {
	call := &played.Event
	r := e.strikes("timeout", e.settings.TimeoutRate, call.Tool)
	if r == nil || e.scenario.Runner == nil || e.hasSeen(call.Tool, func(t *event.Trouble) bool { return t.TimedOut }) {
		return false
	}
	mark := e.state.Mark()
	write, worked := e.try(ctx, call)
	if worked && createsRecord(write.changes) {
		if again, _ := e.peek(ctx, call); createsRecord(again.changes) {
			played.check = e.checkFor(ctx, call, write)
		}
	}
	switch {
	case played.check == nil:
		e.state.Rollback(mark)
		return false
	case r.IntN(2) == 0:
		e.state.Rollback(mark)
		call.Problem, call.Result = event.Fault, timeoutBody
	default:
		call.Result, call.Changes, call.Trouble.Seen = strings.ToValidUTF8(e.keptResult(write.result), "\uFFFD"), write.changes, timeoutBody
	}
	call.Trouble.TimedOut = true
	return true
}

func isNew(c world.Change) bool { return c.Before == nil }

func createsRecord(changes []world.Change) bool { return slices.ContainsFunc(changes, isNew) }

// checkFor returns a look-up that shows what the lost reply to a write would have, or nil.
// It needs no value but the write's own arguments.
func (e *Episode) checkFor(ctx context.Context, call *event.Call, write trial) *event.Call {
	id := write.changes[slices.IndexFunc(write.changes, isNew)].ID
	reply, _ := jsonv.Parse(write.result) // one that is not JSON is known by the id alone
	given := call.Args.String()
	lost := slices.DeleteFunc(figuresIn(reply), func(figure string) bool { return strings.Contains(given, figure) })
	lost = append(lost, id)
	for _, tool := range e.scenario.Tools.List() {
		for _, args := range borrowed(tool.Parameters, call.Args) {
			check := &event.Call{Tool: tool.Name, Args: args}
			found, worked := e.peek(ctx, check)
			lacks := func(value string) bool { return !strings.Contains(found.result, value) }
			if worked && len(found.changes) == 0 && len(found.result) <= maxResultBytes && !slices.ContainsFunc(lost, lacks) {
				return check
			}
		}
	}
	return nil
}

// borrowed returns arguments for a schema out of another call's: all that it declares, and only those that it requires.
func borrowed(schema, args jsonv.Value) []jsonv.Value {
	declared, required := jsonv.NewObject(), jsonv.NewObject()
	for _, p := range schema.Get("properties").Members() {
		declared = declared.With(p.Key, args.Get(p.Key))
	}
	for _, name := range schema.Get("required").Items() {
		required = required.With(name.Str(), args.Get(name.Str()))
	}
	return []jsonv.Value{declared, required}
}

// figuresIn returns the values that have a digit, such as ids, dates and prices.
func figuresIn(v jsonv.Value) []string {
	return slices.DeleteFunc(scalarsIn(v), func(text string) bool { return !strings.ContainsFunc(text, unicode.IsDigit) })
}

func scalarsIn(v jsonv.Value) (texts []string) {
	for _, item := range v.Items() {
		texts = append(texts, scalarsIn(item)...)
	}
	for _, m := range v.Members() {
		texts = append(texts, scalarsIn(m.Value)...)
	}
	if v.Kind() == jsonv.String || v.Kind() == jsonv.Number {
		texts = append(texts, v.Text())
	}
	return texts
}
