package compose_test

import (
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain/builtin"
	"github.com/wildgym/wildgym/scenario/domain/compose"
)

// seeds is how many dialogues a sweep plays, unless WILDGYM_SEEDS says.
func seeds(usual int) int {
	if n, err := strconv.Atoi(os.Getenv("WILDGYM_SEEDS")); err == nil {
		return n
	}
	return usual
}

func wild(t testing.TB) *compose.Generator {
	t.Helper()
	domains, err := builtin.All()
	if err != nil {
		t.Fatal(err)
	}
	return compose.New("wild", domains...)
}

func generate(t testing.TB, g scenario.Generator, o scenario.Options) *scenario.Scenario {
	t.Helper()
	sc, err := g.Generate(o)
	if err != nil {
		t.Fatal(err)
	}
	return sc
}

func tasksOf(t testing.TB, g scenario.Generator, split string, dialogues int) (tasks []scenario.Task) {
	for n := range dialogues {
		tasks = append(tasks, generate(t, g, scenario.Options{Seed: uint64(n), Split: split}).Tasks...)
	}
	return tasks
}

func TestTrainingTasksAreVariedAndNoWordingGivesThemAway(t *testing.T) {
	g := wild(t)
	train, test := tasksOf(t, g, compose.Train, 1200), tasksOf(t, g, compose.Test, 400)
	tools, sequences, shares := map[string]bool{}, map[string]bool{}, map[string]float64{}
	for _, task := range train {
		sequence := ""
		for _, step := range task.Golden[0].Schedule() {
			for _, i := range step {
				if n := task.Golden[0][i]; n.Kind == scenario.Call {
					tools[n.Tool], sequence = true, sequence+n.Tool+" "
				}
			}
		}
		sequences[sequence] = true
		shares[string(task.Type)] += 100 / float64(len(train))
		shares[string(task.Intent)] += 100 / (0.75 * float64(len(train)))
	}
	delete(shares, "")
	t.Logf("%d tools, %d call sequences; shares %v", len(tools), len(sequences), shares)
	if len(tools) < 250 || len(sequences) < 1000 {
		t.Errorf("%d tasks use %d tools in %d sequences", len(train), len(tools), len(sequences))
	}
	for name, want := range map[string]float64{
		"single": 25, "parallel": 15.2, "sequential": 1.6, "mixed": 8.2, "clarify": 25, "chat": 25,
		"coreference": 45.3, "partial": 31.4, "long_range": 23.3,
	} {
		if math.Abs(shares[name]-want) > min(4, want/2) {
			t.Errorf("%s is %.1f%% of tasks, and in WildToolBench %.1f%%", name, shares[name], want)
		}
	}
	for name, is := range map[string]func(scenario.Task) bool{
		"clarify":    func(task scenario.Task) bool { return task.Type == scenario.Clarify },
		"long-range": func(task scenario.Task) bool { return task.Intent == scenario.LongRange },
	} {
		accuracy := balancedAccuracy(train, test, is)
		t.Logf("%s: balanced accuracy %.3f", name, accuracy)
		if accuracy > 0.8 {
			t.Errorf("words alone tell %s tasks with a balanced accuracy of %.3f", name, accuracy)
		}
	}
	if accuracy := balancedAccuracy(train, test, func(task scenario.Task) bool { return len(task.Goals) > 0 }); accuracy < 0.85 {
		t.Errorf("the classifier tells writes with only %.3f, so it is too weak to prove anything", accuracy)
	}
}

// balancedAccuracy fits a logistic regression on the words and word pairs of openings, with the classes weighted equally.
func balancedAccuracy(train, test []scenario.Task, is func(scenario.Task) bool) float64 {
	const epochs, rate, decay = 12, 0.05, 0.01
	index := map[string]int{}
	features := func(line string) (found []int) {
		words := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return strings.ContainsRune(" .,?!\"", r) })
		names := append([]string{""}, words...)
		for i := 1; i < len(words); i++ {
			names = append(names, words[i-1]+" "+words[i])
		}
		for _, name := range names {
			if _, ok := index[name]; !ok {
				index[name] = len(index)
			}
			found = append(found, index[name])
		}
		return found
	}
	var rows [][]int
	sizes := map[bool]float64{}
	for _, task := range train {
		rows = append(rows, features(task.Line))
		sizes[is(task)]++
	}
	weights := make([]float64, len(index))
	score := func(row []int) (sum float64) {
		for _, f := range row {
			if f < len(weights) {
				sum += weights[f]
			}
		}
		return sum
	}
	r := seed.New(1)
	for epoch := range epochs {
		for _, i := range r.Perm(len(rows)) {
			miss := -1 / (1 + math.Exp(-score(rows[i])))
			if is(train[i]) {
				miss++
			}
			miss *= float64(len(rows)) / 2 / sizes[is(train[i])]
			for _, f := range rows[i] {
				weights[f] += rate / float64(1+epoch) * (miss - decay*weights[f])
			}
		}
	}
	right, all := map[bool]float64{}, map[bool]float64{}
	for _, task := range test {
		all[is(task)]++
		if score(features(task.Line)) > 0 == is(task) {
			right[is(task)]++
		}
	}
	return (right[true]/all[true] + right[false]/all[false]) / 2
}

func BenchmarkGenerate(b *testing.B) {
	g := wild(b)
	for difficulty := 1; difficulty <= 5; difficulty++ {
		b.Run(strconv.Itoa(difficulty), func(b *testing.B) {
			const pool = 1500
			for n := range pool {
				generate(b, g, scenario.Options{Seed: uint64(n), Difficulty: difficulty}) // draws the worlds and kits
			}
			for n := 0; b.Loop(); n++ {
				generate(b, g, scenario.Options{Seed: uint64(n % pool), Difficulty: difficulty})
			}
		})
	}
}
