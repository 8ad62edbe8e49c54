// Package llmtest is a scriptable OpenAI-compatible server on loopback, for tests.
package llmtest

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
)

// Every completion reports these token counts.
const (
	PromptTokens     = 10
	CompletionTokens = 5
)

// Request is one call that the server got.
type Request struct {
	N        int // from 0
	Messages []llm.Message
	Body     jsonv.Value // all of it: Body.Get("response_format"), Body.Get("tools")
	Header   http.Header
}

// Text returns the contents of all the messages.
func (r Request) Text() string {
	var text strings.Builder
	for _, m := range r.Messages {
		text.WriteString(m.Content + "\n")
	}
	return text.String()
}

// Response is a completion, unless Status, Body or Hang is set.
type Response struct {
	Content, Reasoning string
	ToolCalls          []llm.ToolCall
	CutOff             bool

	Status int    // an HTTP error
	Body   string // sent as it is, with Status or 200
	Header http.Header
	Hang   bool // no reply until the caller leaves
}

// ContextFull is a refusal that the client reports as llm.ErrContextFull.
var ContextFull = Response{Status: 400, Body: `{"error":{"message":"too long","code":"context_length_exceeded"}}`}

// Server records its requests.
type Server struct {
	URL string // ends in /v1

	t        testing.TB
	mu       sync.Mutex
	requests []Request
}

// New serves until the test ends. respond is called concurrently.
func New(t testing.TB, respond func(Request) Response) *Server {
	s := &Server{t: t}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v1/chat/completions" {
			http.NotFound(w, r)
			return
		}
		if response := respond(s.record(r)); response.Hang {
			<-r.Context().Done()
		} else {
			response.write(w)
		}
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Script serves these responses in turn, and then the last one for ever.
func Script(t testing.TB, responses ...Response) *Server {
	return New(t, func(r Request) Response { return responses[min(r.N, len(responses)-1)] })
}

// Config suits this server: two tries, with next to no wait. To test Hang, shorten its Timeout.
func (s *Server) Config() llm.Config {
	return llm.Config{URL: s.URL, Model: "test-model", Tries: 2, Backoff: time.Millisecond}
}

// Client returns a new client on Config, after any changes to it.
func (s *Server) Client(changes ...func(*llm.Config)) *llm.Client {
	s.t.Helper()
	config := s.Config()
	for _, change := range changes {
		change(&config)
	}
	client, err := llm.New(config)
	if err != nil {
		s.t.Fatal(err)
	}
	return client
}

// Requests returns the calls so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) record(r *http.Request) Request {
	text, _ := io.ReadAll(r.Body) // a caller that left shows as an empty request
	body, _ := jsonv.Parse(string(text))
	request := Request{Body: body, Header: r.Header}
	for _, m := range body.Get("messages").Items() {
		message := llm.Message{Role: m.Get("role").Str(), Content: m.Get("content").Str(), ToolCallID: m.Get("tool_call_id").Str()}
		for _, call := range m.Get("tool_calls").Items() {
			message.ToolCalls = append(message.ToolCalls, llm.ToolCall{
				ID: call.Get("id").Str(), Name: call.At("function.name").Str(), Arguments: call.At("function.arguments").Str(),
			})
		}
		request.Messages = append(request.Messages, message)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	request.N = len(s.requests)
	s.requests = append(s.requests, request)
	return request
}

func (r Response) write(w http.ResponseWriter) {
	type object = map[string]any
	maps.Copy(w.Header(), r.Header)
	w.Header().Set("Content-Type", "application/json")
	if r.Status != 0 || r.Body != "" {
		w.WriteHeader(cmp.Or(r.Status, http.StatusOK))
		_, _ = io.WriteString(w, cmp.Or(r.Body, `{"error":{"message":"`+http.StatusText(r.Status)+`"}}`))
		return
	}
	finish := "stop"
	var calls []object
	for _, call := range r.ToolCalls {
		finish = "tool_calls"
		calls = append(calls, object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments}})
	}
	if r.CutOff {
		finish = "length"
	}
	message := object{"role": "assistant", "content": r.Content, "reasoning": r.Reasoning, "tool_calls": calls}
	_ = json.NewEncoder(w).Encode(object{
		"choices": []object{{"message": message, "finish_reason": finish}},
		"usage":   object{"prompt_tokens": PromptTokens, "completion_tokens": CompletionTokens},
	})
}
