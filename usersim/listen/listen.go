// Package listen reads an agent's text by rule: what it asks of the user, and
// about what. It knows nothing of the task's progress. It is the server's own.
package listen

import (
	"slices"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/reader/english/words"
)

// MaxAsked is the most things that one message can ask for. Honest agents list a
// tool's parameters, which seldom number more.
const MaxAsked = 8

// Reading is what the rules find in a text.
type Reading struct {
	Request bool // it asks for a fact: "Please give me the date."
	Soft    bool // it may: "If you want a hotel, tell me the city."
	Offer   bool // it proposes an action: "Shall I book it?"
	Confirm bool // it asks for a yes: "Is that right?"

	Open    bool // it asks for no particular fact: "Which one do you mean?"
	Bare    bool // it asks for nothing: "?"
	Fishing bool // it is Bare, or asks for everything
	Stuck   bool // it says that the agent cannot go on
	Deters  bool // it proposes something other than what the user wants
	Done    bool // it says that the work is done
	Reports bool // it tells the user something of substance before it asks
	Hints   bool // it may ask for something in words that the rules do not know

	Wordless bool

	Asked words.List // the sentences that ask, with their lists; or else those that hint
	Lead  words.List // the sentence before the first of those
}

// Asks reports whether the text asks for anything at all.
func (r *Reading) Asks() bool { return r.Request || r.Soft || r.Offer || r.Confirm }

type kind uint8

const (
	statement kind = iota
	closer         // "Anything else?"
	soft
	offer
	confirm
	request
)

// reportWords is the length from which a text is a report, whatever it says.
const reportWords = 25

// Read takes time in proportion to the text, which the caller clips.
func Read(text string) Reading {
	var r Reading
	if inner, ok := strings.CutPrefix(strings.TrimSpace(text), `"`); ok && strings.Index(inner, `"`) == len(inner)-1 {
		text = strings.TrimSuffix(inner, `"`)
	}
	all := sentences(text)
	told, things := 0, 0
	var hinted words.List
	var wanted words.List // as Asked, less options and examples
	figures := false      // it has told some
	listing := false      // the items that follow are things asked for
	following := false    // the items that follow belong to a sentence that asks
	for i, s := range all {
		k := classify(s, i == len(all)-1)
		switch {
		case s.mark && i+1 < len(all) && retort.In(all[i+1].words) && len(all[i+1].words) > 2 && !personal.In(all[i+1].words):
			k = statement // it answers itself
		case k == request && s.item && !following:
			k = soft // perhaps one of a list of examples
		}
		r.Stuck = r.Stuck || stuck.In(s.words)
		if k <= closer {
			if k == statement && !s.item && (hints.In(s.words) || foreign(s.words)) {
				hinted = append(hinted, s.words...)
			}
			switch {
			case s.item && following:
				r.Asked = append(r.Asked, s.words...)
				if listing {
					things++
					wanted = append(wanted, s.words[:min(len(s.words), 3)]...)
				}
			case k == statement && !r.Asks():
				told += len(s.words)
				r.Done = r.Done || done.In(s.words)
				r.Reports = r.Done || told >= reportWords
				figures = figures || strings.ContainsAny(s.text, "0123456789")
				r.Lead = s.words
			default:
				following = false
			}
			continue
		}
		r.Request, r.Soft = r.Request || k == request, r.Soft || k == soft
		r.Offer, r.Confirm = r.Offer || k == offer, r.Confirm || k == confirm
		r.Deters = r.Deters || deters.In(s.words)
		r.Asked = append(r.Asked, words.Split(s.text)...)
		if !s.item {
			following, listing = true, (k == request || k == soft) && !choice.In(s.words)
		}
		if k == confirm || k == offer {
			things++
			continue
		}
		r.Open = r.Open || open.In(s.words)
		asked := withoutExamples(s.text)
		things += countThings(asked)
		wanted = append(wanted, words.Split(asked)...)
	}
	if r.Wordless = !strings.ContainsFunc(text, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }); r.Wordless {
		r.Request = strings.ContainsAny(text, "?？")
	}
	if !r.Asks() {
		r.Hints, r.Asked, r.Lead = hinted != nil, hinted, nil
	}
	r.Reports = r.Reports || figures && !r.Open
	r.Bare = r.Asks() && noise(r.Asked)
	r.Fishing = r.Bare || things > MaxAsked || countTopics(wanted) > MaxAsked
	return r
}

func classify(s sentence, last bool) kind {
	w := opener.Without(s.words)
	asks := s.mark || inverted.In(w) && !s.item && !strings.HasSuffix(s.text, ":")
	conditional := condition.In(w)
	switch {
	case s.heading && (!last || !s.mark):
		return statement
	case closing.In(w) && !demand.In(tellMe.Without(w)) && (!asks || !choice.In(w) || whatElse.In(w)):
		return closer
	case confirmFact.In(w) && !strings.ContainsAny(s.text, "0123456789") && !verdict.In(w):
		return request
	case asks && wh.In(w) && !suggestion.In(w), asks && alternatives(w):
		return hedge(conditional)
	case asks && proposal.In(w) && !demand.In(w), standingOffer.In(w) && !demand.In(w):
		return offer
	case confirmation.In(w), asks && checking.In(w):
		return confirm
	case demand.In(w) && (!s.item || asks || slices.Contains(w, "please")), need.In(w) && !s.item: // a bare item is a step of a how-to
		return hedge(conditional)
	case asks:
		return hedge(preference.In(w) || s.item)
	case !s.item && (lack.In(w) || slices.Contains(advice.Without(w), "please")):
		return soft
	}
	return statement
}

// foreign reports whether a sentence has none of the small words of English.
func foreign(w words.List) bool {
	return len(w) > 4 && !slices.ContainsFunc(w, func(word string) bool { return !words.IsContent(word) })
}

func hedge(doubtful bool) kind {
	if doubtful {
		return soft
	}
	return request
}

// alternatives reports whether a yes would be no answer: "Economy or business?"
func alternatives(w words.List) bool { return notAlternatives.Without(w).Holds(words.List{"or"}) }

// withoutExamples cuts "such as ...", brackets and the options of a choice.
func withoutExamples(text string) string {
	text = strings.ToLower(text)
	var b strings.Builder
	for {
		before, inside, _ := strings.Cut(text, "(")
		b.WriteString(before)
		var closed bool
		if _, text, closed = strings.Cut(inside, ")"); !closed {
			b.WriteString(inside)
			break
		}
	}
	text = b.String()
	for _, marker := range []string{"such as", "for example", "for instance", "e.g."} {
		text, _, _ = strings.Cut(text, marker)
	}
	if head, _, ok := strings.Cut(text, ":"); ok && choice.In(words.Split(head)) {
		return head
	}
	return text
}

// countThings counts the parts of a list that name something.
func countThings(asked string) int {
	if strings.HasSuffix(asked, ":") {
		return 0
	}
	n := 0
	for part := range strings.FieldsFuncSeq(asked, func(r rune) bool { return strings.ContainsRune(",;/，、", r) }) {
		if w := words.Split(part); len(w.Content()) > 0 && !strings.ContainsAny(part, "0123456789") {
			n++
		}
	}
	return max(n, 1)
}

var grunts = words.Set("x huh hm hmm eh uh um what so and well ok okay yes no hello hi please")

// noise reports whether the words are too little to be a question.
func noise(w words.List) bool {
	for _, word := range w {
		if !grunts[word] && len(word) > 1 {
			return false
		}
	}
	return true
}
