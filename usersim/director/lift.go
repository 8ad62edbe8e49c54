package director

import (
	"slices"

	"github.com/wildgym/wildgym/scenario"
)

// LiftingPhrases returns the words by which the user can lift one of the task's prohibitions.
func (d *Director) LiftingPhrases() []string {
	var phrases []string
	for _, s := range d.task.Subgoals {
		if s.Never != nil {
			phrases = append(phrases, s.Never.UnlessAsked...)
		}
	}
	return phrases
}

// Lifts returns those that the move's pre-written line has. A live line means them too, though it may not have them.
func (m *Move) Lifts() []string {
	return slices.DeleteFunc(m.After.LiftingPhrases(), func(phrase string) bool {
		return !(&scenario.Prohibition{UnlessAsked: []string{phrase}}).Lifted(m.Line)
	})
}
