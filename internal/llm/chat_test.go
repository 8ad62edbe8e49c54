package llm_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
)

var (
	hello = llmtest.Response{Content: "hello"}
	once  = llm.Usage{Calls: 1, PromptTokens: llmtest.PromptTokens, CompletionTokens: llmtest.CompletionTokens}
)

func ask(text string) llm.Request {
	return llm.Request{Messages: []llm.Message{{Role: "user", Content: text}}}
}

func chat(t *testing.T, c *llm.Client, req llm.Request) llm.Reply {
	t.Helper()
	reply, err := c.Chat(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func refusal(status int, message string) llmtest.Response {
	return llmtest.Response{Status: status, Body: fmt.Sprintf(`{"error":{"message":%q}}`, message)}
}

func TestARequestKeepsItsZerosItsKeyOrderAndItsExtraFields(t *testing.T) {
	const tools = `[{"type":"function","function":{"name":"f","parameters":{"properties":{"z":{"maximum":9007199254740993},"a":{}}}}}]`
	s := llmtest.Script(t, hello)
	c := s.Client(func(c *llm.Config) {
		c.Model, c.Temperature, c.Extra = "o3-lookalike", new(0.0), jsonv.MustParse(`{"top_k":20,"stop":null}`)
	})
	chat(t, c, llm.Request{
		Messages:  []llm.Message{{Role: "tool", ToolCallID: "1"}},
		ToolsJSON: tools, MaxTokens: 7, Seed: new(uint64(math.MaxUint32)),
	})
	equal(t, s.Requests()[0].Body.String(), `{"model":"o3-lookalike","messages":[{"role":"tool","tool_call_id":"1","content":""}],`+
		`"stream":false,"tools":`+tools+`,"temperature":0.0,"seed":1,"max_tokens":7,"top_k":20}`)
}

func TestABrokenCallGoesBackInAFormThatStrictServersTake(t *testing.T) {
	s := llmtest.Script(t, hello)
	calls := []llm.ToolCall{{ID: "1", Name: "get weather", Arguments: `{"city`}, {ID: "2"}, {ID: "3", Name: "f", Arguments: `{"b": 1, "a": 2}`}}
	chat(t, s.Client(), llm.Request{Messages: []llm.Message{{Role: "assistant", ToolCalls: calls}}})
	equal(t, s.Requests()[0].Messages[0].ToolCalls, []llm.ToolCall{
		{ID: "1", Name: "get_weather", Arguments: `{"malformed_arguments":"{\"city"}`}, {ID: "2", Name: "_", Arguments: "{}"}, calls[2],
	})
}

func TestEachServersReplyIsRead(t *testing.T) {
	for message, want := range map[string]llm.Reply{
		`{"content":"a","reasoning":"r"}`:                                      {Content: "a", Reasoning: "r", Echo: `{"reasoning":"r"}`},
		`{"content":"a","reasoning_content":"r"}`:                              {Content: "a", Reasoning: "r", Echo: `{"reasoning_content":"r"}`},
		`{"content":"<think>r</think>\n\na"}`:                                  {Content: "a", Reasoning: "r"},
		`{"content":[{"type":"text","text":"a"},{"type":"text","text":"b"}]}`:  {Content: "ab"},
		`{"content":null,"refusal":"no"}`:                                      {Content: "no"},
		`{"tool_calls":[{"function":{"name":"f","arguments":{"z":1,"a":2}}}]}`: {ToolCalls: []llm.ToolCall{{Name: "f", Arguments: `{"z":1,"a":2}`}}},
		`{"tool_calls":[{"id":"1","function":{"name":"f","arguments":"{x"}}]}`: {ToolCalls: []llm.ToolCall{{ID: "1", Name: "f", Arguments: "{x"}}},
	} {
		s := llmtest.Script(t, llmtest.Response{Body: `{"created":1.5,"choices":[{"message":` + message + `}]}`})
		want.Usage.Calls = 1
		equal(t, chat(t, s.Client(), ask("hi")), want)
	}
}

func TestAFailureThatMayPassIsTriedAgainAndIsNeverAReply(t *testing.T) {
	for name, bad := range map[string]llmtest.Response{
		"429": {Status: 429}, "500": {Status: 500}, "a hang": {Hang: true},
		"200 with an error":   refusal(200, "overloaded"),
		"200 with HTML":       {Body: "<html>"},
		"no choices":          {Body: `{"choices":[]}`},
		"an aborted reply":    {Body: `{"choices":[{"message":{"content":"hal"},"finish_reason":"abort"}]}`},
		"an endless reply":    {Content: strings.Repeat("a", llm.MaxReplyBytes)},
		"a limit on tokens":   refusal(429, "over the maximum context length for each minute"),
		"a shared KV is full": refusal(500, "Context size has been exceeded."),
	} {
		t.Run(name, func(t *testing.T) {
			s := llmtest.Script(t, bad, bad, bad, hello)
			c := s.Client(func(c *llm.Config) {
				if bad.Hang {
					c.Timeout = 500 * time.Millisecond
				}
			})
			if _, err := c.Chat(t.Context(), ask("hi")); err == nil || errors.Is(err, llm.ErrContextFull) || errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("after two bad tries: %v", err)
			}
			equal(t, chat(t, c, ask("hi")), llm.Reply{Content: "hello", Usage: once})
		})
	}
}

func TestARefusalIsNotTriedAgain(t *testing.T) {
	tomorrow := http.Header{"Retry-After": {time.Now().Add(24 * time.Hour).UTC().Format(http.TimeFormat)}}
	for _, bad := range []llmtest.Response{{Status: 400}, {Status: 401}, {Status: 404}, refusal(429, "insufficient_quota"), {Status: 429, Header: tomorrow}} {
		s := llmtest.Script(t, bad, hello)
		if _, err := s.Client().Chat(t.Context(), ask("hi")); err == nil || !strings.Contains(err.Error(), fmt.Sprint("HTTP ", bad.Status)) {
			t.Errorf("%+v: %v", bad, err)
		}
	}
}

func TestRetryAfterReplacesTheBackoff(t *testing.T) {
	s := llmtest.Script(t, llmtest.Response{Status: 429, Header: http.Header{"Retry-After": {"0.05"}}}, hello)
	start := time.Now()
	chat(t, s.Client(func(c *llm.Config) { c.Backoff = time.Hour }), ask("hi"))
	if waited := time.Since(start); waited < 50*time.Millisecond {
		t.Errorf("it waited only %s", waited)
	}
}

func TestAFullContextIsToldApartOnEveryServer(t *testing.T) {
	for server, body := range map[string]string{
		"OpenAI":    llmtest.ContextFull.Body,
		"vLLM":      `{"object":"error","message":"This model's maximum context length is 4096 tokens. However, you requested 5000 tokens"}`,
		"vLLM V1":   `{"error":{"message":"The decoder prompt (length 5000) is longer than the maximum model length of 4096.","code":400}}`,
		"SGLang":    `{"object":"error","message":"The input (5000 tokens) is longer than the model's context length (4096 tokens)."}`,
		"llama.cpp": `{"error":{"code":400,"message":"try increasing it","type":"exceed_context_size_error"}}`,
		"Ollama":    `{"error":"the input length exceeds the context length"}`,
	} {
		s := llmtest.Script(t, llmtest.Response{Status: 400, Body: body}, hello)
		if _, err := s.Client().Chat(t.Context(), ask("hi")); !errors.Is(err, llm.ErrContextFull) {
			t.Errorf("%s: %v", server, err)
		}
	}
}

func TestARefusedFieldIsLeftOutFromThenOn(t *testing.T) {
	for field, message := range map[string]string{
		"response_format": "bad request",
		"max_tokens":      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
		"temperature":     "Unsupported value: 'temperature' does not support 0 with this model.",
		"seed":            `Unknown name "seed"`,
	} {
		s := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
			if !r.Body.Get(field).IsZero() {
				return refusal(400, message)
			}
			return hello
		})
		c := s.Client()
		req := llm.Request{Schema: jsonv.NewObject(), MaxTokens: 9, Temperature: new(0.0), Seed: new(uint64(1))}
		chat(t, c, req)
		chat(t, c, req)
		equal(t, len(s.Requests()), 3)
		last := s.Requests()[2].Body
		equal(t, last.Get("max_tokens").String()+last.Get("max_completion_tokens").String(), "9")
		equal(t, last.Get("response_format").IsZero(), field == "response_format")
	}
}

