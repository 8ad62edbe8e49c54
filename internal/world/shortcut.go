package world

import (
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// shortcut accepts the commonest call without the validator, which takes a sixth
// of a tool call: one whose arguments are all strings that the schema leaves
// free. It refuses nothing; the validator judges every other call.
type shortcut struct {
	free     map[string]bool
	required []any
}

// newShortcut reads what dialect.root wrote. It accepts nothing if the schema says more than it knows.
func newShortcut(root map[string]any) *shortcut {
	if !hasOnly(root, "properties", "required", "additionalProperties") {
		return nil
	}
	s := &shortcut{free: map[string]bool{}}
	s.required, _ = root["required"].([]any)
	for name, property := range root["properties"].(map[string]any) {
		doc, _ := property.(map[string]any)
		types, _ := doc["type"].([]any)
		s.free[name] = hasOnly(doc, "type", "properties") && slices.Contains(types, "string")
	}
	return s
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
		!slices.ContainsFunc(args.Members(), func(m jsonv.Member) bool { return m.Value.Kind() != jsonv.String || !s.free[m.Key] }) &&
		!slices.ContainsFunc(s.required, func(name any) bool { return args.Get(name.(string)).IsZero() })
}
