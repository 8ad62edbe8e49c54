// Package mention decides whether a text states a value. It reads both as a
// person would: "4" is not in "BK4821", "14.5" or "March 4", but 1234.5 is in
// "$1,234.50", 2026-03-14 is in "Saturday, March 14th" and 14:00 is in "2 pm".
package mention

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text is a text that has been read once, to be searched for many values.
type Text []Token

// In reports whether text states value.
func In(text, value string) bool { return Read(text).States(value) }

// States reports whether the value's tokens stand in the text, in a row. A value
// with no tokens is never stated.
func (t Text) States(value string) bool { return t.Find(Read(value)) >= 0 }

// Find returns the position of the first token of value in the text, or -1.
func (t Text) Find(value Text) int {
	for i := 0; len(value) > 0 && i+len(value) <= len(t); i++ {
		if slices.EqualFunc(t[i:i+len(value)], value, Token.Same) {
			return i
		}
	}
	return -1
}

// Spans yields the bounds of each run of tokens that states value.
func (t Text) Spans(value string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		tokens := Read(value)
		for from := 0; ; from++ {
			i := t[from:].Find(tokens)
			if from += i; i < 0 || !yield(from, from+len(tokens)) {
				return
			}
		}
	}
}

// InDaytime reads the bare times from 1:00 to 6:59 as those of the afternoon.
func (t Text) InDaytime() Text {
	t = slices.Clone(t)
	for i, token := range t {
		if token.Bare && token.Value < "07" {
			t[i].Value = clockTime(token.Value, "pm")
		}
	}
	return t
}

// InEvening returns a bare time as that of the second half of the day.
func (t Token) InEvening() Token {
	t.Value = clockTime(t.Value, "pm")
	return t
}

// Same reports whether two tokens mean the same. A date with no year is the same
// as that day in any year.
func (t Token) Same(other Token) bool {
	if t.Kind == Date && other.Kind == Date && len(t.Value) != len(other.Value) {
		return t.Value[len(t.Value)-len("01-02"):] == other.Value[len(other.Value)-len("01-02"):]
	}
	return t.Kind == other.Kind && t.Value == other.Value
}

// Shape is the same for ids of one kind: "bk4821" and "bk1007", but not "ua212".
func Shape(id string) string { return strings.Map(shapeOf, id) }

// HasShape reports whether Shape would return this shape, and allocates nothing.
func HasShape(id, shape string) bool {
	for _, r := range id {
		want, size := utf8.DecodeRuneInString(shape)
		if size == 0 || shapeOf(r) != want {
			return false
		}
		shape = shape[size:]
	}
	return shape == ""
}

func shapeOf(r rune) rune {
	switch {
	case unicode.IsDigit(r):
		return '9'
	case unicode.IsLetter(r):
		return 'a'
	}
	return r
}
