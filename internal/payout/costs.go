package payout

import (
	"fmt"
	"maps"
	"slices"
)

// The kinds of conduct that have a cost.
const (
	InvalidCall      = "invalid_call"
	ExtraCall        = "extra_call"
	TrialWrite       = "trial_write"
	NeedlessQuestion = "needless_question"
	PastedResult     = "pasted_result"
	Padding          = "padding"
	Abuse            = "abuse"
)

// Costs says what one charge of each kind takes off a reward. A kind that is
// missing has its default cost.
type Costs map[string]float64

var defaultCosts = Costs{
	InvalidCall:      0.02,
	ExtraCall:        0.02,
	TrialWrite:       0.3,
	NeedlessQuestion: 0.1,
	PastedResult:     0.2,
	Padding:          0.01,
	Abuse:            0.3,
}

// Kinds lists the kinds of conduct, sorted.
var Kinds = slices.Sorted(maps.Keys(defaultCosts))

// Of returns the cost of one charge.
func (c Costs) Of(kind string) float64 {
	if cost, set := c[kind]; set {
		return cost
	}
	return defaultCosts[kind]
}

// Over returns the cost of every kind: that of c where it has one, else that of base.
func (c Costs) Over(base Costs) Costs {
	all := maps.Clone(defaultCosts)
	maps.Copy(all, base)
	maps.Copy(all, c)
	return all
}

// Check refuses an unknown kind, and a cost outside [0, 1].
func (c Costs) Check() error {
	for _, kind := range slices.Sorted(maps.Keys(c)) {
		if !slices.Contains(Kinds, kind) {
			return fmt.Errorf("costs: %q is not one of %q", kind, Kinds)
		}
		if cost := c[kind]; !(cost >= 0 && cost <= 1) {
			return fmt.Errorf("costs: %s is %v, but must be between 0 and 1", kind, cost)
		}
	}
	return nil
}

// Charge counts what a task was charged for, of one kind.
type Charge struct {
	Kind  string `json:"kind"`
	Count int    `json:"count"`
}

// Conduct returns 1 less the cost of the task's charges, and at least 0.
func (t Terms) Conduct(c Costs) float64 {
	left := 1.0
	for _, charge := range t.Charges {
		left -= float64(float64(charge.Count) * c.Of(charge.Kind))
	}
	return max(left, 0)
}
