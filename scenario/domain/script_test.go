package domain_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/compose"
)

// scripted loads the domain with scripts, with one text replaced.
func scripted(old, replacement string) (*domain.Domain, error) {
	text := string(testkit.Must(os.ReadFile("testdata/scripted.yaml")))
	return domain.Parse("d.yaml", strings.Replace(text, old, replacement, 1))
}

func TestScriptsRunOnTheSharedState(t *testing.T) {
	d := testkit.Must(scripted("", ""))
	runner, state := &backend.Runner{Tools: d.Tools}, world.NewState(testkit.Must(world.NewBase(backend.Tables(d, 1))))
	for _, c := range []struct{ tool, args, want string }{
		{"quote", `{"plant_id":"P2","km":33}`, `{"plant_id":"P2","km":33,"fee":6.6}`},
		{"quote", `{"plant_id":"P9","km":33}`, `No plant has the ID "P9".`},
		{"split_order", `{"id":"OR-1002"}`, `{"id":"OR-1002","plant_id":"P2","pots":4}`},
		{"list_orders", `{}`, `"plant_id":"P2","pots":3}`},
		{"split_order", `{"id":"OR-1003"}`, "One pot cannot be split."},
		{"opening_hours", `{}`, "Open until 18:00 on 2026-03-12"},
	} {
		got, err := runner.Run(c.tool, jsonv.MustParse(c.args), state, d.Clock)
		if refusal, refused := errors.AsType[*world.Refusal](err); refused {
			got = refusal.Message
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s and %v, want %s", c.tool, c.args, got, err, c.want)
		}
	}
}

func TestAScriptsFaultsNameTheirLine(t *testing.T) {
	for _, c := range []struct{ old, wrong, want string }{
		{"if price >", "if prise >", "d.yaml:23:41: undefined: prise"},
		{"def run(db, args, record)", "def run(db, record)", "d.yaml:27: tools.split_order.script: expected def run(db, args, record)"},
		{"def run(db, args):", "def main(db, args):", "d.yaml:20: tools.quote.script: the script defines no function run"},
		{"action: order", "delete: order", "a script goes with lookup, with action or alone"},
		{"    lookup: delivery quote\n", "", "returns and rows go with lookup"},
		{`db.get("plant"`, `db.get("plants"`, `d.yaml:22:19: get: there is no table "plants"`},
		{`{"fee":`, `{"cost":`, `d.yaml:21:1: its result has "cost", which is not a declared field`},
		{"pots = half", `pots = "two"`, "d.yaml:28:1: the order that it wrote has a pots that must be a number"},
		{"id = id, ", "", "as its id"},
		{"price = db", "db.delete('order', 'OR-1001'); price = db", "a lookup must not write"},
		{`return "Open`, "sum(range(1 << 40)); return \"Open", "d.yaml:36:8: the script ran away"},
	} {
		d, err := scripted(c.old, c.wrong)
		if err == nil {
			err = errors.Join(backend.Crashes(d)...)
		}
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %s", c.wrong, err, c.want)
		}
	}
}

func TestACrashLeavesTheStateAsItWas(t *testing.T) {
	d := testkit.Must(scripted(`record["pots"] - half`, "half // 0"))
	state := world.NewState(testkit.Must(world.NewBase(backend.Tables(d, 1))))
	_, err := (&backend.Runner{Tools: d.Tools}).Run("split_order", jsonv.MustParse(`{"id":"OR-1001"}`), state, d.Clock)
	if err == nil || len(state.Since(0)) > 0 {
		t.Errorf("got %v, and the changes %v", err, state.Since(0))
	}
}

func TestTasksAskForAScriptsResultsAndChanges(t *testing.T) {
	generator := compose.New("nursery", testkit.Must(scripted("", "")))
	if faults := generator.Unused(); faults != nil {
		t.Error(faults)
	}
	splits := 0
	for n := range uint64(12) {
		for _, task := range testkit.Must(generator.Generate(scenario.Options{Seed: n, Tasks: 2})).Tasks {
			calls := func(tool string) bool {
				return slices.ContainsFunc(task.Golden[0], func(n scenario.Node) bool { return n.Tool == tool && !n.Optional })
			}
			if calls("opening_hours") {
				t.Errorf("%q needs a tool that is only a script", task.Line)
			}
			if !calls("split_order") {
				continue
			}
			splits++
			if !slices.ContainsFunc(task.Goals, func(g scenario.Goal) bool { return g.ID == "" }) || len(task.Goals) < 2 {
				t.Errorf("%q has the goals %+v, and not both halves", task.Line, task.Goals)
			}
		}
	}
	if splits == 0 {
		t.Error("no task splits an order")
	}
}
