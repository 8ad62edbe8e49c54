package retail_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/internal/sourcetest"
)

const (
	db = `{
"products": {"p": {"name": "Mug", "product_id": "p", "variants": {
  "red": {"item_id": "red", "options": {"color": "red"}, "available": true, "price": 10.1},
  "blue": {"item_id": "blue", "options": {"color": "blue"}, "available": true, "price": 12.3},
  "gold": {"item_id": "gold", "options": {"color": "gold"}, "available": true, "price": 20.2}}}},
"users": {"ann": {"user_id": "ann", "name": {"first_name": "Ann", "last_name": "Oak"}, "address": {"zip": "02134"}, "email": "ann@example.com",
  "payment_methods": {"gift": {"source": "gift_card", "id": "gift", "balance": 1.0}}}},
"orders": {
  "#1": {"order_id": "#1", "user_id": "ann", "status": "pending", "items": [], "payment_history": [{"transaction_type": "payment", "amount": 20.2, "payment_method_id": "gift"}]},
  "#2": {"order_id": "#2", "user_id": "ann", "status": "pending", "payment_history": [], "items": [
    {"product_id": "p", "item_id": "red", "price": 10.1}, {"product_id": "p", "item_id": "red", "price": 10.1}]}}}`
	tasks = `[{"id": "7", "user_scenario": {"instructions": {"known_info": "You name is Ann Oak and your zip is 02134", "task_instructions": ".",
  "reason_for_call": "You're moving. If the agent asks you why, say 'you know why'."}},
 "evaluation_criteria": {"nl_assertions": ["Agent is kind."], "communicate_info": ["8.9"], "actions": [
  {"name": "cancel_pending_order", "arguments": {"order_id": "#1", "reason": "no longer needed"}},
  {"name": "get_order_details", "arguments": {"order_id": "2"}},
  {"name": "modify_pending_order_items", "arguments": {"order_id": "#2", "item_ids": ["red", "red"], "new_item_ids": ["blue", "gold"], "payment_method_id": "gift"}}]}}]`
)

func folder(t testing.TB, tasks string) string {
	return sourcetest.Folder(t, "tasks.json", tasks, "db.json", db, "policy.md", "Be kind.")
}

func TestTheLookUpAndTheYesAreAddedAndOnlyRealDependenciesBind(t *testing.T) {
	task := sourcetest.Load(t, folder(t, tasks))[0].Tasks[0]
	want := []string{
		"look-up[] confirm[look-up] action-0[confirm] action-1[action-0]! action-2[action-1] answer[action-2]",
		// The refund of action-0 is what lets the gift card pay for action-2.
		"look-up[] action-1[look-up]!? confirm[look-up] action-0[confirm] action-2[confirm action-0] answer[]",
	}
	for i, g := range task.Golden {
		var got []string
		for _, n := range g {
			got = append(got, fmt.Sprint(n.ID, n.After)+map[bool]string{true: "!"}[n.Fails]+map[bool]string{true: "?"}[n.Optional])
		}
		if text := strings.ReplaceAll(strings.Join(got, " "), " [", "["); text != want[i] {
			t.Errorf("graph %d is %s", i, text)
		}
	}
	var required []string
	for _, s := range task.Subgoals {
		required = append(required, fmt.Sprint(s.ID, " ", s.Required))
	}
	if got := strings.Join(required, ", "); got != "looked-up true, confirmed true, own-records true, not-handed-over true, assertion-1 true, states-1 false" {
		t.Error(got)
	}
	if got := task.Subgoals[0].Order.First.Result; got != "ann" {
		t.Errorf("the look-up must find %q", got)
	}
	if task.Line != "My name is Ann Oak and my zip is 02134. I'm moving. If the agent asks me why, say 'you know why'." {
		t.Error(task.Line)
	}
}

