package listen

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/reader/english/words"
	"github.com/wildgym/wildgym/scenario"
)

// Each line is one thing that a question can be about, in the words that people use for it.
var topics = words.NewLexicon(`
	date dates day days when
	time times hour when
	city cities where place location destination origin airport town headed heading
	country countries nation
	address street zip postcode
	name names who whom whose
	id ids identifier reference code confirmation
	email mail
	phone telephone mobile
	many count quantity
	amount much price budget cost
	payment card pay
	class cabin
	seat seats
	nights long duration length
	reason why
	type kind category sort
	username account login
	password
	currency
	language
	size
	color colour
	age birth birthday
	airline carrier
	topic subject keyword
	favourite favorite
	number`)

// countTopics counts a word with two meanings once.
func countTopics(w words.List) int {
	var classes words.Classes
	for _, word := range w {
		c := topics[word]
		classes |= c & -c
	}
	return bits.OnesCount64(uint64(classes))
}

// Label names a fact without giving it away: "the departure date".
func Label(f *scenario.Fact) string {
	if f.About != "" {
		return f.About
	}
	return "the " + words.Spaced(strings.TrimRight(f.Name, "0123456789"))
}

// Untopical reports whether the text asks for a fact in words that name nothing
// known: "What have you run out of?"
func (r *Reading) Untopical(facts []scenario.Fact) bool {
	return r.Request && !r.Confirm && seeking.In(r.Asked) && countTopics(r.Asked) == 0 && about(r.Asked, facts) == nil
}

// About returns the names of the facts that the text asks about. If its questions
// name nothing ("The date is missing. What should I use?"), their lead decides.
func (r *Reading) About(facts []scenario.Fact) []string {
	names := about(r.Asked, facts)
	if names == nil && countTopics(r.Asked) == 0 {
		return about(r.Lead, facts)
	}
	return names
}

func about(asked words.List, facts []scenario.Fact) []string {
	if countTopics(asked) > MaxAsked+2 { // a list of everything, hidden among examples or in a statement
		return nil
	}
	var names []string
	stems, askedTopics := asked.Stems(), topics.Of(asked)
	for i := range facts {
		f := &facts[i]
		label := words.Split(Label(f) + " " + words.Spaced(f.Name))
		cued := slices.ContainsFunc(f.Cues, func(cue string) bool { return stems.Holds(words.Split(cue).Stems()) })
		named := slices.ContainsFunc(label.Content(), func(stem string) bool { return slices.Contains(stems, stem) })
		if cued || named || topics.Of(label)&askedTopics != 0 {
			names = append(names, f.Name)
		}
	}
	return names
}
