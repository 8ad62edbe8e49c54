package env

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/director"
)

const emptyMessageError = "[Error: your message was empty. Call a tool, or write to the user.]"

// converse gives the agent's text to the user, and reports whether that ends the task.
func (e *Episode) converse(t *turn, words string) (over bool, err error) {
	text := unheard(words)
	if e.task.aside.pending && text.Text != "" {
		return e.resume(t, text)
	}
	if text.Text != "" && e.listens() {
		if text.Heard, err = e.listen(t, text.Text); err != nil {
			return false, err
		}
	}
	e.apply(t, entry{Text: text})
	if text.Heard.Act == event.Empty {
		return e.answerEmpty(t), nil
	}
	return e.makeMove(t, e.react(text))
}

// say has the user say a move, and reports whether that ends the task.
func (e *Episode) say(t *turn, move director.Move) (over bool, err error) {
	if move.Ends {
		return true, nil
	}
	said, err := e.speak(t, move)
	return said == event.MoveEnd, err
}

// unheard returns the agent's words as a text that nobody has listened to.
func unheard(words string) *event.Text {
	words = strings.TrimSpace(words)
	if words == "" {
		return &event.Text{Heard: event.Heard{Act: event.Empty, By: "rules"}}
	}
	return &event.Text{Text: words, Heard: event.Heard{Act: event.Answer, By: "profile"}}
}

// answerEmpty tells the agent that its message was empty, unless that ends the task.
func (e *Episode) answerEmpty(t *turn) (over bool) {
	if !e.listens() {
		return true
	}
	e.apply(t, entry{Notice: emptyMessageError})
	return false
}

// react tells the director of a text that was just applied, and returns its next move.
func (e *Episode) react(text *event.Text) director.Move {
	switch {
	case e.oneStep():
		return director.Move{Ends: true}
	case e.protocol.followsGolden:
		return e.followGolden(text)
	}
	return e.task.director.Respond(text.Heard, e.settings.User == liveUser)
}

// followGolden takes the text for whichever one the golden graph has ready, and labels it so.
func (e *Episode) followGolden(text *event.Text) director.Move {
	node, onPath := reward.Follow(e.rewardInput(reward.Finished))
	switch {
	case !onPath || node.Kind == scenario.Answer:
		return director.Move{Ends: true}
	case node.Kind == scenario.Confirm:
		text.Heard.Act = event.Confirm
		return e.task.director.Respond(text.Heard, false)
	case node.Kind == scenario.Ask:
		text.Heard.Act = event.Question
	}
	return e.task.director.Next(node.Reply)
}

// acted reports whether the agent has done the kind of thing that the task
// needs. It says nothing of whether that was right, or the user's reaction would.
func (e *Episode) acted() bool {
	task := e.currentTask()
	switch {
	case len(task.Goals) == 0:
		return e.task.called || task.Golden[0].Calls() == 0
	case slices.ContainsFunc(task.Replies, func(r scenario.Reply) bool { return r.Change }):
		return e.task.wrote // the goals describe only the last wish
	}
	return len(e.task.changes()) >= len(task.Goals)
}