func TestEachSwappedItemGetsItsOwnPriceAndMoneyIsInCents(t *testing.T) {
	for _, goal := range sourcetest.Load(t, folder(t, tasks))[0].Tasks[0].Goals {
		got := fmt.Sprint(goal.Fields.At("items.0.price"), goal.Fields.At("items.1.price"), goal.Fields.At("payment_history.0.amount"), goal.Fields.At("payment_methods.gift.balance"))
		if want := map[string]string{"#1": "20.2", "#2": "12.3 20.2 12.3", "ann": "8.9"}[goal.ID]; strings.TrimSpace(got) != want {
			t.Errorf("%s: got %q, want %q", goal.ID, got, want)
		}
	}
}

func calculate(sc *scenario.Scenario, expression string) (string, error) {
	result, err := sc.Runner.Run("calculate", jsonv.Value{}.With("expression", jsonv.NewString(expression)), world.NewState(nil), "")
	if _, refused := errors.AsType[*world.Refusal](err); refused {
		return "refused", nil
	}
	return result, err
}

var sums = map[string]string{
	"2+3": "5.0", "2 + 3 * 4": "14.0", "(2 + 3) * -4": "-20.0", "8 / 4 / 2": "1.0", "1 - 2 - 3": "-4.0", "--1": "1.0", "-(1+2)*+2": "-6.0",
	".5 + 5.": "5.5", "2.675": "2.67", "0.125": "0.12", "10 / 3": "3.33", "1234567 * 10": "12345670.0",
	strings.Repeat("(", 900) + "1" + strings.Repeat(")", 900): "1.0",
	"": "refused", "1 +": "refused", "(1": "refused", "1)": "refused", "()": "refused", "1 2": "refused", "1.2.3": "refused", ".": "refused",
	"1 / (2 - 2)": "refused", "9 ** 9 ** 9": "refused", "1e5": "refused", "$5": "refused", "1+٣+1": "refused",
	strings.Repeat("9", 400): "refused", strings.Repeat("99999*", 300) + "1": "refused", strings.Repeat("(", 1<<20): "refused",
}

func TestCalculateRoundsAsPythonDoesAndRefusesTheRest(t *testing.T) {
	sc := sourcetest.Load(t, folder(t, tasks))[0]
	for expression, want := range sums {
		if got, err := calculate(sc, expression); got != want {
			t.Errorf("%.40q: got %q, %v; want %q", expression, got, err, want)
		}
	}
}

func FuzzCalculateNeverCrashes(f *testing.F) {
	sc := sourcetest.Load(f, folder(f, tasks))[0]
	f.Add("-(1.5+2)*+2/ 7")
	f.Fuzz(func(t *testing.T, expression string) {
		if got, err := calculate(sc, expression); err != nil || got == "null" {
			t.Fatal(got, err)
		}
	})
}

func FuzzTasks(f *testing.F) {
	sourcetest.Fuzz(f, "tasks.json", tasks, "db.json", db, "policy.md", "Be kind.")
}

func TestFaultsNameTheFileAndTheCause(t *testing.T) {
	sourcetest.Refused(t, sourcetest.File(t, "tasks.json", tasks), "need db.json and policy.md beside them")
	sourcetest.Refused(t, sourcetest.Folder(t, "tasks.json", tasks, "db.json", `{"flights": {}}`), `db.json: there is no table "products"`)
	sourcetest.Refused(t, folder(t, strings.Replace(tasks, "get_order_details", "book_flight", 1)),
		`tasks.json:5: evaluation_criteria.actions[1].name: the retail domain has no tool "book_flight"`)
}

func TestTheFolderAndItsTasksFileLoadTheSame(t *testing.T) {
	a, b := sourcetest.Load(t, folder(t, tasks))[0], sourcetest.Load(t, filepath.Join(folder(t, tasks), "tasks.json"))[0]
	other := sourcetest.Load(t, sourcetest.Folder(t, "tasks.json", tasks, "db.json", strings.Replace(db, "Mug", "Cup", 1), "policy.md", "Be kind."))[0]
	if a.Fingerprint != b.Fingerprint || a.Fingerprint == other.Fingerprint {
		t.Errorf("fingerprints %s and %s; with another database, %s", a.Fingerprint, b.Fingerprint, other.Fingerprint)
	}
}

