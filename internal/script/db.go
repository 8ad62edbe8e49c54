package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
)

// DB is the handle through which a script reaches a state and its clock.
type DB struct {
	Opaque
	state    *world.State
	clock    string
	writable bool
	read     []string          // tables
	tables   map[string]string // the state's names for the script's, or nil if they are the same

	// A script may return or store a record that it read. These find its JSON again.
	handed    []*world.Record
	originals map[*starlark.Dict]jsonv.Value
}

// Reader returns a handle that cannot write.
func Reader(state *world.State, clock string) *DB { return &DB{state: state, clock: clock} }

// TablesRead returns the tables that a Reader has been asked about.
func (db *DB) TablesRead() []string { return db.read }

func (db *DB) note(table string) {
	if !db.writable && !slices.Contains(db.read, table) {
		db.read = append(db.read, table)
	}
}

// Opaque gives a handle the methods of starlark.Value but Type.
type Opaque struct{}

func (Opaque) String() string { return "<handle>" }

// Freeze implements starlark.Value.
func (Opaque) Freeze() {}

// Truth implements starlark.Value.
func (Opaque) Truth() starlark.Bool { return true }

// Hash implements starlark.Value.
func (Opaque) Hash() (uint32, error) { return 0, errors.New("a handle cannot be a key") }

// Methods makes the builtins for a type's methods. Their errors begin with their names.
func Methods[T starlark.Value](methods map[string]func(T, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)) map[string]*starlark.Builtin {
	builtins := make(map[string]*starlark.Builtin, len(methods))
	for name, method := range methods {
		builtins[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			receiver, _ := b.Receiver().(T)
			v, err := method(receiver, args, kwargs)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, unnamed{err})
			}
			return v, nil
		})
	}
	return builtins
}

// unnamed drops the colon that starlark.UnpackArgs puts after an empty name.
type unnamed struct{ error }

func (e unnamed) Error() string { return strings.TrimPrefix(e.error.Error(), ": ") }
func (e unnamed) Unwrap() error { return e.error }

var dbMethods = Methods(map[string]dbMethod{
	"get": onTable((*DB).get), "find": onTable((*DB).find), "all": onTable((*DB).find),
	"put": onTable((*DB).put), "update": onTable((*DB).update), "delete": onTable((*DB).delete), "new_id": onTable((*DB).newID),
})

// Type implements starlark.Value.
func (*DB) Type() string { return "db" }

// AttrNames implements starlark.HasAttrs.
func (*DB) AttrNames() []string { return append(slices.Sorted(maps.Keys(dbMethods)), "now", "today") }

// Attr implements starlark.HasAttrs.
func (db *DB) Attr(name string) (starlark.Value, error) {
	if method := dbMethods[name]; method != nil {
		return method.BindReceiver(db), nil
	}
	f := dateFormat
	if name == "now" {
		f = datetimeFormat
	} else if name != "today" {
		return nil, nil
	}
	if len(db.clock) < len(f.layout) {
		return nil, fmt.Errorf("db.%s needs a clock, such as \"2026-03-14 09:30:00 Saturday\"", name)
	}
	return starlark.String(db.clock[:len(f.layout)]), nil
}

// dict returns a record as a frozen dict, which every episode that has the record shares.
func (db *DB) dict(r *world.Record) starlark.Value {
	if r == nil {
		return starlark.None
	}
	if r.Cache.Load() == nil {
		v := FromJSON(r.Value)
		v.Freeze()
		r.Cache.CompareAndSwap(nil, v)
	}
	if db.writable {
		db.handed = append(db.handed, r)
	}
	return r.Cache.Load().(starlark.Value)
}

func (db *DB) original(dict *starlark.Dict) (jsonv.Value, bool) {
	const scanUpTo = 64
	if len(db.handed) > scanUpTo {
		if db.originals == nil {
			db.originals = make(map[*starlark.Dict]jsonv.Value, len(db.handed))
		}
		for _, r := range db.handed {
			db.originals[r.Cache.Load().(*starlark.Dict)] = r.Value
		}
		db.handed = db.handed[:0]
	}
	for _, r := range db.handed {
		if r.Cache.Load() == dict {
			return r.Value, true
		}
	}
	v, ok := db.originals[dict]
	return v, ok
}

func (db *DB) get(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var table, id string
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 2, &table, &id); err != nil {
		return nil, err
	}
	db.note(table)
	return db.dict(db.state.Get(table, id)), nil
}

func (db *DB) find(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var table string
	if err := starlark.UnpackPositionalArgs("", args, nil, 1, &table); err != nil {
		return nil, err
	}
	wanted, err := db.object(kwargs, 0)
	if err != nil {
		return nil, err
	}
	filters := make([]world.Filter, 0, len(kwargs))
	for _, m := range wanted.Members() {
		if m.Value.Kind() != jsonv.Null { // an optional parameter that was left out
			filters = append(filters, world.Filter{Field: m.Key, Value: m.Value})
		}
	}
	return db.All(table, filters...), nil
}

// All returns a list of a table's records that pass the filters.
func (db *DB) All(table string, filters ...world.Filter) *starlark.List {
	db.note(table)
	records := db.state.Find(table, filters...)
	found := make([]starlark.Value, len(records))
	for i, r := range records {
		found[i] = db.dict(r)
	}
	return starlark.NewList(found)
}

func (db *DB) write(table, id string, value jsonv.Value) (starlark.Value, error) {
	if !db.writable {
		return nil, errors.New("only a tool can change the state")
	}
	db.state.Put(table, id, value)
	return db.dict(db.state.Get(table, id)), nil
}

func (db *DB) put(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var table, id string
	var record *starlark.Dict
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 3, &table, &id, &record); err != nil {
		return nil, err
	}
	value, err := db.toJSON(record, 0)
	if err != nil {
		return nil, err
	}
	return db.write(table, id, value)
}

func (db *DB) update(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var table, id string
	if err := starlark.UnpackPositionalArgs("", args, nil, 2, &table, &id); err != nil {
		return nil, err
	}
	value := db.state.Get(table, id).JSON()
	if value.IsZero() {
		return nil, fmt.Errorf("table %q has no record %q", table, id)
	}
	fields, err := db.object(kwargs, 0)
	if err != nil {
		return nil, err
	}
	for _, m := range fields.Members() {
		value = value.With(m.Key, m.Value)
	}
	return db.write(table, id, value)
}

func (db *DB) delete(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var table, id string
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 2, &table, &id); err != nil {
		return nil, err
	}
	return db.write(table, id, jsonv.Value{})
}

// newID is db.new_id(table, prefix, *key). It hashes the record's natural key, so
// that any route to a record, and any order of calls, gives it the same id.
func (db *DB) newID(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var table, prefix string
	if err := starlark.UnpackPositionalArgs("", args[:min(2, len(args))], kwargs, 2, &table, &prefix); err != nil {
		return nil, err
	}
	key, err := db.toJSON(args[2:], 0)
	if err != nil {
		return nil, err
	}
	for draw := seed.New(0, db.clock, table, strings.ToLower(key.String())); ; {
		if id := prefix + strconv.Itoa(100_000+draw.IntN(900_000)); db.state.Get(table, id) == nil {
			return starlark.String(id), nil
		}
	}
}
