package world

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// Record is one immutable entry of a table.
type Record struct {
	ID    string      `json:"id"`
	Value jsonv.Value `json:"value"`
	// Cache lets the script runtime convert a shared record only once.
	Cache atomic.Value `json:"-"`
}

// Base is an immutable initial state that episodes share.
type Base struct {
	value  jsonv.Value
	tables map[string]*table
	digest func() string
}

type table struct {
	records []*Record
	byID    map[string]int // positions in records
	indexes sync.Map       // field -> map[indexKey][]int, built on first use
}

// NewBase reads a state: an object of tables, each an object of records by id.
// An absent value gives an empty state.
func NewBase(state jsonv.Value) (*Base, error) {
	if k := state.Kind(); k != jsonv.Object && k != jsonv.Absent {
		return nil, fmt.Errorf("the state must be an object of tables, not %s", k)
	}
	b := &Base{value: state, tables: map[string]*table{}}
	b.digest = sync.OnceValue(func() string {
		sum := sha256.Sum256(state.Append(nil))
		return hex.EncodeToString(sum[:16])
	})
	for _, t := range state.Members() {
		if t.Value.Kind() != jsonv.Object {
			return nil, fmt.Errorf("table %q must be an object of records by id, not %s", t.Key, t.Value.Kind())
		}
		rows := &table{byID: make(map[string]int, len(t.Value.Members()))}
		for _, m := range t.Value.Members() {
			if m.Value.Kind() != jsonv.Object {
				return nil, fmt.Errorf("record %q of table %q must be an object, not %s", m.Key, t.Key, m.Value.Kind())
			}
			rows.byID[m.Key] = len(rows.records)
			rows.records = append(rows.records, &Record{ID: m.Key, Value: m.Value})
		}
		b.tables[t.Key] = rows
	}
	return b, nil
}

// Value returns the state as NewBase got it.
func (b *Base) Value() jsonv.Value { return b.value }

// Digest changes whenever the state does. It is empty for a nil Base.
func (b *Base) Digest() string {
	if b == nil {
		return ""
	}
	return b.digest()
}

// table returns the named table, or an empty one. A nil Base has no tables.
func (b *Base) table(name string) *table {
	if b == nil {
		return &noTable
	}
	return cmp.Or(b.tables[name], &noTable)
}

var noTable table

// indexKey is what a filter compares: a string less its case, or a number by its value.
type indexKey struct {
	kind   jsonv.Kind
	text   string
	number float64
}

func keyOf(v jsonv.Value) indexKey {
	switch k := v.Kind(); k {
	case jsonv.Number:
		return indexKey{kind: k, number: v.Float()}
	case jsonv.String:
		return indexKey{kind: k, text: strings.ToLower(v.Str())}
	default:
		return indexKey{kind: k, text: v.String()}
	}
}

// valuesAt returns what a filter on field can match: the value there, or a list's items.
func (r *Record) valuesAt(field string) []jsonv.Value {
	v := r.Value.At(field)
	if v.Kind() == jsonv.Array {
		return v.Items()
	}
	return []jsonv.Value{v}
}

// positions returns, in order, the initial records that pass the filter.
func (t *table) positions(f Filter) []int {
	if len(t.records) == 0 {
		return nil
	}
	index, ok := t.indexes.Load(f.Field)
	if !ok {
		built := map[indexKey][]int{}
		for i, r := range t.records {
			for _, v := range r.valuesAt(f.Field) {
				if k := keyOf(v); len(built[k]) == 0 || built[k][len(built[k])-1] != i {
					built[k] = append(built[k], i)
				}
			}
		}
		index, _ = t.indexes.LoadOrStore(f.Field, built)
	}
	return index.(map[indexKey][]int)[keyOf(f.Value)]
}
