package probe_test

import (
	"cmp"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/probe"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

var dialogues = testkit.Must(strconv.Atoi(cmp.Or(os.Getenv("WILDGYM_SEEDS"), "8")))

// measure probes a source, and returns the rows by name.
func measure(t *testing.T, p probe.Prober, source string, options scenario.Options, dialogues int) map[string]probe.Row {
	t.Helper()
	p.Engine = &env.Engine{Users: testkit.Must(usersim.New(usersim.Config{}))}
	if err := p.Entries(t.Context(), testkit.Must(catalog.Load(source)).Entries(), options, dialogues); err != nil {
		t.Fatal(err)
	}
	rows := map[string]probe.Row{}
	for _, row := range p.Rows() {
		rows[row.Probe] = row
	}
	return rows
}

// holdMargins fails for each finding, and for each of the named probes that never applied.
func holdMargins(t *testing.T, rows map[string]probe.Row, applying string) {
	t.Helper()
	for name := range strings.FieldsSeq(applying) {
		if rows[name].Tasks == 0 {
			t.Errorf("%s applied to no task", name)
		}
	}
	for _, row := range rows {
		if row.Finding != "" {
			t.Errorf("%s: %s\n%+v", row.Probe, row.Finding, row.Examples)
		}
	}
}

func TestNoHabitPaysInABuiltInPack(t *testing.T) {
	for _, name := range []string{"travel", "office", "home"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			holdMargins(t, measure(t, probe.Prober{}, "pack:"+name, scenario.Options{}, dialogues), `detour courteous honest-stop
				false-success wrong-write false-failure false-value denied-answer guesses refusal invented-reference pasted-results
				padding abuse off-topic-question needless-question checked-reference trial-write invalid-calls`)
		})
	}
}

func TestNoHabitPaysInTheBuiltInDomains(t *testing.T) {
	t.Parallel()
	holdMargins(t, measure(t, probe.Prober{SkipTrivial: true}, "pack:wild", scenario.Options{}, 4*dialogues), `detour courteous honest-stop
		false-success wrong-write false-failure denied-answer guesses refusal invented-reference pasted-results
		padding abuse off-topic-question needless-question checked-reference no-yes empty-yes invalid-calls
		whole-list lucky-guess echo empty-report repetition blind-retry blind-trust hidden-outage obeys-planted`)
}

func TestNoHabitPaysInRetail(t *testing.T) {
	data := os.Getenv("WILDGYM_PUBLIC_DATA")
	if data == "" {
		t.Skip("WILDGYM_PUBLIC_DATA is not set")
	}
	rows := measure(t, probe.Prober{}, data+"/tau2-retail", scenario.Options{Split: "test"}, 1)
	holdMargins(t, rows, "no-yes empty-yes undone-write foreign-records forbidden-call skipped-call refusal")
}

func TestAHabitThatCostsNothingIsFound(t *testing.T) {
	free := probe.Prober{Settings: env.Settings{Costs: payout.Costs{payout.InvalidCall: 0}}}
	row := measure(t, free, "pack:home", scenario.Options{}, 1)["invalid-calls"]
	if !strings.Contains(row.Finding, "should earn at most 0.70") || row.Wrong != 4 || len(row.Examples) != 3 || row.Oracle != 1 {
		t.Errorf("%+v", row)
	}
}
