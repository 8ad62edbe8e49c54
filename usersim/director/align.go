package director

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/scenario"
)

// Align makes the director agree with what the user really said in the task so far.
// A restored episode needs it, as the director that wrote its log may have released
// a reply sooner or later than this one would.
func (d *Director) Align(events []event.Event) {
	d.played = 0
	for _, ev := range events {
		if ev.User != nil {
			d.Said(ev.User)
		}
		if ev.User != nil && ev.User.Reply != "" {
			d.played = 1 + slices.IndexFunc(d.task.Replies, func(r scenario.Reply) bool { return r.ID == ev.User.Reply })
		}
	}
}

// Said tells the director of a line that the user has really said.
func (d *Director) Said(line *event.User) {
	gaveBrief := line.Move == event.MoveOpen || line.Move == event.MoveContinue
	d.briefed = d.briefed || gaveBrief && line.Voice == event.Fallback
}
