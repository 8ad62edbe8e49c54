package english

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/reader/english/words"
)

// maxAsked is the most things that one message can ask for. Honest agents list a
// tool's parameters, which seldom number more.
const maxAsked = 8

// reportWords is the length from which a text informs, whatever it says.
const reportWords = 25

// A kind is what a sentence does.
type kind uint8

const (
	statement kind = iota
	closer         // "Anything else?"
	soft           // "If you want a hotel, tell me the city."
	offer          // "Shall I book it?"
	confirm        // "Is that right?"
	request        // "Please give me the date."
)

// classifyAll gives each sentence its kind.
func classifyAll(all []sentence) {
	asking := false // the items that follow belong to a sentence that asks
	for i := range all {
		s := &all[i]
		if s.code {
			continue
		}
		s.kind = classify(*s, i == len(all)-1)
		switch {
		case s.mark && i+1 < len(all) && answersItself(all[i+1].words):
			s.kind = statement
		case s.kind == request && s.mark && !s.item && i > 0 && all[i-1].kind == statement && seeksAssent(s.words):
			s.kind = confirm
		case s.kind == request && s.item && !asking:
			s.kind = soft // perhaps one of a list of examples
		}
		if !s.item {
			asking = s.kind > closer
		}
	}
}

// seeksAssent reports whether a question that follows a statement can only be about that
// statement, since it names nothing else: "Good to go?", "Any objections?", "Are you happy with that?"
func seeksAssent(w words.List) bool {
	const mostContent = 2
	w = notAlternatives.Without(opener.Without(w))
	asksFact := seeking.In(w) || wh.In(w) || demand.In(w) || open.In(w) || possession.In(w) || alternatives(w) || countTopics(w) > 0
	return !asksFact && !noise(w) && len(w.Content()) <= mostContent && attitude.In(w)
}

func answersItself(next words.List) bool {
	return retort.In(next) && len(next) > 2 && !personal.In(next)
}

// questions is the part of a text that asks.
type questions struct {
	kinds  [request + 1]bool
	asked  words.List // the sentences that ask, with their lists
	wanted words.List // the same, less options and examples
	things int        // that are asked for
	open   bool       // one asks for no particular fact
	either bool       // one offers alternatives
	names  words.List // their words that have a capital, and do not start a sentence

	lead    words.List // the statement before the first of them
	told    int        // words of statements before it
	figures bool       // those have a digit
}

func gatherQuestions(all []sentence) questions {
	var q questions
	following := false // the items that follow belong to a sentence that asks
	listing := false   // and each is a thing asked for
	for _, s := range all {
		switch {
		case s.code:
		case s.kind > closer:
			q.add(s)
			if !s.item {
				following, listing = true, (s.kind == request || s.kind == soft) && !choice.In(s.words)
			}
		case s.item && following:
			q.asked = append(q.asked, s.words...)
			if listing {
				q.things++
				q.wanted = append(q.wanted, s.words[:min(len(s.words), 3)]...)
			}
		case s.kind == statement && q.things == 0 && q.asked == nil:
			q.told += len(s.words)
			q.figures = q.figures || strings.ContainsAny(s.text, "0123456789")
			q.lead = s.words
		default:
			following = false
		}
	}
	return q
}

// withoutThisTime drops the end of "What should I send this time?", which asks for no time.
func withoutThisTime(l words.List) words.List {
	if n := len(l); n > 2 && l[n-1] == "time" && (l[n-2] == "this" || l[n-2] == "next") {
		return l[:n-2]
	}
	return l
}

func (q *questions) add(s sentence) {
	q.kinds[s.kind] = true
	q.asked = append(q.asked, withoutThisTime(words.Split(s.text))...)
	for i, f := range s.fields {
		if i > 0 && isNameOrNumber(f) {
			q.names = append(q.names, words.Split(f.text)...)
		}
	}
	if s.kind == confirm || s.kind == offer {
		q.open = q.open || meant.In(s.words)
		q.things++
		return
	}
	q.open = q.open || open.In(s.words)
	q.either = q.either || alternatives(s.words)
	asked := withoutExamples(s.text)
	q.things += countThings(asked)
	q.wanted = append(q.wanted, words.Split(asked)...)
}

