package linecheck

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/reader/english/mention"
)

var (
	digits     = regexp.MustCompile(`\d+`)
	longDigits = regexp.MustCompile(`\d{3}`)
	figure     = regexp.MustCompile(`\d+(?:[.,]\d+)*`)
	swapMarks  = strings.NewReplacer(".", ",", ",", ".")
)

// A text is read for its values. Languages write dates, times and decimals in many
// ways, but with the same digits, so it is the digits that are compared.
type text struct {
	raw     string
	tokens  mention.Text
	numbers map[string]bool // every number that it can be taken to have
}

func read(raw string) text {
	t := text{raw: raw, tokens: mention.Read(raw), numbers: map[string]bool{}}
	for _, written := range figure.FindAllString(raw, -1) {
		for _, n := range slices.Concat(readings(written), groups(written)) {
			t.numbers[n] = true
		}
	}
	for _, token := range t.tokens {
		switch token.Kind {
		case mention.Number:
			t.numbers[strings.TrimPrefix(token.Value, "-")] = true
		case mention.Time:
			t.numbers[twelveHour(token)] = true
			fallthrough
		case mention.Date:
			for _, n := range groups(token.Value) {
				t.numbers[n] = true
			}
		}
	}
	return t
}

// readings returns a figure's value with a decimal point, and with a decimal comma.
func readings(written string) []string {
	var values []string
	for _, spelled := range []string{written, swapMarks.Replace(written)} {
		if tokens := mention.Read(spelled); len(tokens) == 1 && tokens[0].Kind == mention.Number {
			values = append(values, tokens[0].Value)
		}
	}
	return values
}

// groups returns the runs of digits, less their leading zeros.
func groups(s string) []string {
	runs := digits.FindAllString(s, -1)
	for i, run := range runs {
		runs[i] = strings.TrimLeft(run[:len(run)-1], "0") + run[len(run)-1:]
	}
	return runs
}

func hasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }

// twelveHour returns a time's hour on a clock face.
func twelveHour(clock mention.Token) string {
	hour, _ := strconv.Atoi(groups(clock.Value)[0])
	return strconv.Itoa((hour+11)%12 + 1)
}

// keeps reports whether the text has the value, as far as code can tell.
func (t text) keeps(value Value, foreign bool) bool {
	if value.exact {
		return strings.Contains(t.raw, value.Text)
	}
	tokens := mention.Read(value.Text)
	if t.tokens.Find(tokens) >= 0 {
		return true
	}
	if len(tokens) != 1 {
		return false
	}
	parts := groups(tokens[0].Value)
	switch token := tokens[0]; token.Kind {
	case mention.Date:
		return t.numbers[parts[len(parts)-1]]
	case mention.Time:
		return foreign || t.numbers[parts[0]] || t.numbers[twelveHour(token)]
	case mention.Number:
		inWords := token.Value == "1" || foreign && len(token.Value) == 1
		return inWords || t.numbers[strings.TrimPrefix(token.Value, "-")]
	}
	return false
}

// accountsFor reports whether a line that draws on this text, which is in lower case, may have the token.
func (t text) accountsFor(token mention.Token, counts bool) bool {
	switch {
	case token.Kind == mention.Word, slices.ContainsFunc(t.tokens, token.Same):
		return true
	case token.Kind == mention.Date:
		return false
	case token.Kind == mention.Time:
		return token.Bare && t.numbers[twelveHour(token)] && t.hasGroups(token.Value[len("12"):])
	case token.Kind == mention.Number && (!hasDigit(token.Raw) || token.Value == "1" || counts && len(token.Value) <= 2):
		return true
	case token.Kind == mention.Identifier && !isID(token): // "2nd", "e.g"
		return true
	case isID(token) && strings.ContainsFunc(token.Value, isLetter):
		return strings.Contains(t.raw, strings.TrimRight(token.Value, ".-"))
	}
	written := figure.FindString(token.Raw)
	return slices.ContainsFunc(readings(written), func(n string) bool { return t.numbers[n] }) || t.hasGroups(token.Raw)
}

func (t text) hasGroups(s string) bool {
	return !slices.ContainsFunc(groups(s), func(n string) bool { return n != "0" && !t.numbers[n] })
}

func isLetter(r rune) bool { return r >= 'a' && r <= 'z' }
