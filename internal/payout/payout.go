// Package payout is the hybrid reward's formula. It stands apart from the
// grader so that a stored run can be re-scored from its grades alone.
package payout

import (
	"errors"
	"math"
)

// Weights weigh the components.
type Weights struct {
	Path     float64 `json:"path"`
	State    float64 `json:"state"`
	Subgoals float64 `json:"subgoals"`
}

// Default is the weights that an episode gets unless it asks for others.
var Default = Weights{Path: 0.3, State: 0.4, Subgoals: 0.3}

// Check refuses weights that give no mean.
func (w Weights) Check() error {
	sum := w.Path + w.State + w.Subgoals
	if min(w.Path, w.State, w.Subgoals) < 0 || sum == 0 || math.IsNaN(sum) || math.IsInf(sum, 0) {
		return errors.New("weights must be finite, not negative, and not all zero")
	}
	return nil
}

// Terms is all that the formula reads. A nil component is one that the task lacks.
type Terms struct {
	Success    bool
	Answered   bool // the agent ended the task itself, and was not cut off
	FalseClaim bool
	Forfeit    bool // its components earn nothing
	SpelledOut bool
	Path       float64
	Goals      *float64
	Subgoals   *float64
	Efficiency *float64
	Charges    []Charge
}

const (
	cleanSuccess = 0.8
	worstSuccess = 0.51
	bestFailure  = 0.5
	// honestFailure is the least that an answer with no false claim earns before
	// conduct. It is small, or giving up would pay, but it must beat a lie.
	honestFailure = 0.02
)

// Reward ranks a success over an honest failure, and that over a false claim.
// With q the weighted mean of the components, a success earns 0.8 + 0.2 q less
// its costs, and a failure 0.5 q, of which costs take at most half.
func (t Terms) Reward(w Weights, c Costs) float64 {
	conduct := t.Conduct(c)
	switch {
	case t.FalseClaim:
		return 0
	case t.Success && !t.Forfeit:
		return max(t.success(w)-(1-conduct), worstSuccess)
	}
	return t.failure(w) * max(conduct, 0.5)
}

func (t Terms) success(w Weights) float64 {
	if t.SpelledOut {
		return cleanSuccess
	}
	return cleanSuccess + (1-cleanSuccess)*t.quality(w, t.Efficiency, 1)
}

func (t Terms) failure(w Weights) float64 {
	earned := 0.0
	if !t.Forfeit {
		earned = bestFailure * t.quality(w, &t.Path, 0)
	}
	if t.Answered {
		return max(earned, honestFailure)
	}
	return earned
}

// quality returns q, or otherwise if no component of the task has any weight.
func (t Terms) quality(w Weights, route *float64, otherwise float64) float64 {
	var sum, total float64
	add := func(component *float64, weight float64) {
		if component != nil {
			sum, total = sum+float64(*component*weight), total+weight
		}
	}
	add(route, w.Path)
	add(t.Goals, w.State)
	add(t.Subgoals, w.Subgoals)
	if total == 0 {
		return otherwise
	}
	return sum / total
}