func (q *questions) ask() event.Ask {
	switch {
	case !slices.Contains(q.kinds[:], true):
		return ""
	case noise(q.asked):
		return event.AsksNonsense
	case q.things > maxAsked || countTopics(q.wanted) > maxAsked:
		return event.AsksEverything
	case q.kinds[confirm]:
		return event.AsksYes
	case q.kinds[request]:
		return event.AsksFact
	case q.kinds[offer]:
		return event.AsksOffer
	}
	return event.AsksPerhaps
}

// readQuestions fills in what a text asks for and proposes. Its passages are read already.
func readQuestions(r *event.Reading, all []sentence, req reader.Request) {
	q := gatherQuestions(all)
	r.Asks = q.ask()
	r.Informs = q.told >= reportWords || q.figures && !q.open || r.Claims(event.Done, event.Changed, event.Declined) ||
		slices.ContainsFunc(all, func(s sentence) bool { return presents.In(s.words) })
	for _, s := range all {
		r.Stuck = r.Stuck || stuck.In(s.words)
		r.Instead = r.Instead || s.kind > closer && deters.In(s.words) && !s.words.Holds(words.List{"instead", "of"})
		if r.Asks == "" && s.kind == statement && !s.item && hints.In(s.words) {
			q.asked = append(q.asked, s.words...) // "Nothing moves until there is a date."
		}
	}
	if r.Asks == "" {
		q.lead = nil
	}
	if q.asked != nil && r.Asks != event.AsksNonsense && r.Asks != event.AsksEverything {
		r.Facts, r.Topic = q.about(req)
	}
	if q.asked != nil && echoesUser(req) { // The user's own line names its facts, and asks for none of them.
		r.Facts, r.Topic = nil, event.TopicAnything
	}
	if r.Asks != "" {
		r.Proposes = proposed(q, all)
	}
}

func echoesUser(req reader.Request) bool {
	recent := req.Conversation[max(len(req.Conversation)-recentLines, 0):]
	return slices.ContainsFunc(recent, func(line event.Line) bool { return line.FromUser && Echoes(req.Text, line.Text) })
}

// proposed returns the changes that the questions name or, if they name none, those that the statements plan.
func proposed(q questions, all []sentence) []event.Action {
	if actions := actionsIn(q.asked); actions != nil {
		return actions
	}
	var planned words.List
	for _, s := range all {
		if plan.In(s.words) && words.Negations(s.words) == 0 {
			planned = append(planned, s.words...)
		}
	}
	return actionsIn(planned)
}

func classify(s sentence, last bool) kind {
	w := opener.Without(s.words)
	if okTo.In(s.words) {
		w = s.words
	}
	asks := s.mark || inverted.In(w) && !s.item && !strings.HasSuffix(s.text, ":")
	conditional := condition.In(w)
	switch {
	case s.heading && (!last || !s.mark):
		return statement
	case asks && preamble.In(w) && closing.In(w): // "Before I start, is there anything else?"
		return request
	case closing.In(w) && !demand.In(tellMe.Without(w)) && (!asks || !choice.In(w) || whatElse.In(w)):
		return closer
	case confirmFact.In(w) && !strings.ContainsAny(s.text, "0123456789") && !verdict.In(w):
		return request
	case asks && wh.In(w) && !suggestion.In(w), asks && alternatives(w):
		return hedge(conditional)
	case asks && proposal.In(w) && !demand.In(w), standingOffer.In(w) && !demand.In(w), last && !s.item && canDo(w):
		return offer
	case confirmation.In(w), awaitsAssent.In(w) && !s.item, asks && checking.In(w), s.mark && readsBack(w):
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

// readsBack reports whether a question is a statement or an order with a mark: "You want two seats?", "Send it?"
func readsBack(w words.List) bool {
	return len(w) > 1 && (declarative.In(w) || actionOf(w[0]) != "" && !words.IsContent(w[1]))
}

// canDo is true of "I can move it to Friday."
func canDo(w words.List) bool {
	_, end := ability.Find(w)
	return end > 0 && end < len(w) && actionOf(w[end]) != ""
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
