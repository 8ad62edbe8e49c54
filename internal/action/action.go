// Package action reads tool calls and reasoning out of a model's raw text, and
// writes calls back, for trainers that do not parse them themselves. The package
// is the server's own, and its API may change.
//
// A reader never drops part of a call. What it cannot place makes the call
// malformed, since a call with a parameter missing may be one that earns a reward.
package action

import (
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// The formats. In the native one, calls come as OpenAI tool_calls and never as text.
const (
	native   = "native"
	hermes   = "hermes"
	bareJSON = "json"
	react    = "react"
	qwenXML  = "qwen_xml"
	glm      = "glm"
	llama    = "llama"
	pythonic = "pythonic"
	mistral  = "mistral"
	gemma    = "gemma"
	harmony  = "harmony"
)

// Formats lists the action formats.
var Formats = []string{native, hermes, bareJSON, react, qwenXML, glm, llama, pythonic, mistral, gemma, harmony}

// Call is one tool call. Arguments should be a JSON object, but is whatever the model wrote.
type Call struct {
	Name, Arguments string

	stray string // what the model wrote in the call, outside its name and its arguments
}

// SchemaOf gives the JSON Schema of a tool's parameter, both as the model names
// them, or an absent value. It tells "94110" from 94110 in a form that marks no types.
type SchemaOf func(tool, param string) jsonv.Value

// Read splits what a model wrote into text and calls, and drops its reasoning. It
// never fails: a broken call comes back with arguments that are no JSON object.
// Beside calls, text is what else the model wrote, which no user should see.
// schemaOf may be nil.
func Read(format, raw string, schemaOf SchemaOf) (text string, calls []Call) {
	if schemaOf == nil {
		schemaOf = func(string, string) jsonv.Value { return jsonv.Value{} }
	}
	said, _ := SplitReasoning(raw)
	switch format {
	case native, "":
		return said, nil
	case react:
		text, calls = parseReAct(said)
	case bareJSON, llama:
		text, calls = readJSONOrMarked(said, schemaOf)
	default:
		text, calls = readMarked(said, format == pythonic, schemaOf)
	}
	for i, c := range calls {
		if c.stray != "" {
			calls[i] = malformed(c.Name, c.stray)
		}
	}
	return text, calls
}

// readJSONOrMarked reads calls of the kind that comes first, bare JSON or marked.
// Either kind may quote the other in a string.
func readJSONOrMarked(said string, schemaOf SchemaOf) (string, []Call) {
	if openingList.MatchString(said) {
		return readMarked(said, false, schemaOf)
	}
	before, opener, _ := cutAny(said, openers...)
	text, calls := parseJSON(before)
	switch {
	case calls == nil:
		return readMarked(said, false, schemaOf)
	case opener != "":
		return parseJSON(said)
	}
	return text, calls
}

// malformed returns a call whose arguments show what was written, and never parse.
func malformed(name, written string) Call {
	written = strings.TrimSpace(written)
	if written == "" || isJSONObject(written) {
		written = "{" + written
	}
	return Call{Name: strings.TrimSpace(name), Arguments: written}
}

func isJSONObject(text string) bool {
	value, err := jsonv.Parse(text)
	return err == nil && value.Kind() == jsonv.Object
}

// cutAny cuts s around the first of the marks, each of which starts with "<" or
// "[". It reads no further than that mark. With none in s, mark and after are empty.
func cutAny(s string, marks ...string) (before, mark, after string) {
	for at := range len(s) {
		if s[at] != '<' && s[at] != '[' {
			continue
		}
		for _, mark := range marks {
			if strings.HasPrefix(s[at:], mark) {
				return s[:at], mark, s[at+len(mark):]
			}
		}
	}
	return s, "", ""
}

func skipSpace(s string) string { return strings.TrimLeft(s, " \t\r\n") }
