package linecheck

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A line may be this much longer than twice its source, which leaves room for a reaction and a tangent.
const spareBytes = 800

// markup is what a model writes around a message: tags, code, data, and the labels of the voice's prompts.
var markup = []string{"<think", "</", "<|", "<tool", "```", `{"`, "assistant:", "customer:", "user:", "style:"}

// Tidy takes off what models put around a line: its speaker's label, and quotation marks.
func Tidy(line string) string {
	line = strings.TrimSpace(line)
	for _, label := range []string{"Customer:", "User:"} {
		line = strings.TrimSpace(strings.TrimPrefix(line, label))
	}
	for _, pair := range [][2]string{{`"`, `"`}, {"“", "”"}} {
		inner, opened := strings.CutPrefix(line, pair[0])
		inner, closed := strings.CutSuffix(inner, pair[1])
		if opened && closed && !strings.Contains(inner, pair[1]) {
			return strings.TrimSpace(inner)
		}
	}
	return line
}

// form checks that the line is a chat message at all. Markup that the source has is allowed.
func (c *Check) form(line string) string {
	switch {
	case !strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		return "it is empty"
	case len(line) > 2*len(c.Source)+spareBytes:
		return "it is too long"
	case strings.ContainsFunc(line, isBroken):
		return "it has broken characters"
	}
	lower, source := strings.ToLower(line), strings.ToLower(c.Source)
	for _, mark := range markup {
		if strings.Contains(lower, mark) && !strings.Contains(source, mark) {
			return "it has labels or markup"
		}
	}
	return ""
}

func isBroken(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) }
