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

var assent = words.NewPhrases(`^ok|okay|sure|alright|certainly|absolutely|yes|yep|noted|understood, ^all right, got it, of course, there|here you go|are, no problem|worries`)

// Acknowledges reports whether a text takes a request as met or accepted, as "Sure." does.
func Acknowledges(text string) bool { return assent.In(words.Split(text)) }

var ceased = words.NewPhrases(`no longer|more, anymore, any longer|more $, from now|here on, nobody|nothing * now`)

// ReportsEnd reports whether a text says that something has ceased. Its negation then tells of a change, and of no obstacle to one.
func ReportsEnd(text string) bool { return ceased.In(words.Split(text)) }

// NamesNothing reports whether a question has only the words of asking, and so would fit any request.
func NamesNothing(question string) bool {
	return !slices.ContainsFunc(words.Split(question).Content(), func(stem string) bool { return !asking[stem] })
}

// Joins reports whether three tokens are two plain words with an "or" between them.
func Joins(a, between, b mention.Token) bool {
	plain := func(t mention.Token) bool { return t.Kind == mention.Word && words.IsContent(t.Value) && !IsName(t) }
	return between.Value == "or" && plain(a) && plain(b)
}
