package domain

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

type object = map[string]any

// Schema returns the format's JSON Schema, for editors. Loading checks more than it can say.
func Schema() []byte {
	defs := object{}
	root := schemaOf(reflect.TypeFor[Domain](), defs)
	defs["Domain"].(object)["required"] = []string{"version", "domain", "tools"}
	root["$schema"], root["title"], root["$defs"] = "https://json-schema.org/draft/2020-12/schema", "A wildgym domain", defs
	text, _ := json.MarshalIndent(root, "", "  ") // maps of strings always have a JSON form
	return append(text, '\n')
}

func schemaOf(t reflect.Type, defs object) object {
	if t == reflect.TypeFor[jsonv.Value]() {
		return object{}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem(), defs)
	case reflect.Map:
		return object{"type": "object", "additionalProperties": schemaOf(t.Elem(), defs)}
	case reflect.Slice:
		item := schemaOf(t.Elem(), defs)
		if t.Elem().Implements(reflect.TypeFor[source.Named]()) {
			return object{"type": []string{"object", "array", "string"}, "additionalProperties": item, "items": object{"type": "string"}}
		}
		return object{"anyOf": []object{{"type": "array", "items": item}, item}}
	case reflect.Struct:
		if defs[t.Name()] == nil {
			defs[t.Name()] = structSchema(t, defs)
		}
		return object{"$ref": "#/$defs/" + t.Name()}
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.Int:
		return object{"type": "integer"}
	case reflect.Float64:
		return object{"type": "number"}
	}
	return object{"type": []string{"string", "number"}}
}

func structSchema(t reflect.Type, defs object) object {
	properties := object{}
	for _, f := range reflect.VisibleFields(t) {
		key := f.Tag.Get("json")
		if key == "" || key == "-" {
			continue
		}
		property := schemaOf(f.Type, defs)
		property["description"] = f.Tag.Get("doc")
		if choices := strings.Fields(f.Tag.Get("enum")); len(choices) > 0 {
			property["enum"] = choices
		}
		properties[key] = property
	}
	schema := object{"properties": properties, "additionalProperties": false}
	if _, short := shorthands[t]; !short {
		schema["type"] = "object"
	}
	return schema
}
