package builtin_test

import (
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/builtin"
)

func TestEveryDomainLoadsAndFillsItsTables(t *testing.T) {
	domains, err := builtin.All()
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range domains {
		if d.Origin != d.Name+".yaml" {
			t.Errorf("%s holds the domain %s", d.Origin, d.Name)
		}
		tables := backend.Tables(d, 1)
		if !jsonv.Equal(tables, backend.Tables(d, 1)) {
			t.Errorf("%s: one number gave two worlds", d.Name)
		}
		for _, e := range d.Entities {
			if got := len(tables.Get(e.Table).Members()); got < e.Count*3/4 {
				t.Errorf("%s has %d of %d records: a unique field has too few values", e.Table, got, e.Count)
			}
		}
	}
}
