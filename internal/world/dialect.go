package world

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// dialect turns the schemas that tools really have into JSON Schema 2020-12.
// The basic keywords (type, enum, properties, required, items and simple
// bounds) are mended or dropped, so that they always compile.
type dialect struct {
	full bool // keep the other keywords too
	// extended says that some object is built from parts, so that a shared
	// definition may be only a part and must stay open to other keys.
	extended bool
}

var typeNames = map[string]string{
	"string": "string", "str": "string", "text": "string",
	"integer": "integer", "int": "integer", "long": "integer",
	"number": "number", "float": "number", "double": "number", "decimal": "number",
	"boolean": "boolean", "bool": "boolean",
	"array": "array", "list": "array", "tuple": "array",
	"object": "object", "dict": "object", "map": "object",
	"null": "null", "none": "null",
}

// root converts a tool's parameters. A tool that declares none takes none.
func (d dialect) root(s jsonv.Value) map[string]any {
	d.extended = extends(s)
	return d.object(s.With("type", jsonv.Value{}), true, true)
}

// convert returns one schema. A whole one describes its value alone, so it may refuse other keys.
func (d dialect) convert(s jsonv.Value, whole bool) any {
	if s.Kind() == jsonv.Bool {
		return s.Bool()
	}
	return d.object(s, whole, len(s.Get("properties").Members()) > 0)
}

func (d dialect) object(s jsonv.Value, whole, declares bool) map[string]any {
	properties := d.named(s.Get("properties"), true)
	doc := map[string]any{"properties": properties}
	for _, m := range s.Members() {
		v := m.Value
		switch m.Key {
		case "type":
			if types := typesOf(v, s.Get("nullable").Bool()); types != nil {
				doc[m.Key] = types
			}
		case "enum":
			if len(v.Items()) > 0 && !outOfRange(v) {
				doc[m.Key] = plain(v)
			}
		case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
			if v.Kind() == jsonv.Number && !outOfRange(v) {
				doc[m.Key] = plain(v)
			}
		case "minLength", "maxLength", "minItems", "maxItems":
			if v.IsInt() && v.Float() >= 0 && v.Float() < 1<<31 {
				doc[m.Key] = plain(v)
			}
		case "additionalProperties":
			doc[m.Key] = d.convert(v, true)
		case "items":
			if v.Kind() != jsonv.Array {
				doc[m.Key] = d.convert(v, true)
			} else if len(v.Items()) > 0 {
				doc["prefixItems"] = d.list(v, true)
			}
		default:
			if d.full {
				d.advanced(doc, m, whole && len(properties) == 0)
			}
		}
	}
	closed := whole && declares && !composed(s)
	if _, said := doc["additionalProperties"]; closed && !said {
		doc["additionalProperties"] = false
	}
	var required []any
	for _, item := range s.Get("required").Items() {
		name := item.Str()
		switch {
		case item.Kind() != jsonv.String || slices.Contains(required, any(name)):
		case closed && s.Get("properties").Get(name).IsZero():
			properties[name] = true // required but never defined: fine with it or without
		default:
			required = append(required, name)
		}
	}
	if required != nil {
		doc["required"] = required
	}
	return doc
}

// advanced copies a keyword that may not compile. Annotations are left out.
func (d dialect) advanced(doc map[string]any, m jsonv.Member, whole bool) {
	switch v := m.Value; m.Key {
	case "anyOf", "oneOf":
		doc[m.Key] = d.list(v, whole)
	case "allOf":
		doc[m.Key] = d.list(v, whole && len(v.Items()) == 1)
	case "prefixItems":
		doc[m.Key] = d.list(v, true)
	case "not", "if", "then", "else", "contains", "propertyNames", "unevaluatedProperties":
		doc[m.Key] = d.convert(v, false)
	case "$defs", "definitions":
		doc[m.Key] = d.named(v, !d.extended)
	case "patternProperties":
		doc[m.Key] = d.named(v, true)
	case "$ref", "const", "pattern", "multipleOf", "uniqueItems", "minProperties", "maxProperties", "dependentRequired":
		if !outOfRange(v) {
			doc[m.Key] = plain(v)
		}
	}
}

func (d dialect) list(schemas jsonv.Value, whole bool) []any {
	docs := make([]any, len(schemas.Items()))
	for i, s := range schemas.Items() {
		docs[i] = d.convert(s, whole)
	}
	return docs
}

func (d dialect) named(schemas jsonv.Value, whole bool) map[string]any {
	docs := map[string]any{}
	for _, m := range schemas.Members() {
		docs[m.Key] = d.convert(m.Value, whole)
	}
	return docs
}

// composed reports whether a schema may declare properties somewhere other than under "properties".
func composed(s jsonv.Value) bool {
	adds := func(part jsonv.Value) bool { return !part.Get("properties").IsZero() || composed(part) }
	return slices.ContainsFunc(s.Members(), func(m jsonv.Member) bool {
		switch m.Key {
		case "$ref", "patternProperties":
			return true
		case "then", "else":
			return adds(m.Value)
		case "allOf", "anyOf", "oneOf":
			return slices.ContainsFunc(m.Value.Items(), adds)
		}
		return false
	})
}

// extends reports whether any object in a schema is built from several parts.
func extends(s jsonv.Value) bool {
	return len(s.Get("allOf").Items()) > 1 || (composed(s) && !s.Get("properties").IsZero()) ||
		slices.ContainsFunc(s.Items(), extends) ||
		slices.ContainsFunc(s.Members(), func(m jsonv.Member) bool { return extends(m.Value) })
}

// typesOf reads "float", "List[str]", "str, optional" and the like. It returns
// nil, which allows any value, if it does not know one of the names.
func typesOf(v jsonv.Value, nullable bool) []any {
	names := v.Items()
	if v.Kind() == jsonv.String {
		names = []jsonv.Value{v}
	}
	var types []any
	for _, name := range names {
		word := strings.ToLower(name.Text())
		word, _, _ = strings.Cut(strings.TrimSuffix(word, ", optional"), "[")
		t, known := typeNames[strings.TrimSpace(word)]
		if !known {
			return nil
		}
		if !slices.Contains(types, any(t)) {
			types = append(types, t)
		}
	}
	if nullable && types != nil && !slices.Contains(types, "null") {
		types = append(types, "null")
	}
	return types
}
