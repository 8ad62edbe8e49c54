package env

import (
	"context"
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/scenario"
)

const outageMessage = "This tool is out of service, and will not be back during this conversation. Nothing was done."

// meetsOutage refuses a call to a tool that is down. Only the last task can have one,
// so that it lasts for good and makes no later task impossible.
func (e *Episode) meetsOutage(ctx context.Context, played *playedCall) bool {
	call := &played.Event
	if e.task.index != e.end-1 || e.scenario.Runner == nil || e.strikes("outage", e.settings.OutageRate, "") == nil {
		return false
	}
	if call.Tool != finalTool(e.currentTask()) || e.scenario.Tools.Check(call.Tool, call.Args) != nil {
		return false
	}
	known := slices.ContainsFunc(e.task.events, func(ev event.Event) bool { return ev.Call != nil && ev.Call.Trouble.Down })
	// An agent that has written something on a route of its own must be able to finish it.
	if !known && (len(e.task.changes()) > 0 || !e.writesOnlyWith(ctx, call.Tool)) {
		return false
	}
	meant, _ := e.peek(ctx, call)
	reject(call, event.Refused, outageMessage)
	played.Refusal, call.Trouble = outageMessage, event.Trouble{Down: true, Meant: meant.changes}
	return true
}

// finalTool returns the tool that all of a task's work leads up to, or "" if it has
// none. Without that tool, nothing is left to do but to say so.
func finalTool(task *scenario.Task) string {
	changesMind := slices.ContainsFunc(task.Replies, func(r scenario.Reply) bool { return r.Change })
	declines := slices.ContainsFunc(task.Subgoals, func(s scenario.Subgoal) bool { return s.Declines })
	graph := task.Golden[0]
	steps := graph.Schedule()
	if task.Type == scenario.Open || changesMind || declines || len(steps) < 2 {
		return ""
	}
	final := steps[len(steps)-2]
	tool := graph[final[0]].Tool
	needs, _ := graph.Needs() // loading has refused a graph that fails this
	leadsOn := map[int]bool{}
	for i, n := range graph {
		for _, needed := range needs[i] {
			leadsOn[needed] = leadsOn[needed] || n.Kind != scenario.Answer
		}
	}
	for i, n := range graph {
		isFinal := slices.Contains(final, i)
		if n.Kind == scenario.Report || n.Kind == scenario.Call && (n.Fails || isFinal != (n.Tool == tool) || !isFinal && !leadsOn[i] && !n.Optional) {
			return ""
		}
	}
	return tool
}

// writesOnlyWith reports whether the golden calls of other tools change nothing.
func (e *Episode) writesOnlyWith(ctx context.Context, tool string) bool {
	return !slices.ContainsFunc(e.currentTask().Golden[0], func(n scenario.Node) bool {
		if n.Kind != scenario.Call || n.Tool == tool {
			return false
		}
		other, worked := e.peek(ctx, &event.Call{Tool: n.Tool, Args: n.Args})
		return !worked || len(other.changes) > 0
	})
}
