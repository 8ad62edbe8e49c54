package spec

import (
	"path"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// The most properties and levels of allOf that one schema is read to.
const (
	maxProperties = 500
	maxNesting    = 40
)

// Schema is a JSON Schema with its reference followed and its parts joined. What
// lies below it is read on demand, so cycles cost nothing. A nil one allows anything.
type Schema struct {
	// Name is the last part of the reference that led to it, if one did.
	Name string
	// Alternative is a named object that may stand in place of this value, as in APIs that expand ids.
	Alternative string

	keywords   jsonv.Value
	resolver   *resolver
	properties []Property
}

// Property is a member of an object.
type Property struct {
	Name     string
	Required bool
	*Schema
}

// Get returns a keyword's value.
func (s *Schema) Get(keyword string) jsonv.Value {
	if s == nil {
		return jsonv.Value{}
	}
	return s.keywords.Get(keyword)
}

// Description returns the schema's description, or "".
func (s *Schema) Description() string { return s.Get("description").Str() }

var typeNames = map[string]string{
	"str": "string", "text": "string", "int": "integer", "long": "integer", "float": "number", "double": "number",
	"decimal": "number", "bool": "boolean", "list": "array", "tuple": "array", "dict": "object", "map": "object",
}

// Type returns string, integer, number, boolean, array, object or file, or "" if the schema does not say.
func (s *Schema) Type() string {
	for _, v := range append(slices.Clone(s.Get("type").Items()), s.Get("type")) {
		name := strings.ToLower(strings.TrimSpace(v.Str()))
		if standard, ok := typeNames[name]; ok {
			return standard
		}
		if slices.Contains([]string{"string", "integer", "number", "boolean", "array", "object", "file"}, name) {
			return name
		}
	}
	switch values := s.Enum(); {
	case !s.Get("properties").IsZero():
		return "object"
	case !s.Get("items").IsZero():
		return "array"
	case len(values) > 0 && values[0].Kind() == jsonv.String:
		return "string"
	}
	return ""
}

// Enum returns the plain values that are allowed, if they are listed.
func (s *Schema) Enum() []jsonv.Value {
	return slices.DeleteFunc(append(slices.Clone(s.Get("enum").Items()), s.Get("const")), notPlain)
}

// Examples returns the plain values that the schema gives as examples.
func (s *Schema) Examples() []jsonv.Value {
	all := slices.Concat([]jsonv.Value{s.Get("example"), s.Get("x-example")}, s.Get("example").Items(), s.Get("examples").Items())
	return slices.DeleteFunc(all, notPlain)
}

func notPlain(v jsonv.Value) bool {
	return v.Kind() != jsonv.Number && v.Kind() != jsonv.Bool && strings.TrimSpace(v.Str()) == ""
}

// Items returns the schema of a list's items.
func (s *Schema) Items() *Schema {
	if s.Get("items").Kind() != jsonv.Object {
		return nil
	}
	return s.resolver.schema(s.Get("items"))
}

// Properties returns an object's properties, in the description's order.
func (s *Schema) Properties() []Property {
	if s == nil {
		return nil
	}
	if s.properties == nil {
		members := s.Get("properties").Members()
		for _, m := range members[:min(len(members), maxProperties)] {
			required := slices.ContainsFunc(s.Get("required").Items(), func(v jsonv.Value) bool { return v.Str() == m.Key })
			s.properties = append(s.properties, Property{m.Key, required || m.Value.Get("required").Bool(), s.resolver.schema(m.Value)})
		}
	}
	return s.properties
}

// Property returns the schema of the property with this name, or nil.
func (s *Schema) Property(name string) *Schema {
	for _, p := range s.Properties() {
		if p.Name == name {
			return p.Schema
		}
	}
	return nil
}

func (r *resolver) schema(v jsonv.Value) *Schema { return r.joined(v, 0) }

// joined merges a schema's own keywords with those of its $ref, its allOf and one of its alternatives.
func (r *resolver) joined(v jsonv.Value, depth int) *Schema {
	s := &Schema{keywords: jsonv.NewObject(), resolver: r}
	if v.Kind() != jsonv.Object || depth > maxNesting {
		return s
	}
	s.keywords = v
	var parts []*Schema
	if ref := v.Get("$ref").Str(); ref != "" {
		target := r.referred(ref, depth)
		if len(v.Members()) == 1 {
			return target
		}
		parts = append(parts, target)
	}
	for _, part := range v.Get("allOf").Items() {
		parts = append(parts, r.joined(part, depth+1))
	}
	if options := slices.Concat(v.Get("oneOf").Items(), v.Get("anyOf").Items()); len(options) > 0 {
		parts = append(parts, r.choice(options, depth+1))
	}
	for _, part := range parts {
		s.merge(part)
	}
	return s
}

func (r *resolver) referred(ref string, depth int) *Schema {
	known, begun := r.schemas[ref]
	if known != nil {
		return known
	}
	if begun { // it is made of itself
		return r.schema(jsonv.Value{})
	}
	r.schemas[ref] = nil
	named := *r.joined(r.target(ref), depth+1)
	named.Name = path.Base(ref)
	r.schemas[ref] = &named
	return &named
}

// choice takes the first alternative that holds something. A choice among constants is an enum.
func (r *resolver) choice(options []jsonv.Value, depth int) *Schema {
	var live []*Schema
	var constants []jsonv.Value
	for _, option := range options[:min(len(options), maxProperties)] {
		s := r.joined(option, depth)
		onlyEmpty := len(s.Get("enum").Items()) > 0 && len(s.Enum()) == 0
		if s.Get("type").Str() != "null" && !onlyEmpty {
			live, constants = append(live, s), append(constants, s.Enum()...)
		}
	}
	if len(live) == 0 {
		return r.schema(jsonv.Value{})
	}
	chosen := *live[0]
	if len(chosen.Enum()) > 0 {
		chosen.keywords = chosen.keywords.With("const", jsonv.Value{}).With("enum", jsonv.NewArray(constants...))
	}
	if len(live) > 1 && live[1].Type() == "object" {
		chosen.Alternative = live[1].Name
	}
	return &chosen
}

// merge adds what a part says and s does not.
func (s *Schema) merge(part *Schema) {
	if s.Name == "" {
		s.Name, s.Alternative = part.Name, part.Alternative
	}
	for _, m := range part.keywords.Members() {
		own := s.Get(m.Key)
		switch {
		case own.IsZero():
			s.keywords = s.keywords.With(m.Key, m.Value)
		case m.Key == "required":
			all := slices.Concat(own.Items(), m.Value.Items())
			s.keywords = s.keywords.With(m.Key, jsonv.NewArray(all[:min(len(all), maxProperties)]...))
		case m.Key == "properties":
			members := slices.Clone(own.Members())
			for _, p := range m.Value.Members() {
				i := slices.IndexFunc(members, func(known jsonv.Member) bool { return known.Key == p.Key })
				if i >= 0 {
					members[i].Value = both(members[i].Value, p.Value)
				} else if len(members) < maxProperties {
					members = append(members, p)
				}
			}
			s.keywords = s.keywords.With(m.Key, jsonv.NewObject(members...))
		case m.Key == "items":
			s.keywords = s.keywords.With(m.Key, both(own, m.Value))
		}
	}
}

// both joins two schemas of one value if the first leaves open what it holds, as a shared wrapper does with its data.
func both(first, second jsonv.Value) jsonv.Value {
	open := func(v jsonv.Value) bool {
		return v.Get("$ref").IsZero() && v.Get("allOf").IsZero() && v.Get("properties").IsZero()
	}
	if !open(first) || !open(first.Get("items")) {
		return first
	}
	return jsonv.NewObject().With("allOf", jsonv.NewArray(first, second))
}
