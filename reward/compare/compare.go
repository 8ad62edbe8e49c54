// Package compare decides whether a value is the golden one: by the hybrid
// profile's rules, or by WildToolBench's.
package compare

import (
	"math"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reward/pairing"
	"github.com/wildgym/wildgym/scenario"
)

// Miss is the gravest way in which two values differ.
type Miss uint8

// The misses, from none to the gravest.
const (
	None Miss = iota
	WrongValue
	WrongType
	WrongKeys
)

// Hybrid compares identifiers, numbers and dates exactly. Null counts as absent,
// and absent as the schema's default.
type Hybrid struct {
	Rules scenario.Rules
	// Lenient accepts free text in other spelling where no rule says otherwise.
	Lenient bool
	// Respelled accepts less than Lenient: the same words, in other case and punctuation.
	Respelled bool
	// From says whether got is what a From rule points at. If nil, the golden value stands in.
	From func(rule scenario.Rule, got jsonv.Value) bool
}

// Objects compares two objects, and names the key with the gravest miss. The schema may be absent.
func (h Hybrid) Objects(want, got, schema jsonv.Value) (Miss, string) {
	return h.members(want, got, schema, "")
}

// Subset reports whether got agrees with every member of want. A key that got lacks is read as a dotted path.
func (h Hybrid) Subset(want, got jsonv.Value) bool {
	return !slices.ContainsFunc(want.Members(), func(m jsonv.Member) bool {
		have := got.Get(m.Key)
		if have.IsZero() {
			have = got.At(m.Key)
		}
		return h.value(m.Value, have, jsonv.Value{}, m.Key, m.Key) != None
	})
}

func (h Hybrid) members(want, got, schema jsonv.Value, path string) (worst Miss, key string) {
	properties := schema.Get("properties")
	note := func(name string, w, g jsonv.Value) {
		at := name
		if path != "" && len(h.Rules) > 0 {
			at = path + "." + name
		}
		if miss := h.value(w, g, properties.Get(name), at, name); miss > worst {
			worst, key = miss, name
		}
	}
	for _, m := range want.Members() {
		note(m.Key, m.Value, got.Get(m.Key))
	}
	for i, m := range got.Members() {
		if inPlace := i < len(want.Members()) && want.Members()[i].Key == m.Key; !inPlace && want.Get(m.Key).IsZero() {
			note(m.Key, jsonv.Value{}, m.Value)
		}
	}
	return worst, key
}

func missing(v jsonv.Value) bool { return v.IsZero() || v.Kind() == jsonv.Null }

func (h Hybrid) value(want, got, schema jsonv.Value, path, name string) Miss {
	rule := h.Rules[path]
	if rule.Match == scenario.Any {
		return None
	}
	if missing(want) || missing(got) {
		if missing(want) && missing(got) || h.isDefault(want, got, schema, rule) {
			return None
		}
		return WrongKeys
	}
	if h.accepts(rule, want, got, schema, path, name) {
		return None
	}
	if want.Kind() != got.Kind() {
		return WrongType
	}
	return WrongValue
}

// isDefault reports whether the two agree once the missing one takes the schema's default.
func (h Hybrid) isDefault(want, got, schema jsonv.Value, rule scenario.Rule) bool {
	fallback := schema.Get("default")
	if missing(want) {
		return jsonv.Equal(got, fallback) || rule.Match == scenario.OneOf && among(got, rule.Values)
	}
	return jsonv.Equal(want, fallback) || rule.Match == scenario.OneOf && among(fallback, rule.Values)
}

func among(v jsonv.Value, values []jsonv.Value) bool {
	return slices.ContainsFunc(values, func(other jsonv.Value) bool { return jsonv.Equal(v, other) })
}

func (h Hybrid) accepts(rule scenario.Rule, want, got, schema jsonv.Value, path, name string) bool {
	switch {
	case rule.Match == scenario.Exact:
		return jsonv.Equal(want, got)
	case rule.Match == scenario.OneOf && among(got, rule.Values):
		return true
	case rule.Match == scenario.From && h.From != nil:
		return h.From(rule, got)
	case rule.Match == scenario.Mentions:
		text := mention.Read(got.Text())
		return !slices.ContainsFunc(rule.Values, func(v jsonv.Value) bool { return !text.States(v.Text()) })
	case want.Kind() != got.Kind():
		return false
	}
	switch want.Kind() {
	case jsonv.Object:
		miss, _ := h.members(want, got, schema, path)
		return miss == None
	case jsonv.Array:
		same := func(w, g jsonv.Value) bool { return h.value(w, g, schema.Get("items"), path, name) == None }
		return slices.EqualFunc(want.Items(), got.Items(), same) ||
			rule.Match == scenario.Unordered && sameInAnyOrder(want.Items(), got.Items(), same)
	case jsonv.Number:
		const rounding = 1e-9 // so that 1.1 is within 0.1 of 1
		return jsonv.Equal(want, got) ||
			rule.Match == scenario.Tolerance && math.Abs(want.Float()-got.Float()) <= rule.Within*(1+rounding)
	case jsonv.String:
		switch {
		case want.Str() == got.Str():
			return true
		case rule.Match == scenario.FreeText:
			return sameText(want.Str(), got.Str(), loose)
		}
		same := func(golden jsonv.Value) bool { return h.sameFreeText(name, golden.Str(), got.Str(), schema) }
		return same(want) || rule.Match == scenario.OneOf && slices.ContainsFunc(rule.Values, same)
	}
	return jsonv.Equal(want, got)
}

func (h Hybrid) sameFreeText(name, want, got string, schema jsonv.Value) bool {
	switch {
	case !h.Lenient && !h.Respelled || want == "" || !isFreeText(name, want, schema):
		return false
	case h.Lenient:
		return sameText(want, got, reworded)
	}
	return sameText(want, got, respelled)
}

func sameInAnyOrder(want, got []jsonv.Value, same func(w, g jsonv.Value) bool) bool {
	return len(want) == len(got) && !slices.Contains(
		pairing.Unordered(len(want), len(got), func(w, g int) bool { return same(want[w], got[g]) }), pairing.None)
}
