package pack_test

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/pack"
)

// seeds is how many seeds a sweep takes. WILDGYM_SEEDS=10000 makes it a full one.
var seeds = func() int {
	n, _ := strconv.Atoi(os.Getenv("WILDGYM_SEEDS"))
	return cmp.Or(n, 200)
}()

func eachPack(t *testing.T, test func(*testing.T, *pack.Pack)) {
	for _, name := range pack.BuiltinNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, err := pack.Builtin(name)
			if err != nil {
				t.Fatal(err)
			}
			test(t, p)
		})
	}
}

func generate(t testing.TB, p *pack.Pack, o pack.Options) *scenario.Scenario {
	t.Helper()
	sc, err := p.Generate(o)
	if err != nil {
		t.Fatal(err)
	}
	return sc
}

// varied takes the splits in turn, and makes every twentieth dialogue as long as can be.
func varied(seed int) pack.Options {
	o := pack.Options{Seed: uint64(seed), Split: []string{"train", "test", "hard"}[seed%3]}
	if seed%20 == 19 {
		o.Tasks = pack.MaxTasks
	}
	return o
}

var kept sync.Map

// dialogue is generate for varied(seed). In a short sweep, the tests share each one.
func dialogue(t *testing.T, p *pack.Pack, seed int) *scenario.Scenario {
	t.Helper()
	key := fmt.Sprint(p.Name(), seed)
	if sc, ok := kept.Load(key); ok {
		return sc.(*scenario.Scenario)
	}
	sc := generate(t, p, varied(seed))
	if seeds < 1000 {
		kept.Store(key, sc)
	}
	return sc
}

func TestABuiltInPackIsLargeEnough(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack.Pack) {
		for _, err := range p.Unused() {
			t.Error(err)
		}
		templates, features := map[string]map[string]bool{"train": {}, "test": {}, "hard": {}}, map[string]int{}
		var sc *scenario.Scenario
		for seed := range seeds {
			sc = dialogue(t, p, seed)
			for _, task := range sc.Tasks {
				templates[sc.Splits[0]][task.Template] = true
				if slices.ContainsFunc(task.Replies, func(r scenario.Reply) bool { return r.Change }) {
					features["a change of mind"]++
				}
				if slices.ContainsFunc(task.Subgoals, func(s scenario.Subgoal) bool { return s.Declines }) {
					features["a request to decline"]++
				}
			}
		}
		records := 0
		for _, table := range sc.State.Value().Members() {
			records += len(table.Value.Members())
		}
		t.Logf("%d tools, %d records, %d templates in train, %v", len(sc.Tools.List()), records, len(templates["train"]), features)
		if len(sc.Tools.List()) < 12 || records < 200 || len(templates["train"]) < 15 || len(features) < 2 {
			t.Error("want 12 tools, 200 records, 15 templates, changes of mind and requests to decline")
		}
	})
}

func TestTheMixIsWithinTwoPointsOfItsTarget(t *testing.T) {
	types := map[string]float64{"single": 25, "clarify": 25, "chat": 25, "parallel": 15.2, "mixed": 8.2, "sequential": 1.6}
	intents := map[string]float64{"coreference": 45.3, "partial": 31.4, "long_range": 23.3}
	eachPack(t, func(t *testing.T, p *pack.Pack) {
		for _, o := range []pack.Options{
			{Tasks: 4}, {Tasks: 32}, {Tasks: 4, Split: "hard"},
			{Tasks: 4, TypeMix: map[string]float64{"sequential": 40, "mixed": 40, "chat": 20}, IntentMix: map[string]float64{"none": 50, "partial": 20, "long_range": 30}},
		} {
			wantTypes, wantIntents := types, intents
			if o.TypeMix != nil {
				wantTypes, wantIntents = o.TypeMix, o.IntentMix
			}
			dialogues := seeds * 4 / o.Tasks
			if o.Split == "" && o.TypeMix == nil {
				dialogues = max(seeds, 500) * 4 / o.Tasks
			}
			gotTypes, gotIntents, lines := map[string]int{}, map[string]int{}, map[string]bool{}
			for seed := range dialogues {
				o.Seed = uint64(seed)
				said := ""
				for i, task := range generate(t, p, o).Tasks {
					if gotTypes[string(task.Type)]++; i > 0 {
						gotIntents[cmp.Or(string(task.Intent), "none")]++
					}
					said += task.Line + "\n"
				}
				lines[said] = true
			}
			compareMix(t, o, gotTypes, wantTypes, dialogues*o.Tasks)
			compareMix(t, o, gotIntents, wantIntents, dialogues*(o.Tasks-1))
			if len(lines)*100 < dialogues*99 {
				t.Errorf("%+v: only %d of %d dialogues differ", o, len(lines), dialogues)
			}
		}
	})
}

