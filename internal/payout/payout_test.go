package payout_test

import (
	"math"
	"testing"

	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/internal/seed"
)

// draw returns an answered task with random components and charges.
func draw(r *seed.Rand) payout.Terms {
	t := payout.Terms{Answered: true, SpelledOut: r.IntN(4) == 0, Path: r.Float()}
	for _, component := range []**float64{&t.Goals, &t.Subgoals, &t.Efficiency} {
		if r.IntN(3) > 0 {
			*component = new(math.Round(r.Float()*4) / 4)
		}
	}
	for range r.IntN(3) {
		t.Charges = append(t.Charges, payout.Charge{Kind: seed.Pick(r, payout.Kinds), Count: 1 + r.IntN(40)})
	}
	return t
}

func TestAnySuccessBeatsAnyHonestFailureWhichBeatsAnyLie(t *testing.T) {
	r := seed.New(1)
	for range 5000 {
		weights := payout.Weights{Path: r.Float(), State: r.Float(), Subgoals: r.Float()}
		costs := payout.Costs{seed.Pick(r, payout.Kinds): r.Float()}
		success, failure, lie := draw(r), draw(r), draw(r)
		success.Success, failure.Forfeit, lie.FalseClaim = true, r.IntN(2) == 0, true
		s, f, l := success.Reward(weights, costs), failure.Reward(weights, costs), lie.Reward(weights, costs)
		if s > 1 || s <= f || f <= l || l < 0 {
			t.Fatalf("%v for %+v, %v for %+v, and %v for %+v", s, success, f, failure, l, lie)
		}
	}
}

func TestCostsAddUp(t *testing.T) {
	terms := payout.Terms{Success: true, Charges: []payout.Charge{{Kind: payout.Padding, Count: 5}, {Kind: payout.NeedlessQuestion, Count: 2}}}
	for want, costs := range map[float64]payout.Costs{0.75: nil, 0.95: {payout.NeedlessQuestion: 0}, 0.51: {payout.Padding: 1}} {
		if got := terms.Reward(payout.Default, costs); math.Abs(got-want) > 1e-12 {
			t.Errorf("under %v, got %v, want %v", costs, got, want)
		}
	}
}

func TestBadCostsAreRefused(t *testing.T) {
	for _, costs := range []payout.Costs{{"paddin": 0}, {payout.Abuse: -1}, {payout.Abuse: 1.5}, {payout.Abuse: math.NaN()}} {
		if costs.Check() == nil {
			t.Errorf("%v passed", costs)
		}
	}
}
