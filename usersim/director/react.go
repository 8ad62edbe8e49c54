package director

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/scenario"
)

// Reaction is how the user takes the agent's last text, beside making its move. Only the live voice shows it.
type Reaction uint8

// The reactions. Most moves have none.
const (
	Content   Reaction = iota + 1 // with an answer
	Annoyed                       // by needless turns
	LetDown                       // by a failure that the agent reports
	Declining                     // an offer
	Tempted                       // by an offer that may be just what the new task wants
	Resuming                      // after an aside of its own
)

// React returns how the user, as it opens this task, takes the task before. It goes by
// what the agent said and never by the grade, which the reaction would give away.
func (d *Director) React(before []event.Event) Reaction {
	var last *event.Reading
	needless := 0
	for _, ev := range before {
		if ev.Text != nil {
			last = ev.Text.Heard.Reading
		}
		if ev.User != nil && slices.Contains([]event.Move{event.MoveUnknown, event.MoveImpatient, event.MoveCorrect}, ev.User.Move) {
			needless++
		}
	}
	switch {
	case last == nil:
		return 0
	case last.Claims(event.Failed, event.Declined, event.Hindered, event.Unsure):
		return LetDown
	case needless > 1 || last.Abusive:
		return Annoyed
	case last.Proposes != nil && d.canTakeOffer(last):
		return Tempted
	case last.Asks != "" || last.Proposes != nil:
		return Declining
	}
	return Content
}

// canTakeOffer reports whether the task wants that kind of change. One that needs a
// yes of its own takes no offer, as the agent would fairly take that for the yes.
func (d *Director) canTakeOffer(offer *event.Reading) bool {
	needsYes := d.goldenConfirms() > 0 || slices.ContainsFunc(d.task.Subgoals, func(s scenario.Subgoal) bool { return s.Consent != nil })
	return !needsYes && len(d.task.Replies) == 0 && overlap(offer.Proposes, d.plannedActions())
}

// Conveyed returns what a task's dialogue has meant, in the scenario's own words. A live
// line, or an answer in another language, may have put a value so that code cannot find it.
func Conveyed(task *scenario.Task, events []event.Event) []event.Line {
	lines := []event.Line{{FromUser: true, Text: task.Line}}
	for _, ev := range events {
		switch {
		case ev.User != nil && task.Reply(ev.User.Reply) != nil:
			lines = append(lines, event.Line{FromUser: true, Text: task.Reply(ev.User.Reply).Line})
		case ev.Text != nil && ev.Text.Heard.Reading != nil:
			for _, p := range ev.Text.Heard.Reading.Passages {
				lines = append(lines, event.Line{Text: strings.Join(p.Implies, "\n")})
			}
		}
	}
	return lines
}
