package llm_test

import (
	"errors"
	"regexp"
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
)

const oneTool = `[{"type":"function","function":{"name":"f"}}]`

// strict is a server that refuses each request that wrong finds fault with.
func strict(t *testing.T, refused llmtest.Response, wrong func(llmtest.Request) bool) *llmtest.Server {
	return llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		if wrong(r) {
			return refused
		}
		return hello
	})
}

func parallelCalls() []llm.Message {
	return []llm.Message{
		{Role: "user", Content: "hi"},
		{Role: "assistant", ToolCalls: []llm.ToolCall{{ID: "call_t0_0_0", Name: "f", Arguments: "{}"}, {ID: "call_t0_0_1", Name: "g", Arguments: "{}"}}},
		{Role: "tool", ToolCallID: "call_t0_0_0", Content: "1"},
		{Role: "tool", ToolCallID: "call_t0_0_1", Content: "2"},
	}
}

func TestReasoningAndSignaturesGoBackUntilTheUserSpeaks(t *testing.T) {
	const signed = `{"google":{"thought_signature":"c2ln"}}`
	s := llmtest.Script(t, llmtest.Response{Body: `{"choices":[{"message":{"reasoning_content":"r","tool_calls":[` +
		`{"id":"1","function":{"name":"f","arguments":"{}"},"extra_content":` + signed + `}]}}]}`})
	c, req := s.Client(), ask("hi")
	reply := chat(t, c, req)
	equal(t, reply.Signatures(), `{"tool_calls":[{"extra_content":`+signed+`}]}`)

	req.Messages = append(req.Messages, llm.Message{Role: "assistant", ToolCalls: reply.ToolCalls, Echo: reply.Echo}, llm.Message{Role: "tool", ToolCallID: "1"})
	chat(t, c, req)
	equal(t, s.Requests()[1].Body.At("messages.1.reasoning_content").Str(), "r")
	equal(t, s.Requests()[1].Body.At("messages.1.tool_calls.0.extra_content").String(), signed)

	req.Messages = append(req.Messages, llm.Message{Role: "user", Content: "more"})
	chat(t, c, req)
	equal(t, s.Requests()[2].Body.At("messages.1.reasoning_content").IsZero(), true)
}

func TestAServerThatWantsAllReasoningOrNoneGetsThat(t *testing.T) {
	history := parallelCalls()
	lacks := func(r llmtest.Request) bool { return r.Body.At("messages.1.reasoning_content").IsZero() }
	s := strict(t, refusal(400, "The `reasoning_content` in the thinking mode must be passed back to the API."), lacks)
	chat(t, s.Client(), llm.Request{Messages: append(history, history[0])})

	history[1].Echo = `{"reasoning_content":"r"}`
	s = strict(t, refusal(400, "'messages.1' : property 'reasoning_content' is unsupported"), func(r llmtest.Request) bool { return !lacks(r) })
	chat(t, s.Client(), llm.Request{Messages: history})
}

func TestHistoryIsReshapedForServersThatLimitIDsOrParallelCalls(t *testing.T) {
	nine := regexp.MustCompile(`^[a-zA-Z0-9]{9}$`)
	s := strict(t, refusal(400, "Tool call id was call_t0_0_0 but must be a-z, A-Z, 0-9, with a length of 9."), func(r llmtest.Request) bool {
		return !nine.MatchString(r.Messages[1].ToolCalls[0].ID)
	})
	chat(t, s.Client(), llm.Request{Messages: parallelCalls()})
	sent := s.Requests()[1].Messages
	equal(t, []string{sent[2].ToolCallID, sent[3].ToolCallID}, []string{sent[1].ToolCalls[0].ID, sent[1].ToolCalls[1].ID})
	equal(t, sent[2].ToolCallID == sent[3].ToolCallID, false)

	s = strict(t, refusal(500, "This model only supports single tool-calls at once!"), func(r llmtest.Request) bool {
		return len(r.Messages[1].ToolCalls) > 1
	})
	was := parallelCalls()
	chat(t, s.Client(), llm.Request{Messages: was})
	equal(t, s.Requests()[1].Messages, []llm.Message{
		was[0], {Role: "assistant", ToolCalls: was[1].ToolCalls[:1]}, was[2], {Role: "assistant", ToolCalls: was[1].ToolCalls[1:]}, was[3],
	})
}

func TestARefusedTemperatureIsLeftOut(t *testing.T) {
	for _, message := range []string{"`temperature` is deprecated for this model.", "invalid temperature: only 1 is allowed for this model"} {
		s := strict(t, refusal(400, message), func(r llmtest.Request) bool { return !r.Body.Get("temperature").IsZero() })
		chat(t, s.Client(func(c *llm.Config) { c.Temperature = new(0.0) }), ask("hi"))
	}
}

func TestRunningOutOfTokensIsNoFailureEvenAsA400(t *testing.T) {
	const message = "Could not finish the message because max_tokens or model output limit was reached."
	s := strict(t, refusal(400, message), func(r llmtest.Request) bool { return r.Body.Get("max_tokens").Float() < 1000 })
	req := ask("hi")
	req.MaxTokens = 50
	equal(t, chat(t, s.Client(), req).Content, "hello")
	equal(t, chat(t, s.Client(func(c *llm.Config) { c.MaxTokens = 50 }), req).CutOff, true)
}

func TestAnyOther400IsReportedAtOnce(t *testing.T) {
	s := llmtest.Script(t, refusal(400, "temperature must be at most 2"))
	_, err := s.Client(func(c *llm.Config) { c.Temperature = new(9.0) }).Chat(t.Context(), ask("hi"))
	equal(t, errors.Is(err, llm.ErrRefused), true)
	equal(t, len(s.Requests()), 1)
}

func TestACallThatTheServerCannotParseIsTheModelsBrokenCall(t *testing.T) {
	for _, refused := range []llmtest.Response{
		{Status: 500, Body: `{"error":"error parsing tool call: raw='{\"a\":', err=unexpected end of JSON input"}`},
		{Status: 400, Body: `{"error":{"message":"Failed to call a function.","code":"tool_use_failed"}}`},
	} {
		s := llmtest.Script(t, refused, hello)
		reply := chat(t, s.Client(), llm.Request{Messages: ask("hi").Messages, ToolsJSON: oneTool})
		_, err := jsonv.Parse(reply.ToolCalls[0].Arguments)
		equal(t, err == nil, false)
		equal(t, len(s.Requests()), 1)
	}
}

func TestTokenCountsAreReadInAnySpelling(t *testing.T) {
	s := llmtest.Script(t, llmtest.Response{Body: `{"choices":[{"message":{"content":"a"}}],` +
		`"usage":{"prompt_tokens":1.0,"completion_tokens":"2","total_tokens":3.0,"prompt_tokens_details":[]}}`})
	equal(t, chat(t, s.Client(), ask("hi")).Usage, llm.Usage{Calls: 1, PromptTokens: 1, CompletionTokens: 2})
}
