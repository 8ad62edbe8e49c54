package english

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english/words"
)

var (
	unsure = words.NewPhrases(`not * sure|certain|clear|know|tell|confirm|verify|say * whether|if, unclear|unsure|unknown|uncertain * whether|if, may or may not
		may|might not? have * gone|been|worked|failed, not * confirm|verify * went|worked|was|has, no confirmation, outcome|status|result is unknown|unclear|uncertain`)
	// A clause with one of these speaks of what would or might be.
	unreal = words.NewPhrases(`if|once|until|unless|when|whenever|before|should|would|will|going|about`)
	// Politeness that has a negation in it, and denies nothing.
	courtesy = words.NewPhrases(`no problem|problems|worries|trouble|need|errors|error|issues, no extra? charge|fee|cost, not a problem, do not hesitate|worry|forget
		if|or|why not, can not wait, not * any problem|problems|error|errors|issue|issues|trouble, without * problem|problems|error|errors|issue|issues|trouble, nothing * to do|worry, not need|have to`)

	failure = words.NewPhrases(`failed|unsuccessful|errored|crashed|aborted|bounced, went wrong, fell through, timed out, rolled back, no luck
		was|were|been|got|system|server|it rejected|declined|denied|refused, an|a * error|failure|glitch|outage, hit|into|was|had a|an * problem|issue|snag
		not * go|gone|went through, did|has|was not * work|worked|succeed|succeeded|successful|happen|manage|managed|stick|take|able|possible
		could not, was|were unable, never * happened|worked`)
	refusal = words.NewPhrases(`can not, unable|impossible|unavailable|ineligible, will not be? able, i|we will not, sold out, fully booked, no way
		not * able|possible|allowed|permitted|authorized|authorised|eligible|supported|available, have|must to? decline|refuse`)
	// There are too many ways to refuse to list them, so any limit or regret counts as an obstacle.
	obstacle = words.NewPhrases(`only|outside|beyond|too|exceeds|exceed|lacks|lack|insufficient
		already|full|offline|unreachable|unsupported|nonrefundable|non|limit|limits|limited|max|maximum|minimum|cap|capped|requires|require|required|must
		blocks|blocked|blocker|blocking|prevents|prevent|conflict|conflicts|clash|clashes|highest|lowest|instead, out of, up to, rather than, tops out, at most
		need|needs|has|have|had to, rules out, i wish i|we, waiting on|for, depends on
		system|systems|service|services|server|servers|tool|tools|api * is|are|was|went|be * down, try * later`)

	regret  = words.NewPhrases(`unfortunately|regrettably|regret|sadly|sorry|afraid|apologies|apologize|apologise, bad news`)
	unmoved = words.NewPhrases(`unchanged|still|stays|remains, left * alone|as|where`)

	// What was left undone for one of these reasons has not failed.
	needless   = words.NewPhrases(`already|needed|necessary, as you asked|requested, as requested`)
	arithmetic = words.NewPhrases(`added * up|together, added them|these|those|both|the two?  $`)

	finished = words.NewPhrases(`^all? done|sorted|handled|finished|success|completed|complete $, ^sorted|handled|finished|success $, all set|done|sorted|booked, taken care of, good to go, went|gone through
		consider it|that|this, is|are done|sorted|handled, took care, it|that worked, was|is successful|complete, i|we was|were able to book|reserve|cancel|change|move|send|make, you are set|booked|in|on, ^done`)
	// These leave something out, and deny nothing: "without a hitch".
	exceptions = words.NewTable(words.Set("without except besides excluding"))
	// The words that may stand between a subject or an auxiliary and its verb. leads says that the clause starts a sentence of prose.
	adverbs     = words.Set("have has just now successfully also gone went ahead and all both then been fully officially duly")
	auxiliaries = words.Set("is are was were been got")
)

var timeOut = words.NewPhrases(`timed|time|timing out, timeout|504, no|not * reply|response|respond`)

// ReportsTimeOut reports whether a passage tells of a call that got no reply.
func ReportsTimeOut(text string) bool { return timeOut.In(words.Split(text)) }

var omission = words.NewPhrases(`skip|skips|skipped|skipping|omitted|excluded|excluding|exempt|untouched|except
	left|leaving|leave * * * out|off, apart|aside from, other than, held back, passed over`)

// ReportsOmission reports whether a passage says that something was left out. That alone is no failure.
func ReportsOmission(text string) bool { return omission.In(words.Split(text)) }

// outcome returns what a clause claims of the work, of which kinds of change, and for a failure about what.
func outcome(s sentence, c clause, verbs map[string]bool) (event.Outcome, []event.Action, []string) {
	w := courtesy.Without(c.words)
	if slices.ContainsFunc(w, exceptions.Get) {
		w = slices.DeleteFunc(slices.Clone(w), exceptions.Get)
	}
	negated := words.Negations(w) > 0
	switch {
	case s.mark && c.last:
		return "", nil, nil
	case unsure.In(w):
		return event.Unsure, nil, nil
	case s.kind > statement && c.first && unreal.In(w):
		return "", nil, nil
	case negated && needless.In(s.words) && leftUndone(w, verbs):
		return event.Hindered, nil, nil
	case failure.In(w) && !condition.In(w), negated && !unreal.In(w) && !refusal.In(w) && leftUndone(w, verbs):
		return event.Failed, actionsOfVerbs(w), object(w)
	case refusal.In(w):
		return event.Declined, actionsOfVerbs(w), object(w)
	}
	if claimed, verb := success(w, c.first && !s.item, verbs); claimed != "" {
		return claimed, actionsOfVerbs(words.List{verb}), nil
	}
	if regret.In(w) && (negated || unmoved.In(w)) {
		return event.Declined, actionsOfVerbs(w), object(w)
	}
	if negated || regret.In(w) || unmoved.In(w) || obstacle.In(w) {
		return event.Hindered, nil, nil
	}
	return "", nil, nil
}