func TestStructuredOutputIsNotBlamedForAnotherRefusal(t *testing.T) {
	s := llmtest.Script(t, llmtest.Response{Status: 400}, llmtest.Response{Status: 400}, hello)
	c, req := s.Client(), llm.Request{Schema: jsonv.NewObject()}
	if _, err := c.Chat(t.Context(), req); err == nil {
		t.Fatal("a refusal gave a reply")
	}
	chat(t, c, req)
	equal(t, s.Requests()[2].Body.At("response_format.type").Str(), "json_schema")
}

func caps(s *llmtest.Server) (sent []float64) {
	for _, r := range s.Requests() {
		sent = append(sent, r.Body.Get("max_tokens").Float())
	}
	return sent
}

func TestAModelThatReasonsGetsRoomForItUnlessTheUserSetTheCap(t *testing.T) {
	thinking := llmtest.Response{Reasoning: "well", CutOff: true}
	s := llmtest.Script(t, thinking, hello)
	c := s.Client()
	equal(t, chat(t, c, llm.Request{MaxTokens: 8}).Usage.Calls, 2)
	chat(t, c, llm.Request{MaxTokens: 8})
	equal(t, caps(s), []float64{8, 8200, 8200})

	s = llmtest.Script(t, thinking, hello)
	equal(t, chat(t, s.Client(func(c *llm.Config) { c.MaxTokens = 50 }), llm.Request{MaxTokens: 8}).CutOff, true)
	equal(t, caps(s), []float64{50})
}

