package linecheck

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/reader/english/mention"
)

// Value is a part of a line that any wording of it must have.
type Value struct {
	Text string
	// Verbatim says that it is a name, an id or a quotation, which no language spells otherwise.
	Verbatim bool
	exact    bool // its case counts too
}

var quoted = regexp.MustCompile(`"([^"]+)"|“([^”]+)”|‘([^’]+)’|(?:^|[\s(])'([^']+)'(?:$|[\s.,;:?!)])`)

// Values returns a line's quotations, ids, numbers, dates and times, and those of
// the facts' values that are names and that it states.
func Values(line string, facts []string) []Value {
	var values []Value
	add := func(next Value) {
		if !slices.ContainsFunc(values, func(v Value) bool { return mention.In(v.Text, next.Text) }) {
			values = append(values, next)
		}
	}
	for _, groups := range quoted.FindAllStringSubmatch(line, -1) {
		add(Value{Text: strings.TrimRight(strings.Join(groups[1:], ""), ".,"), Verbatim: true, exact: true})
	}
	tokens := mention.Read(line)
	for _, fact := range facts {
		if isName(fact) && tokens.States(fact) {
			add(Value{Text: fact, Verbatim: true})
		}
	}
	for _, token := range tokens {
		switch {
		case isID(token):
			add(Value{Text: token.Raw, Verbatim: true, exact: true})
		case token.Kind == mention.Date, token.Kind == mention.Time:
			add(Value{Text: spelling(line, token)})
		case token.Kind == mention.Number && hasDigit(token.Raw): // a number in words is often a turn of speech
			add(Value{Text: token.Value})
		}
	}
	return values
}

// isName reports whether a value starts with a capitalised word. Other words may be put otherwise, or translated.
func isName(value string) bool {
	tokens := mention.Read(value)
	return len(tokens) > 0 && tokens[0].Kind == mention.Word && strings.ContainsFunc(tokens[0].Raw, unicode.IsUpper)
}

// isID tells a code or an address from "2nd", "e.g" and "10h30".
func isID(token mention.Token) bool {
	if token.Kind != mention.Identifier {
		return false
	}
	startsWithLetter := !hasDigit(token.Value[:1])
	return strings.Contains(token.Value, "@") || startsWithLetter && hasDigit(token.Value) || longDigits.MatchString(token.Value)
}

// spelling returns a date or a time as the line writes it. A token has only its first piece.
func spelling(line string, token mention.Token) string {
	const mostWords = 4
	fields := strings.Fields(line)
	for n := 1; n <= mostWords; n++ {
		for i := 0; i+n <= len(fields); i++ {
			part := strings.Trim(strings.Join(fields[i:i+n], " "), ".,;:?!()")
			tokens := mention.Read(part)
			if len(tokens) == 1 && tokens[0].Kind == token.Kind && tokens[0].Value == token.Value {
				return part
			}
		}
	}
	return token.Value
}