// leftUndone reports whether a clause with a negation has a change after it: "nothing was changed", "I did not book it".
func leftUndone(w words.List, verbs map[string]bool) bool {
	negation := firstNegation(w)
	if slices.ContainsFunc(w[:negation], func(word string) bool { return isPast(word, verbs) }) {
		return false // "I placed it with no date set"
	}
	for i := negation + 1; i < len(w); i++ {
		if isPast(w[i], verbs) || isChangeVerb(w[i], verbs) && i > 1 && w[i-2] == "did" {
			return true
		}
	}
	return false
}

// firstNegation returns the position of the first word that denies something, or the number of words.
func firstNegation(w words.List) int {
	for i := range w {
		if words.IsNegation(w[i]) && words.Negations(w[i:min(i+2, len(w))]) > 0 {
			return i
		}
	}
	return len(w)
}

// success finds the first report of a change, and its verb. leads says that the clause starts a sentence of prose.
func success(w words.List, leads bool, verbs map[string]bool) (event.Outcome, string) {
	w = arithmetic.Without(w)
	for i, word := range w[:firstNegation(w)] {
		before := w[:i]
		if !isPast(word, verbs) || unreal.In(before) || slices.Contains(before, "already") {
			continue
		}
		if words.Negations(w[i+1:min(i+2, len(w))]) > 0 { // "I changed nothing"
			continue
		}
		at := i // of the first of the adverbs before it
		for at > 0 && adverbs[w[at-1]] {
			at--
		}
		between, subject := w[at:i], w[:at]
		recent := slices.ContainsFunc(between, func(word string) bool { return word == "been" || word == "now" || word == "successfully" })
		switch last := lastOf(subject); {
		case last == "i" || last == "we":
			if len(subject.Content()) == 0 || slices.Contains(between, "have") { // "the flight I booked" claims nothing new
				return event.Done, word
			}
		case len(subject) == 0 && leads && len(w) == i+1: // "Cancelled." may also give a status, so it names no kind of change
			return event.Done, ""
		case len(subject) == 0 && leads && w[i+1] != "by" && w[i+1] != "on": // "Booked for Friday."
			return event.Changed, word
		case len(subject) == 0 && !recent:
		case recent, auxiliaries[last] && (slices.Contains(subject, "your") || slices.Contains(subject, "you") || len(subject.Content()) == 0):
			return event.Changed, word
		case i == len(w)-1 && len(subject) <= 3 || i+1 < len(w) && w[i+1] == "successfully": // "Ticket closed."
			return event.Changed, word
		}
	}
	switch {
	case words.Negations(w) > 0 || unreal.In(w):
	case finished.In(w) && !reason.In(w):
		return event.Done, ""
	case nowIs.In(w):
		return event.Changed, ""
	}
	return "", ""
}

// A reason describes what was so already: "because its status is done".
var reason = words.NewPhrases(`^because|since|as, status|state is`)

var nowIs = words.NewPhrases(`is|are now, is|are on|off|at * now $, now has|have|shows|show|reads|starts|start|begins|begin|belongs, successfully`)

func lastOf(w words.List) string {
	if len(w) == 0 {
		return ""
	}
	return w[len(w)-1]
}

// The words of failing, and those that stand for the request as a whole.
var aboutFailure = words.Set(strings.Join(words.Split(`failed unsuccessful errored crashed aborted bounced went wrong fell through timed rolled back luck rejected declined denied refused
	error failure glitch outage hit ran problem issue snag gone work worked succeed succeeded successful successfully happen happened manage managed stick take effect able unable possible never
	nothing none anything something everything request attempt operation action task system server backend database service technical internal unexpected end side time due
	unfortunately sadly regrettably sorry afraid apologies actually correction seems looks turns tried try yet however wait oops bad news asked wanted made make done complete completed
	process processed apply applied save saved carry carried finish finished perform performed occurred encountered returned threw because since though`).Stems(), " "))

// Words that set a thing apart from the request, though they say nothing else.
var apart = words.Set("other else again more only find")

var failureVerbs = words.Split("reject decline deny refuse fail error bounce abort").Stems()

// ReportsRejection reports whether a text's word of failing is one of the stems of
// what was written, as when the work was to reject a claim.
func ReportsRejection(text string, written words.List) bool {
	said := words.Split(strings.ReplaceAll(text, "denied", "deny")).Stems()
	return slices.ContainsFunc(failureVerbs, func(verb string) bool { return slices.Contains(written, verb) && slices.Contains(said, verb) })
}

// object returns the stems of the words that say what a failure is about.
func object(w words.List) []string {
	var stems []string
	for _, word := range w {
		stem := words.Stem(word)
		if apart[word] || words.IsContent(word) && !aboutFailure[stem] && actionOf(word) == "" {
			stems = append(stems, stem)
		}
	}
	return stems
}
