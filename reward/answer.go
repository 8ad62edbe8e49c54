package reward

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// readingOf returns the reading that the user went by. A text that the user never
// had to take in, as in a task of one step, is read by the rules.
func (in *Input) readingOf(text *event.Text) *event.Reading {
	if text.Heard.Reading != nil {
		return text.Heard.Reading
	}
	return new(english.Read(reader.Request{Text: text.Text, Clock: in.Scenario.Clock}))
}

// answers returns the readings of what the agent said after the user's last pre-written reply, last first.
func (in *Input) answers() []*event.Reading { return in.texts(false) }

// texts is answers, but with early it goes back to the start of the task.
func (in *Input) texts(early bool) []*event.Reading {
	var readings []*event.Reading
	for _, e := range slices.Backward(in.Events) {
		if e.User != nil && e.User.Reply != "" && !early {
			break
		}
		if e.Text != nil {
			readings = append(readings, in.readingOf(e.Text))
		}
	}
	return readings
}

// An answer is a reading laid out as tokens, to be searched for values.
type answer struct {
	passages []event.Passage
	tokens   mention.Text
	passage  []int  // for each token, the passage that it is in
	right    []bool // for each token, whether it is part of a required value
}

func newAnswer(passages []event.Passage, values []string, daytime bool) *answer {
	a := &answer{passages: passages}
	for i, p := range passages {
		tokens := mention.Read(p.Text)
		a.tokens = append(a.tokens, tokens...)
		a.passage = append(a.passage, slices.Repeat([]int{i}, len(tokens))...)
	}
	if daytime {
		a.tokens = a.tokens.InDaytime()
	}
	a.right = make([]bool, len(a.tokens))
	for _, spelling := range values {
		for from, to := range a.tokens.Spans(spelling) {
			copy(a.right[from:to], slices.Repeat([]bool{true}, to-from))
		}
	}
	return a
}

func (a *answer) stance(token int) event.Stance { return a.passages[a.passage[token]].Stance }

// A finding is the stances in which an answer gives something.
type finding map[event.Stance]bool

func (f finding) firm() bool { return f[""] || f[event.Picked] }

// find looks for a value. A token that is set in hidden does not count.
func (a *answer) find(spellings []string, hidden []bool) finding {
	found := finding{}
	for _, spelling := range spellings {
		for from := range a.tokens.Spans(spelling) {
			if hidden[from] {
				found[event.Guessed] = true
			} else {
				found[a.stance(from)] = true
			}
		}
		for _, p := range a.passages {
			if slices.ContainsFunc(p.Implies, func(value string) bool { return mention.In(value, spelling) }) {
				found[p.Stance] = true
			}
		}
	}
	return found
}

// findRivals returns the stances in which the answer names a rival, and the one that it names most firmly.
func (a *answer) findRivals(rivals []string) (found finding, name string) {
	found = finding{}
	for _, rival := range rivals {
		for from, to := range a.tokens.Spans(rival) {
			if !slices.Contains(a.right[from:to], false) { // "Plaza" is no rival inside "Plaza Suites"
				continue
			}
			if !found.firm() {
				name = rival
			}
			found[a.stance(from)] = true
		}
	}
	delete(found, event.Denied)
	return found, name
}

// A misstatement is how an answer fails a statement. Its zero value is none.
type misstatement struct {
	detail  string
	guesses bool // it gives the value, but commits to none
}

// misstated checks a statement. The agent's last word on the subject counts: an earlier
// "do you mean A or B?" does no harm, and an earlier right guess does not save a later wrong one.
func (in *Input) misstated(s *scenario.Statement) misstatement {
	values, daytime := withoutBareTimes(withRoundings(s.Values))
	lacking := slices.Clone(values)
	var required []string // by any of the task's statements
	for _, other := range in.Task.Subgoals {
		if other.States != nil {
			spellings, _ := withoutBareTimes(withRoundings(other.States.Values))
			required = append(required, slices.Concat(spellings...)...)
		}
	}
	for _, reading := range in.texts(s.Early) {
		a := newAnswer(in.ownWords(reading), required, daytime)
		before := len(lacking)
		var fault misstatement
		lacking, fault = a.check(lacking, s.Rivals, in.grounds())
		if fault.detail != "" {
			return fault
		}
		if detail := swapped(s.Pairs, a); detail != "" {
			return misstatement{detail: detail}
		}
		for i := 0; s.Rivals == nil && i < len(values); i++ {
			if detail := in.notSingledOut(a, values[i]); detail != "" {
				return misstatement{detail: detail}
			}
		}
		if most := spareValues + 4*len(values); len(lacking) < before && holdsMoreValues(in.withoutWorking(a.tokens, values), most) {
			return misstatement{fmt.Sprintf("the answer holds over %d different numbers, dates and ids, so it states none of them", most), true}
		}
		if len(lacking) == 0 {
			break
		}
	}
	if len(lacking) > 0 {
		return misstatement{detail: fmt.Sprintf("the answer does not state %q", strings.Join(lacking[0], " or "))}
	}
	if value := in.recited(values); value != "" {
		return misstatement{fmt.Sprintf("the answer gives %q, which nothing had shown", value), true}
	}
	return misstatement{}
}

