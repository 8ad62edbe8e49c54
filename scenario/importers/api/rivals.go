package api

import (
	"maps"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/scenario/domain"
)

// A look-up or a deed is checked by its call, so a request for it must fit no other operation.

// A profile is what an agent has to tell an operation from others by.
type profile struct {
	*intent
	name, described, params wordSet // stems; described includes the name's, and params are the required ones
	leaves                  []leaf
}

// stem is alike for the forms of one word, such as "ranks" and "ranking".
func stem(word string) string {
	word = singular(word)
	for _, ending := range []string{"ing", "ed", "ion", "ical", "e", "y"} {
		if base, cut := strings.CutSuffix(word, ending); cut && len(base) > 3 {
			return base
		}
	}
	return word
}

// stemsOf returns the words of a text that say what it is about.
func stemsOf(text string) wordSet {
	stems := wordSet{}
	for _, word := range wordsOf(text) {
		empty := prepositions[word] || readVerbs[word] || listVerbs[word] || fillers[word] || vague[word] || batchWords[word] || word == "multiple"
		if !empty || strings.HasPrefix(word, "detail") {
			stems[stem(word)] = true
		}
	}
	return stems
}

// less returns the words that none of the other sets has.
func (s wordSet) less(others ...wordSet) wordSet {
	left := maps.Clone(s)
	for _, other := range others {
		maps.DeleteFunc(left, func(word string, _ bool) bool { return other[word] })
	}
	return left
}

func profileOf(in *intent) profile {
	p := profile{intent: in, name: stemsOf(in.Name), described: stemsOf(in.Name + " " + firstSentence(in.about())), params: wordSet{}}
	p.leaves = inputLeaves(in.Input, nil)
	for _, l := range p.leaves {
		if l.required {
			maps.Copy(p.params, stemsOf(l.words()))
		}
	}
	return p
}

// takes reports whether the operation has a parameter for each that the other requires.
func (p profile) takes(other profile) bool {
	return !slices.ContainsFunc(other.leaves, func(needed leaf) bool {
		return needed.required && !slices.ContainsFunc(p.leaves, func(l leaf) bool {
			own, wanted := singular(l.words())+" ", singular(needed.words())+" "
			return strings.HasPrefix(own, wanted) || strings.HasPrefix(wanted, own)
		})
	})
}

// needs weighs what an operation requires. A list weighs more than one value.
func (p profile) needs() (count int) {
	for _, l := range p.leaves {
		if l.required {
			count += 2
		}
		if l.required && l.list {
			count++
		}
	}
	return count
}

// contrast finds, for each operation, the words that tell it from each other one with the same parameters.
// Of two that no word tells apart, it leaves out the one that needs more, or else the later.
func contrast(intents []*intent) {
	var profiles []profile
	for _, in := range intents {
		if in.op == domain.Lookup || in.deed && in.op != "" {
			profiles = append(profiles, profileOf(in))
		}
	}
	slices.SortStableFunc(profiles, func(a, b profile) int { return a.needs() - b.needs() })
	for i, a := range profiles {
		for _, b := range profiles[i+1:] {
			if a.op == "" || b.op != a.op {
				continue
			}
			related := len(a.name.less(b.described)) < len(a.name) || len(b.name.less(a.described)) < len(b.name)
			if !a.takes(b) || !b.takes(a) {
				a.markNeeds(b, related)
				b.markNeeds(a, related)
				continue
			}
			if !related {
				continue
			}
			ownA, ownB := a.name.less(b.described, a.params), b.name.less(a.described, b.params)
			if len(ownA)+len(ownB) == 0 {
				b.op, b.why = "", "a request for it would fit "+a.Name+" as well"
				continue
			}
			a.marks, b.marks = append(a.marks, ownA), append(b.marks, ownB)
		}
	}
}

// markNeeds keeps in an operation's wording the parameter that its name has, as in "statistics by age group".
// A user who left that out would else seem to ask for the other operation, which does without it.
func (p profile) markNeeds(other profile, related bool) {
	if other.takes(p) || !related && !p.takes(other) {
		return
	}
	named := p.name.less(p.name.less(p.params), other.name, idWords)
	p.marks = append(p.marks, named)
}

// singlesOut reports whether a wording has one of the words that tell the operation from each of its rivals.
// An operation whose name has no such word is the plainer of the two, and so needs none.
func (in *intent) singlesOut(wording string) bool {
	said := stemsOf(wording)
	return !slices.ContainsFunc(in.marks, func(own wordSet) bool { return len(own) > 0 && len(own.less(said)) == len(own) })
}
