package domain_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// documented returns the first domain of the docs.
func documented(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/domains.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), "```yaml\n")
	text, _, _ := strings.Cut(rest, "```")
	return text
}

func TestFaultsNameTheirLine(t *testing.T) {
	good := documented(t)
	if _, err := domain.Parse("d.yaml", good); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, wrong, want string }{
		{"version: 1", "version: 2", "d.yaml:1: version: the domain has version 2"},
		{"count: 6", "cuont: 6", "d.yaml:14: entities.order.cuont: unknown key"},
		{"ref: plant", "ref: tree", "d.yaml:16: entities.order.fields.plant_id: ref must name an entity"},
		{"type: money", "type: cash", "d.yaml:10: entities.plant.fields.price.type: expected one of"},
		{"[name, light]", "[name, colour]", `d.yaml:20: tools.find_plants.params.colour: plant has no field "colour"`},
		{"needs: {status: open}", "needs: {status: opne}", `d.yaml:23: tools.cancel_order.needs.status: "opne" must be one of`},
		{"set: {status: open}", "set: {status: $state}", "d.yaml:22: tools.place_order.set.status: $state is no parameter"},
		{`"cancel {}"`, "cancel it", `d.yaml:23: tools.cancel_order.say[0]: "cancel it" needs {}`},
		{"confirm: cancel_order", "confirm: list_orders", `d.yaml:30: rules[0]: "list_orders" is not a tool that changes records`},
		{"count: 6", "records: [{date: soon}]", `d.yaml:14: entities.order.records[0].date: "soon" must be a date`},
	} {
		_, err := domain.Parse("d.yaml", strings.Replace(good, c.old, c.wrong, 1))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.wrong, err, c.want)
		}
	}
}

func TestSchemaAcceptsTheBuiltInDomainsAndNoUnknownKey(t *testing.T) {
	raw, _ := jsonschema.UnmarshalJSON(bytes.NewReader(domain.Schema()))
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("domain.json", raw); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("domain.json")
	paths, _ := filepath.Glob("builtin/*.yaml")
	for _, path := range paths {
		doc, err := source.Only(path)
		if err != nil {
			t.Fatal(err)
		}
		for text, valid := range map[string]bool{doc.Value.String(): true, strings.Replace(doc.Value.String(), `"params"`, `"parms"`, 1): false} {
			value, _ := jsonschema.UnmarshalJSON(strings.NewReader(text))
			if err := schema.Validate(value); (err == nil) != valid {
				t.Errorf("%s: valid is %v, but got %v", path, valid, err)
			}
		}
	}
}
