package domain_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/scenario/domain"
)

func seeded(t *testing.T, table string) (string, error) {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "plants.csv"), []byte(table), 0o600); err != nil {
		t.Fatal(err)
	}
	d, err := domain.Parse(filepath.Join(folder, "d.yaml"), `
version: 1
domain: nursery
entities:
  plant: {records: plants.csv, fields: {name: text, unit_price: money, tags: {list: true}}}
tools:
  find: {search: plant}`)
	if err != nil {
		return "", err
	}
	return d.Entities[0].Records.String(), nil
}

func TestCSVRecordsReadAlikeHoweverTheyWereSaved(t *testing.T) {
	const want = `[{"name":"Fern, dwarf","unit_price":12.5,"tags":["shade","pot"]},{"name":"Ivy","unit_price":null,"tags":null}]`
	for _, table := range []string{
		"name,unit_price,tags\n\"Fern, dwarf\",12.50,shade|pot\nIvy,,\n",
		"\uFEFFName;Unit Price;Tags;\r\n;;;\r\nFern, dwarf;12,5;shade | pot;\r\n\r\nIvy\r\n",
		"sep=;\nname;unitPrice;tags\nFern, dwarf;12.5;shade|pot\nIvy;;",
		"\nname\tunit_price\ttags\nFern, dwarf\t12.5\tshade|pot\nIvy\t\t\n",
	} {
		if got, err := seeded(t, table); got != want {
			t.Errorf("%q gives %s, %v", table, got, err)
		}
	}
}

func TestAFaultInCSVRecordsComesWithItsLine(t *testing.T) {
	for table, want := range map[string]string{
		"My plants\nname\nIvy":              "plants.csv:1: the first row must name fields",
		"name,unit_price\nIvy,1\nFern,2,50": `plants.csv:3: "50" is in a column with no name`,
		"name;unit_price\nIvy;1.234":        `plants.csv:2: unit_price: "1.234" may be thousands`,
		"name,unit_price\n\nIvy,cheap":      "plants.csv:3)",
		"name,unit_price\nIvy,1\nTotal,1":   "plants.csv:3: this looks like a row of totals",
		"name\n":                            "holds no records",
	} {
		if _, err := seeded(t, table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", table, err)
		}
	}
}
