package export

import (
	"cmp"
	"slices"

	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/jsonv"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// templateMessage is a message as chat templates take it. They write a call's
// arguments as JSON themselves, so a string there would be encoded twice.
type templateMessage struct {
	Role       string         `json:"role"`
	Content    string         `json:"content"`
	Reasoning  string         `json:"reasoning_content,omitempty"`
	ToolCalls  []templateCall `json:"tool_calls,omitempty"`
	ToolCallID string         `json:"tool_call_id,omitempty"`
}

type templateCall struct {
	ID       string      `json:"id"`
	Type     string      `json:"type"`
	Function jsonv.Value `json:"function"`
}

func forTemplate(messages []run.Message) []templateMessage {
	out := make([]templateMessage, len(messages))
	for i, m := range messages {
		out[i] = templateMessage{Role: m.Role, Content: m.Content, Reasoning: m.Reasoning, ToolCallID: m.ToolCallID}
		for _, c := range m.ToolCalls {
			function := jsonv.NewObject().With("name", jsonv.NewString(c.Function.Name)).With("arguments", asObject(c.Function.Arguments))
			out[i].ToolCalls = append(out[i].ToolCalls, templateCall{c.ID, c.Type, function})
		}
	}
	return out
}

// asObject gives broken arguments the form in which the policy was shown them afterwards.
func asObject(arguments string) jsonv.Value {
	object, err := jsonv.Parse(cmp.Or(arguments, "{}"))
	if err != nil || object.Kind() != jsonv.Object {
		return jsonv.NewObject().With("malformed_arguments", jsonv.NewString(arguments))
	}
	return object
}

// trlLine puts golden history in the prompt, where SFTTrainer does not train.
func trlLine(e *run.Episode) any {
	messages := forTemplate(spoken(e))
	return struct {
		source
		Member     int               `json:"member"`
		Reward     score             `json:"reward"`
		Prompt     []templateMessage `json:"prompt"`
		Completion []templateMessage `json:"completion"`
		Tools      string            `json:"tools"`
	}{sourceOf(e), e.Member, score(*e.Reward), messages[:e.Opening], messages[e.Opening:], toolsOf(e)}
}

// trlPairLine sets one message against one, since DPOTrainer trains on every token
// after the prompt, the user's and the tools' too. They are the first that differ in
// a task that chosen did better. If there are none, it returns nil.
func trlPairLine(chosen, rejected *run.Episode) (any, error) {
	better, err := turnsByTask(chosen)
	if err != nil {
		return nil, err
	}
	worse, err := turnsByTask(rejected)
	if err != nil {
		return nil, err
	}
	for task := range min(len(better), len(worse)) {
		if chosen.Grades[task].Reward <= rejected.Grades[task].Reward {
			continue
		}
		for turn := range min(len(better[task]), len(worse[task])) {
			good, bad := better[task][turn], worse[task][turn]
			if actAlike(chosen.Settings.ActionFormat, chosen.Messages[good], rejected.Messages[bad]) {
				continue
			}
			return struct {
				source
				ChosenReward   score             `json:"chosen_reward"`
				RejectedReward score             `json:"rejected_reward"`
				Prompt         []templateMessage `json:"prompt"`
				Chosen         []templateMessage `json:"chosen"`
				Rejected       []templateMessage `json:"rejected"`
				Tools          string            `json:"tools"`
			}{
				sourceOf(chosen), score(*chosen.Reward), score(*rejected.Reward), forTemplate(chosen.Messages[:good]),
				forTemplate(chosen.Messages[good : good+1]), forTemplate(rejected.Messages[bad : bad+1]), toolsOf(chosen),
			}, nil
		}
	}
	return nil, nil
}

// turnsByTask returns, for each grade, the positions of the policy's messages in that task.
func turnsByTask(e *run.Episode) ([][]int, error) {
	traces, err := e.DecodeTraces()
	if err != nil {
		return nil, err
	}
	var steps []int
	for i := e.Opening; i < len(e.Messages); i++ {
		if e.Messages[i].Role == "assistant" {
			steps = append(steps, i)
		}
	}
	turns := make([][]int, min(len(traces), len(e.Grades)))
	for task := range turns {
		for _, event := range traces[task].Events {
			if isStep(event, len(steps)) {
				turns[task] = append(turns[task], steps[event.Step-1])
			}
		}
		turns[task] = slices.Compact(turns[task])
	}
	return turns, nil
}

func isStep(event *pb.Event, steps int) bool {
	return event.Kind != "user" && event.Step >= 1 && int(event.Step) <= steps
}

// actAlike reports whether two messages make the same calls or, with none, say the same.
func actAlike(format string, a, b run.Message) bool {
	read := func(m run.Message) (string, []action.Call) {
		text, calls := action.Read(format, m.Content, nil)
		for _, c := range m.ToolCalls {
			calls = append(calls, action.Call{Name: c.Function.Name, Arguments: c.Function.Arguments})
		}
		return text, calls
	}
	textA, callsA := read(a)
	textB, callsB := read(b)
	return (len(callsA) > 0 || textA == textB) && slices.EqualFunc(callsA, callsB, func(a, b action.Call) bool {
		return a.Name == b.Name && jsonv.Equal(asObject(a.Arguments), asObject(b.Arguments))
	})
}
