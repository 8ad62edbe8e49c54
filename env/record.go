package env

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
)

// A step is one assistant message and all that followed from it. Logs store it
// with all that it holds, so their JSON is a file format. Once played, it never changes.
type step struct {
	Action Message `json:"action"`
	// Parsed is the action as it was read, if its calls were written as text.
	Parsed  *Message `json:"parsed,omitempty"`
	Entries []entry  `json:"entries,omitempty"`
	// Limit names the limit that ended the episode in this step, if any.
	Limit string `json:"limit,omitempty"`
}

// An entry is one thing that happened. It has exactly one field set.
type entry struct {
	Opens   bool        `json:"opens,omitempty"`   // the current task opens
	User    *event.User `json:"user,omitempty"`    // the user speaks
	Prelude bool        `json:"prelude,omitempty"` // the task's prelude is shown
	Text    *event.Text `json:"text,omitempty"`    // the agent speaks
	Notice  string      `json:"notice,omitempty"`  // the environment speaks in the user's place
	Call    *playedCall `json:"call,omitempty"`
	Advance float64     `json:"advance,omitempty"` // reward that is paid before the task ends
	Ends    *ending     `json:"ends,omitempty"`    // the current task ends, and the next becomes current
}

// A playedCall is a call and its outcome.
type playedCall struct {
	Event event.Call `json:"event"`
	ID    string     `json:"id"`
	// Refusal is the tool's own error in clean names, from which any noise level can word it.
	Refusal string `json:"refusal,omitempty"`
	// Runaway says that the tool's script was stopped at a limit.
	Runaway bool `json:"runaway,omitempty"`

	check *event.Call // a look-up that shows whether a write that timed out took effect; only Solve needs it
}

// An ending is a task's grade, and the build that made it.
type ending struct {
	Grade reward.Grade `json:"grade"`
	Build string       `json:"build"`
}

// apply makes an entry part of the episode, and gives the turn what the agent and
// the trainer see of it. A call's changes must be in the state already.
func (e *Episode) apply(t *turn, en entry) {
	t.entries = append(t.entries, en)
	switch {
	case en.User != nil:
		e.applyUser(t, en.User)
	case en.Prelude:
		e.playPrelude(t, e.task.index)
	case en.Text != nil:
		if e.task.aside.pending {
			e.noteAsideReply(en.Text)
		} else {
			e.addEvent(event.Event{Text: en.Text})
		}
		e.keptBytes += keptByText(en.Text)
		if en.Text.Heard.Act != event.Empty {
			e.conversation = append(e.conversation, event.Line{Text: en.Text.Text})
		}
	case en.Notice != "":
		t.say(Message{Role: "user", Content: en.Notice})
	case en.Call != nil:
		e.applyCall(t, en.Call)
	case en.Advance != 0:
		e.task.advanced += en.Advance
		t.out.Reward += en.Advance
	case en.Ends != nil:
		e.applyEnding(t, en.Ends)
	}
}

func (e *Episode) addEvent(ev event.Event) {
	ev.Step = len(e.steps)
	e.task.events = append(e.task.events, ev)
}

func (e *Episode) applyUser(t *turn, line *event.User) {
	if line.Move == event.MoveChange {
		e.task.called, e.task.wrote = false, false
	}
	if line.Text == "" {
		return // the user ended the task in silence
	}
	if !e.noteAside(line) {
		e.addEvent(event.Event{User: line})
	}
	e.conversation = append(e.conversation, event.Line{FromUser: true, Text: line.Text})
	t.say(Message{Role: "user", Content: line.Text, User: line})
}

func (e *Episode) applyCall(t *turn, played *playedCall) {
	call := &played.Event
	e.countFaults(t, call)
	if call.Problem == "" {
		e.task.called = true
	}
	if len(call.Changes) > 0 {
		e.task.wrote = true
		e.writes++
	}
	if played.Runaway {
		e.runaways++
	}
	e.keptBytes += keptByCall(played)
	e.addEvent(event.Event{Call: call})
	t.say(Message{Role: "tool", Content: llm.Clip(call.Message(), maxResultBytes), ToolCallID: played.ID})
}

func (e *Episode) applyEnding(t *turn, end *ending) {
	result := &Result{
		Grade: end.Grade, Build: end.Build,
		Index: e.task.index, Task: e.currentTask(), Events: e.task.events, Changes: e.task.changes(),
		Transitions: transitions(e.scenario.Tasks[:e.task.index+1]),
	}
	e.results = append(e.results, result)
	t.out.Grades = append(t.out.Grades, result)
	share := result.Reward / float64(e.end-e.first)
	e.reward += share
	t.out.Reward += share - e.task.advanced
	e.task = taskProgress{index: e.task.index + 1}
}

// changes returns the records that differ from what they were when the task opened.
func (p *taskProgress) changes() []world.Change {
	var all []world.Change
	for _, ev := range p.events {
		if ev.Call != nil {
			all = append(all, ev.Call.Changes...)
		}
	}
	return world.Net(all)
}

// transitions counts the moves between tool tasks, tasks that need a question, and chat.
func transitions(tasks []scenario.Task) int {
	usesTools := func(t scenario.Type) bool { return t != scenario.Clarify && t != scenario.Chat }
	n := 0
	for i := 1; i < len(tasks); i++ {
		before, after := tasks[i-1].Type, tasks[i].Type
		if before != after && (!usesTools(before) || !usesTools(after)) {
			n++
		}
	}
	return n
}

// beginStep counts an action as the next step.
func (e *Episode) beginStep(t *turn, action Message) {
	e.steps = append(e.steps, step{Action: action})
	e.task.steps++
	e.task.actionBytes += action.Size()
	e.actionBytes += action.Size()
	t.out.Step = len(e.steps)
}

func (e *Episode) lastStep() *step { return &e.steps[len(e.steps)-1] }

// finishStep stores what the turn produced, and says whether the episode is over.
func (e *Episode) finishStep(t *turn) {
	last := e.lastStep()
	last.Entries, last.Limit = slices.Clone(t.entries), t.out.Limit
	if e.task.index == e.end {
		e.ended = true
		t.out.Truncated = t.out.Limit != ""
		t.out.Terminated = !t.out.Truncated
	}
}
