package source

import (
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

// Tools reads a list of tools, each bare or in OpenAI's wrapper. It turns the
// schema type "float", which API servers refuse, into "number".
func (d *Decoder) Tools(place string, list jsonv.Value) []world.Tool {
	var items []jsonv.Value
	d.Decode(place, list, &items)
	tools := make([]world.Tool, len(items))
	for i, item := range items {
		at := Item(place, i)
		if inner := item.Get("function"); !inner.IsZero() {
			d.Decode(at, item, &struct {
				Type     string      `json:"type"`
				Function jsonv.Value `json:"function"`
			}{})
			at, item = Key(at, "function"), inner
		}
		var tool struct {
			world.Tool
			Type   string `json:"type"`   // OpenAI's flat form has it
			Strict bool   `json:"strict"` // it steers decoding, which is not ours
		}
		d.Decode(at, item, &tool)
		if tools[i] = tool.Tool; tool.Parameters.Kind() == jsonv.Null {
			tools[i].Parameters = jsonv.Value{}
		}
		tools[i].Parameters = standard(tools[i].Parameters)
	}
	return tools
}

// standard rewrites only where schemas stand, not inside an enum or a default.
func standard(schema jsonv.Value) jsonv.Value {
	return rewrite(schema, func(key string, v jsonv.Value) jsonv.Value {
		switch key {
		case "type":
			return eachOrOnly(v, func(name jsonv.Value) jsonv.Value {
				if name.Str() == "float" {
					return jsonv.NewString("number")
				}
				return name
			})
		case "properties", "$defs", "definitions":
			return rewrite(v, func(_ string, inner jsonv.Value) jsonv.Value { return standard(inner) })
		case "items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf":
			return eachOrOnly(v, standard)
		}
		return v
	})
}

func rewrite(object jsonv.Value, f func(key string, v jsonv.Value) jsonv.Value) jsonv.Value {
	if object.Kind() != jsonv.Object {
		return object
	}
	members := slices.Clone(object.Members())
	for i, m := range members {
		members[i].Value = f(m.Key, m.Value)
	}
	return jsonv.NewObject(members...)
}

func eachOrOnly(v jsonv.Value, f func(jsonv.Value) jsonv.Value) jsonv.Value {
	if v.Kind() != jsonv.Array {
		return f(v)
	}
	items := slices.Clone(v.Items())
	for i := range items {
		items[i] = f(items[i])
	}
	return jsonv.NewArray(items...)
}

// Unique gives each name one tool, as APIs and noise need. An exact repeat is
// dropped. A benchmark grades a call by name alone, so different tools of one name
// become one that says both descriptions and accepts the calls of either.
func Unique(tools []world.Tool) []world.Tool {
	var unique []world.Tool
	at := map[string]int{}
	for _, t := range tools {
		i, seen := at[t.Name]
		if !seen {
			at[t.Name], unique = len(unique), append(unique, t)
			continue
		}
		first := &unique[i]
		if t.Description != first.Description {
			first.Description += "\nOr: " + t.Description
		}
		if t.Role != "" {
			first.Role = t.Role
		}
		if !jsonv.Equal(first.Parameters, t.Parameters) {
			first.Parameters = either(first.Parameters, t.Parameters)
		}
	}
	return unique
}

func either(a, b jsonv.Value) jsonv.Value {
	properties := jsonv.NewObject(a.Get("properties").Members()...)
	for _, m := range b.Get("properties").Members() {
		if properties.Get(m.Key).IsZero() {
			properties = properties.With(m.Key, m.Value)
		}
	}
	required := slices.DeleteFunc(slices.Clone(a.Get("required").Items()), func(name jsonv.Value) bool {
		return !slices.ContainsFunc(b.Get("required").Items(), func(other jsonv.Value) bool { return jsonv.Equal(name, other) })
	})
	return a.With("type", jsonv.NewString("object")).With("properties", properties).With("required", jsonv.NewArray(required...))
}
