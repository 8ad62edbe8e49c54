package script

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// FromJSON returns a fresh, mutable Starlark value.
func FromJSON(v jsonv.Value) starlark.Value {
	switch v.Kind() {
	case jsonv.String:
		return starlark.String(v.Str())
	case jsonv.Bool:
		return starlark.Bool(v.Bool())
	case jsonv.Number:
		if !v.IsInt() {
			return starlark.Float(v.Float())
		}
		if n, err := strconv.ParseInt(v.String(), 10, 64); err == nil {
			return starlark.MakeInt64(n)
		}
		n, _ := new(big.Int).SetString(v.String(), 10)
		return starlark.MakeBigInt(n)
	case jsonv.Array:
		items := make([]starlark.Value, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = FromJSON(item)
		}
		return starlark.NewList(items)
	case jsonv.Object:
		dict := starlark.NewDict(len(v.Members()))
		for _, m := range v.Members() {
			_ = dict.SetKey(starlark.String(m.Key), FromJSON(m.Value)) // a fresh dict takes any string
		}
		return dict
	}
	return starlark.None
}

// ToJSON converts None, a bool, number or string, or a list, tuple or dict of those.
func ToJSON(v starlark.Value) (jsonv.Value, error) { return new(DB).toJSON(v, 0) }

// Keywords converts a call's keyword arguments to an object.
func Keywords(kwargs []starlark.Tuple) (jsonv.Value, error) { return new(DB).object(kwargs, 0) }

// toJSON reuses the JSON of the records that db handed out.
func (db *DB) toJSON(v starlark.Value, depth int) (jsonv.Value, error) {
	if depth > jsonv.MaxDepth {
		return jsonv.Value{}, errors.New("a value holds itself, or is nested too deeply")
	}
	switch x := v.(type) {
	case starlark.String:
		return jsonv.NewString(string(x)), nil
	case starlark.Int:
		return jsonv.NewNumber(x.String()), nil
	case starlark.Float:
		if f := float64(x); !math.IsNaN(f) && !math.IsInf(f, 0) {
			return jsonv.NewFloat(f), nil
		}
		return jsonv.Value{}, fmt.Errorf("JSON cannot hold the number %s", x)
	case starlark.Bool:
		return jsonv.NewBool(bool(x)), nil
	case starlark.NoneType:
		return jsonv.NewNull(), nil
	case *starlark.Dict:
		if known, ok := db.original(x); ok {
			return known, nil
		}
		return db.object(x.Items(), depth)
	case *starlark.List, starlark.Tuple:
		list := v.(starlark.Indexable)
		items := make([]jsonv.Value, list.Len())
		for i := range items {
			var err error
			if items[i], err = db.toJSON(list.Index(i), depth+1); err != nil {
				return jsonv.Value{}, err
			}
		}
		return jsonv.NewArray(items...), nil
	}
	return jsonv.Value{}, fmt.Errorf("JSON cannot hold a %s", v.Type())
}

func (db *DB) object(pairs []starlark.Tuple, depth int) (jsonv.Value, error) {
	members := make([]jsonv.Member, len(pairs))
	for i, pair := range pairs {
		key, ok := pair[0].(starlark.String)
		if !ok {
			return jsonv.Value{}, fmt.Errorf("a key must be a string, not %s", pair[0])
		}
		value, err := db.toJSON(pair[1], depth+1)
		if err != nil {
			return jsonv.Value{}, err
		}
		members[i] = jsonv.Member{Key: string(key), Value: value}
	}
	return jsonv.NewObject(members...), nil
}
