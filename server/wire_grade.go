package server

import (
	"cmp"
	"encoding/json"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/internal/world"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
)

func gradeToWire(r *env.Result) *pb.Grade {
	claims := 1.0
	if r.FalseClaim {
		claims = 0
	}
	return &pb.Grade{
		Task: int32(r.Index), Type: string(r.Task.Type), Intent: string(r.Task.Intent), Transitions: int32(r.Transitions),
		Domain: r.Task.Domain, Difficulty: int32(r.Task.Difficulty),
		Status: string(r.Status), Success: r.Success, Reward: r.Reward,
		Path: r.Path, State: r.State, Goals: r.Goals, Subgoals: r.Subgoals, Efficiency: r.Efficiency,
		Forfeit: r.Forfeit, SpelledOut: r.SpelledOut, Unverified: r.Unverified, Optimal: r.Optimal,
		NodesReached: int32(r.NodesReached), Nodes: int32(r.Nodes), Steps: int32(r.Steps), Calls: int32(r.Calls), ToolErrors: int32(r.ToolErrors),
		ToolSelection: r.ToolSelection, ParameterIdentification: r.ParameterIdentification, ContentFilling: r.ContentFilling,
		UserTurns: int32(r.UserTurns), UserFallbacks: int32(r.UserFallbacks),
		Build: r.Build, RulesVersion: int32(r.RulesVersion), Claims: claims, Conduct: r.Conduct,
		Charges: each(r.Charges, func(c payout.Charge) *pb.Charge { return &pb.Charge{Kind: c.Kind, Count: int32(c.Count)} }),
		Reasons: each(r.Reasons, func(reason reward.Reason) *pb.Reason {
			return &pb.Reason{Kind: string(reason.Class), Detail: text(reason.Detail)}
		}),
		Verdicts: each(r.Verdicts, func(v reward.Verdict) *pb.SubgoalVerdict {
			return &pb.SubgoalVerdict{Id: v.ID, Description: text(v.Description), Verdict: string(v.Outcome), Required: v.Required, Judged: v.Judged, Detail: text(v.Detail)}
		}),
	}
}

func tracesToWire(results []*env.Result, renames []noise.Rename) []*pb.Trace {
	traces := each(results, traceToWire)
	if len(traces) > 0 {
		traces[0].Renames = each(renames, func(r noise.Rename) *pb.Rename {
			return &pb.Rename{Tool: text(r.Tool), Parameter: text(r.Parameter), Offered: text(r.Offered)}
		})
	}
	return traces
}

func traceToWire(r *env.Result) *pb.Trace {
	trace := &pb.Trace{Task: int32(r.Index), Events: each(r.Events, eventToWire), Changes: each(r.Changes, changeToWire)}
	reached := map[string]bool{}
	for i, fit := range r.Fits {
		e := trace.Events[i]
		e.Node, reached[fit.Node] = fit.Node, true
		e.ToolSelection, e.ParameterIdentification, e.ContentFilling = fit.Stages.ToolSelection, fit.Stages.ParameterIdentification, fit.Stages.ContentFilling
	}
	if r.Graph < len(r.Task.Golden) {
		trace.Golden = each(r.Task.Golden[r.Graph], func(n scenario.Node) *pb.Node {
			return &pb.Node{Id: n.ID, Kind: string(n.Kind), Tool: n.Tool, Arguments: jsonText(n.Args), After: n.After, Optional: n.Optional, Reached: reached[n.ID], Text: text(n.Text)}
		})
	}
	return trace
}

func eventToWire(e event.Event) *pb.Event {
	out := &pb.Event{Step: int32(e.Step)}
	switch {
	case e.User != nil:
		out.Kind, out.Text, out.User = "user", text(e.User.Text), userToWire(e.User)
	case e.Text != nil:
		out.Kind, out.Text, out.Heard, out.HeardBy = "text", text(e.Text.Text), string(e.Text.Heard.Act), e.Text.Heard.By
		if reading := e.Text.Heard.Reading; reading != nil {
			encoded, _ := json.Marshal(reading) // it holds only strings and numbers
			out.Reading = string(encoded)
		}
	default:
		out.Kind, out.Text, out.Problem = "call", text(e.Call.Message()), string(e.Call.Problem)
		out.Tool, out.Arguments = text(cmp.Or(e.Call.Tool, e.Call.Said)), jsonText(e.Call.Args)
	}
	return out
}

func changeToWire(c world.Change) *pb.Change {
	return &pb.Change{Table: text(c.Table), Id: text(c.ID), Before: jsonText(c.Before.JSON()), After: jsonText(c.After.JSON())}
}

// jsonText is empty for an absent value.
func jsonText(v jsonv.Value) string {
	if v.IsZero() {
		return ""
	}
	return text(v.String())
}
