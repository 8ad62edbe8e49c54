package world

import (
	"iter"
	"maps"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// Change is one record before and after. Before is nil for a new record, and
// After for a deleted one.
type Change struct {
	Table, ID     string
	Before, After *Record
}

// State is one episode's view of a Base. It holds only what the episode
// changed, as a journal that can be rolled back. It is not safe for concurrent use.
type State struct {
	base    *Base
	journal []Change
	latest  map[key]*Record // nil for a deleted record
}

type key struct{ table, id string }

// NewState returns an unchanged view of base, which may be nil.
func NewState(base *Base) *State { return &State{base: base} }

// Fork returns an independent copy.
func (s *State) Fork() *State {
	return &State{s.base, slices.Clone(s.journal), maps.Clone(s.latest)}
}

// Get returns a record, or nil.
func (s *State) Get(table, id string) *Record {
	if r, ok := s.latest[key{table, id}]; ok {
		return r
	}
	return s.base.table(table).byID[id]
}

// All yields a table's records: the initial ones in order, then new ones as they were made.
func (s *State) All(table string) iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		initial := s.base.table(table)
		for _, r := range initial.records {
			if changed, ok := s.latest[key{table, r.ID}]; ok {
				r = changed
			}
			if r != nil && !yield(r) {
				return
			}
		}
		var seen []string
		for _, c := range s.journal {
			if c.Table != table || initial.byID[c.ID] != nil || slices.Contains(seen, c.ID) {
				continue
			}
			seen = append(seen, c.ID)
			if r := s.Get(table, c.ID); r != nil && !yield(r) {
				return
			}
		}
	}
}

// Put stores a record, or deletes it if value is absent.
func (s *State) Put(table, id string, value jsonv.Value) {
	c := Change{Table: table, ID: id, Before: s.Get(table, id)}
	if !value.IsZero() {
		c.After = &Record{ID: id, Value: value}
	}
	if s.latest == nil {
		s.latest = map[key]*Record{}
	}
	s.journal, s.latest[key{table, id}] = append(s.journal, c), c.After
}

// Mark names the present moment, for Since and Rollback.
func (s *State) Mark() int { return len(s.journal) }

// Rollback undoes everything since mark.
func (s *State) Rollback(mark int) {
	for _, c := range slices.Backward(s.journal[mark:]) {
		s.latest[key{c.Table, c.ID}] = c.Before
	}
	s.journal = s.journal[:mark]
}

// Since returns the records that differ from what they were at mark.
func (s *State) Since(mark int) []Change { return Net(s.journal[mark:]) }

// Net folds successive changes into one for each record that ends up different.
func Net(changes []Change) []Change {
	var net []Change
	for _, c := range changes {
		i := slices.IndexFunc(net, func(n Change) bool { return n.Table == c.Table && n.ID == c.ID })
		if i < 0 {
			net = append(net, c)
		} else {
			net[i].After = c.After
		}
	}
	return slices.DeleteFunc(net, func(c Change) bool { return jsonv.Equal(c.Before.JSON(), c.After.JSON()) })
}

// JSON returns the record's value, which is absent for a nil record.
func (r *Record) JSON() jsonv.Value {
	if r == nil {
		return jsonv.Value{}
	}
	return r.Value
}
