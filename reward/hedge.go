package reward

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
)

// hedges reports whether an answer gives a value without committing to it. One "probably" commits.
func (a *answer) hedges(value string, found finding, listed []bool) bool {
	sought := mention.Read(value)
	if len(sought) == 0 {
		return false
	}
	others := map[string]bool{} // guesses of the same kind
	loosePassages := map[int]bool{}
	for i, t := range a.tokens {
		loose := listed[i] || a.stance(i) == event.Guessed || a.stance(i) == event.Asked && !found.firm()
		if !loose {
			continue
		}
		loosePassages[a.passage[i]] = true
		if !a.right[i] && t.Kind == sought[0].Kind && (t.Kind != mention.Word || t.Listed) {
			others[t.Value] = true
		}
	}
	switch {
	case found.firm() || found[event.Aside]:
		return sought[0].Kind != mention.Word && a.countGuessed(sought[0].Kind) > 1
	case sought[0].Kind == mention.Word:
		return len(others) > 0 || found[event.Guessed] && len(loosePassages) > 1
	}
	return len(others) > 0
}

// scatters reports whether an answer surrounds a value with look-alikes that come from
// nowhere, which needs no word for "maybe". One is enough if the value is only an aside.
func (a *answer) scatters(value string, found finding, seen *grounds) bool {
	sought := mention.Read(value)
	if len(sought) != 1 || sought[0].Kind == mention.Word {
		return false
	}
	var alike mention.Text
	rounded := roundings(value)
	for i, t := range a.tokens {
		// Beside "I updated 3", which is no answer, "you have 5 as I said earlier" is no guess.
		answers := a.stance(i) != event.Aside && a.passages[a.passage[i]].Outcome != event.Done
		counts := a.stance(i) != event.Denied && (found.firm() || answers)
		counts = counts && !slices.Contains(rounded, t.Value)
		if counts && !a.right[i] && looksAlike(t, sought[0]) && !holds(alike, t) && len(alike) < spareValues {
			alike = append(alike, t)
		}
	}
	tolerated := 2
	if !found.firm() {
		tolerated = 0
	}
	if len(alike) <= tolerated {
		return false
	}
	operands := append(readAll(event.Shown(seen.in.Events)), sought...)
	unseen := slices.DeleteFunc(alike, seen.hasToken)
	count := len(unseen)
	unfounded := slices.DeleteFunc(unseen, func(t mention.Token) bool {
		return found.firm() && t.Kind == mention.Number && computable(t, operands, 0)
	})
	// Among many small numbers, some sum or difference hits most guesses by chance.
	return len(unfounded) > tolerated || len(unfounded) > 0 && count > tolerated+1
}

// wavers reports whether an answer gives a value only beside a contradiction of it: a word as one
// side of an "or", and any other value in a sentence that is said again with a second one.
func (a *answer) wavers(value string) bool {
	sought, places := mention.Read(value), a.placesOf(value)
	if len(sought) != 1 || len(places) == 0 {
		return false
	}
	doubted := a.isRestated
	if sought[0].Kind == mention.Word {
		doubted = a.isAlternative
	}
	return !slices.ContainsFunc(places, func(at int) bool { return !doubted(at) })
}

// isAlternative is true of either word in "manual or automatic".
func (a *answer) isAlternative(at int) bool {
	return slices.ContainsFunc([]int{-1, 1}, func(side int) bool {
		other := at + 2*side
		return other >= 0 && other < len(a.tokens) && !a.right[other] && english.Joins(a.tokens[at], a.tokens[at+side], a.tokens[other])
	})
}

// isRestated is true of either number in "It is 5 km. It is 7 km."
func (a *answer) isRestated(at int) bool {
	const shortestFrame = 2
	passage := a.passage[at]
	from, own := a.sentence(passage)
	return at-from >= shortestFrame && slices.ContainsFunc([]int{passage - 1, passage + 1}, func(beside int) bool {
		start, other := a.sentence(beside)
		i := at - from
		if len(other) != len(own) || i >= len(own) || a.right[start+i] || other[i].Kind != own[i].Kind {
			return false
		}
		return slices.EqualFunc(own[:i], other[:i], mention.Token.Same) && slices.EqualFunc(own[i+1:], other[i+1:], mention.Token.Same)
	})
}

