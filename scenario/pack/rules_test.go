package pack_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/pack"
)

// orders returns dialogues of one task from the starter's template "order", whose
// oracle looks the plant up, asks for a yes, orders, and answers.
func orders(t *testing.T) (found []*scenario.Scenario) {
	p := testkit.Must(pack.Open(starter(t, unchanged)))
	for seed := range uint64(20) {
		sc := generate(t, p, pack.Options{Seed: seed, Tasks: 1, TypeMix: map[string]float64{"sequential": 1}})
		if sc.Tasks[0].Template == "order" {
			found = append(found, sc)
		}
	}
	if len(found) < 3 {
		t.Fatalf("only %d orders", len(found))
	}
	return found
}

func TestATemplatesRulesAreGraded(t *testing.T) {
	for name, c := range map[string]struct {
		edit   func(script) script
		missed string // the subgoal
	}{
		"the oracle":                 {func(s script) script { return s }, ""},
		"the yes before the look-up": {func(s script) script { return script{s[1], s[0], s[2], s[3]} }, ""},
		"no look-up":                 {func(s script) script { return s[1:] }, "order_1"},
		"the look-up too late":       {func(s script) script { return script{s[1], s[2], s[0], s[3]} }, "order_1"},
	} {
		for _, sc := range orders(t) {
			g := play(t, sc, env.Settings{}, func(e *env.Episode, task int) script { return c.edit(oracle(e, task)) }).Grades[0]
			missed := ""
			for _, v := range g.Verdicts {
				if v.Outcome == reward.Missed {
					missed += v.ID
				}
			}
			if missed != c.missed || g.Success != (missed == "") || g.Success && g.Reward != 1 {
				t.Errorf("%s in %s: earned %v, and missed %q: %v", name, sc.ID, g.Reward, missed, g.Reasons)
			}
		}
	}
}

func TestATemplatesRubricGoesToTheJudge(t *testing.T) {
	rubrics := reward.Rubrics(&orders(t)[0].Tasks[0])
	if len(rubrics) != 1 || !strings.Contains(rubrics[0].Text, "promises nothing") {
		t.Error(rubrics)
	}
	if !testkit.Must(pack.Open(starter(t, unchanged))).HasRubrics() || testkit.Must(pack.Builtin("travel")).HasRubrics() {
		t.Error("want rubrics in the starter, and none in travel")
	}
}

func TestAQuestionComesBeforeTheRequestForAYes(t *testing.T) {
	p := testkit.Must(pack.Open(starter(t, func(s string) string {
		return strings.Replace(s, `    found = t.call("get_plant", name = plant["name"])`, `    t.confirm("Shall I?")`+"\n"+
			`    found = t.call("order_plant", name = plant["name"], date = add_days(date, 30))`, 1)
	})))
	asked := 0
	for seed := range uint64(40) {
		task := generate(t, p, pack.Options{Seed: seed, Tasks: 1, TypeMix: map[string]float64{"clarify": 1}}).Tasks[0]
		if graph := task.Golden[0]; task.Template == "order" {
			asked++
			if after := graph[graph.Index("confirm1")].After; !slices.ContainsFunc(after, func(id string) bool { return strings.HasPrefix(id, "ask") }) {
				t.Errorf("the request comes after %v", after)
			}
		}
	}
	if asked == 0 {
		t.Error("no order was a clarify task")
	}
}