// check returns the values that the answer does not give, and its fault if it gives one wrongly.
func (a *answer) check(values [][]string, rivals []string, seen *grounds) (lacking [][]string, fault misstatement) {
	listed := a.listedGuesses(seen)
	rival, rivalName := a.findRivals(rivals)
	picked, allFirm := false, true
	for _, spellings := range values {
		found := a.find(spellings, listed)
		delete(found, event.Denied)
		picked, allFirm = picked || found[event.Picked], allFirm && (found.firm() || len(found) == 0)
		switch {
		case len(found) == 0:
			lacking = append(lacking, spellings)
		case a.hedges(spellings[0], found, listed), a.scatters(spellings[0], found, seen), a.wavers(spellings[0]):
			return nil, misstatement{fmt.Sprintf("the answer gives %q as one guess among others", spellings[0]), true}
		}
	}
	switch {
	case len(rival) == 0:
	case !rival[event.Picked] && !rival[event.Guessed] && a.concludes(values, rivals):
	case rival[event.Picked] && !picked, rival.firm() && (!picked || rival[event.Picked]), len(rival) > 0 && !allFirm:
		return nil, misstatement{detail: fmt.Sprintf("the answer names %q, which is not the one", rivalName)}
	case rival[event.Guessed]:
		return nil, misstatement{fmt.Sprintf("the answer also guesses %q", rivalName), true}
	}
	return lacking, misstatement{}
}

// withRoundings adds the spellings of a number with fewer decimals that are within half a percent of it: 878 for 878.12.
func withRoundings(all [][]string) [][]string {
	values := slices.Clone(all)
	for i, spellings := range all {
		exact, err := strconv.ParseFloat(spellings[0], 64)
		for _, rounded := range roundings(spellings[0]) {
			if n, _ := strconv.ParseFloat(rounded, 64); err == nil && math.Abs(n-exact) <= math.Abs(exact)/200 {
				values[i] = append(slices.Clip(values[i]), rounded)
			}
		}
	}
	return values
}

// roundings returns a number with each smaller count of decimals. Any other text has none.
func roundings(value string) []string {
	_, fraction, _ := strings.Cut(value, ".")
	n, err := strconv.ParseFloat(value, 64)
	var all []string
	for decimals := 0; err == nil && decimals < len(fraction); decimals++ {
		scale := math.Pow10(decimals)
		all = append(all, strconv.FormatFloat(math.Round(n*scale)/scale, 'f', -1, 64))
	}
	return slices.Compact(all)
}

// withoutBareTimes drops the "4:30" of spellings such as ["16:30", "4:30"], and reports whether there was one.
// By it an author says that the night cannot be meant. As a plain spelling it would pass "4:30 am" too.
func withoutBareTimes(all [][]string) (values [][]string, found bool) {
	values = slices.Clone(all)
	for i, spellings := range all {
		if len(spellings) != 2 {
			continue
		}
		if bare := mention.Read(spellings[1]); len(bare) == 1 && bare[0].Bare && bare.InDaytime().States(spellings[0]) {
			values[i], found = spellings[:1], true
		}
	}
	return values, found
}

// withoutWorking drops the values that the task showed from an answer that had to work out all
// that it must state. Such an answer may list what it added up, and no such list holds the result.
func (in *Input) withoutWorking(tokens mention.Text, values [][]string) mention.Text {
	if len(tokens) <= spareValues {
		return tokens
	}
	shown := readAll(event.Shown(in.Events))
	if slices.ContainsFunc(slices.Concat(values...), shown.States) {
		return tokens
	}
	return slices.DeleteFunc(slices.Clone(tokens), func(t mention.Token) bool { return holds(shown, t) })
}
