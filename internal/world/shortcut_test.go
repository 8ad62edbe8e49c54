package world_test

import (
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

func TestACallOfStringsIsStillHeldToEveryKeyword(t *testing.T) {
	const a = `"properties": {"a": {"type": "string"}, "b": {"type": "string"}}`
	for schema, fine := range map[string]bool{
		`{` + a + `, "required": ["a"]}`:                            true,
		`{` + a + `, "required": ["b"]}`:                            false,
		`{` + a + `, "minProperties": 2}`:                           false,
		`{` + a + `, "dependentRequired": {"a": ["b"]}}`:            false,
		`{"properties": {"b": {"type": "string"}}}`:                 false,
		`{"properties": {"a": false}}`:                              false,
		`{"properties": {"a": {"type": "integer"}}}`:                false,
		`{"properties": {"a": {"type": "string", "enum": ["y"]}}}`:  false,
		`{"properties": {"a": {"type": "str", "pattern": "^y"}}}`:   false,
		`{"properties": {"a": {"type": "string", "minLength": 2}}}`: false,
	} {
		tools := world.NewToolset([]world.Tool{{Name: "f", Parameters: jsonv.MustParse(schema)}})
		if v := tools.Check("f", jsonv.MustParse(`{"a": "x"}`)); (v == nil) != fine {
			t.Errorf("%s: got %v", schema, v)
		}
	}
}

func TestASingleValueIsHeldToItsTypeAndItsEnum(t *testing.T) {
	for _, c := range []struct {
		schema, value string
		fine          bool
	}{
		{`{"type": "integer"}`, `3`, true},
		{`{"type": "integer"}`, `3.5`, false},
		{`{"type": "integer"}`, `true`, false},
		{`{"type": "integer", "enum": [1, 2]}`, `3`, false},
		{`{"type": "number", "maximum": 2}`, `3`, false},
		{`{"type": "boolean"}`, `false`, true},
		{`{"type": "boolean", "enum": [true]}`, `false`, false},
		{`{"type": "string"}`, `3`, false},
		{`{"type": "string", "enum": [["x"], 3, "x"]}`, `"x"`, true},
		{`{"type": "string", "enum": [["x"], 3]}`, `"3"`, false},
	} {
		schema := jsonv.MustParse(`{"properties": {"a": ` + c.schema + `}}`)
		tools := world.NewToolset([]world.Tool{{Name: "f", Parameters: schema}})
		v := tools.Check("f", jsonv.MustParse(`{"a": `+c.value+`}`))
		if (v == nil) != c.fine {
			t.Errorf("%s against %s: got %v", c.value, c.schema, v)
		}
	}
}