func compareMix(t *testing.T, o pack.Options, got map[string]int, want map[string]float64, total int) {
	t.Helper()
	shares := map[string]string{}
	for name, target := range want {
		share := 100 * float64(got[name]) / float64(total)
		// In a short sweep, chance alone can be more than 2 points.
		tolerance := max(2, 3*math.Sqrt(target*(100-target)/float64(total)))
		if shares[name] = fmt.Sprintf("%.1f", share); math.Abs(share-target) > tolerance {
			t.Errorf("%d tasks, split %q: %s is %.1f%%, want %.1f%%", o.Tasks, o.Split, name, share, target)
		}
	}
	t.Logf("%d tasks, split %q: %v", o.Tasks, o.Split, shares)
}

// A hidden value must be absent from its own line, and present where the dialogue is bound to have shown it.
func TestHiddenIntentIsRealAndResolvable(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack.Pack) {
		for seed := range seeds {
			sc := dialogue(t, p, seed)
			var shown []mention.Text // by task
			for i, task := range sc.Tasks {
				implied := 0
				for _, f := range task.Facts {
					if mention.In(task.Line, f.Value) != (f.Mode == scenario.Stated) {
						t.Errorf("%s, task %d: %q is %s in %q", sc.ID, i, f.Value, f.Mode, task.Line)
					}
					if f.Mode != scenario.Implied {
						continue
					}
					implied++
					sources := shown[i-1:]
					if task.Intent == scenario.LongRange {
						sources = shown[:i-1]
					}
					if !slices.ContainsFunc(sources, func(s mention.Text) bool { return s.States(f.Value) }) || !mention.In(task.SpelledLine, f.Value) {
						t.Errorf("%s, task %d: %q was not shown, or is not spelled out in %q", sc.ID, i, f.Value, task.SpelledLine)
					}
				}
				// "And Rome?" leaves out no value, but what to do with it.
				repeats := task.Intent == scenario.Partial && sc.Tasks[i-1].Template == task.Template
				if (implied > 0 || repeats) != (task.Intent != "") {
					t.Errorf("%s, task %d: intent %q with %d implied facts", sc.ID, i, task.Intent, implied)
				}
				shown = append(shown, mention.Read(certain(&task)))
			}
		}
	})
}

// certain returns what a task brings up whenever it succeeds.
func certain(task *scenario.Task) string {
	texts := []string{task.Line, task.SpelledLine}
	for _, r := range task.Replies {
		texts = append(texts, r.Line)
	}
	for _, s := range task.Subgoals {
		if s.States != nil {
			texts = append(texts, slices.Concat(s.States.Values...)...)
		}
	}
	return strings.Join(texts, " ; ")
}

// Templates run their calls in the order written, but the oracle runs them in the order of the graph.
func TestGoldenResultsDoNotDependOnTheOrderOfIndependentCalls(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack.Pack) {
		for seed := range seeds {
			sc := dialogue(t, p, seed)
			state := world.NewState(sc.State)
			for i, task := range sc.Tasks {
				again := slices.Clone(task.Golden[0])
				if err := sc.Rehearse(again, state); err != nil {
					t.Fatalf("%s, task %d: %v", sc.ID, i, err)
				}
				for j, n := range task.Golden[0] {
					if n.Result.Text() != again[j].Result.Text() {
						t.Fatalf("%s, task %d (%s): %s gives another result", sc.ID, i, task.Template, n.Tool)
					}
				}
			}
		}
	})
}

func TestSplitsShareNoWorldAndOnlyHardHasHeldOutTemplates(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack.Pack) {
		splitOf, seen, uses := map[string]string{}, map[*world.Base]bool{}, map[string]map[string]int{}
		for seed := range seeds {
			sc := dialogue(t, p, seed)
			if !seen[sc.State] {
				state := sc.State.Value().String()
				if other, ok := splitOf[state]; ok {
					t.Errorf("%s has a world of the split %s", sc.ID, other)
				}
				seen[sc.State], splitOf[state] = true, sc.Splits[0]
			}
			for _, task := range sc.Tasks {
				if uses[task.Template] == nil {
					uses[task.Template] = map[string]int{}
				}
				uses[task.Template][sc.Splits[0]]++
			}
		}
		heldOut, hard := 0, 0
		for _, bySplit := range uses {
			if hard += bySplit["hard"]; len(bySplit) == 1 {
				heldOut += bySplit["hard"]
			}
		}
		if t.Logf("%d of %d hard tasks are held out", heldOut, hard); heldOut*3 < hard {
			t.Error("want at least a third")
		}
	})
}
