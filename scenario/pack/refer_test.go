package pack_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/pack"
)

func TestAHiddenValueIsNotOneThatAReaderWouldTakeForAnother(t *testing.T) {
	apposition := regexp.MustCompile(`of those two \w+, [^.?,]* and `)
	pastADate := regexp.MustCompile(`electricity on \w+,? (\w+ )?\d+, and schedule .* that (same )?date`)
	third := func(f scenario.Fact) bool { return strings.HasSuffix(f.Name, "_3") }
	eachPack(t, func(t *testing.T, p *pack.Pack) {
		for seed := range seeds {
			tasks := dialogue(t, p, seed).Tasks
			for i, task := range tasks {
				if m := apposition.FindString(task.Line); m != "" && !strings.Contains(m, ", plus ") && slices.ContainsFunc(task.Facts, third) {
					t.Errorf("seed %d: %q reads as an apposition", seed, task.Line)
				}
				if task.Intent == scenario.Coreference && pastADate.MatchString(task.Line) {
					t.Errorf("seed %d: %q seems to point at its own date", seed, task.Line)
				}
				for _, f := range task.Facts {
					if f.Mode != scenario.Implied || task.Intent == scenario.LongRange {
						continue
					}
					if tasks[i-1].Template == "standing_charge" && task.Template != "standing_charge" && f.Name == "day" {
						t.Errorf("seed %d: %q might mean yesterday", seed, task.Line)
					}
				}
			}
		}
	})
}

func TestNobodyPointsFromAfarAtTheDateOfABookingThatWasThenMoved(t *testing.T) {
	p, moved := testkit.Must(pack.Builtin("travel")), 0
	for seed := range uint64(300) {
		o := pack.Options{Seed: seed, Tasks: 3, TypeMix: map[string]float64{"single": 1}, IntentMix: map[string]float64{"coreference": 1, "long_range": 1}}
		tasks := generate(t, p, o).Tasks
		if len(tasks[0].Goals) == 0 || tasks[1].Template != "move" || len(tasks[1].Goals) == 0 || tasks[1].Facts[0].Mode != scenario.Implied {
			continue
		}
		moved++
		for _, f := range tasks[2].Facts {
			if tasks[2].Intent == scenario.LongRange && f.Mode == scenario.Implied && strings.HasSuffix(f.Name, "date") {
				t.Errorf("%q follows %q and %q", tasks[2].Line, tasks[0].Line, tasks[1].Line)
			}
		}
	}
	if moved == 0 {
		t.Error("no booking was moved")
	}
}
