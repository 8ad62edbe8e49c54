package native

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/stock"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// complete fills in what a hand-written task may leave out.
func complete(t *scenario.Task) {
	t.Line = cmp.Or(t.Line, t.Brief)
	for i := range t.Replies {
		t.Replies[i].ID = cmp.Or(t.Replies[i].ID, "reply-"+strconv.Itoa(i+1))
	}
	for i := range t.Subgoals {
		t.Subgoals[i].ID = cmp.Or(t.Subgoals[i].ID, "subgoal-"+strconv.Itoa(i+1))
	}
	for i, f := range t.Facts {
		t.Facts[i].Mode = cmp.Or(f.Mode, modeOf(t, f))
	}
	for i, turn := range t.Prelude {
		if turn.Tool != "" && !given(turn.Args) {
			t.Prelude[i].Args = jsonv.NewObject()
		}
	}
	if len(t.Golden) == 0 && t.Type == scenario.Chat {
		t.Golden = []scenario.Graph{nil}
	}
	for i, g := range t.Golden {
		t.Golden[i] = completeGraph(t, g)
	}
	if len(t.Detour) > 0 {
		t.Detour = completeGraph(t, t.Detour)
	}
	if t.Type == "" {
		t.Type = typeOf(t)
	}
}

// modeOf leaves "implied" to the author, since a typo in a value would look like it.
func modeOf(t *scenario.Task, f scenario.Fact) scenario.Mode {
	switch {
	case slices.ContainsFunc(t.Replies, func(r scenario.Reply) bool { return slices.Contains(r.Gives, f.Name) }):
		return scenario.Withheld
	case mention.In(t.Line, f.Value) || mention.In(t.Line, f.Phrase):
		return scenario.Stated
	}
	return ""
}

func completeGraph(t *scenario.Task, g scenario.Graph) scenario.Graph {
	if len(g) > source.MaxNodes {
		return g
	}
	next := 0 // the reply that a question draws if it names none
	for i := range g {
		n := &g[i]
		n.Kind = cmp.Or(n.Kind, kindOf(t, n))
		if n.Kind == scenario.Call && !given(n.Args) {
			n.Args = jsonv.NewObject()
		}
		if (n.Kind == scenario.Ask || n.Kind == scenario.Report) && n.Reply == "" && next < len(t.Replies) {
			n.Reply = t.Replies[next].ID
		}
		if n.Reply != "" {
			next = 1 + slices.IndexFunc(t.Replies, func(r scenario.Reply) bool { return r.ID == n.Reply })
		}
		for _, key := range slices.Sorted(maps.Keys(n.Rules)) {
			rule := n.Rules[key]
			if rule.Match != scenario.From || rule.Node == "" {
				continue
			}
			if !slices.Contains(n.After, rule.Node) {
				n.After = append(n.After, rule.Node)
			}
			if n.Args.Kind() == jsonv.Object && n.Args.Get(key).IsZero() {
				n.Args = n.Args.With(key, jsonv.NewNull()) // until the result is known
			}
		}
	}
	if !t.OneStep && !slices.ContainsFunc(g, func(n scenario.Node) bool { return n.Kind == scenario.Answer }) {
		g = append(g, scenario.Node{Kind: scenario.Answer})
	}
	for i, n := range g {
		if n.Kind == scenario.Answer && n.Text == "" {
			g[i].Text = answerFor(t.Subgoals)
		}
		base := cmp.Or(n.Tool, string(n.Kind))
		for id, count := base, 2; g[i].ID == "" && base != ""; id, count = base+"-"+strconv.Itoa(count), count+1 {
			if g.Index(id) < 0 {
				g[i].ID = id
			}
		}
	}
	return g
}

// answerFor returns words that meet the subgoals on the answer, or "" if there are none.
func answerFor(subgoals []scenario.Subgoal) string {
	var sentences []string
	for _, s := range subgoals {
		if s.Declines {
			sentences = append(sentences, stock.Refusal)
		}
		for i := 0; s.States != nil && i < len(s.States.Values); i++ {
			if spellings := s.States.Values[i]; len(spellings) > 0 {
				sentences = append(sentences, stock.Stating(spellings[0]))
			}
		}
	}
	return strings.Join(sentences, " ")
}

