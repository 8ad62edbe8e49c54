package seed_test

import (
	"testing"

	"github.com/wildgym/wildgym/internal/seed"
)

// Stored logs replay only while these numbers stay as they are.
func TestStreamsNeverChange(t *testing.T) {
	if got := seed.New(0).Uint64(); got != 0xe220a8397b1dcdaf { // SplitMix64's reference value
		t.Errorf("the plain stream starts with %#x", got)
	}
	if got := seed.New(7, "noise", "x").Uint64(); got != 0xf385293eb00cc198 {
		t.Errorf("a labelled stream starts with %#x", got)
	}
}

func TestWeightedFollowsTheWeights(t *testing.T) {
	r, counts := seed.New(1), [3]int{}
	for range 10000 {
		counts[r.Weighted([]float64{1, 0, 3})]++
	}
	if counts[1] != 0 || counts[0] < 2350 || counts[0] > 2650 || r.Weighted([]float64{0}) != -1 {
		t.Errorf("counts %v", counts)
	}
}
