package env

import (
	"fmt"
	"slices"

	"github.com/wildgym/wildgym/internal/action"
)

// A parser is action.Read, or the one of an earlier release.
type parser func(format, raw string, schemaOf action.SchemaOf) (string, []action.Call)

// read returns what an action means: its calls, parsed from raw text if the
// action format says so, and its text without any reasoning.
func (e *Episode) read(a Message, parse parser) Message {
	if len(a.ToolCalls) > 0 {
		return a
	}
	text, calls := parse(e.settings.ActionFormat, a.Content, e.view.ParamSchema)
	m := Message{Content: text}
	for _, c := range calls {
		m.ToolCalls = append(m.ToolCalls, ToolCall{Name: c.Name, Arguments: c.Arguments})
	}
	return m
}

// noteRead gives each call of the step's action an id. It records how the action
// was read, and tells the trainer if that differs from what was sent.
func (e *Episode) noteRead(t *turn, read Message) Message {
	last := e.lastStep()
	lacksID := slices.ContainsFunc(read.ToolCalls, func(c ToolCall) bool { return c.ID == "" })
	if lacksID {
		read.ToolCalls = slices.Clone(read.ToolCalls)
		for i := range read.ToolCalls {
			if read.ToolCalls[i].ID == "" {
				read.ToolCalls[i].ID = fmt.Sprintf("call_%d_%d", len(e.steps), i)
			}
		}
	}
	if lacksID || e.settings.ActionFormat != nativeFormat && read.Content != last.Action.Content {
		t.out.Action = &Message{Role: "assistant", Content: read.Content, ToolCalls: read.ToolCalls}
	}
	if len(last.Action.ToolCalls) > 0 {
		last.Action.ToolCalls = read.ToolCalls
	} else if len(read.ToolCalls) > 0 {
		last.Parsed = new(read)
	}
	return read
}

// written returns an assistant message as a policy writes it in the episode's action format.
func (e *Episode) written(m Message) Message {
	if e.settings.ActionFormat == nativeFormat {
		return m
	}
	var calls []action.Call
	for _, c := range m.ToolCalls {
		calls = append(calls, action.Call{Name: c.Name, Arguments: c.Arguments})
	}
	return Message{Role: m.Role, Content: action.Render(e.settings.ActionFormat, m.Content, calls)}
}
