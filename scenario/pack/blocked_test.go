package pack_test

import (
	"testing"

	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/pack"
)

// After a failure, a task is blocked if its golden calls return anything but their
// recorded results. So with no failure they must return just those.
func TestGoldenCallsReturnTheirRecordedResultsInTheOraclesOrder(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack.Pack) {
		for seed := range seeds {
			sc := dialogue(t, p, seed)
			state := world.NewState(sc.State)
			for _, task := range sc.Tasks {
				again := append(scenario.Graph(nil), task.Golden[0]...)
				if err := sc.Rehearse(again, state); err != nil {
					t.Fatal(sc.ID, err)
				}
				for i, n := range task.Golden[0] {
					if n.Result.Text() != again[i].Result.Text() {
						t.Fatalf("%s: %s: %s returns something else", sc.ID, task.Template, n.Tool)
					}
				}
			}
		}
	})
}
