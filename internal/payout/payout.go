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
	Forfeit    bool
	SpelledOut bool
	Path       float64
	Goals      *float64
	Subgoals   *float64
	Efficiency *float64
}

const (
	successFloor   = 0.8
	failureCeiling = 0.5
)

// Reward returns 0.8 + 0.2 q for a success and 0.5 q for a failure, where q is
// the weighted mean of the components.
func (t Terms) Reward(w Weights) float64 {
	switch {
	case t.Forfeit:
		return 0
	case !t.Success:
		return failureCeiling * t.quality(w, &t.Path, 0)
	case t.SpelledOut:
		return successFloor
	}
	return successFloor + (1-successFloor)*t.quality(w, t.Efficiency, 1)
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