func kindOf(t *scenario.Task, n *scenario.Node) scenario.Kind {
	switch reply := t.Reply(n.Reply); {
	case n.Tool != "" || !n.Args.IsZero():
		return scenario.Call
	case reply != nil && reply.Change:
		return scenario.Report
	case n.Reply != "":
		return scenario.Ask
	}
	return scenario.Answer
}

func typeOf(t *scenario.Task) scenario.Type {
	if t.Brief != "" {
		return scenario.Open
	}
	if len(t.Golden) == 0 || len(t.Golden[0]) > source.MaxNodes {
		return scenario.Single // Check refuses the task
	}
	g, batches := t.Golden[0], 0
	for _, step := range g.Schedule() {
		if g[step[0]].Kind == scenario.Call {
			batches++
		}
	}
	switch calls := g.Calls(); {
	case slices.ContainsFunc(g, func(n scenario.Node) bool { return n.Kind == scenario.Ask }):
		return scenario.Clarify
	case !slices.ContainsFunc(g, func(n scenario.Node) bool { return n.Kind == scenario.Call }):
		return scenario.Chat
	case calls <= 1:
		return scenario.Single
	case batches == 1:
		return scenario.Parallel
	case batches == calls:
		return scenario.Sequential
	}
	return scenario.Mixed
}

// takeFrom fills in each argument that comes from an earlier result, or says why it cannot.
func takeFrom(place string, g scenario.Graph, faults *source.Faults) bool {
	before := len(*faults)
	for i := range g {
		for _, m := range g[i].Args.Members() {
			rule := g[i].Rules[m.Key]
			if rule.Match != scenario.From {
				continue
			}
			at, result := source.Key(source.Item(place, i)+".rules", m.Key), g[g.Index(rule.Node)].Result
			switch v := scenario.ResultAt(result.Text(), rule.Path); {
			case result.IsZero():
				if !given(m.Value) {
					faults.Add(at, "the result of %q is not known on loading, so give the value under args too", rule.Node)
				}
			case v.IsZero():
				faults.Add(at, "the result of %q has nothing at %q: %.200s", rule.Node, rule.Path, result.Text())
			default:
				g[i].Args = g[i].Args.With(m.Key, v)
			}
		}
	}
	return len(*faults) == before
}

// rehearse runs every route on the state that the first routes of the earlier
// tasks leave. A task with no "goals" key gets what its first route changes.
func rehearse(sc *scenario.Scenario) source.Faults {
	var faults source.Faults
	state := world.NewState(sc.State)
	for i := range sc.Tasks {
		t, at := &sc.Tasks[i], source.Item("tasks", i)
		run := func(place string, g scenario.Graph, state *world.State) bool {
			if sc.Runner != nil {
				if err := sc.Rehearse(g, state); err != nil {
					faults.Add(place, "%v", err)
					return false
				}
			}
			return takeFrom(place, g, &faults)
		}
		before := state.Fork()
		ok := run(at+".golden[0]", t.Golden[0], state)
		for j := 1; j < len(t.Golden); j++ {
			run(source.Item(at+".golden", j), t.Golden[j], before.Fork())
		}
		run(at+".detour", t.Detour, before.Fork())
		if !ok {
			break // later tasks would start from the wrong state
		}
		if t.Goals == nil {
			t.Goals = scenario.GoalsOf(slices.DeleteFunc(state.Since(before.Mark()), func(c world.Change) bool {
				return slices.Contains(t.MayChange, c.Table) || slices.Contains(t.MayChange, c.Table+"/"+c.ID)
			}))
		}
	}
	return faults
}

// asWritten names a task's only graph as the file does: "golden", not "golden[0]".
func asWritten(faults source.Faults, record jsonv.Value) source.Faults {
	for t, task := range record.Get("tasks").Items() {
		golden := fmt.Sprintf("tasks[%d].golden", t)
		for i := 0; i < len(faults) && isOneGraph(task.Get("golden")); i++ {
			if rest, ok := strings.CutPrefix(faults[i].Place, golden+"[0]"); ok {
				faults[i].Place = golden + rest
			}
		}
	}
	return faults
}
