package rollouttest

import (
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
)

const (
	oneTask = "--episodes 1 --tasks 1 "
	drafted = `<tool_call>{"name":"a","arguments":{}}</tool_call>`
)

func TestACallDraftedInACutOffReplyDoesNotRun(t *testing.T) {
	call := []llm.ToolCall{{ID: "1", Name: "a", Arguments: "{}"}}
	for name, c := range map[string]struct {
		format string
		reply  llmtest.Response
		runs   bool
	}{
		"opened in the prompt": {"hermes", llmtest.Response{Content: "I could write " + drafted + " but", CutOff: true}, false},
		"parsed by the server": {"native", llmtest.Response{Content: "I could write", ToolCalls: call, CutOff: true}, false},
		"after the thought":    {"hermes", llmtest.Response{Content: "I could write it.</think>" + drafted, CutOff: true}, true},
	} {
		e := episodes(t, play(t, withModel(llmtest.Script(t, c.reply, done))+oneTask+"--action-format "+c.format))[0]
		if ran := e.Grades[0].Calls > 0; ran != c.runs || !strings.HasPrefix(e.Messages[e.Opening].Reasoning, "I could write") {
			t.Errorf("%s: the call ran: %v, in %+v", name, ran, e.Messages[e.Opening])
		}
	}
}

func TestReasoningGoesBackToTheModelAndIntoTheRun(t *testing.T) {
	model := llmtest.Script(t, llmtest.Response{Body: `{"choices":[{"message":{"reasoning":"Look first.","tool_calls":[` +
		`{"function":{"name":"a","arguments":"{}"},"extra_content":{"google":{"thought_signature":"c2ln"}}}]}}]}`}, done)
	e := episodes(t, play(t, withModel(model)+oneTask))[0]
	if said := e.Messages[e.Opening]; said.Reasoning != "Look first." || !strings.Contains(said.Signatures, "c2ln") {
		t.Errorf("the run has %+v", said)
	}
	if sent := model.Requests()[1].Body.At("messages.2"); sent.Get("reasoning").Str() != "Look first." || !strings.Contains(sent.String(), "c2ln") {
		t.Errorf("the model got %s", sent)
	}
}

func TestCallsLeftInTheTextAreWarnedOf(t *testing.T) {
	for name, warns := range map[string]bool{"search_flights": true, "no_tool_of_ours": false} {
		model := llmtest.Script(t, llmtest.Response{Content: `[TOOL_CALLS]` + name + `[ARGS]{}`})
		stdout, stderr, err := try(t, "rollout"+withModel(model)+oneTask+"--out", temp(t))
		if err != nil || strings.Contains(stdout, "tool parser") != warns || strings.Contains(stderr, "tool parser") != warns {
			t.Errorf("%s: %v\n%s%s", name, err, stdout, stderr)
		}
	}
}

func TestACallThatOllamaCannotParseIsGraded(t *testing.T) {
	model := llmtest.Script(t, llmtest.Response{Status: 500, Body: `{"error":"error parsing tool call: raw='{'"}`}, done)
	e := episodes(t, play(t, withModel(model)+oneTask))[0]
	if e.Failed() || e.Grades[0].ToolErrors != 1 {
		t.Errorf("failure %q, grades %v", e.Failure, e.Grades)
	}
}

func TestAFilteredReplyIsAFailureWithThatCause(t *testing.T) {
	model := llmtest.Script(t, llmtest.Response{Body: `{"choices":[{"message":{"content":null},"finish_reason":"content_filter"}]}`})
	path := temp(t)
	refuse(t, "content_filter", "rollout"+withModel(model)+oneTask+"--out", path)
	if e := episodes(t, path)[0]; !e.Failed() {
		t.Errorf("it earned %v", *e.Reward)
	}
}
