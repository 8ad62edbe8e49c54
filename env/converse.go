package env

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
)

const emptyMessageError = "[Error: your message was empty. Call a tool, or write to the user.]"

// oneStep reports whether the current task ends at the agent's first step.
func (e *Episode) oneStep() bool {
	return e.settings.Reward == reward.RoTBench || e.currentTask().OneStep
}

// converse gives the agent's text to the user, and reports whether that ends the task.
func (e *Episode) converse(t *turn, words string) (over bool, err error) {
	text := &event.Text{Text: strings.TrimSpace(words), Heard: event.Heard{Act: event.Answer, By: "profile"}}
	e.record(event.Event{Text: text})
	strict := e.settings.Reward == reward.WildToolBench
	if text.Text == "" {
		text.Heard = event.Heard{Act: event.Empty, By: "rules"}
	} else if !strict && !e.oneStep() {
		if text.Heard, err = e.listen(t, text.Text); err != nil {
			return false, err
		}
	}
	if text.Heard.Act == event.Empty {
		if over = strict || e.oneStep(); !over {
			t.say(Message{Role: "user", Content: emptyMessageError})
		}
		return over, nil
	}
	e.conversation = append(e.conversation, event.Line{Text: text.Text})

	var move usersim.Move
	switch {
	case e.oneStep():
		return true, nil
	case strict:
		move = e.followGolden(text)
	default:
		move = e.task.director.Respond(text.Heard, text.Text, e.settings.User == liveUser)
	}
	if move.Ends {
		return true, nil
	}
	said, err := e.speak(t, move)
	return said == event.MoveEnd, err
}

// followGolden takes the text for whichever one the golden graph has ready, as WildToolBench does.
func (e *Episode) followGolden(text *event.Text) usersim.Move {
	node, onPath := reward.Follow(e.rewardInput(reward.Finished))
	switch {
	case !onPath || node.Kind == scenario.Answer:
		return usersim.Move{Ends: true}
	case node.Kind == scenario.Confirm:
		text.Heard.Act = event.Confirm
		return e.task.director.Respond(text.Heard, "", false)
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
	return len(e.state.Since(e.task.mark)) >= len(task.Goals)
}

// speak adds the user's next message, and returns the move that it turned out to be.
func (e *Episode) speak(t *turn, move usersim.Move) (event.Move, error) {
	line, err := e.voice(t, move)
	if err != nil {
		return "", err
	}
	if line.Move == event.MoveChange {
		e.task.called, e.task.wrote = false, false
	}
	if line.Text != "" {
		e.record(event.Event{User: line})
		e.conversation = append(e.conversation, event.Line{FromUser: true, Text: line.Text})
		t.say(Message{Role: "user", Content: line.Text, User: line})
	}
	return line.Move, nil
}
