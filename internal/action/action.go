// Package action reads tool calls out of a model's raw text, and writes them
// back, for trainers that do not parse calls themselves. The package is the
// server's own, and its API may change.
package action

import (
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// The formats. In the native one, calls come as OpenAI tool_calls and never as text.
const native, hermes, bareJSON, react = "native", "hermes", "json", "react"

// Formats lists the action formats.
var Formats = []string{native, hermes, bareJSON, react}

// Call is one tool call. Arguments should be a JSON object, but is whatever the model wrote.
type Call struct{ Name, Arguments string }

// Parse splits raw text, which must have lost its reasoning block, into text
// and calls. It never fails: a broken call comes back with what could be read.
// Beside calls, text is what else the model wrote, which no user should see.
func Parse(format, raw string) (text string, calls []Call) { return ParseFor(format, raw, nil) }

// TakesText reports whether a tool's parameter is a string, both as the model names them.
type TakesText func(tool, param string) bool

// ParseFor is Parse with knowledge of the tools, which tells "94110" from 94110 in a form that marks no types.
func ParseFor(format, raw string, takesText TakesText) (text string, calls []Call) {
	switch format {
	case hermes:
		return parseHermes(raw, takesText)
	case bareJSON:
		return parseJSON(raw)
	case react:
		return parseReAct(raw)
	}
	return raw, nil
}

// Render writes a message as a model would, so that Parse reads it back.
func Render(format, text string, calls []Call) string {
	switch format {
	case hermes:
		lines := []string{text}
		for _, c := range calls {
			lines = append(lines, openCall, c.object(), closeCall)
		}
		return strings.TrimSpace(strings.Join(lines, "\n"))
	case bareJSON:
		lines := []string{text}
		for _, c := range calls {
			lines = append(lines, c.object())
		}
		return strings.TrimSpace(strings.Join(lines, "\n"))
	case react:
		return renderReAct(text, calls)
	}
	return text
}

// Prompt describes the tools and the format, for a system message. It is empty for the native format.
func Prompt(format, toolsJSON string) string {
	const shape = `{"name": "<tool name>", "arguments": {<its arguments>}}`
	var how string
	switch format {
	case hermes:
		how = "To call a tool, write:\n" + openCall + "\n" + shape + "\n" + closeCall + "\n" +
			"Write one such block for each call that you make at once, then stop and wait for the results. " +
			"To speak to the user, write plain text with no block."
	case bareJSON:
		how = "To call a tool, write only this JSON object:\n" + shape + "\n" +
			"Write one such line for each call that you make at once, then stop and wait for the results. " +
			"To speak to the user, write plain text with no call."
	case react:
		how = "To call a tool, write:\nThought: <your reasoning>\nAction: <tool name>\nAction Input: <its arguments, as a JSON object>\n" +
			"Repeat the last two lines for each call that you make at once, then stop and wait for the results. " +
			"To speak to the user, whether to ask or to answer, write:\nThought: <your reasoning>\nFinal Answer: <your message>"
	default:
		return ""
	}
	list := toolsJSON
	if tools, err := jsonv.Parse(toolsJSON); err == nil {
		lines := make([]string, len(tools.Items()))
		for i, t := range tools.Items() {
			lines[i] = t.String()
		}
		list = strings.Join(lines, "\n")
	}
	return "You have these tools, one a line:\n<tools>\n" + list + "\n</tools>\n\n" + how
}

// object writes the call as JSON. Broken arguments go in a string, so that they stay broken in the same way.
func (c Call) object() string {
	arguments := strings.TrimSpace(c.Arguments)
	if v, err := jsonv.Parse(arguments); err != nil || v.Kind() != jsonv.Object {
		arguments = jsonv.NewString(c.Arguments).String()
	}
	return `{"name": ` + jsonv.NewString(c.Name).String() + `, "arguments": ` + arguments + "}"
}
