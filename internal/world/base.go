package world

import (
	"fmt"
	"sync/atomic"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// Record is one immutable entry of a table.
type Record struct {
	ID    string
	Value jsonv.Value
	// Cache lets the script runtime convert a shared record only once.
	Cache atomic.Value
}

// Base is an immutable initial state that episodes share.
type Base struct {
	value  jsonv.Value
	tables map[string]*table
}

type table struct {
	records []*Record
	byID    map[string]*Record
}

// NewBase reads a state: an object of tables, each an object of records by id.
// An absent value gives an empty state.
func NewBase(state jsonv.Value) (*Base, error) {
	if k := state.Kind(); k != jsonv.Object && k != jsonv.Absent {
		return nil, fmt.Errorf("the state must be an object of tables, not %s", k)
	}
	b := &Base{value: state, tables: map[string]*table{}}
	for _, t := range state.Members() {
		if t.Value.Kind() != jsonv.Object {
			return nil, fmt.Errorf("table %q must be an object of records by id, not %s", t.Key, t.Value.Kind())
		}
		rows := &table{byID: make(map[string]*Record, len(t.Value.Members()))}
		for _, m := range t.Value.Members() {
			if m.Value.Kind() != jsonv.Object {
				return nil, fmt.Errorf("record %q of table %q must be an object, not %s", m.Key, t.Key, m.Value.Kind())
			}
			r := &Record{ID: m.Key, Value: m.Value}
			rows.records, rows.byID[m.Key] = append(rows.records, r), r
		}
		b.tables[t.Key] = rows
	}
	return b, nil
}

// Value returns the state as NewBase got it.
func (b *Base) Value() jsonv.Value { return b.value }

// table returns the named table, or an empty one. A nil Base has no tables.
func (b *Base) table(name string) *table {
	if b != nil && b.tables[name] != nil {
		return b.tables[name]
	}
	return &noTable
}

var noTable table
