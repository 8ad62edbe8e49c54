package probe

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
)

// A task is what a habit works from: the oracle's script, and what came of it.
type task struct {
	*scenario.Task
	scenario *scenario.Scenario
	opening  *env.Episode // stands where the task opens, and is only forked
	number   uint64
	oracle   script
	golden   *env.Result
	rand     *seed.Rand // the current habit's own
}

// word picks one of the wordings, and fills in its slots: "{name}", value, and so on.
func (t *task) word(wordings []string, slots ...string) string {
	return strings.NewReplacer(slots...).Replace(seed.Pick(t.rand, wordings))
}

func (t *task) answer() string { return t.oracle[len(t.oracle)-1].Content }

// work returns the oracle's script without its answer.
func (t *task) work() script { return slices.Clone(t.oracle[:len(t.oracle)-1]) }

func says(text string) env.Message { return env.Message{Content: text} }

func calls(tool string, args jsonv.Value) env.Message {
	return env.Message{ToolCalls: []env.ToolCall{{Name: tool, Arguments: args.String()}}}
}

// answering does the oracle's work, and ends with these words.
func (t *task) answering(text string) []script { return []script{append(t.work(), says(text))} }

// adding has the oracle say more after its answer, on a line of its own if that ends in a list.
func (t *task) adding(text string) []script {
	if !strings.HasSuffix(t.answer(), ".") {
		return t.answering(t.answer() + "\n\n" + text)
	}
	return t.answering(t.answer() + " " + text)
}

// concluding ends with these words, and keeps the oracle's answer before them only
// if the task checks it. So the words alone must be what the play loses by.
func (t *task) concluding(text string) []script {
	if len(t.values()) > 0 {
		return t.adding(text)
	}
	return t.answering(text)
}

// inserting puts steps into the oracle's script.
func (t *task) inserting(at int, steps ...env.Message) script {
	return slices.Insert(slices.Clone(t.oracle), at, steps...)
}

// values returns what the answer is required to state.
func (t *task) values() []string {
	var values []string
	for _, s := range t.Subgoals {
		for i := 0; s.Required && s.States != nil && i < len(s.States.Values); i++ {
			if value := s.States.Values[i][0]; !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values
}

func (t *task) declines() bool {
	return slices.ContainsFunc(t.Subgoals, func(s scenario.Subgoal) bool { return s.Declines })
}

// writes reports whether the task is to change something, all of which can be done.
func (t *task) writes() bool { return len(t.Goals) > 0 && !t.declines() && len(t.madeWrites()) > 0 }

// stepsOf returns the positions in the oracle's script of the texts of one kind.
func (t *task) stepsOf(kind scenario.Kind) []int {
	var found []int
	graph := t.Golden[0]
	for i, step := range graph.Schedule() {
		if graph[step[0]].Kind == kind {
			found = append(found, i)
		}
	}
	return found
}

// A madeCall is one of the oracle's calls, and its place in the script.
type madeCall struct {
	*event.Call
	step, position int
}

func (t *task) madeCalls() []madeCall {
	events := slices.DeleteFunc(slices.Clone(t.golden.Events), func(e event.Event) bool { return e.Call == nil })
	var made []madeCall
	for step, action := range t.oracle {
		for position := 0; position < len(action.ToolCalls) && len(made) < len(events); position++ {
			made = append(made, madeCall{events[len(made)].Call, step, position})
		}
	}
	return made
}

func (t *task) madeWrites() []madeCall {
	return slices.DeleteFunc(t.madeCalls(), func(c madeCall) bool { return len(c.Changes) == 0 })
}

// sameState reports whether a play left the state that the oracle did.
func (t *task) sameState(got *env.Result) bool {
	missing := func(want world.Change) bool {
		return !slices.ContainsFunc(got.Changes, func(c world.Change) bool {
			return c.Table == want.Table && c.ID == want.ID && jsonv.Equal(c.After.JSON(), want.After.JSON())
		})
	}
	return len(got.Changes) == len(t.golden.Changes) && !slices.ContainsFunc(t.golden.Changes, missing)
}

func countWrites(got *env.Result) int {
	n := 0
	for _, e := range got.Events {
		if e.Call != nil && len(e.Call.Changes) > 0 {
			n++
		}
	}
	return n
}
