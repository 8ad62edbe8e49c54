package policy

import (
	"cmp"
	"context"
	"strings"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// maxProposals bounds how often the solver puts one proposal to a live user.
const maxProposals = 4

// solver plays the script that the server gives for each task. In an open task a live
// user may answer a proposal with a question, so it asks again before it goes on.
func solver(e Episode, detour bool) Agent {
	var script []*pb.Message
	var sent, lastText *pb.Message
	proposals := 0
	return func(ctx context.Context, last *pb.StepResponse) (_ *pb.Message, err error) {
		if opensTask(last) {
			if script, err = e.Solve(ctx, detour); err != nil {
				return nil, err
			}
			lastText = &pb.Message{Content: "Done."}
		} else if calls := faulted(cmp.Or(last.Action, sent), last.Messages); len(calls) > 0 {
			sent = e.calling(calls)
			return sent, nil
		} else if len(script) > 0 && talksOn(last) && proposals < maxProposals {
			proposals++
			return sent, nil
		}
		proposals = 1
		if sent = lastText; len(script) > 0 {
			sent, script = script[0], script[1:]
		}
		if len(script) == 0 && len(sent.ToolCalls) == 0 {
			lastText = sent
		}
		return sent, nil
	}
}

// talksOn reports whether the user of an open task has replied with something other than a yes.
func talksOn(last *pb.StepResponse) bool {
	n := len(last.Messages)
	return n > 0 && last.Messages[n-1].GetUser().GetMove() == "continue"
}

// faulted returns the calls that met a transient fault, without their ids.
func faulted(action *pb.Message, results []*pb.Message) []*pb.ToolCall {
	var again []*pb.ToolCall
	for i, call := range action.ToolCalls[:min(len(action.ToolCalls), len(results))] {
		if text := results[i].Content; strings.HasPrefix(text, `{"error":{"type":"transient"`) || strings.HasSuffix(text, "[connection closed]") {
			again = append(again, &pb.ToolCall{Name: call.Name, Arguments: call.Arguments})
		}
	}
	return again
}
