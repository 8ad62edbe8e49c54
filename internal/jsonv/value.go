// Package jsonv holds immutable JSON values that keep their key order and the
// spelling of their numbers. Tool schemas, arguments and state all use it.
package jsonv

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Kind is a value's JSON type.
type Kind uint8

// The kinds. Absent is the zero Value, which a failed look-up returns.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "boolean", "number", "string", "array", "object"}[k]
}

// Value is a JSON value. Callers must not modify the slices that it hands out.
type Value struct{ v any }

// Member is one entry of an object.
type Member struct {
	Key   string
	Value Value
}

type (
	null   struct{}
	number string
)

// NewNull returns null.
func NewNull() Value { return Value{null{}} }

// NewBool returns true or false.
func NewBool(b bool) Value { return Value{b} }

// NewString returns a string.
func NewString(s string) Value { return Value{s} }

// NewInt returns an integer.
func NewInt(n int64) Value { return Value{number(strconv.FormatInt(n, 10))} }

// NewNumber returns the number with this spelling, which must be valid JSON.
func NewNumber(literal string) Value { return Value{number(literal)} }

// NewFloat returns a number that reads as a float (5.0), or null if f is not finite.
func NewFloat(f float64) Value {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return NewNull()
	}
	format := byte('f')
	if abs := math.Abs(f); abs != 0 && (abs < 1e-6 || abs >= 1e21) {
		format = 'e'
	}
	literal := strconv.FormatFloat(f, format, -1, 64)
	if !strings.ContainsAny(literal, ".e") {
		literal += ".0"
	}
	return NewNumber(literal)
}

// NewArray returns an array that owns items.
func NewArray(items ...Value) Value { return Value{items} }

// NewObject returns an object that owns members, whose keys must differ.
func NewObject(members ...Member) Value { return Value{members} }

// Kind returns the value's type.
func (v Value) Kind() Kind {
	switch v.v.(type) {
	case string:
		return String
	case number:
		return Number
	case []Member:
		return Object
	case []Value:
		return Array
	case bool:
		return Bool
	case null:
		return Null
	}
	return Absent
}

// IsZero reports whether the value is absent.
func (v Value) IsZero() bool { return v.v == nil }

// Bool reports whether the value is true.
func (v Value) Bool() bool { b, _ := v.v.(bool); return b }

// Str returns a string's content, or "" for any other kind.
func (v Value) Str() string { s, _ := v.v.(string); return s }

// Text returns a string's content, or the JSON of any other kind.
func (v Value) Text() string {
	if s, ok := v.v.(string); ok {
		return s
	}
	return v.String()
}

// Float returns a number's value, or 0 for any other kind.
func (v Value) Float() float64 {
	n, ok := v.v.(number)
	if !ok {
		return 0
	}
	if whole, ok := smallWhole(n); ok {
		return whole
	}
	f, _ := strconv.ParseFloat(string(n), 64) // out of range gives ±Inf, which is what we want
	return f
}

// smallWhole reads the commonest numbers, which filters compare by the thousand, faster than strconv.
func smallWhole(n number) (value float64, ok bool) {
	const exactDigits = 15
	var whole int64
	for i := range len(n) {
		if n[i] < '0' || n[i] > '9' || i == exactDigits {
			return 0, false
		}
		whole = 10*whole + int64(n[i]-'0')
	}
	return float64(whole), true
}

// IsInt reports whether the value is a number spelled with no fraction or exponent.
func (v Value) IsInt() bool {
	n, ok := v.v.(number)
	return ok && !strings.ContainsAny(string(n), ".eE")
}

// Items returns an array's items, or nil for any other kind.
func (v Value) Items() []Value { items, _ := v.v.([]Value); return items }

// Members returns an object's members in order, or nil for any other kind.
func (v Value) Members() []Member { members, _ := v.v.([]Member); return members }

// Get returns an object's member, which is absent if there is none.
func (v Value) Get(key string) Value {
	for _, m := range v.Members() {
		if m.Key == key {
			return m.Value
		}
	}
	return Value{}
}

// At follows a dotted path of keys and array positions, such as "flights.0.id".
func (v Value) At(path string) Value {
	if path == "" {
		return v
	}
	for part := range strings.SplitSeq(path, ".") {
		v = v.child(part)
	}
	return v
}

// child returns an object's member by its key, or an array's item by its position.
func (v Value) child(name string) Value {
	items := v.Items()
	if len(items) == 0 {
		return v.Get(name)
	}
	i, err := strconv.Atoi(name)
	if err != nil || i < 0 || i >= len(items) {
		return Value{}
	}
	return items[i]
}

// With returns a copy of an object with key set, or removed if value is absent.
func (v Value) With(key string, value Value) Value {
	i := slices.IndexFunc(v.Members(), func(m Member) bool { return m.Key == key })
	size := len(v.Members())
	if i < 0 {
		size++
	}
	members := append(make([]Member, 0, size), v.Members()...)
	switch {
	case i >= 0 && value.IsZero():
		members = slices.Delete(members, i, i+1)
	case i >= 0:
		members[i].Value = value
	case !value.IsZero():
		members = append(members, Member{key, value})
	}
	return NewObject(members...)
}

// Equal compares by meaning: key order does not matter, and 33 equals 33.0.
func Equal(a, b Value) bool {
	if a.Kind() != b.Kind() {
		return false
	}
	switch x := a.v.(type) {
	case number:
		return x == b.v.(number) || sameNumber(a, b)
	case []Value:
		return slices.EqualFunc(x, b.Items(), Equal)
	case []Member:
		y := b.Members()
		if len(x) != len(y) {
			return false
		}
		for i, m := range x {
			other := y[i].Value
			if y[i].Key != m.Key {
				other = b.Get(m.Key)
			}
			if !Equal(m.Value, other) {
				return false
			}
		}
		return true
	}
	return a.v == b.v
}

// sameNumber compares as floats, except where a float would lose an integer's digits.
func sameNumber(a, b Value) bool {
	f := a.Float()
	if f != b.Float() || math.IsInf(f, 0) {
		return false
	}
	if math.Abs(f) < 1<<53 {
		return true
	}
	x, okX := new(big.Rat).SetString(a.String())
	y, okY := new(big.Rat).SetString(b.String())
	return okX && okY && x.Cmp(y) == 0
}
