package world

import (
	"iter"
	"maps"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// Change is one record before and after. Before is nil for a new record, and
// After for a deleted one. Logs store it, so its JSON is a file format.
type Change struct {
	Table  string  `json:"table"`
	ID     string  `json:"id"`
	Before *Record `json:"before,omitempty"`
	After  *Record `json:"after,omitempty"`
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
	initial := s.base.table(table)
	if i, ok := initial.byID[id]; ok {
		return initial.records[i]
	}
	return nil
}

// All yields a table's records: the initial ones in order, then new ones as they were made.
func (s *State) All(table string) iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		written, added := s.touched(table)
		slices.Sort(written)
		written = slices.Compact(written)
		for i, r := range s.base.table(table).records {
			if len(written) > 0 && written[0] == i {
				r, written = s.latest[key{table, r.ID}], written[1:]
			}
			if r != nil && !yield(r) {
				return
			}
		}
		for _, r := range added {
			if !yield(r) {
				return
			}
		}
	}
}

// touched returns the positions of a table's initial records that were written, and its new records.
func (s *State) touched(table string) (written []int, added []*Record) {
	initial := s.base.table(table)
	for _, c := range s.journal {
		if c.Table != table {
			continue
		}
		if i, ok := initial.byID[c.ID]; ok {
			written = append(written, i)
		} else if r := s.Get(table, c.ID); r != nil && !slices.Contains(added, r) {
			added = append(added, r)
		}
	}
	return written, added
}

// Filter passes the records whose field, which may be a dotted path, equals
// Value or is a list that holds it. Strings compare without their case.
type Filter struct {
	Field string
	Value jsonv.Value
}

// Find returns the records that pass every filter, in the order of All. Its cost
// grows with the narrowest filter's matches and the episode's changes, not with the table.
func (s *State) Find(table string, filters ...Filter) []*Record {
	initial := s.base.table(table)
	if len(filters) == 0 {
		return slices.AppendSeq(make([]*Record, 0, len(initial.records)), s.All(table))
	}
	lists := make([][]int, len(filters))
	for i, f := range filters {
		lists[i] = initial.positions(f)
	}
	slices.SortFunc(lists, func(a, b []int) int { return len(a) - len(b) })
	written, added := s.touched(table)
	candidates := lists[0]
	if len(written) > 0 {
		candidates = slices.Concat(candidates, written)
		slices.Sort(candidates)
		candidates = slices.Compact(candidates)
	}
	var found []*Record
	for _, i := range candidates {
		r := initial.records[i]
		if slices.Contains(written, i) {
			if r = s.Get(table, r.ID); r != nil && r.passes(filters) {
				found = append(found, r)
			}
		} else if inAll(lists[1:], i) {
			found = append(found, r)
		}
	}
	for _, r := range added {
		if r.passes(filters) {
			found = append(found, r)
		}
	}
	return found
}

func inAll(sorted [][]int, i int) bool {
	for _, list := range sorted {
		if _, ok := slices.BinarySearch(list, i); !ok {
			return false
		}
	}
	return true
}

func (r *Record) passes(filters []Filter) bool {
	for _, f := range filters {
		want := keyOf(f.Value)
		if !slices.ContainsFunc(r.valuesAt(f.Field), func(v jsonv.Value) bool { return keyOf(v) == want }) {
			return false
		}
	}
	return true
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

// Wrote reports whether any record of a table has been written.
func (s *State) Wrote(table string) bool {
	return slices.ContainsFunc(s.journal, func(c Change) bool { return c.Table == table })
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
