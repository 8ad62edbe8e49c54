package api

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/compose"
)

// Trial is what some sample dialogues of a draft showed.
type Trial struct {
	Dialogues int
	// Types are the types of their tasks.
	Types []string
	// Unused are the tools that none of their tasks calls.
	Unused []string
	// Faults says, by tool, how a golden call broke its schema.
	Faults map[string]string
}

// Try composes sample dialogues. It fails if the domain gives none.
func Try(d *domain.Domain) (Trial, error) {
	trial, generator := Trial{Faults: map[string]string{}}, compose.New(d.Name, d)
	types, used := map[string]bool{}, map[string]bool{}
	for seed := range min(20+4*len(d.Tools), 200) {
		sc, err := generator.Generate(scenario.Options{Seed: uint64(seed)})
		if err != nil {
			return trial, fmt.Errorf("its tools give too few different tasks for a dialogue: %w", err)
		}
		trial.Dialogues++
		for _, task := range sc.Tasks {
			types[string(task.Type)] = true
			for _, n := range slices.Concat(task.Golden...) {
				if n.Kind != scenario.Call {
					continue
				}
				used[n.Tool] = true
				if violation := sc.Tools.Check(n.Tool, jsonv.NewObject(n.Args.Members()...)); violation != nil {
					trial.Faults[n.Tool] = fmt.Sprintf("its schema refuses the values that were drawn for it (%s)", violation)
				}
			}
		}
	}
	trial.Types = slices.Sorted(maps.Keys(types))
	for _, t := range d.Tools {
		if !used[t.Name] {
			trial.Unused = append(trial.Unused, t.Name)
		}
	}
	return trial, nil
}

// Findings has a line for each fault.
func (t Trial) Findings() []string {
	var lines []string
	for _, tool := range slices.Sorted(maps.Keys(t.Faults)) {
		lines = append(lines, fmt.Sprintf("tools.%s: %s", tool, t.Faults[tool]))
	}
	return lines
}

func (t Trial) String() string {
	text := fmt.Sprintf("%d sample dialogues have tasks of these types: %s.\n", t.Dialogues, strings.Join(t.Types, ", "))
	if t.Unused != nil {
		text += fmt.Sprintf("Offered, but called by none of their tasks: %s.\n", some(t.Unused))
	}
	return text
}

// Settle leaves out the tools whose sample calls break their schemas, and returns the trial of what remains.
func (d *Draft) Settle(path string) (*domain.Domain, Trial, error) {
	for {
		loaded, err := d.Domain(path)
		if err != nil {
			return nil, Trial{}, err
		}
		trial, err := Try(loaded)
		if err != nil || len(trial.Faults) == 0 {
			return loaded, trial, err
		}
		for _, tool := range slices.Sorted(maps.Keys(trial.Faults)) {
			d.drop(tool, trial.Faults[tool])
		}
		if err := d.mend(); err != nil {
			return nil, trial, err
		}
	}
}
