package llm

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// history writes a chat as a server with these quirks takes it. Reasoning goes back
// until the user speaks again, which is as long as most servers want it.
func history(chat []Message, q quirks) jsonv.Value {
	if q&singleCalls != 0 {
		chat = oneCallAtATime(chat)
	}
	id := func(id string) string { return id }
	if q&shortIDs != 0 {
		id = shortID
	}
	turnStart := 0
	for i, m := range chat {
		if m.Role == "user" {
			turnStart = i
		}
	}
	messages := make([]jsonv.Value, len(chat))
	for i, m := range chat {
		messages[i] = pastMessage(m, id)
		if m.Role != "assistant" || q&noReasoning != 0 || i < turnStart && q&allReasoning == 0 {
			continue
		}
		echo, _ := jsonv.Parse(cmp.Or(m.Echo, "{}"))
		if q&allReasoning != 0 && echo.Get("reasoning_content").IsZero() { // as in golden history
			echo = echo.With("reasoning_content", jsonv.NewString(" "))
		}
		messages[i] = withEcho(messages[i], echo)
	}
	return jsonv.NewArray(messages...)
}

// pastMessage always has a content, even an empty one, as some servers demand.
func pastMessage(m Message, id func(string) string) jsonv.Value {
	members := []jsonv.Member{str("role", m.Role)}
	var calls []jsonv.Value
	for _, call := range m.ToolCalls {
		call.ID = id(call.ID)
		calls = append(calls, pastCall(call))
	}
	if calls != nil {
		members = append(members, jsonv.Member{Key: "tool_calls", Value: jsonv.NewArray(calls...)})
	}
	if m.ToolCallID != "" {
		members = append(members, str("tool_call_id", id(m.ToolCallID)))
	}
	return jsonv.NewObject(append(members, str("content", m.Content))...)
}

var nineCharacters = regexp.MustCompile(`^[a-zA-Z0-9]{9}$`)

func shortID(id string) string {
	if id == "" || nineCharacters.MatchString(id) {
		return id
	}
	digest := sha256.Sum256([]byte(id))
	return hex.EncodeToString(digest[:])[:9]
}

// oneCallAtATime gives each of a message's calls a message of its own, before its result.
func oneCallAtATime(chat []Message) []Message {
	var out []Message
	var waiting []ToolCall
	for _, m := range chat {
		if len(m.ToolCalls) > 0 {
			m.ToolCalls, waiting = m.ToolCalls[:1], m.ToolCalls[1:]
		}
		out = append(out, m)
		if m.Role == "tool" && len(waiting) > 0 {
			out = append(out, Message{Role: "assistant", ToolCalls: waiting[:1]})
			waiting = waiting[1:]
		}
	}
	return out
}

var notInName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// pastCall makes a call fit to send back. Servers refuse a history that holds a
// broken call, which would turn the agent's mistake into a failure of ours.
func pastCall(call ToolCall) jsonv.Value {
	args, err := jsonv.Parse(call.Arguments)
	if err != nil || args.Kind() != jsonv.Object {
		args = jsonv.NewObject()
		if call.Arguments != "" {
			args = args.With("malformed_arguments", jsonv.NewString(call.Arguments))
		}
		call.Arguments = args.String()
	}
	name := cmp.Or(notInName.ReplaceAllString(call.Name, "_"), "_")
	function := jsonv.NewObject(str("name", name[:min(len(name), 64)]), str("arguments", call.Arguments))
	var members []jsonv.Member
	if call.ID != "" {
		members = append(members, str("id", call.ID))
	}
	return jsonv.NewObject(append(members, str("type", "function"), jsonv.Member{Key: "function", Value: function})...)
}

// echoKeys are the fields of a message or a call that servers want back: those of
// DeepSeek, vLLM, OpenRouter, LiteLLM, and Gemini, whose signature is in extra_content.
var echoKeys = []string{"reasoning_content", "reasoning", "reasoning_details", "thinking_blocks", "extra_content", "thought_signature"}

// echoOf returns a reply's Echo, or "" if its message has none of those fields.
func echoOf(message jsonv.Value) string {
	echo := echoFields(message)
	var calls []jsonv.Value
	for _, call := range message.Get("tool_calls").Items() {
		calls = append(calls, echoFields(call))
	}
	if slices.ContainsFunc(calls, func(call jsonv.Value) bool { return len(call.Members()) > 0 }) {
		echo = echo.With("tool_calls", jsonv.NewArray(calls...))
	}
	if len(echo.Members()) == 0 {
		return ""
	}
	return echo.String()
}

// Signatures returns the reply's Echo less the text of its reasoning, or "" if nothing is left.
func (r Reply) Signatures() string {
	echo, _ := jsonv.Parse(cmp.Or(r.Echo, "{}"))
	echo = echo.With("reasoning_content", jsonv.Value{}).With("reasoning", jsonv.Value{})
	if len(echo.Members()) == 0 {
		return ""
	}
	return echo.String()
}

func echoFields(v jsonv.Value) jsonv.Value {
	fields := jsonv.NewObject()
	for _, key := range echoKeys {
		if value := v.Get(key); value.Kind() != jsonv.Null && value.Text() != "" {
			fields = fields.With(key, value)
		}
	}
	return fields
}

// withEcho adds an Echo's fields to a message, and those under "tool_calls" to its calls.
func withEcho(message, echo jsonv.Value) jsonv.Value {
	for _, field := range echo.Members() {
		if field.Key != "tool_calls" {
			message = message.With(field.Key, field.Value)
			continue
		}
		calls := slices.Clone(message.Get("tool_calls").Items())
		for i := range min(len(calls), len(field.Value.Items())) {
			calls[i] = withEcho(calls[i], field.Value.Items()[i])
			message = message.With("tool_calls", jsonv.NewArray(calls...))
		}
	}
	return message
}
