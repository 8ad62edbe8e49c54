// Package offline plays episodes with no server and no model for the user: it
// scores given assistant messages, and validates scenarios. The package is the
// server's own; what is public is the commands and their files.
package offline

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/jsonv"
)

// A scoreCase is one line of a cases file.
type scoreCase struct {
	name     jsonv.Value // given back as it came
	scenario jsonv.Value // an id or a position
	task     *int
	turns    []env.Message
}

func readCase(v jsonv.Value) (scoreCase, error) {
	c := scoreCase{name: v.Get("case"), scenario: v.Get("scenario")}
	if v.Kind() != jsonv.Object {
		return c, fmt.Errorf(`a case must be an object with "case", "scenario" and "turns", not %s`, v.Kind())
	}
	if c.name.IsZero() {
		return c, errors.New(`"case" is missing: give each case a name`)
	}
	if task := v.Get("task"); given(task) {
		n, ok := whole(task, 31)
		if !ok {
			return c, fmt.Errorf(`"task" must be a position, from 0, not %.40s`, task)
		}
		c.task = new(int(n))
	}
	turns := v.Get("turns")
	if turns.Kind() != jsonv.Array {
		return c, fmt.Errorf(`"turns" must be a list of assistant messages, not %s`, turns.Kind())
	}
	for i, turn := range turns.Items() {
		m, err := readTurn(turn)
		if err != nil {
			return c, fmt.Errorf("turns[%d]: %w", i, err)
		}
		c.turns = append(c.turns, m)
	}
	return c, nil
}

func given(v jsonv.Value) bool { return !v.IsZero() && v.Kind() != jsonv.Null }

// whole reads a count of at most this many bits. A data frame writes 2 as 2.0, and a spreadsheet as "2".
func whole(v jsonv.Value, bits int) (uint64, bool) {
	n, err := strconv.ParseUint(strings.TrimSuffix(v.Text(), ".0"), 10, bits)
	return n, err == nil
}

// readTurn reads an OpenAI assistant message. Whatever a model could have
// written passes, to be graded; only a wrong envelope is an error.
func readTurn(v jsonv.Value) (m env.Message, err error) {
	if v.Kind() != jsonv.Object {
		return m, fmt.Errorf("a turn must be a message object, not %s", v.Kind())
	}
	if role := v.Get("role"); given(role) && role.Str() != "assistant" {
		return m, fmt.Errorf("the role is %.40s, but turns hold only the assistant's messages", role)
	}
	if m.Content, err = readContent(v.Get("content")); err != nil {
		return m, err
	}
	calls := v.Get("tool_calls")
	if legacy := v.Get("function_call"); !given(calls) && given(legacy) {
		calls = jsonv.NewArray(legacy)
	}
	if given(calls) && calls.Kind() != jsonv.Array {
		return m, fmt.Errorf(`"tool_calls" must be a list, not %s`, calls.Kind())
	}
	for i, call := range calls.Items() {
		function := call
		if inner := call.Get("function"); given(inner) {
			function = inner
		}
		if function.Get("name").Kind() != jsonv.String {
			return m, fmt.Errorf(`tool_calls[%d] has no "function" with a "name"`, i)
		}
		arguments := "{}"
		if args := function.Get("arguments"); given(args) {
			arguments = args.Text()
		}
		m.ToolCalls = append(m.ToolCalls, env.ToolCall{ID: call.Get("id").Str(), Name: function.Get("name").Str(), Arguments: arguments})
	}
	if !given(calls) && v.Get("content").IsZero() && v.Get("role").IsZero() {
		return m, errors.New(`a turn needs "content" or "tool_calls"`)
	}
	return m, nil
}

func readContent(v jsonv.Value) (string, error) {
	if !given(v) || v.Kind() == jsonv.String {
		return v.Str(), nil
	}
	if v.Kind() != jsonv.Array {
		return "", fmt.Errorf(`"content" must be a string, null or a list of parts, not %s`, v.Kind())
	}
	var text strings.Builder
	for i, part := range v.Items() {
		switch kind := part.Get("type").Str(); kind {
		case "text", "output_text", "refusal":
			text.WriteString(part.Get("text").Str() + part.Get("refusal").Str())
		case "thinking", "reasoning": // never reaches the user
		default:
			return "", fmt.Errorf(`content[%d] must be a part of type "text", not %.40q`, i, kind)
		}
	}
	return text.String(), nil
}
