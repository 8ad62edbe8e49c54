package catalog

import (
	"slices"

	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/pack"
)

// rubricSeeds is how many dialogues of a domain are searched for a rubric.
const rubricSeeds = 40

// HasRubrics reports whether any task has a subgoal for the judge.
func (c *Catalog) HasRubrics() bool { return slices.ContainsFunc(c.entries, Entry.hasRubrics) }

func (e Entry) hasRubrics() bool {
	if e.Pack == nil {
		return hasRubrics(e.Scenario)
	}
	if templates, ok := e.Pack.(*pack.Pack); ok {
		return templates.HasRubrics()
	}
	for seed := range uint64(rubricSeeds) {
		sc, err := e.Pack.Generate(scenario.Options{Seed: seed})
		if err == nil && hasRubrics(sc) {
			return true
		}
	}
	return false
}

func hasRubrics(sc *scenario.Scenario) bool {
	return slices.ContainsFunc(sc.Tasks, func(t scenario.Task) bool {
		return slices.ContainsFunc(t.Subgoals, func(s scenario.Subgoal) bool { return s.Judge != "" })
	})
}
