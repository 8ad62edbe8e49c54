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

// usualRecords is how many records are gathered on the stack, so that their list is allocated once.
const usualRecords = 64

func matching(state *world.State, e *domain.Entity, filters []*goal.Filter) []record {
	var room [usualRecords]record
	found := room[:0]
	for r := range state.All(e.Table) {
		if passes(r.Value, filters) {
			found = append(found, r.Value)
		}
	}
	return append([]record(nil), found...)
}

// resolve returns a filter that joins with the ids that its set has in this state, and any other as it is.
func resolve(state *world.State, f *goal.Filter) *goal.Filter {
	if !f.Joins() {
		return f
	}
	var ids []jsonv.Value
	for _, r := range matching(state, f.Pick.Of, resolved(state, f.Pick.Filters)) {
		ids = append(ids, r.Get(f.Pick.Of.Key.Name))
	}
	return &goal.Filter{Field: f.Field, Match: f.Match, Value: jsonv.NewArray(ids...), Pick: f.Pick}
}

func resolved(state *world.State, filters []*goal.Filter) []*goal.Filter {
	if !slices.ContainsFunc(filters, (*goal.Filter).Joins) {
		return filters
	}
	all := make([]*goal.Filter, len(filters))
	for i, f := range filters {
		all[i] = resolve(state, f)
	}
	return all
}

// dropping returns the records that do not pass a filter.
func dropping(records []record, f *goal.Filter) []record {
	return slices.DeleteFunc(slices.Clone(records), func(r record) bool { return passes(r, []*goal.Filter{f}) })
}

// onBound reports whether a record lies on a filter's bound, where "over" and "from" differ.
func onBound(records []record, f *goal.Filter) bool {
	return f.Match != domain.Equals && slices.ContainsFunc(records, func(r record) bool {
		own := r.Get(f.Field.Name)
		return domain.Same(own, f.Value) || f.Field.Type == domain.DateTime && len(own.Str()) > 10 && own.Str()[:10] == f.Value.Str()
	})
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
