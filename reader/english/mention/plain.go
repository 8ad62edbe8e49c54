package mention

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/reader/english/words"
)

// "One" is missing because it is usually a pronoun.
var numberWords = words.NewTable(map[string]string{
	"zero": "0", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7",
	"eight": "8", "nine": "9", "ten": "10", "eleven": "11", "twelve": "12", "thirteen": "13",
	"fourteen": "14", "fifteen": "15", "sixteen": "16", "seventeen": "17", "eighteen": "18",
	"nineteen": "19", "twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60",
	"seventy": "70", "eighty": "80", "ninety": "90",
})

// isUnit reports whether the letters that touch a number are its unit, as in "12.5kWh", "198lm" and "4h".
// Capitals more often make a code, such as the seat "12C", and "2nd" counts nothing.
func isUnit(digits, letters string) bool {
	lower := strings.ToLower(letters)
	switch lower {
	case "st", "nd", "rd", "th", "am", "pm":
		return false
	case "w", "x", "kwh", "kw", "wh", "km", "kg", "mph", "usd", "eur":
		return true
	case "c", "f":
		return strings.Contains(digits, ".")
	case "h", "m", "g":
		return letters == lower
	}
	return len(letters) > 1 && letters[1:] == lower[1:]
}

// A number may also touch a label before it, as a phone extension or an amount does.
var labels = []string{"x", "ext.", "Ext.", "ext", "USD", "EUR"}

func appendPlain(tokens Text, p piece) Text {
	if n := numberWords.Get(p.lower); n != "" {
		return append(tokens, newToken(Number, n, p.raw))
	}
	if allLetters(p.lower) { // as most pieces are
		return append(tokens, newToken(Word, p.lower, p.raw))
	}
	digits := strings.TrimRightFunc(p.lower, unicode.IsLetter)
	if n, ok := number(digits); ok {
		if p.negative && n != "0" {
			n = "-" + n
		}
		if unit := p.lower[len(digits):]; unit == "" {
			return append(tokens, newToken(Number, n, p.raw))
		} else if isUnit(digits, p.raw[len(digits):]) {
			return append(tokens, newToken(Number, n, p.raw), newToken(Word, unit, unit))
		}
	}
	for _, label := range labels {
		if rest, ok := strings.CutPrefix(p.raw, label); ok {
			if n, ok := number(rest); ok {
				return append(tokens, newToken(Word, strings.ToLower(strings.TrimSuffix(label, ".")), label), newToken(Number, n, rest))
			}
		}
	}
	if compound, ok := appendCompound(tokens, p); ok {
		return compound
	}
	if strings.ContainsAny(p.lower, "0123456789_@.") {
		return append(tokens, newToken(Identifier, p.lower, p.raw))
	}
	return append(tokens, newToken(Word, p.lower, p.raw))
}

// appendCompound splits "non-stop", "3-night" and "2026-03-14T09:00",
// but leaves an id such as "TK-1042" whole.
func appendCompound(tokens Text, p piece) (Text, bool) {
	if day, clock, ok := strings.Cut(p.lower, "t"); ok && isoDate(day) != "" {
		if t := clockTime(clock, ""); t != "" {
			return append(tokens, newToken(Date, isoDate(day), p.raw), newToken(Time, t, p.raw)), true
		}
	}
	head, tail, ok := strings.Cut(p.raw, "-")
	if !ok {
		return nil, false
	}
	if tens, ones := numberWords.Get(strings.ToLower(head)), numberWords.Get(tail); len(tens) == 2 && tens >= "20" && (len(ones) == 1 || tail == "one") {
		return append(tokens, newToken(Number, tens[:1]+cmp.Or(ones, "1"), p.raw)), true
	}
	onlyWords := !strings.ContainsAny(p.raw, "0123456789_@.")
	_, counts := number(head)
	counted := counts && len(tail) > 2 && tail == strings.ToLower(tail) && !strings.ContainsAny(tail, "0123456789_@.")
	if onlyWords || counted {
		return append(tokens, Read(strings.ReplaceAll(p.raw, "-", " "))...), true
	}
	return nil, false
}

// number returns the canonical spelling of a decimal. A leading zero makes it a code instead.
func number(s string) (string, bool) {
	whole, fraction, dotted := strings.Cut(s, ".")
	whole = strings.ReplaceAll(whole, ",", "")
	if !allDigits(whole) || dotted && !allDigits(fraction) || len(whole) > 1 && whole[0] == '0' {
		return "", false
	}
	if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
		return whole + "." + fraction, true
	}
	return whole, true
}
