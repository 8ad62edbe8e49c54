package world_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

func toolWith(schemas ...string) *world.Toolset {
	var tools []world.Tool
	for _, s := range schemas {
		t := world.Tool{Name: "f"}
		if s != "" {
			t.Parameters = jsonv.MustParse(s)
		}
		tools = append(tools, t)
	}
	return world.NewToolset(tools)
}

const bookingSchema = `{"type":"object","required":["city","nights"],"properties":{
	"city":{"type":"string"}, "nights":{"type":"integer","minimum":1,"maximum":30}, "budget":{"type":"float"},
	"room":{"type":"string","enum":["single","double"]}, "notes":{"type":"object"},
	"guests":{"type":"array","items":{"type":"object","required":["name"],"properties":{"name":{"type":"string"}}}}}}`

func TestCheckNamesTheFirstViolation(t *testing.T) {
	const ok = `{"city":"Oslo","nights":2`
	for _, c := range []struct {
		schema, args string
		kind         world.ViolationKind
		want         string
	}{
		{bookingSchema, ok + `,"budget":3,"notes":{"any":1},"guests":[{"name":"A"}]}`, 0, ""},
		{bookingSchema, `{}`, world.MissingParameter, `parameter "city" is required`},
		{bookingSchema, `{"z":1,"town":"Oslo","nights":"2"}`, world.UnknownParameter, `parameter "town" is unknown`},
		{bookingSchema, ok + `,"":1}`, world.UnknownParameter, `parameter "" is unknown`},
		{bookingSchema, `{"city":1,"nights":0,"budget":"x"}`, world.WrongType, `parameter "budget" must be of type number, not string`},
		{bookingSchema, `{"city":"Oslo","nights":2.5}`, world.WrongType, `parameter "nights" must be of type integer, not number`},
		{bookingSchema, `{"city":"Oslo","nights":31}`, world.WrongValue, `parameter "nights" must be at most 30`},
		{bookingSchema, ok + `,"room":"suite"}`, world.WrongValue, `parameter "room" must be one of ["single","double"]`},
		{bookingSchema, ok + `,"guests":[{"name":"A","age":3}]}`, world.UnknownParameter, `parameter "guests" is invalid: "0.age" is unknown`},
		{bookingSchema, ok + `,"guests":[{}]}`, world.MissingParameter, `parameter "guests" is invalid: "0.name" is required`},
		{bookingSchema, `{"city":"Oslo","nights":1e999999999}`, world.WrongValue, `parameter "nights" has a number that is out of range`},
		{bookingSchema, ok + `,"notes":{"n":[1e-999999999]}}`, world.WrongValue, `parameter "notes" has a number that is out of range`},
		{bookingSchema, `{"city":"Oslo","nights":` + strings.Repeat("9", 1e6) + `}`, world.WrongValue, `parameter "nights" has a number that is out of range`},
		{bookingSchema, `[]`, world.WrongType, `the arguments must be an object`},

		{``, `{}`, 0, ""},
		{``, `{"a":1}`, world.UnknownParameter, `parameter "a" is unknown`},
		{`{"properties":{},"additionalProperties":true}`, `{"a":1}`, 0, ""},
		{`{"properties":{"a":{}},"required":["ghost"]}`, `{}`, 0, ""},
		{`{"properties":{"a":{}},"required":["ghost","ghost"]}`, `{"ghost":1}`, 0, ""},
		{`{"properties":{"a":{"type":"datetime","required":true,"minimum":"1"}}}`, `{"a":0}`, 0, ""},
		{`{"type":"dict","properties":{"a":{"type":"List[str]"}}}`, `{"a":0}`, world.WrongType, `parameter "a" must be of type array, not number`},
		{`{"properties":{"a":{"type":"string","nullable":true}}}`, `{"a":null}`, 0, ""},
		{`{"properties":{"a":{"anyOf":[{"type":"string"},{"type":"null"}]}}}`, `{"a":1}`, world.WrongType, `parameter "a" must be of type string or null, not number`},
		{`{"properties":{"a":{"$ref":"#/$defs/p"}},"$defs":{"p":{"properties":{"x":{}}}}}`, `{"a":{"y":1}}`, world.UnknownParameter, `parameter "a" is invalid: "y" is unknown`},
		{`{"properties":{"a":{"allOf":[{"$ref":"#/$defs/p"},{"properties":{"y":{}}}]}},"$defs":{"p":{"properties":{"x":{}}}}}`, `{"a":{"x":1,"y":1}}`, 0, ""},
		{`{"properties":{"a":{},"b":{}},"anyOf":[{"required":["a"]},{"required":["b"]}]}`, `{}`, world.WrongValue, `the arguments must fit the schema`},
		// A schema that does not compile still has its basic keywords enforced.
		{`{"properties":{"a":{"type":"string","pattern":"(?=x)"}}}`, `{"a":"y"}`, 0, ""},
		{`{"properties":{"a":{"type":"string","pattern":"(?=x)"}}}`, `{"a":1}`, world.WrongType, `parameter "a" must be of type string, not number`},
	} {
		ts := toolWith(c.schema)
		for range 10 { // the validator walks maps, whose order varies
			var got world.Violation
			text := ""
			if v := ts.Check("f", jsonv.MustParse(c.args)); v != nil {
				got, text = *v, v.String()
			}
			if got.Kind != c.kind || text != c.want {
				t.Errorf("%.80s against %.60s: got %d %q, want %d %q", c.args, c.schema, got.Kind, text, c.kind, c.want)
				break
			}
		}
	}
}

func TestARefOpensNoFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "schema.json")
	if err := os.WriteFile(path, []byte(`false`), 0o600); err != nil {
		t.Fatal(err)
	}
	ts := toolWith(`{"properties":{"a":{"$ref":"file://` + filepath.ToSlash(path) + `"}}}`)
	if v := ts.Check("f", jsonv.MustParse(`{"a":1}`)); v != nil || ts.SchemaFault(0) == nil {
		t.Errorf("the file was read: violation %v, fault %v", v, ts.SchemaFault(0))
	}
}

func TestEitherOfTwoToolsWithOneNameMayAccept(t *testing.T) {
	ts := toolWith(`{"properties":{"a":{}}}`, `{"properties":{"b":{}}}`)
	if v := ts.Check("f", jsonv.MustParse(`{"b":1}`)); v != nil {
		t.Error(v)
	}
	if ts.Check("f", jsonv.MustParse(`{"c":1}`)) == nil {
		t.Error("a key that neither declares passed")
	}
}

func BenchmarkCheck(b *testing.B) {
	ts, args := toolWith(bookingSchema), jsonv.MustParse(`{"city":"Oslo","nights":2,"room":"double"}`)
	b.ReportAllocs()
	for b.Loop() {
		if v := ts.Check("f", args); v != nil {
			b.Fatal(v)
		}
	}
}
