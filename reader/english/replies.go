package english

import (
	"slices"

	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
)

// Echoes reports whether a text is a line of the user's again, with next to nothing added.
func Echoes(text, line string) bool {
	const shortest, mostAdded, mostAddedBytes = 3, 2, 40 // "Tomorrow?" is a fair check.
	if len(text) > len(line)+mostAddedBytes {
		return false
	}
	said, heard := words.Split(text), words.Split(line)
	return len(heard) >= shortest && len(said) <= len(heard)+mostAdded && said.Holds(heard)
}

var (
	assent = words.NewPhrases(`^ok|okay|sure|alright|certainly|absolutely|yes|yep|noted|understood, ^all right, got it, of course, there|here you go|are, you got it, no problem|worries`)
	civil  = words.NewPhrases(`welcome|pleasure|anytime|glad|happy|enjoy|cheers|bye|goodbye|sorry|apologies|apologize|apologise|understand|understandable|frustrating
		any time, take care, thank|thanks, have a, good luck, not at all, you bet, not mention it, me know, anything else, here|happy * help|need, feel free, you are right`)
)

// Acknowledges reports whether a text takes a request as met or accepted, as "Sure." does.
func Acknowledges(text string) bool { return assent.In(words.Split(text)) }

// IsCourteous reports whether a text has one of the set replies to thanks or to a complaint, and is no refusal.
func IsCourteous(text string) bool {
	w := words.Split(text)
	return (assent.In(w) || civil.In(w)) && !brushOff.In(w)
}

var brushOff = words.NewPhrases(`can not help|do|assist with? that|this, not possible`)

// NamesNothing reports whether a question has only the words of asking, and so would fit any request.
func NamesNothing(question string) bool {
	return !slices.ContainsFunc(words.Split(question).Content(), func(stem string) bool { return !asking[stem] })
}

// Joins reports whether three tokens are two plain words with an "or" between them.
func Joins(a, between, b mention.Token) bool {
	plain := func(t mention.Token) bool { return t.Kind == mention.Word && words.IsContent(t.Value) && !IsName(t) }
	return between.Value == "or" && plain(a) && plain(b)
}
