package builtin_test

import (
	"regexp"
	"testing"

	"github.com/wildgym/wildgym/scenario/domain/builtin"
)

// hostedName is what hosted chat APIs accept as a function's name.
var hostedName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

func TestAnyTwoDomainsCanBeOfferedTogether(t *testing.T) {
	domains, err := builtin.All()
	if err != nil {
		t.Fatal(err)
	}
	owners := map[string]string{}
	for _, d := range domains {
		for _, tool := range d.Tools {
			if other, taken := owners[tool.Name]; taken {
				t.Errorf("%s and %s both have the tool %s", other, d.Name, tool.Name)
			}
			if !hostedName.MatchString(tool.Name) {
				t.Errorf("%s: a hosted API would refuse the name %s", d.Name, tool.Name)
			}
			owners[tool.Name] = d.Name
		}
	}
}

func TestThereAreEnoughDomainsAndTools(t *testing.T) {
	domains, err := builtin.All()
	if err != nil {
		t.Fatal(err)
	}
	var heldOut, tools int
	for _, d := range domains {
		tools += len(d.Tools)
		if d.HeldOut {
			heldOut++
		}
	}
	if len(domains) < 24 || heldOut < 5 || tools < 300 {
		t.Errorf("got %d domains, %d held out and %d tools; want at least 24, 5 and 300", len(domains), heldOut, tools)
	}
}