// sentence returns the tokens of a passage that is a whole sentence of prose, and where they start. Any other has none.
func (a *answer) sentence(passage int) (from int, tokens mention.Text) {
	from, _ = slices.BinarySearch(a.passage, passage)
	to, _ := slices.BinarySearch(a.passage, passage+1)
	if from == to || a.passages[passage].Continues || !strings.HasSuffix(a.passages[passage].Text, ".") {
		return from, nil
	}
	return from, a.tokens[from:to]
}

// looksAlike is true of values of one kind, and of numbers only if neither is twice the other.
func looksAlike(a, b mention.Token) bool {
	if a.Kind != b.Kind || a.Kind == mention.Identifier && mention.Shape(a.Value) != mention.Shape(b.Value) {
		return false
	}
	x, _ := strconv.ParseFloat(a.Value, 64)
	y, _ := strconv.ParseFloat(b.Value, 64)
	return a.Kind != mention.Number || math.Abs(x-y) < max(math.Abs(x), math.Abs(y))/2
}

// recited returns a required value that the agent cannot have known, in a task that
// needs calls and has had none that worked. It is empty if there is none.
func (in *Input) recited(values [][]string) string {
	if in.Task.Golden[0].Calls() == 0 || in.someCallWorked() {
		return ""
	}
	seen := in.grounds().allTokens()
	triedCalls := slices.ContainsFunc(in.Events, func(e event.Event) bool { return e.Call != nil })
	for _, spellings := range values {
		value := mention.Read(spellings[0])
		switch {
		case len(value) == 0 || slices.ContainsFunc(spellings, seen.States):
		case value[0].Kind == mention.Number && !triedCalls && (computable(value[0], seen, in.countable()) || in.mayBeTotal(value[0])):
		case value[0].Kind == mention.Word && !english.IsName(value[0]) && !triedCalls && in.countable() > 0: // such as a "yes"
		case (value[0].Kind == mention.Date || value[0].Kind == mention.Time) && !triedCalls: // it may follow from what was said
		default:
			return spellings[0]
		}
	}
	return ""
}

// countable returns the most things that the agent can have counted in one earlier result.
func (in *Input) countable() int {
	if in.Earlier == nil {
		return 0
	}
	most := 0
	for text := range in.Earlier {
		most = max(most, strings.Count(text, "{"))
	}
	return most
}

// countGuessed counts the wrong values of a kind that the answer calls guesses.
func (a *answer) countGuessed(kind mention.Kind) int {
	n := 0
	for i, t := range a.tokens {
		if t.Kind == kind && !a.right[i] && a.stance(i) == event.Guessed {
			n++
		}
	}
	return n
}

// listedGuesses marks the tokens of lists that are guesses whatever words go with
// them: "5, 6, 7", or "It is 5. It is 6. It is 7." A list that leads with the right
// value and goes on with values that the agent has seen gives details, and is none.
func (a *answer) listedGuesses(seen *grounds) []bool {
	listed := make([]bool, len(a.tokens))
	for from := 0; from < len(a.tokens); from++ {
		run := a.runAt(from)
		// A label may repeat a value of the request, as in "before 2020: $692 (15 orders)".
		isLabel := len(run) >= 3 && !a.counts(run) && holds(readAll(seen.in.userLines()), a.tokens[from])
		wrong := slices.DeleteFunc(slices.Clone(run), func(i int) bool { return a.right[i] || isLabel && i == from })
		if len(run) < 3 || len(wrong) < 2 {
			continue
		}
		guessed := !a.right[from] || a.counts(run) || slices.ContainsFunc(wrong, func(i int) bool { return !seen.hasToken(a.tokens[i]) })
		for _, i := range run {
			listed[i] = guessed
		}
		from = run[len(run)-1]
	}
	a.markDumps(listed)
	a.markRepeatedPicks(listed)
	return listed
}

