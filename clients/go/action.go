package wildgym

import (
	"strings"
	"unicode/utf8"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Twice the server's limits on an action, so a clipped one is still over them and
// is graded as a truncation, yet is far below the limit on a message.
const (
	maxActionBytes = 2 << 20
	maxActionCalls = 256
)

// fit reports whether an action can be sent as it is.
func fit(action *pb.Message) bool {
	size, valid := len(action.GetContent()), utf8.ValidString(action.GetContent())
	for _, call := range action.GetToolCalls() {
		for _, s := range [...]string{call.GetId(), call.GetName(), call.GetArguments()} {
			size, valid = size+len(s), valid && utf8.ValidString(s)
		}
	}
	return valid && size <= maxActionBytes && len(action.GetToolCalls()) <= maxActionCalls
}

// repairStep copies a step, with its action clipped and in valid UTF-8, which
// protobuf demands and a sampled token sequence does not promise.
func repairStep(req *pb.StepRequest) *pb.StepRequest {
	room := maxActionBytes
	repair := func(s string) string {
		s = strings.ToValidUTF8(s, "\uFFFD")
		if len(s) > room {
			s = strings.ToValidUTF8(s[:room], "")
		}
		room -= len(s)
		return s
	}
	action := &pb.Message{Content: repair(req.GetAction().GetContent())}
	calls := req.GetAction().GetToolCalls()
	for _, call := range calls[:min(len(calls), maxActionCalls)] {
		action.ToolCalls = append(action.ToolCalls, &pb.ToolCall{Name: repair(call.GetName()), Arguments: repair(call.GetArguments()), Id: repair(call.GetId())})
	}
	return &pb.StepRequest{EpisodeId: req.GetEpisodeId(), Step: req.GetStep(), Action: action, Checkpoint: req.GetCheckpoint()}
}