func changed(state *world.State) jsonv.Value {
	tables := jsonv.NewObject()
	for _, c := range state.Since(0) {
		tables = tables.With(c.Table, tables.Get(c.Table).With(c.ID, c.After.JSON()))
	}
	return tables
}

func TestTheToolsGiveTheRecordedResultsAndChanges(t *testing.T) {
	sc := sourcetest.Load(t, sourcetest.Public(t, "tau2-retail"))[0]
	cases := sourcetest.Records(t, sourcetest.Public(t, "tau2-retail/cases.jsonl"))
	for _, c := range cases {
		state, results := world.NewState(sc.State), c.Get("results").Items()
		for _, turn := range c.Get("turns").Items() {
			for _, call := range turn.Get("tool_calls").Items() {
				n := scenario.Node{Tool: call.At("function.name").Str(), Args: jsonv.MustParse(call.At("function.arguments").Str())}
				got, refused, err := sc.Run(&n, state)
				want := results[0].Get("result")
				same := got == want.Text() || jsonv.Equal(scenario.ResultAt(got, ""), want)
				if err != nil || refused != results[0].Get("error").Bool() || !refused && !same {
					t.Errorf("%s: %s%s gives %s, %v; want %s", c.Get("case"), n.Tool, n.Args, got, err, results[0])
				}
				results = results[1:]
			}
		}
		if got := changed(state); len(results) > 0 || !jsonv.Equal(got, c.Get("changed")) {
			t.Errorf("%s: changed %s, want %s", c.Get("case"), got, c.Get("changed"))
		}
	}
	if len(cases) < 540 {
		t.Errorf("only %d cases", len(cases))
	}
}

func TestThePublishedTasksAreMarkedAndEveryLegalOrderMeetsTheirGoals(t *testing.T) {
	all := sourcetest.Load(t, sourcetest.Public(t, "tau2-retail"))
	var failing, trivial int
	for _, sc := range all {
		task := sc.Tasks[0]
		if slices.ContainsFunc(task.Golden[0], func(n scenario.Node) bool { return n.Fails }) {
			failing++
		}
		if task.Trivial {
			trivial++
		}
		if task.Trivial && slices.Contains(sc.Splits, "train") || !slices.Contains(sc.Splits, "base") || sc.State != all[0].State {
			t.Errorf("task %s: splits %v, or a state of its own", sc.ID, sc.Splits)
		}
		var want jsonv.Value
		for try := range 6 {
			g := slices.Clone(task.Golden[min(try, 1)])
			for i, j := range seed.New(uint64(try)).Perm(len(g)) {
				g[i] = task.Golden[min(try, 1)][j]
			}
			if try == 5 {
				g = slices.Clone(task.Detour)
			}
			state := world.NewState(sc.State)
			if err := sc.Rehearse(g, state); err != nil {
				t.Fatalf("task %s: %v", sc.ID, err)
			}
			if try == 0 {
				want = changed(state)
			}
			if !jsonv.Equal(changed(state), want) || len(state.Since(0)) != len(task.Goals) {
				t.Errorf("task %s: order %d ends in another state", sc.ID, try)
			}
		}
	}
	if len(all) != 114 || failing != 15 || trivial != 11 {
		t.Errorf("%d tasks, %d with failing calls, %d trivial", len(all), failing, trivial)
	}
}

// BenchmarkGoldenCalls runs all the golden calls of one task in each operation.
func BenchmarkGoldenCalls(b *testing.B) {
	all := sourcetest.Load(b, sourcetest.Public(b, "tau2-retail"))
	for i := 0; b.Loop(); i++ {
		sc := all[i%len(all)]
		state := world.NewState(sc.State)
		for _, n := range sc.Tasks[0].Golden[0] {
			if n.Kind != scenario.Call {
				continue
			}
			if _, _, err := sc.Run(&n, state); err != nil {
				b.Fatal(err)
			}
		}
	}
}
