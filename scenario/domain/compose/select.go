package compose

import (
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// A record is a stored record's value.
type record = jsonv.Value

func idOf(e *domain.Entity, r record) string { return r.Get(e.Key.Name).Text() }

func idsOf(e *domain.Entity, records []record) []string {
	ids := make([]string, len(records))
	for i, r := range records {
		ids[i] = idOf(e, r)
	}
	return ids
}

func nameOf(e *domain.Entity, r record) string {
	if e.Label == nil || e.Label == e.Key {
		return ""
	}
	return r.Get(e.Label.Name).Str()
}

func fetch(state *world.State, e *domain.Entity, id string) record {
	return state.Get(e.Table, id).JSON()
}

// filtersOf returns a pick's filters, with its name as one of them.
func filtersOf(p *goal.Pick) []*goal.Filter {
	if p.Name == "" {
		return p.Filters
	}
	return append(slices.Clip(p.Filters), &goal.Filter{Field: p.Of.Label, Match: domain.Equals, Value: jsonv.NewString(p.Name)})
}

func passes(r record, filters []*goal.Filter) bool {
	for _, f := range filters {
		if !backend.Holds(r.Get(f.Field.Name), f.Match, f.Value) {
			return false
		}
	}
	return true
}

func matching(state *world.State, e *domain.Entity, filters []*goal.Filter) []record {
	var found []record
	for r := range state.All(e.Table) {
		if passes(r.Value, filters) {
			found = append(found, r.Value)
		}
	}
	return found
}

// best returns the one record that leads, or nothing if there is a tie or a value is missing.
func best(records []record, b *goal.Best) []record {
	var leaders []record
	for _, r := range records {
		v := r.Get(b.Field.Name)
		if domain.Missing(v) {
			return nil
		}
		order := 1
		if leaders != nil {
			if order = domain.Compare(leaders[0].Get(b.Field.Name), v); b.Highest {
				order = -order
			}
		}
		if order > 0 {
			leaders = []record{r}
		} else if order == 0 {
			leaders = append(leaders, r)
		}
	}
	if len(leaders) != 1 {
		return nil
	}
	return leaders
}

func stages(e *domain.Entity) []*domain.Field {
	return slices.DeleteFunc(slices.Clone(e.Fields), func(f *domain.Field) bool { return !e.IsStage(f) })
}

// unsettled returns a stage in which the records differ, or nil. A request about such
// a set has two readings, since a person may or may not count the cancelled ones.
func unsettled(stages []*domain.Field, records []record) *domain.Field {
	for _, f := range stages {
		for _, r := range records {
			if !jsonv.Equal(r.Get(f.Name), records[0].Get(f.Name)) {
				return f
			}
		}
	}
	return nil
}