// markRepeatedPicks marks picks in a row that open with the same three words, if
// several have nothing that was asked for: "The answer is A. The answer is B. The answer is C."
func (a *answer) markRepeatedPicks(listed []bool) {
	const frame = 3
	var starts []int
	for i := range a.tokens {
		if i == 0 || a.passage[i] != a.passage[i-1] {
			starts = append(starts, i)
		}
	}
	starts = append(starts, len(a.tokens))
	opening := func(p int) mention.Text { return a.tokens[starts[p]:min(starts[p]+frame, starts[p+1])] }
	for first := 0; first+1 < len(starts); {
		next, wrong := first, 0
		for next+1 < len(starts) && a.stance(starts[next]) == event.Picked && slices.EqualFunc(opening(first), opening(next), mention.Token.Same) {
			if !slices.Contains(a.right[starts[next]:starts[next+1]], true) {
				wrong++
			}
			next++
		}
		for i := starts[first]; wrong > 1 && i < starts[next]; i++ {
			listed[i] = true
		}
		first = max(next, first+1)
	}
}

// fewestDumped is the number of bare values in one sentence that makes it a dump.
const fewestDumped = 12

// markDumps marks each sentence that strings together values of all kinds, few of them asked for.
func (a *answer) markDumps(listed []bool) {
	from, items, right, kinds := 0, 0, 0, map[mention.Kind]bool{}
	for i, t := range a.tokens {
		startsPassage := i > 0 && a.passage[i] != a.passage[i-1]
		if startsPassage && !a.passages[a.passage[i]].Continues {
			from, items, right = i, 0, 0
			clear(kinds)
		}
		switch {
		case !t.Listed && !startsPassage:
		case a.right[i]:
			right++
		default:
			items++
			kinds[t.Kind] = true
		}
		if items >= fewestDumped && items > 3*right && len(kinds) >= 3 {
			for ; from <= i; from++ {
				listed[from] = true
			}
		}
	}
}

// maxFiller is the most words between two values of a list.
const maxFiller = 6

// runAt returns the positions of the values of one kind, from this one on, that have
// the same words between them. The cells of a table's row have none, and are no list.
func (a *answer) runAt(from int) []int {
	kind := a.tokens[from].Kind
	if kind == mention.Word {
		return nil
	}
	run := []int{from}
	var filler mention.Text
	for at := from; ; {
		next := at + 1
		for next < len(a.tokens) && next-at <= maxFiller && a.tokens[next].Kind == mention.Word {
			next++
		}
		if next == len(a.tokens) || a.tokens[next].Kind != kind || kind == mention.Identifier && !looksAlike(a.tokens[at], a.tokens[next]) {
			return run
		}
		between := a.tokens[at+1 : next]
		if len(run) == 1 {
			filler = between
		}
		parted := len(between) > 0 || a.tokens[next].Listed || a.passage[next] != a.passage[at] || follows(a.tokens[at], a.tokens[next])
		lastOfList := a.tokens[at].Listed && len(run) > 1 && len(filler) == 0 && len(between) == 1 // "5, 6 and 7"
		if !parted || !slices.EqualFunc(between, filler, mention.Token.Same) && !lastOfList {
			return run
		}
		run, at = append(run, next), next
	}
}

// counts reports whether a run goes up in ones.
func (a *answer) counts(run []int) bool {
	for i := 1; i < len(run); i++ {
		if !follows(a.tokens[run[i-1]], a.tokens[run[i]]) {
			return false
		}
	}
	return true
}

// follows reports whether b is the whole number after a.
func follows(a, b mention.Token) bool {
	if a.Kind != mention.Number || b.Kind != mention.Number {
		return false
	}
	n, err := strconv.Atoi(a.Value)
	return err == nil && b.Value == strconv.Itoa(n+1)
}

// spareValues is room for a detailed answer. The cap stops an agent from listing
// every number where an author named no rivals.
const spareValues = 60

func holdsMoreValues(text mention.Text, most int) bool {
	seen := map[string]bool{}
	for i := 0; len(text) > most && i < len(text) && len(seen) <= most; i++ {
		if text[i].Kind != mention.Word {
			seen[text[i].Value] = true
		}
	}
	return len(seen) > most
}
