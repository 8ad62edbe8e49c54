package env

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/director"
)

// An aside is a line that a live user says before its move: "OK", or "Hang on". The
// agent replies, and the user then makes the move. Neither text is among the task's
// events, so it costs no step. What the reply claims is checked, and calls count as ever.

// asideReply is what Solve says to an aside.
const asideReply = "Of course. I'm here when you're ready."

// asideProgress is the part of taskProgress that asides change.
type asideProgress struct {
	pending bool           // the user's last line was an aside
	ledIn   bool           // one came before the task's opening
	count   int            // in this task
	held    *director.Move // what the user says next, while one is pending
	replies []reward.AsideReply
}

// drawAside returns the aside that comes before a move, if there is one.
func (e *Episode) drawAside(move *director.Move) (director.Move, bool) {
	if e.settings.User != liveUser || !e.listens() || e.settings.History != scenario.OwnHistory {
		return director.Move{}, false
	}
	return e.persona.Habits.Aside(move, e.task.index, e.random("habits").Uint64())
}

// makeMove has the user make a move, or say an aside and hold the move back. It reports whether the task is over.
func (e *Episode) makeMove(t *turn, move director.Move) (over bool, err error) {
	if aside, drawn := e.drawAside(&move); drawn {
		e.task.aside.held, move = new(move), aside
	}
	return e.say(t, move)
}

// resume takes the agent's reply to an aside, which only the grade goes by, and makes the move that was held back.
func (e *Episode) resume(t *turn, text *event.Text) (over bool, err error) {
	heard, err := e.listen(t, text.Text)
	if err != nil {
		return false, err
	}
	text.Heard.By, text.Heard.Reading = "aside", heard.Reading
	e.apply(t, entry{Text: text})
	move := *e.task.aside.held
	move.Reaction = director.Resuming
	return e.say(t, move)
}

// noteAside keeps track of the user's asides, and reports whether this line is one.
func (e *Episode) noteAside(line *event.User) bool {
	a := &e.task.aside
	resumes := a.pending
	a.pending = line.Move == event.MoveAside
	if a.pending {
		a.ledIn = a.ledIn || len(e.task.events) == 0
		a.count++
		e.asides++
	} else if resumes {
		e.task.events = questionLast(e.task.events)
	}
	return a.pending
}

// noteAsideReply keeps what the agent said to an aside, for the grade.
func (e *Episode) noteAsideReply(text *event.Text) {
	a := &e.task.aside
	a.replies = append(slices.Clip(a.replies), reward.AsideReply{Text: text, After: len(e.task.events)})
}

// questionLast moves the agent's last text past the calls that it made during an
// aside, since a grade looks for the user's reply right after the question.
func questionLast(events []event.Event) []event.Event {
	for i, ev := range slices.Backward(events) {
		if ev.Text != nil {
			return slices.Concat(events[:i], events[i+1:], events[i:i+1])
		}
	}
	return events
}

// putsAside reports whether the user will say an aside before the reply to this node.
func (e *Episode) putsAside(n *scenario.Node) bool {
	_, drawn := e.drawAside(&director.Move{Reply: n.Reply, After: e.task.director})
	return drawn && n.Kind == scenario.Ask
}
