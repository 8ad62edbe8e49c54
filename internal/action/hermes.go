package action

import (
	"regexp"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

const openCall, closeCall = "<tool_call>", "</tool_call>"

// parseHermes reads <tool_call> blocks. One that is not closed ends at the next, or at the end.
func parseHermes(raw string, takesText TakesText) (string, []Call) {
	var text strings.Builder
	var calls []Call
	for {
		before, rest, found := strings.Cut(raw, openCall)
		if len(calls) > 0 {
			// A model that goes on to invent the result has stopped acting.
			if said, _, invented := strings.Cut(before, "<tool_response>"); invented {
				before, found = said, false
			}
		}
		text.WriteString(before)
		if !found {
			return strings.TrimSpace(text.String()), calls
		}
		var inBlock []Call
		inBlock, raw = readBlock(rest, takesText)
		calls = append(calls, inBlock...)
	}
}

// readBlock reads the calls of one block, and returns what follows it.
func readBlock(s string, takesText TakesText) (calls []Call, rest string) {
	// JSON comes first, since one of its strings may hold a tag.
	for rest = unfence(s); ; {
		v, n, err := jsonv.ParsePrefix(rest)
		found := callsIn(v, true)
		if err != nil || found == nil {
			break
		}
		calls, rest = append(calls, found...), strings.TrimLeft(rest[n:], "`, \t\r\n")
		if after, closed := strings.CutPrefix(rest, closeCall); closed || rest == "" || strings.HasPrefix(rest, openCall) {
			return calls, after
		}
	}
	body, _, _ := strings.Cut(s, openCall)
	body, _, _ = strings.Cut(body, closeCall)
	rest = strings.TrimPrefix(s[len(body):], closeCall)
	if m := xmlFunction.FindStringSubmatch(body); m != nil {
		return []Call{readXML(m[1], m[2], takesText)}, rest
	}
	return []Call{salvage(body)}, rest
}

var xmlFunction = regexp.MustCompile(`(?s)^\s*<function=([^>\n]*)>(.*)`)

// readXML reads Qwen3-Coder's form: <function=f><parameter=key>value</parameter></function>.
// It marks no types, so a value that is JSON counts as that, unless its parameter takes text.
func readXML(name, body string, takesText TakesText) Call {
	var members []jsonv.Member
	body, _, _ = strings.Cut(body, "</function>")
	for _, param := range strings.Split(body, "<parameter=")[1:] {
		key, text, ok := strings.Cut(param, ">")
		if !ok {
			return Call{Name: name, Arguments: "<parameter=" + param}
		}
		text, _, _ = strings.Cut(text, "</parameter>")
		text = strings.TrimSuffix(strings.TrimPrefix(text, "\n"), "\n")
		value, err := jsonv.Parse(text)
		if takesText != nil && takesText(name, key) {
			value = jsonv.NewString(text)
		} else if word := strings.ToLower(text); word == "true" || word == "false" {
			value = jsonv.NewBool(word == "true") // its template writes Python's True
		} else if err != nil {
			value = jsonv.NewString(text)
		}
		members = append(members, jsonv.Member{Key: key, Value: value})
	}
	return Call{Name: name, Arguments: jsonv.NewObject(members...).String()}
}
