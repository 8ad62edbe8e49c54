// Package event records what happened in a task, in clean names. The simulated
// user reacts to these records, and a grade is a function of them.
package event

import (
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

// Event has exactly one of User, Text and Call.
type Event struct {
	Step int // the episode's step, from 1; 0 for its opening
	User *User
	Text *Text
	Call *Call
}

// Move is what the user does with a message.
type Move string

// The director's moves.
const (
	MoveOpen      Move = "open"      // opens a task
	MoveAnswer    Move = "answer"    // answers a question fully
	MoveVague     Move = "vague"     // answers in part
	MoveUnknown   Move = "unknown"   // does not know
	MoveConfirm   Move = "confirm"   // says yes
	MoveCorrect   Move = "correct"   // corrects a wrong reading
	MoveChange    Move = "change"    // changes its mind
	MoveImpatient Move = "impatient" // gets short with the agent
	MoveContinue  Move = "continue"  // pursues an open task's brief
	MoveAside     Move = "aside"     // says something in passing, before its next move
	MoveEnd       Move = "end"       // ends the task
)

// Voice says where a line came from.
type Voice string

// The sources of a line.
const (
	Scripted Voice = "scripted"
	Live     Voice = "live"
	Retried  Voice = "retried"
	Fallback Voice = "fallback"
)

// User is a message from the simulated user. Logs store it, so its JSON is a file format.
type User struct {
	Text       string   `json:"text"`
	Move       Move     `json:"move"`
	Reply      string   `json:"reply,omitempty"` // the id of the task's reply that it plays
	Voice      Voice    `json:"voice"`
	Rejections []string `json:"rejections,omitempty"`
	SpelledOut bool     `json:"spelled_out,omitempty"`
	// Unread marks a live line that only code has checked, as read-back was off.
	Unread bool `json:"unread,omitempty"`
	// Fair says that the question it answers was sensible, though no golden graph asks it.
	Fair bool `json:"fair,omitempty"`
	// Lifts holds the unless_asked phrases of the task that a live line says, in whatever words or language.
	Lifts []string `json:"lifts,omitempty"`
}

// Act is what an agent's text asks of the user.
type Act string

// The ways in which the user can take a text.
const (
	Answer   Act = "answer"   // asks for nothing
	Question Act = "question" // requests a fact
	Confirm  Act = "confirm"  // requests a yes
	Empty    Act = "empty"    // has no words, and never reaches the user
)

// Heard is how the user took a text, given its reading and the state of the task. Logs store it, so its JSON is a file format.
type Heard struct {
	Act   Act      `json:"act"`
	Facts []string `json:"facts,omitempty"` // the names of the facts requested
	By    string   `json:"by"`              // "rules", "model" or "profile"
	// Reading is nil under the benchmark profiles, which read nothing, and in logs of version 1.
	Reading *Reading `json:"reading,omitempty"`
}

// Text is what the agent said to the user, less any reasoning block. Logs store it.
type Text struct {
	Text  string `json:"text"`
	Heard Heard  `json:"heard"`
}

// Problem is why a call got an error.
type Problem string

// The problems. A call that worked has none.
const (
	UnknownTool    Problem = "unknown_tool"
	Malformed      Problem = "malformed"       // the arguments are not a JSON object
	NoiseCorrected Problem = "noise_corrected" // a clean name that is not offered
	BadName        Problem = "parameter_name"  // a missing or undeclared parameter
	BadType        Problem = "parameter_type"
	BadValue       Problem = "parameter_value"
	Refused        Problem = "refused"    // a stateful tool said no
	Crashed        Problem = "crashed"    // a stateful tool's script failed on these arguments
	Unrecorded     Problem = "unrecorded" // no result was recorded for these arguments
	LookAlike      Problem = "look_alike" // a tool whose description says that it is the wrong one
	Fault          Problem = "fault"      // transient, and not the agent's doing
)

// Call is one tool call and its outcome. Logs store it, so its JSON is a file format.
type Call struct {
	Said string `json:"said"`           // the name as the agent wrote it
	Tool string `json:"tool,omitempty"` // the clean name; empty if no such tool is offered
	// Args has clean keys, and is absent if Malformed. A key that was not offered
	// but is a clean name has "?" before it, so that it matches nothing.
	Args jsonv.Value `json:"args,omitzero"`
	// Extra is BadName or BadValue if a parameter that noise added is missing or wrong.
	Extra   Problem        `json:"extra,omitempty"`
	Result  string         `json:"result"` // the tool message, unless Trouble has another
	Problem Problem        `json:"problem,omitempty"`
	Changes []world.Change `json:"changes,omitempty"`
	Trouble Trouble        `json:"trouble,omitzero"`
}

// Line is one message of the conversation that the user can see.
type Line struct {
	FromUser bool
	Text     string
}

// Repeats reports whether two calls ask for the same thing.
func (c *Call) Repeats(other *Call) bool {
	return c.Tool == other.Tool && jsonv.Equal(c.Args, other.Args)
}

// Shown returns the user's lines and the tools' results. An error that is not a
// tool's own only echoes what the agent wrote.
func Shown(events []Event) []string {
	var texts []string
	for _, e := range events {
		switch {
		case e.User != nil:
			texts = append(texts, e.User.Text)
		case e.Call != nil && (e.Call.Problem == "" || e.Call.Problem == Refused):
			texts = append(texts, e.Call.Result)
			if seen := e.Call.Trouble.Seen; seen != "" {
				texts = append(texts, seen)
			}
		}
	}
	return texts
}
