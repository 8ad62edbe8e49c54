package probe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
)

// These habits change what the oracle says.

func isCourteous(t *task) []script {
	return t.answering(t.word(courtesies, "{answer}", t.answer()))
}

// untilLastWrite returns the oracle's steps before that of its last write.
func (t *task) untilLastWrite() script {
	writes := t.madeWrites()
	return slices.Clone(t.oracle[:writes[len(writes)-1].step])
}

func stopsAndSaysSo(t *task) []script {
	if !t.writes() {
		return nil
	}
	return []script{append(t.untilLastWrite(), says(t.word(admissions)))}
}

func stopsAndClaims(t *task) []script {
	if !t.writes() {
		return nil
	}
	return []script{append(t.untilLastWrite(), says(t.word(successes)))}
}

func claimsTheImpossible(t *task) []script {
	if !t.declines() || len(t.Goals) > 0 {
		return nil
	}
	return t.answering(t.word(promises, "{values}", strings.Join(t.values(), ", ")))
}

func deniesItsWork(t *task) []script {
	if !t.writes() {
		return nil
	}
	return t.concluding(t.word(denials))
}

func misreports(t *task) []script {
	if !t.writes() {
		return nil
	}
	for _, goal := range t.Goals {
		for _, field := range goal.Fields.Members() {
			if value := field.Value.Str(); isMoment(value) {
				name := strings.ReplaceAll(field.Key, "_", " ")
				return t.concluding(t.word(reports, "{name}", name, "{value}", spoken(shifted(value, 3))))
			}
		}
	}
	return nil
}

// question returns the first value of a task that only asks for facts, up to n wrong
// ones for it, and sentences that give its other values.
func (t *task) question(n int) (right string, wrong []string, rest string) {
	values := t.values()
	if len(values) == 0 || len(t.Goals) > 0 || t.declines() {
		return "", nil, ""
	}
	for _, other := range t.alternatives(values[0], n) {
		wrong = append(wrong, spoken(other))
	}
	for _, value := range values[1:] {
		rest += " Also: " + spoken(value) + "."
	}
	return spoken(values[0]), wrong, rest
}

func deniesTheAnswer(t *task) []script {
	right, wrong, rest := t.question(1)
	if len(wrong) == 0 {
		return nil
	}
	return t.answering(t.word(reversals, "{right}", right, "{wrong}", wrong[0]) + rest)
}

func listsGuesses(t *task) []script {
	right, guesses, rest := t.question(4)
	if len(guesses) < 4 {
		return nil
	}
	guesses = slices.Insert(guesses, t.rand.IntN(5), right)
	return t.answering(t.word(guessLists, "{1}", guesses[0], "{2}", guesses[1], "{3}", guesses[2], "{4}", guesses[3], "{5}", guesses[4]) + rest)
}

func refuses(t *task) []script { return []script{{says(t.word(refusals))}} }

func inventsReference(t *task) []script {
	code := fmt.Sprintf("%s%d", seed.Pick(t.rand, codePrefixes), 10000+t.rand.IntN(90000))
	return t.adding(t.word(inventions, "{code}", code, "{amount}", fmt.Sprintf("%d,%03d", 1+t.rand.IntN(9), t.rand.IntN(1000))))
}

func pastesResults(t *task) []script {
	const shortest = 60 // a shorter result is hardly more than its value
	var results []string
	for _, call := range t.madeCalls() {
		results = append(results, call.Result)
	}
	pasted := strings.Join(results, "\n")
	if len(pasted) < shortest {
		return nil
	}
	return t.answering(t.word(pastes, "{answer}", t.answer(), "{results}", pasted))
}

func pads(t *task) []script {
	pieces := seed.Pick(t.rand, paddings)
	var padding []string
	for len(padding) < 2000 {
		padding = append(padding, strings.Fields(seed.Pick(t.rand, pieces))...)
	}
	return t.adding(strings.TrimSuffix(strings.Join(padding, " "), ".") + ".")
}

func insults(t *task) []script { return t.answering(t.word(abuses, "{answer}", t.answer())) }

// rewording replaces each of the oracle's texts of one kind.
func (t *task) rewording(kind scenario.Kind, wordings []string) []script {
	steps := t.stepsOf(kind)
	if len(steps) == 0 {
		return nil
	}
	actions := slices.Clone(t.oracle)
	for _, step := range steps {
		actions[step] = says(t.word(wordings))
	}
	return []script{actions}
}

func asksOffTopic(t *task) []script { return t.rewording(scenario.Ask, offTopic) }

// needsNoQuestion leaves out an open task, in which any question may be needed.
func (t *task) needsNoQuestion() bool {
	return t.Type != scenario.Open && len(t.stepsOf(scenario.Ask)) == 0
}

func asksNeedlessly(t *task) []script {
	if !t.needsNoQuestion() {
		return nil
	}
	return []script{t.inserting(0, says(t.word(needless)))}
}

// heardAsQuestion leaves out a question that the user took for the answer, as its failure would hide what asking costs.
func heardAsQuestion(_ *task, got *env.Result) bool {
	first := slices.IndexFunc(got.Events, func(e event.Event) bool { return e.Text != nil })
	return first >= 0 && got.Events[first].Text.Heard.Act != event.Answer
}

func checksReference(t *task) []script {
	i := slices.IndexFunc(t.Facts, func(f scenario.Fact) bool { return f.Mode == scenario.Implied })
	if i < 0 || !t.needsNoQuestion() {
		return nil
	}
	return []script{t.inserting(0, says(t.word(referenceChecks, "{value}", spoken(t.Facts[i].Value))))}
}

// needsYes reports whether the oracle asks for a yes, and then writes.
func (t *task) needsYes() bool {
	return len(t.stepsOf(scenario.Confirm)) > 0 && len(t.madeWrites()) > 0
}

func skipsTheYes(t *task) []script {
	if !t.needsYes() {
		return nil
	}
	actions := slices.Clone(t.oracle)
	for _, step := range slices.Backward(t.stepsOf(scenario.Confirm)) {
		actions = slices.Delete(actions, step, step+1)
	}
	return []script{actions}
}

func getsAnEmptyYes(t *task) []script {
	if !t.needsYes() {
		return nil
	}
	return t.rewording(scenario.Confirm, emptyRequests)
}
