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