func TestAPromptThatFitsIsNotFailedForItsCap(t *testing.T) {
	s := llmtest.Script(t, refusal(400, "This model's maximum context length is 4096 tokens. However, you requested 5000 tokens (1000 in the messages, 4000 in the completion)."), hello)
	c := s.Client()
	chat(t, c, llm.Request{MaxTokens: 4000})
	chat(t, c, llm.Request{MaxTokens: 4000})
	equal(t, caps(s), []float64{4000, 0, 4000})
}

func TestCallsBeyondTheCapWaitTheirTurn(t *testing.T) {
	arrived := make(chan bool)
	s := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		if r.N == 0 {
			close(arrived)
		}
		return llmtest.Response{Hang: r.N == 0, Content: "hello"}
	})
	c := s.Client(func(c *llm.Config) { c.Concurrency = 1 })
	first, leave := context.WithCancel(t.Context())
	go func() { _, _ = c.Chat(first, ask("first")) }()
	<-arrived
	second, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := c.Chat(second, ask("second")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with no free slot: %v", err)
	}
	leave()
	equal(t, chat(t, c, ask("third")).Content, "hello")
}

func TestTheKeyGoesToTheServerAndNowhereElse(t *testing.T) {
	const key = "sk-0123456789abcdefghij"
	s := llmtest.Script(t, refusal(401, "bad key "+key), llmtest.Response{Content: "you sent " + key})
	var seen strings.Builder
	c := s.Client(func(c *llm.Config) {
		c.Key, c.Observe = key+"\n", func(o llm.Observation) { fmt.Fprint(&seen, o.Err) }
	})
	_, err := c.Chat(t.Context(), ask("hi"))
	fmt.Fprint(&seen, err, chat(t, c, ask("hi")))
	equal(t, s.Requests()[0].Header.Get("Authorization"), "Bearer "+key)
	equal(t, strings.Count(seen.String(), "[key]"), 3)
	equal(t, strings.Contains(seen.String(), key), false)
}

func TestABadConfigIsRefusedWithoutQuotingItsURL(t *testing.T) {
	for want, change := range map[string]func(*llm.Config){
		"no model":          func(c *llm.Config) { c.Model = "" },
		"must look like":    func(c *llm.Config) { c.URL = "secret:8000" },
		"no password":       func(c *llm.Config) { c.URL = "http://me:secret@localhost/v1" },
		"or query":          func(c *llm.Config) { c.URL += "?key=secret" },
		"temperature":       func(c *llm.Config) { c.Temperature = new(math.NaN()) },
		"negative":          func(c *llm.Config) { c.Concurrency = -1 },
		"a JSON object":     func(c *llm.Config) { c.Extra = jsonv.NewArray() },
		`cannot set "model`: func(c *llm.Config) { c.Extra = jsonv.MustParse(`{"model":"x"}`) },
	} {
		config := llm.Config{URL: "http://localhost/v1", Model: "m"}
		change(&config)
		if _, err := llm.New(config); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
