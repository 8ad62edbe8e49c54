package backend

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/domain"
)

// Declare returns a tool as the agent sees it.
func Declare(t *domain.Tool) world.Tool {
	schema := t.Parameters
	if schema.IsZero() {
		schema = emptyObject()
		for _, p := range t.Params {
			schema = withProperty(schema, p.Name, property(t, p), p.Needed)
		}
	}
	return world.Tool{Name: t.Name, Description: cmp.Or(t.Description, capital(domain.Spaced(t.Name)+".")), Parameters: schema}
}

func emptyObject() jsonv.Value {
	return jsonv.NewObject().With("type", jsonv.NewString("object")).With("properties", jsonv.NewObject())
}

func withProperty(schema jsonv.Value, path string, property jsonv.Value, required bool) jsonv.Value {
	name, rest, nested := strings.Cut(path, ".")
	properties := schema.Get("properties")
	if nested {
		inner := properties.Get(name)
		if inner.IsZero() {
			inner = emptyObject().With("description", jsonv.NewString("The "+domain.Spaced(name)+"."))
		}
		property = withProperty(inner, rest, property, required)
	}
	schema = schema.With("properties", properties.With(name, property))
	names := schema.Get("required")
	if required && !Holds(names, domain.Equals, jsonv.NewString(name)) {
		schema = schema.With("required", jsonv.NewArray(append(names.Items(), jsonv.NewString(name))...))
	}
	return schema
}

func property(t *domain.Tool, p *domain.Param) jsonv.Value {
	kind, values := "string", p.Type
	if p.To != nil && !p.ByName {
		values = p.To.Key.Type
	}
	switch {
	case values == domain.Integer, values == domain.Enum && p.Values[0].IsInt():
		kind = "integer"
	case values == domain.Number, values == domain.Money, values == domain.Enum && p.Values[0].Kind() == jsonv.Number:
		kind = "number"
	case values == domain.Boolean:
		kind = "boolean"
	}
	schema := jsonv.NewObject().With("type", jsonv.NewString(kind))
	if p.Type == domain.Enum {
		schema = schema.With("enum", jsonv.NewArray(p.Choices()...))
	}
	if p.List {
		schema = jsonv.NewObject().With("type", jsonv.NewString("array")).With("items", schema)
	}
	return schema.With("description", jsonv.NewString(describe(t, p))).With("default", p.Default)
}

var (
	roleDescriptions = map[domain.Role]string{
		domain.Page:      "The page to return, from 1.",
		domain.Offset:    "How many results to skip.",
		domain.Cursor:    "The cursor that the previous page gave.",
		domain.Sort:      "What to sort by.",
		domain.Direction: "The direction of the sort.",
	}
	formats = map[domain.Type]string{domain.Date: "YYYY-MM-DD", domain.Time: "HH:MM", domain.DateTime: "YYYY-MM-DDTHH:MM:SSZ"}
)

// describe is the author's description or a plain one, and always gives the format of a moment.
func describe(t *domain.Tool, p *domain.Param) string {
	text := cmp.Or(p.Description, roleDescriptions[p.Role], plainDescription(t, p))
	if format := formats[p.Type]; !strings.Contains(text, format) {
		text += " Format: " + format + "."
	}
	return text
}

func plainDescription(t *domain.Tool, p *domain.Param) string {
	called := p.Called[0]
	switch {
	case p.Role == domain.Limit:
		return fmt.Sprintf("The most results to return, up to %d.", t.Style.PageSize)
	case p.Role == domain.Key:
		return fmt.Sprintf("The %s's %s.", t.Of.Called[0], called)
	case p.ByName:
		return fmt.Sprintf("The name of the %s.", called)
	case p.To != nil:
		return fmt.Sprintf("The ID of the %s.", called)
	case p.Match == domain.Contains:
		return fmt.Sprintf("Text that the %s contains.", called)
	case p.Match == domain.AtLeast:
		return fmt.Sprintf("The lower bound on the %s, inclusive.", called)
	case p.Match == domain.AtMost:
		return fmt.Sprintf("The upper bound on the %s, inclusive.", called)
	}
	return "The " + called + "."
}
