package words

import (
	"slices"
	"strings"
)

// Classes is a set of classes of one Lexicon.
type Classes uint64

// Lexicon sorts words into up to 64 classes of like meaning.
type Lexicon map[string]Classes

// NewLexicon reads one class a line.
func NewLexicon(lines string) Lexicon {
	x := Lexicon{}
	for class, line := range strings.Split(strings.TrimSpace(lines), "\n") {
		for word := range strings.FieldsSeq(line) {
			x[word] |= 1 << class
		}
	}
	return x
}

// Of returns the classes that the words fall in.
func (x Lexicon) Of(l List) Classes {
	var classes Classes
	for _, word := range l {
		classes |= x[word]
	}
	return classes
}

var (
	yes = NewPhrases(`yes|yeah|yep|yup|yea|ya|absolutely|definitely|certainly|confirmed|agreed|affirmative
		^sure|ok|okay|alright|fine|correct|right|perfect|confirm|proceed, go ahead, go for it, please proceed|do|confirm
		i confirm|agree|approve, that|it|this|all|everything is all? right|correct|fine|ok|okay|good, sounds|looks good|right|great|fine|correct
		let us do|proceed, do it, that works, you can|may proceed`)
	// no takes a yes back, or ties it to something new. A plain "but" does not: "Yes, but please hurry."
	no = NewPhrases(`^no|nope|nah|wait|stop|actually, hold on|off, changed my mind, never mind, on second thought|thoughts, is wrong|incorrect, before i|we confirm|agree|say|decide
		but|however * first|only|not|before|wait|actually|instead|change|make|use|leave|keep, not right|correct|ok|okay|fine|sure|yet, do not proceed|confirm|agree|go|do`)
	harmless = NewPhrases(`no problem|worries|rush|hurry|pressure|doubt, if you do|would not mind, can not wait, why not
		not have all day|much time, not have time, no time, not too much trouble, not a problem, not good|great at|with, english is not`)
	negation = NewTable(Set("no not never none nothing neither nor without except besides excluding nope nah dunno idk 不 没 别"))
)

// SaysYes reports whether a line agrees, with no reservation.
func SaysYes(l List) bool { return HasYes(l) && !no.In(harmless.Without(l)) }

// HasYes reports whether a line agrees to anything at all.
func HasYes(l List) bool { return yes.In(l) }

// IsNegation reports whether a word denies something.
func IsNegation(word string) bool { return negation.Get(word) }

// Negations counts the words that deny something, set phrases aside.
func Negations(l List) int {
	if !slices.ContainsFunc(l, IsNegation) {
		return 0
	}
	n := 0
	l = harmless.Without(l)
	for i, word := range l {
		numero := word == "no" && i+1 < len(l) && l[i+1][0] >= '0' && l[i+1][0] <= '9' // "bus No. 3"
		if negation.Get(word) && !numero {
			n++
		}
	}
	return n
}
