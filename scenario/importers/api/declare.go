package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

// The limits of what the agent sees of one tool. Some schemas would else fill its context.
const (
	maxDescription = 1000
	maxSchemaNodes = 80
	maxSchemaDepth = 4
	maxEnum        = 300
)

var keptKeywords = []string{
	"format", "default", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "pattern", "minItems", "maxItems",
}

// A declarer writes a tool's parameters as one schema with no references.
type declarer struct {
	*tool
	nodes   int
	cut     []string
	relaxed []string
	forced  []string
}

// declared returns the tool in the domain format.
func (t *tool) declared() jsonv.Value {
	d := declarer{tool: t}
	schema := d.schema(t.Input, "", 0).With("type", jsonv.NewString("object")).With("description", jsonv.Value{})
	schema = schema.With("properties", firstOf(schema.Get("properties"), jsonv.NewObject()))
	for _, note := range []struct {
		lead  string
		names []string
	}{
		{"Some parameters are accepted and ignored: ", t.ignored}, {"A required parameter was made optional, and is ignored: ", t.waived},
		{"Nothing says what values a parameter takes, so give it some: ", t.unknown},
		{"Its schema requires an optional parameter, as a request would be empty without it: ", d.forced},
		{"Its schema is too large to show in full: ", d.cut}, {"Its schema was loosened to take the drawn values: ", d.relaxed},
	} {
		if note.names != nil {
			t.notes = append(t.notes, note.lead+some(note.names)+".")
		}
	}
	description := cmp.Or(t.Description, t.Summary)
	if summary := strings.TrimRight(t.Summary, ". "); summary != "" && !strings.Contains(description, summary) {
		description = summary + ". " + description
	}
	return merged(t.decl, object("params", t.params, "description", clip(strings.TrimSpace(description), maxDescription), "parameters", schema))
}

// meant reports whether the value at a path, or one inside it, is a parameter with a meaning.
func (d *declarer) meant(path string) bool {
	return slices.ContainsFunc(d.params.Members(), func(m jsonv.Member) bool { return strings.HasPrefix(m.Key+".", path+".") })
}

// demanded reports whether the import requires the value at a path, or one inside it.
func (d *declarer) demanded(path string) bool {
	return slices.ContainsFunc(d.params.Members(), func(m jsonv.Member) bool {
		return strings.HasPrefix(m.Key+".", path+".") && m.Value.Get("required").Bool()
	})
}

func (d *declarer) schema(s *spec.Schema, path string, depth int) jsonv.Value {
	d.nodes++
	out := object("type", s.Type(), "description", clip(strings.TrimSpace(s.Description()), maxDescription/2))
	if values := s.Enum(); len(values) <= maxEnum {
		out = merged(out, object("enum", values))
	}
	for _, keyword := range keptKeywords {
		if v := s.Get(keyword); !domain.Missing(v) && (v.Kind() != jsonv.Bool || keyword == "default") {
			out = out.With(keyword, v)
		}
	}
	// A grade lets an agent spell out a default only if the schema has it, so one that is in the description goes there too.
	if v := statedDefault(leaf{Schema: s, about: s.Description()}); out.Get("default").IsZero() && d.params.Get(path).Get("role").IsZero() && fitsDefault(s, v) {
		out = out.With("default", v)
	}
	if s.Type() == "array" {
		items := jsonv.NewObject()
		if depth < maxSchemaDepth {
			items = d.schema(s.Items(), path, depth+1)
		}
		if d.meant(path) && (s.Get("minItems").Float() > 1 || s.Get("maxItems").IsInt() && s.Get("maxItems").Float() < 3) {
			out, d.relaxed = without(out, "minItems", "maxItems"), append(d.relaxed, path)
		}
		return out.With("items", items)
	}
	if len(s.Properties()) == 0 {
		return d.loosened(out, s, path)
	}
	if depth > 0 && !d.meant(path) && (depth >= maxSchemaDepth || d.nodes > maxSchemaNodes) {
		d.cut = append(d.cut, path)
		return out
	}
	properties, required := jsonv.NewObject(), []string(nil)
	for _, p := range s.Properties() {
		inner := strings.TrimPrefix(path+"."+p.Name, ".")
		needed := p.Required && !slices.Contains(d.waived, inner)
		// The tool refuses a call without it, so the agent must be told.
		if !p.Required && d.demanded(inner) {
			needed, d.forced = true, append(d.forced, inner)
		}
		if p.Get("readOnly").Bool() && !d.meant(inner) {
			continue
		}
		if d.nodes > 2*maxSchemaNodes && !needed && !d.meant(inner) {
			d.cut = append(d.cut, inner)
			continue
		}
		properties = properties.With(p.Name, d.schema(p.Schema, inner, depth+1))
		if needed {
			required = append(required, p.Name)
		}
	}
	return merged(out, object("properties", properties, "required", required))
}

// fitsDefault reports whether a schema takes a value that its description gives as the default.
func fitsDefault(s *spec.Schema, v jsonv.Value) bool {
	if values := s.Enum(); len(values) > 0 {
		return slices.ContainsFunc(values, func(w jsonv.Value) bool { return jsonv.Equal(v, w) })
	}
	switch s.Type() {
	case "boolean":
		return v.Kind() == jsonv.Bool
	case "integer":
		return v.IsInt()
	case "number":
		return v.Kind() == jsonv.Number
	}
	return s.Type() == "string" && v.Kind() == jsonv.String
}

// loosened drops what would make a schema refuse the values that are drawn for it.
func (d *declarer) loosened(out jsonv.Value, s *spec.Schema, path string) jsonv.Value {
	values := d.drawn[path]
	if values.IsZero() {
		return out
	}
	keywords := broken(s, samples(values))
	if !holds(s, values) {
		keywords = append(keywords, "type", "enum")
	}
	if keywords != nil {
		d.relaxed = append(d.relaxed, path)
	}
	return without(out, keywords...)
}
