package compose_test

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/compose"
)

// listed returns the ids that a task's golden answer lists, in order.
func listed(task *scenario.Task) (ids []string) {
	for _, spellings := range task.Subgoals[0].States.Values {
		i := slices.IndexFunc(task.Things, func(thing scenario.Thing) bool { return slices.Contains(spellings, thing.ID) })
		ids = append(ids, task.Things[i].ID)
	}
	return ids
}

func TestAPlaceIsOneInTheAgentsOwnList(t *testing.T) {
	places := []string{"", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"}
	g, place, found := wild(t), regexp.MustCompile(`the (first|second|third|\w+th) [\w -]+ that you listed`), 0
	for n := uint64(0); found < 20; n++ {
		sc := generate(t, g, scenario.Options{Seed: n, Tasks: 2, IntentMix: map[string]float64{"coreference": 1}})
		planned := place.FindStringSubmatch(sc.Tasks[1].Meaning.Says.String())
		if planned == nil {
			continue
		}
		found++
		ids := listed(&sc.Tasks[0])
		slices.Reverse(ids)
		bind := func(shown []string, texts ...string) *scenario.Task {
			past := scenario.Past{State: world.NewState(sc.State), Tasks: []scenario.PastTask{{Task: &sc.Tasks[0], Success: true, Shown: shown, Texts: texts}}}
			task, err := sc.Binder.Bind(1, past)
			if err != nil || task == nil || !reflect.DeepEqual(task.Subgoals, sc.Tasks[1].Subgoals) {
				t.Fatalf("%s: the order of a list changed what is wanted: %v", sc.ID, err)
			}
			return task
		}
		// An agent need not give ids: each record goes by another handle here, if it has one.
		var names []string
		for _, handles := range slices.Backward(sc.Tasks[0].Subgoals[0].States.Values) {
			others := slices.DeleteFunc(slices.Clone(handles), func(handle string) bool { return slices.Contains(ids, handle) })
			names = append(names, append(others, handles[0])[0])
		}
		last, asNamed := len(ids)-1, slices.Concat(ids[len(ids)-1:], ids[:len(ids)-1])
		for how, task := range map[string]*scenario.Task{
			"as a model read it":     bind(ids, "Here they are."),
			"in prose":               bind(ids, "They are "+strings.Join(ids, ", then ")+"."),
			"without ids":            bind(nil, "- "+strings.Join(names, "\n- ")),
			"after a remark on one":  bind(asNamed, "Note "+ids[last]+".\n\n| "+strings.Join(ids, " |\n| ")+" |"),
			"before a remark on one": bind(ids, "* "+strings.Join(ids, "\n* ")+"\nI suggest "+ids[0]+"."),
		} {
			bound := place.FindStringSubmatch(task.Meaning.Says.String())
			if task.PointsAtNothing || bound == nil || slices.Index(places, bound[1])+slices.Index(places, planned[1]) != len(ids)+1 {
				t.Errorf("%s: place %s of %d became %v in a list reversed %s", sc.ID, planned[1], len(ids), bound, how)
			}
		}
		for how, task := range map[string]*scenario.Task{
			"with no order":     bind(asNamed, "Note "+ids[last]+". They are "+strings.Join(ids, ", then ")+"."),
			"with one too few":  bind(ids[1:], "- "+strings.Join(ids[1:], "\n- ")),
			"with one too many": bind(append(slices.Clone(ids), "X-1"), "- X-1\n- "+strings.Join(ids, "\n- ")),
		} {
			if !task.PointsAtNothing || task.SpelledLine == "" {
				t.Errorf("%s: the user need not spell out which record is meant after a list %s", sc.ID, how)
			}
		}
	}
}

func TestATaskIsBoundToTheStateAsItIs(t *testing.T) {
	g, changed, blocked := wild(t), 0, 0
	for n := range uint64(seeds(120)) {
		sc := generate(t, g, scenario.Options{Seed: n, Tasks: 2, Difficulty: 4})
		past := scenario.Past{State: world.NewState(sc.State), Tasks: []scenario.PastTask{{Task: &sc.Tasks[0]}}}
		// The agent has failed the first task, and deleted the first record of each table.
		for _, table := range sc.State.Value().Members() {
			past.State.Put(table.Key, table.Value.Members()[0].Key, jsonv.Value{})
		}
		mark := past.State.Mark()
		task, err := sc.Binder.Bind(1, past)
		switch {
		case err != nil || past.State.Mark() != mark:
			t.Fatalf("%s: binding failed, or changed the state: %v", sc.ID, err)
		case task == nil:
			blocked++
			continue
		case !reflect.DeepEqual(task.Subgoals, sc.Tasks[1].Subgoals) || !reflect.DeepEqual(task.Goals, sc.Tasks[1].Goals):
			changed++
		}
		if err := sc.Rehearse(slices.Clone(task.Golden[0]), past.State); err != nil {
			t.Errorf("%s: %v", sc.ID, err)
		}
	}
	if changed == 0 || blocked == 0 {
		t.Errorf("%d tasks got other checks, and %d were blocked", changed, blocked)
	}
}

func TestNoOpeningOrMeaningHoldsAWithheldValue(t *testing.T) {
	withheld := 0
	for _, task := range tasksOf(t, wild(t), compose.Unseen, seeds(100)) {
		texts := []string{task.Line, task.Meaning.Says.String()}
		for _, miss := range task.Meaning.NearMisses {
			if texts = append(texts, miss.String()); jsonv.Equal(miss, task.Meaning.Says) {
				t.Errorf("a near miss of %q is no miss", task.Line)
			}
		}
		for _, fact := range task.Facts {
			if fact.Mode != scenario.Withheld {
				continue
			}
			if withheld++; mention.In(strings.Join(texts, "\n"), fact.Value) {
				t.Errorf("%q gives away %s", texts, fact.Value)
			}
		}
	}
	if withheld < 50 {
		t.Errorf("only %d facts were withheld", withheld)
	}
}

func TestADomainOfOneLookUpGivesDialogues(t *testing.T) {
	d, err := domain.Parse("d.yaml", `
version: 1
domain: sky
tools:
  forecast:
    lookup: forecast
    params: {city: {draw: city, phrase: "in {}"}, date: {type: date, phrase: "on {}"}}
    returns: {high: {min: 5, max: 35}, sky: [clear, cloudy]}
`)
	if err != nil {
		t.Fatal(err)
	}
	for difficulty := 1; difficulty <= 5; difficulty++ {
		generate(t, compose.New(d.Name, d), scenario.Options{Difficulty: difficulty})
	}
	kinds := map[string]bool{}
	for _, task := range tasksOf(t, compose.New(d.Name, d), compose.Train, 40) {
		kinds[string(task.Type)], kinds[string(task.Intent)] = true, true
	}
	for _, want := range []string{"single", "parallel", "clarify", "chat", "partial", "coreference"} {
		if !kinds[want] {
			t.Errorf("it has no %s task", want)
		}
	}
}

func TestAFailureThatLeavesTheStateRightBlocksNothing(t *testing.T) {
	g := wild(t)
	for n := range uint64(seeds(100)) {
		sc := generate(t, g, scenario.Options{Seed: 160 + n, Difficulty: []int{2, 3, 3, 4, 3, 2, 3, 4, 3, 5}[n%10]})
		past := scenario.Past{State: world.NewState(sc.State)}
		for i := range sc.Tasks {
			task, err := sc.Binder.Bind(i, past)
			if err != nil || task == nil || !reflect.DeepEqual(task.Goals, sc.Tasks[i].Goals) {
				t.Errorf("%s: %q is blocked, or wants something else: %v", sc.ID, sc.Tasks[i].Line, err)
			}
			if err := sc.Rehearse(slices.Clone(sc.Tasks[i].Golden[0]), past.State); err != nil {
				t.Fatal(err)
			}
			past.Tasks = append(past.Tasks, scenario.PastTask{Task: &sc.Tasks[i]})
		}
	}
}
