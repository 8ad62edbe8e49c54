package script

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// These point at a fact that has no phrase of its own.
const (
	AsTold  = "what I told you"
	Earlier = "the one from earlier"
)

// Pointer returns the words that point at a fact. "The hotel is that hotel" would tell the agent nothing.
func Pointer(f *scenario.Fact, otherwise string) string {
	if f.Phrase == "" || english.IsPronoun(f.Phrase) {
		return otherwise
	}
	return f.Phrase
}

// Facts are things for the user to tell, in order.
type Facts []told

type told struct{ label, value string }

// unnamed stands for the label of a fact that the user has no word for.
const unnamed = "I mean"

// Add adds a fact, with its value or the words that point at it. talk is what has been said of the task.
func (facts *Facts) Add(f *scenario.Fact, value, talk string) {
	next := told{label(f, talk), value}
	if !slices.Contains(*facts, next) {
		*facts = append(*facts, next)
	}
}

// label returns what the user calls a fact. The bare name of a slot is its author's
// word, so the user takes it up only if it has been said.
func label(f *scenario.Fact, talk string) string {
	own, name := english.Label(f.Name, f.About), english.Label(f.Name, "")
	if own == name && f.Cues == nil && !mention.In(talk, strings.TrimPrefix(name, "the ")) {
		return unnamed
	}
	return own
}

// clauses returns "the city is Oslo, one of the dates is May 3 and another is May 4".
func (facts Facts) clauses() string {
	parts := make([]string, len(facts))
	for i, f := range facts {
		parts[i] = f.label + " is " + f.value
		if f.label == unnamed {
			parts[i] = unnamed + " " + f.value
		} else if slices.ContainsFunc(facts[:i], func(earlier told) bool { return earlier.label == f.label }) {
			parts[i] = "another is " + f.value
		}
	}
	last := len(parts) - 1
	if last == 0 {
		return parts[0]
	}
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}

// Tell says the facts, after a lead that is Wrong or "".
func (facts Facts) Tell(lead string) Stock {
	var items []jsonv.Value
	for _, f := range facts {
		items = append(items, jsonv.NewObject().With(f.label, jsonv.NewString(f.value)))
	}
	meaning := jsonv.NewObject()
	if lead != "" {
		meaning = says("that is wrong")
	}
	line := []rune(facts.clauses())
	return stock(meaning.With("answer", jsonv.NewArray(items...)), []jsonv.Value{unaware, says("only yes")},
		lead+strings.ToUpper(string(line[:1]))+string(line[1:])+".")
}

// Recall answers a question in an open task with sentences of the brief, after a yes if it agrees too.
func Recall(sentences []string, agrees bool) Stock {
	if agrees {
		sentences = slices.Concat([]string{"Yes, go ahead."}, sentences)
	}
	return Stock{Lines: []string{strings.Join(sentences, " ")}}
}
