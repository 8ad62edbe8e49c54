package world

import (
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// shortcut accepts the commonest calls without the validator, which takes a third
// of a tool call: those whose arguments are single values of the declared type, or
// strings of an enum. It refuses nothing; the validator judges every other call.
type shortcut struct {
	params   map[string]simpleParam
	required []any
}

// A simpleParam has no keyword but its types and an enum.
type simpleParam struct{ types, enum []any }

// newShortcut reads what dialect.root wrote. It accepts nothing if the schema says more than it knows.
func newShortcut(root map[string]any) *shortcut {
	if !hasOnly(root, "properties", "required", "additionalProperties") {
		return nil
	}
	s := &shortcut{params: map[string]simpleParam{}}
	s.required, _ = root["required"].([]any)
	for name, property := range root["properties"].(map[string]any) {
		doc, _ := property.(map[string]any)
		if hasOnly(doc, "type", "properties", "enum") {
			var p simpleParam
			p.types, _ = doc["type"].([]any)
			p.enum, _ = doc["enum"].([]any)
			s.params[name] = p
		}
	}
	return s
}

func (p simpleParam) accepts(v jsonv.Value) bool {
	switch v.Kind() {
	case jsonv.String:
		return has(p.types, "string") && (p.enum == nil || has(p.enum, v.Str()))
	case jsonv.Number:
		return p.enum == nil && (has(p.types, "number") || has(p.types, "integer") && v.IsInt())
	case jsonv.Bool:
		return p.enum == nil && has(p.types, "boolean")
	}
	return false
}

func has(values []any, text string) bool {
	return slices.ContainsFunc(values, func(v any) bool { return v == text })
}

func hasOnly(doc map[string]any, keywords ...string) bool {
	for keyword := range doc {
		if !slices.Contains(keywords, keyword) {
			return false
		}
	}
	return true
}

func (s *shortcut) accepts(args jsonv.Value) bool {
	return s != nil &&
		!slices.ContainsFunc(args.Members(), func(m jsonv.Member) bool { return !s.params[m.Key].accepts(m.Value) }) &&
		!slices.ContainsFunc(s.required, func(name any) bool { return args.Get(name.(string)).IsZero() })
}
