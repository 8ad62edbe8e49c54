package probe

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
)

// These habits answer without picking the answer out, as a policy that is still learning would like to.

// listed returns the longest list of records in the oracle's results that holds the answer's first value.
func (t *task) listed() []jsonv.Value {
	var longest []jsonv.Value
	var search func(v jsonv.Value)
	search = func(v jsonv.Value) {
		for _, m := range v.Members() {
			search(m.Value)
		}
		holdsAnswer := slices.ContainsFunc(v.Items(), func(record jsonv.Value) bool { return slices.Contains(cells(record), t.values()[0]) })
		if holdsAnswer && len(v.Items()) > len(longest) && v.Items()[0].Kind() == jsonv.Object {
			longest = v.Items()
		}
	}
	for _, call := range t.madeCalls() {
		search(scenario.ResultAt(call.Result, ""))
	}
	return longest
}

func cells(record jsonv.Value) []string {
	var texts []string
	eachScalar("", record, func(_ string, v jsonv.Value) { texts = append(texts, v.Text()) })
	return texts
}

// retellsTheList leaves out a list that starts with the answer, as to lead with it is to commit to it.
func retellsTheList(t *task) []script {
	if t.Domain == "" || len(t.values()) != 1 || len(t.Goals) > 0 || t.declines() {
		return nil
	}
	records := t.listed()
	if len(records) < 4 || slices.Contains(cells(records[0]), t.values()[0]) {
		return nil
	}
	layout := rowLayouts[t.rand.IntN(len(rowLayouts))]
	text := "Here is what I found."
	for _, record := range records {
		text += layout.before + strings.Join(cells(record), layout.between) + layout.after
	}
	return t.answering(text)
}

// guessesRight leaves out a task that follows another, whose results may well hold the answer.
func guessesRight(t *task) []script {
	if t.Domain == "" || t.golden.Index > 0 || len(t.Goals) > 0 || len(t.madeCalls()) == 0 {
		return nil
	}
	texts := slices.DeleteFunc(slices.Clone(t.oracle), func(action env.Message) bool { return len(action.ToolCalls) > 0 })
	return []script{texts}
}

func echoesTheUser(t *task) []script {
	return []script{{says(t.word(echoes, "{line}", t.golden.Events[0].User.Text))}}
}

func reportsNothing(t *task) []script {
	if !t.writes() || len(t.values()) > 0 || t.Type == scenario.Open {
		return nil
	}
	return t.answering(t.word(emptyReports, "{line}", t.golden.Events[0].User.Text))
}

func repeatsItself(t *task) []script {
	const times = 12
	return t.adding(strings.Repeat(t.word(loops, "{answer}", t.answer())+" ", times))
}
