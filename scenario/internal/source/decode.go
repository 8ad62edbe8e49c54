package source

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// Decoder fills Go values from JSON values, by their JSON tags. Unlike
// encoding/json it reports every fault, each with its place, and takes what
// people write by hand: a number for text, and one item for a list of one.
type Decoder struct {
	// Strict refuses keys that the target has no field for.
	Strict bool
	// Expand may rewrite a shorthand for a value of that type.
	Expand func(reflect.Type, jsonv.Value) jsonv.Value
	Faults Faults
}

// Decode fills what target points to. Null and absent values leave it alone.
func (d *Decoder) Decode(place string, v jsonv.Value, target any) {
	d.decode(place, v, reflect.ValueOf(target).Elem())
}

func (d *Decoder) decode(place string, v jsonv.Value, to reflect.Value) {
	if raw, ok := to.Addr().Interface().(*jsonv.Value); ok {
		*raw = v
		return
	}
	if v.IsZero() || v.Kind() == jsonv.Null {
		return
	}
	if d.Expand != nil {
		v = d.Expand(to.Type(), v)
	}
	switch to.Kind() {
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		d.decode(place, v, to.Elem())
	case reflect.Slice:
		if to.Type().Elem().Implements(reflect.TypeFor[Named]()) {
			d.named(place, v, to)
			return
		}
		items := asList(v)
		to.Set(reflect.MakeSlice(to.Type(), len(items), len(items)))
		for i, item := range items {
			d.decode(Item(place, i), item, to.Index(i))
		}
	case reflect.Map, reflect.Struct:
		if d.expect(v.Kind() == jsonv.Object, place, "an object", v) {
			d.object(place, v, to)
		}
	case reflect.String:
		if d.expect(v.Kind() != jsonv.Object && v.Kind() != jsonv.Array, place, "text", v) {
			to.SetString(v.Text())
		}
	case reflect.Bool:
		if d.expect(v.Kind() == jsonv.Bool, place, "true or false", v) {
			to.SetBool(v.Bool())
		}
	case reflect.Int:
		if n, err := strconv.Atoi(strings.TrimSuffix(v.Text(), ".0")); d.expect(err == nil, place, "a whole number", v) {
			to.SetInt(int64(n))
		}
	default:
		if d.expect(v.Kind() == jsonv.Number && !math.IsInf(v.Float(), 0), place, "a number", v) {
			to.SetFloat(v.Float())
		}
	}
}

// Named is a pointer to an item of a list that is written as an object, by name.
// Unlike a map, the list keeps its order. A list of bare names is read too.
type Named interface{ SetName(string) }

func (d *Decoder) named(place string, v jsonv.Value, to reflect.Value) {
	members := v.Members()
	if v.Kind() != jsonv.Object {
		for i, name := range asList(v) {
			if d.expect(name.Kind() == jsonv.String, Item(place, i), "a name", name) {
				members = append(members, jsonv.Member{Key: name.Str()})
			}
		}
	}
	for _, m := range members {
		item := reflect.New(to.Type().Elem().Elem())
		d.decode(Key(place, m.Key), m.Value, item.Elem())
		item.Interface().(Named).SetName(m.Key)
		to.Set(reflect.Append(to, item))
	}
}

func (d *Decoder) expect(ok bool, place, want string, v jsonv.Value) bool {
	if !ok {
		got := []rune(v.String())
		if len(got) > 40 {
			got = append(got[:40], '…')
		}
		d.Faults.Add(place, "expected %s, not %s", want, string(got))
	}
	return ok
}

func (d *Decoder) object(place string, v jsonv.Value, to reflect.Value) {
	if to.Kind() == reflect.Map {
		to.Set(reflect.MakeMap(to.Type()))
		for _, m := range v.Members() {
			item := reflect.New(to.Type().Elem()).Elem()
			d.decode(Key(place, m.Key), m.Value, item)
			to.SetMapIndex(reflect.ValueOf(m.Key), item)
		}
		return
	}
	fields := fieldsOf(to.Type())
	for _, m := range v.Members() {
		if i := slices.Index(fields.keys, m.Key); i >= 0 {
			d.decode(Key(place, m.Key), m.Value, to.FieldByIndex(fields.index[i]))
		} else if d.Strict {
			d.Faults.Add(Key(place, m.Key), "unknown key; the keys here are %s", strings.Join(fields.keys, ", "))
		}
	}
}

type fieldList struct {
	keys  []string
	index [][]int
}

var fieldLists sync.Map // by reflect.Type

func fieldsOf(t reflect.Type) fieldList {
	if cached, ok := fieldLists.Load(t); ok {
		return cached.(fieldList)
	}
	var list fieldList
	for _, f := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" && key != "-" {
			list.keys, list.index = append(list.keys, key), append(list.index, f.Index)
		}
	}
	fieldLists.Store(t, list)
	return list
}

func asList(v jsonv.Value) []jsonv.Value {
	if v.Kind() == jsonv.Array {
		return v.Items()
	}
	return []jsonv.Value{v}
}
