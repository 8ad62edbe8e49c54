package action

import (
	"regexp"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// label matches "Action:" and its kin at the start of a line, also numbered or in bold.
var label = regexp.MustCompile(`(?im)^[ \t]*(?:\*\*)?(thought|action[ _]?input|action|observation|final[ _]?answer)(?: ?\d+)?(?::\*\*|(?:\*\*)?[ \t]*:)`)

// inlineInput finds an input on the same line as its action.
var inlineInput = regexp.MustCompile(`(?i)[ \t,]+action[ _]?input[ \t]*:`)

// parseReAct reads Thought, Action, Action Input and Final Answer. Text with no
// label is an answer. A thought never is.
func parseReAct(raw string) (string, []Call) {
	labels := label.FindAllStringSubmatchIndex(raw, -1)
	if labels == nil {
		return strings.TrimSpace(raw), nil
	}
	lead := strings.TrimSpace(raw[:labels[0][0]])
	var thoughts []string
	if lead != "" {
		thoughts = append(thoughts, lead)
	}
	var calls []Call
	awaitsInput := false
	for i, at := range labels {
		end := len(raw)
		if i+1 < len(labels) {
			end = labels[i+1][0]
		}
		body := strings.TrimSpace(raw[at[1]:end])
		switch word := strings.ToLower(raw[at[2]:at[3]]); {
		case word == "thought":
			thoughts = append(thoughts, body)
		case word == "action":
			c := Call{Arguments: "{}"}
			var below string
			c.Name, below, _ = strings.Cut(body, "\n")
			if strings.ContainsAny(below, "{=:") { // arguments with no label
				c.stray = below
			}
			awaitsInput = true
			if in := inlineInput.FindStringIndex(c.Name); in != nil {
				c.Name, c.Arguments, awaitsInput = body[:in[0]], readInput(body[in[1]:]), false
				c.stray = strayInput(body[in[1]:])
			}
			c.Name = strings.Trim(c.Name, "`\"' \t\r")
			calls = append(calls, c)
		case strings.HasPrefix(word, "action"):
			if !awaitsInput {
				calls = append(calls, Call{})
			}
			calls[len(calls)-1].Arguments, awaitsInput = readInput(body), false
			calls[len(calls)-1].stray = strayInput(body)
		case calls != nil: // an observation is invented, and an answer comes before its results
			return strings.TrimSpace(strings.Join(thoughts, "\n")), calls
		case word == "observation":
			return lead, nil
		default:
			return strings.TrimSpace(raw[at[1]:]), nil
		}
	}
	if calls == nil {
		return lead, nil
	}
	return strings.TrimSpace(strings.Join(thoughts, "\n")), calls
}

// readInput returns the JSON object that s starts with, or else all of s.
func readInput(s string) string {
	s = unfence(s)
	if s == "" {
		return "{}"
	}
	switch v, n, err := jsonv.ParsePrefix(s); {
	case err == nil && v.Kind() == jsonv.Object:
		return s[:n]
	case err == nil && v.Kind() == jsonv.String && n == len(s):
		return v.Str()
	}
	return s
}

// strayInput returns an input whose object is followed by more arguments, and otherwise "".
func strayInput(s string) string {
	s = unfence(s)
	_, n, err := jsonv.ParsePrefix(s)
	if err != nil {
		return ""
	}
	after := strings.TrimLeft(s[n:], ", \t\r\n")
	if strings.HasPrefix(after, "{") || strings.HasPrefix(after, `"`) {
		return s
	}
	return ""
}

func renderReAct(text string, calls []Call) string {
	if len(calls) == 0 {
		return "Final Answer: " + text
	}
	var lines []string
	if text != "" {
		// No line of a thought may read as a label.
		lines = append(lines, "Thought: "+label.ReplaceAllString(text, "$1 -"))
	}
	for _, c := range calls {
		input := strings.TrimSpace(c.Arguments)
		if !isJSONObject(input) {
			input = jsonv.NewString(c.Arguments).String()
		}
		lines = append(lines, "Action: "+strings.ReplaceAll(c.Name, "\n", " "), "Action Input: "+input)
	}
	return strings.Join(lines, "\n")
}
