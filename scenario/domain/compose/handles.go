package compose

import (
	"slices"

	"github.com/wildgym/wildgym/scenario/domain"
)

// handles returns what tells a record from the others in an answer: its name and id,
// and for one with no name of its own, any value that only it has.
func (w *writer) handles(e *domain.Entity, r record, others []record) []string {
	if name := nameOf(e, r); name != "" && sharers(e, e.Label, r, others) == 0 {
		return []string{name, idOf(e, r)}
	}
	handles := []string{idOf(e, r)}
	for _, f := range e.Fields {
		if !marks(e, f, r, others) {
			continue
		}
		v := r.Get(f.Name)
		handles = append(handles, w.spellings(f, v)[0][0])
		if f.To != nil && f.To != e && isDistinctive(f.To, v.Text()) && !slices.Contains(handles, v.Text()) {
			handles = append(handles, v.Text()) // the agent may never have seen that record's name
		}
	}
	return handles
}

// marks reports whether a field's value tells a record from the others.
func marks(e *domain.Entity, f *domain.Field, r record, others []record) bool {
	return !f.List && f.Type != domain.Integer && f.Type != domain.Time && tellable(f, r.Get(f.Name)) && sharers(e, f, r, others) == 0
}

// looksAlike reports whether nothing that the agent was shown marks a record, but its id.
func (w *writer) looksAlike(e *domain.Entity, r record, others []record) bool {
	return nameOf(e, r) == "" && !slices.ContainsFunc(e.Fields, func(f *domain.Field) bool {
		return marks(e, f, r, others) && w.sighted(e, idOf(e, r), f) != nil && (f.To == nil || isDistinctive(f.To, r.Get(f.Name).Text()))
	})
}

// traits returns the values by which a list may describe such a record. They need not be
// the record's alone: two workouts of one day may differ only in their minutes.
func (w *writer) traits(e *domain.Entity, r record, others []record) (traits []string) {
	for _, f := range e.Fields {
		v := r.Get(f.Name)
		isCommon := len(others) > 1 && sharers(e, f, r, others) == len(others)-1
		if f.List || f.Type == domain.Enum || isCommon || !tellable(f, v) {
			continue
		}
		for _, spelling := range w.spellings(f, v)[0] {
			if !slices.ContainsFunc(others, func(o record) bool { return idOf(e, o) == spelling }) {
				traits = append(traits, spelling)
			}
		}
	}
	return traits
}

// sharers counts the other records that have r's value in a field.
func sharers(e *domain.Entity, f *domain.Field, r record, others []record) (count int) {
	for _, o := range others {
		if idOf(e, o) != idOf(e, r) && domain.Same(o.Get(f.Name), r.Get(f.Name)) {
			count++
		}
	}
	return count
}

// isDistinctive is false of an id that is a short number, which may be any other value.
func isDistinctive(e *domain.Entity, id string) bool {
	return e.Key.Type != domain.Integer || len(id) > 4
}

// rivals returns the names, or else the ids, of the records that were not asked for.
func rivals(e *domain.Entity, table, right []record) []string {
	var wrong []string
	for _, r := range table {
		name := nameOf(e, r)
		shared := slices.ContainsFunc(right, func(o record) bool { return idOf(e, o) == idOf(e, r) || name != "" && nameOf(e, o) == name })
		switch {
		case shared:
		case name != "":
			wrong = append(wrong, name)
		case isDistinctive(e, idOf(e, r)):
			wrong = append(wrong, idOf(e, r))
		}
	}
	return wrong
}
