package words

import (
	"slices"
	"strings"
)

// Phrases finds any of many word patterns in one pass. Regular expressions would
// do, at some fifty times the cost of the rest of a step.
type Phrases struct{ byFirst *Table[[]pattern] }

type pattern struct {
	atStart bool
	rest    []slot // after the first word
}

type slot struct {
	oneOf    []string // nil for any word
	orEnd    bool     // the end of the text will do too
	optional bool
}

// NewPhrases compiles patterns, which commas or line ends part. In a pattern,
// "a|b" is either word, "a?" is optional, "*" is up to three words, a leading "^"
// is the start of the text and a last "$" its end. The first word is required.
func NewPhrases(patterns string) Phrases {
	byFirst := map[string][]pattern{}
	for source := range strings.FieldsFuncSeq(patterns, func(r rune) bool { return r == ',' || r == '\n' }) {
		source, atStart := strings.CutPrefix(strings.TrimSpace(source), "^")
		var slots []slot
		for field := range strings.FieldsSeq(source) {
			if field == "*" {
				slots = append(slots, slot{optional: true}, slot{optional: true}, slot{optional: true})
				continue
			}
			field, optional := strings.CutSuffix(field, "?")
			oneOf := strings.Split(field, "|")
			slots = append(slots, slot{oneOf, slices.Contains(oneOf, "$"), optional})
		}
		if len(slots) == 0 {
			continue
		}
		for _, first := range slots[0].oneOf {
			byFirst[first] = append(byFirst[first], pattern{atStart, slots[1:]})
		}
	}
	return Phrases{NewTable(byFirst)}
}

// In reports whether any pattern occurs in l.
func (p Phrases) In(l List) bool {
	from, _ := p.Find(l)
	return from >= 0
}

// Find returns the bounds of the first match, or -1 twice.
func (p Phrases) Find(l List) (from, to int) {
	if p.byFirst == nil {
		return -1, -1
	}
	for i, word := range l {
		for _, pat := range p.byFirst.Get(word) {
			if pat.atStart && i > 0 {
				continue
			}
			if end := match(pat.rest, l, i+1); end >= 0 {
				return i, end
			}
		}
	}
	return -1, -1
}

// Without returns l less every match. If there is none, it returns l itself and no copy.
func (p Phrases) Without(l List) List {
	from, to := p.Find(l)
	if from < 0 {
		return slices.Clip(l)
	}
	var rest List
	for ; from >= 0; from, to = p.Find(l) {
		rest, l = append(rest, l[:from]...), l[to:]
	}
	return append(rest, l...)
}

func match(slots []slot, l List, at int) int {
	if len(slots) == 0 {
		return at
	}
	s := slots[0]
	if at == len(l) && s.orEnd {
		return at
	}
	if at < len(l) && (s.oneOf == nil || slices.Contains(s.oneOf, l[at])) {
		if end := match(slots[1:], l, at+1); end >= 0 {
			return end
		}
	}
	if s.optional {
		return match(slots[1:], l, at)
	}
	return -1
}
