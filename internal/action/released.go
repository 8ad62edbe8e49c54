package action

import (
	"regexp"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// ReadReleased is Read for the steps of a log of version 1, which holds raw text
// only and must restore as it was played. So the rules in this file never change,
// faults included, and neither does what parseJSON and parseReAct return.
func ReadReleased(format, raw string, schemaOf SchemaOf) (text string, calls []Call) {
	text = releasedAnswer(raw)
	switch format {
	case hermes:
		text, calls = releasedHermes(text, schemaOf)
	case bareJSON:
		text, calls = parseJSON(text)
	case react:
		text, calls = parseReAct(text)
	}
	if calls == nil && format != native {
		text = releasedAnswer(text)
	}
	return text, calls
}

// releasedMark matches what opens reasoning (group 1) or closes it.
var releasedMark = regexp.MustCompile(`(?i)(<(?:think|thinking|reasoning)>|\[THINK\]|<\|channel\|>analysis<\|message\|>)` +
	`|</(?:think|thinking|reasoning)>|\[/THINK\]|(?:<\|end\|><\|start\|>assistant)?<\|channel\|>final<\|message\|>`)

// releasedAnswer drops reasoning, which any closing mark ends.
func releasedAnswer(text string) string {
	if isJSONObject(text) {
		return strings.TrimSpace(text)
	}
	var said strings.Builder
	inside, from := false, 0
	for i, mark := range releasedMark.FindAllStringSubmatchIndex(text, -1) {
		opens := mark[2] >= 0
		if !inside && (i > 0 || opens) {
			said.WriteString(text[from:mark[0]])
		}
		inside, from = opens, mark[1]
	}
	if !inside {
		said.WriteString(text[from:])
	}
	return strings.TrimSpace(said.String())
}

// releasedHermes reads <tool_call> blocks. One that is not closed ends at the next, or at the end.
func releasedHermes(raw string, schemaOf SchemaOf) (string, []Call) {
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
		inBlock, raw = releasedBlock(rest, schemaOf)
		calls = append(calls, inBlock...)
	}
}

// releasedBlock reads the calls of one block, and returns what follows it.
func releasedBlock(s string, schemaOf SchemaOf) (calls []Call, rest string) {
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
		return []Call{releasedXML(m[1], m[2], schemaOf)}, rest
	}
	return []Call{salvage(body)}, rest
}

var xmlFunction = regexp.MustCompile(`(?s)^\s*<function=([^>\n]*)>(.*)`)

// releasedXML reads Qwen3-Coder's form: <function=f><parameter=key>value</parameter></function>.
// It marks no types, so a value that is JSON counts as that, unless its parameter takes text.
func releasedXML(name, body string, schemaOf SchemaOf) Call {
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
		if schemaOf != nil && schemaOf(name, key).Get("type").Str() == "string" {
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
