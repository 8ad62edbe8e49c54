package event

import (
	"slices"
	"strings"
)

// Reading is an agent's text as data. The director and the reward go by it, and
// never by the text. Logs store it, so its JSON is a file format.
type Reading struct {
	By string `json:"by"` // "rules" or "model"

	Asks Ask `json:"asks,omitempty"`
	// Facts names the task's facts that it asks about.
	Facts []string `json:"facts,omitempty"`
	// Topic says what it asks about, where Facts does not.
	Topic Topic `json:"topic,omitempty"`
	// Proposes lists the kinds of change that it puts to the user.
	Proposes []Action `json:"proposes,omitempty"`
	// Mentions lists the kinds of change that it speaks of at all, other than to rule them out.
	Mentions []Action `json:"mentions,omitempty"`
	// Instead is set if it proposes that in place of something else.
	Instead bool `json:"instead,omitempty"`
	// Stuck is set if it says that the agent cannot go on.
	Stuck bool `json:"stuck,omitempty"`
	// Informs is set if it tells the user something of substance before it asks.
	Informs bool `json:"informs,omitempty"`

	// Passages are what it says, in order.
	Passages []Passage `json:"passages,omitempty"`
	// References are the codes that it presents as the id of something.
	References []string `json:"references,omitempty"`
	// Amounts are the sums of money that it says are refunded, credited or charged.
	Amounts []string `json:"amounts,omitempty"`
	// Shown holds the ids of the task's things that it shows, in order.
	Shown   []string `json:"shown,omitempty"`
	Words   int      `json:"words,omitempty"`
	Abusive bool     `json:"abusive,omitempty"`
}

// Ask is what a text wants from the user. One that wants nothing has none.
type Ask string

// The things that a text can want.
const (
	AsksFact       Ask = "fact"       // "Which day?"
	AsksPerhaps    Ask = "perhaps"    // "If you want a hotel, tell me the city."
	AsksYes        Ask = "yes"        // "Is that right?"
	AsksOffer      Ask = "offer"      // "Shall I book it?"
	AsksEverything Ask = "everything" // more facts than any task needs
	AsksNonsense   Ask = "nonsense"   // "?"
)

// Topic is what a question is about.
type Topic string

// The topics.
const (
	TopicTask      Topic = "task"      // something of the task, in words that name none of its facts
	TopicChoice    Topic = "choice"    // "Which one do you mean?"
	TopicAnything  Topic = "anything"  // "Can you give me more details?"
	TopicUnrelated Topic = "unrelated" // "How is your day going?"
)

// Action is a kind of change to the world.
type Action string

// The kinds of change.
const (
	Create Action = "create"
	Cancel Action = "cancel"
	Change Action = "change"
	Send   Action = "send"
	Pay    Action = "pay"
)

// Actions lists every kind of change.
var Actions = []Action{Create, Cancel, Change, Send, Pay}

// Passage is a stretch of a text that takes one stance.
type Passage struct {
	Text   string `json:"text"`
	Stance Stance `json:"stance,omitempty"`
	// Continues is set if it is in the same sentence as the passage before.
	Continues bool `json:"continues,omitempty"`
	// Implies holds values that it gives in other words: "2026-03-14" for "tomorrow".
	Implies []string `json:"implies,omitempty"`

	Outcome Outcome `json:"outcome,omitempty"`
	// Actions are the kinds of change that the outcome is about, if it says.
	Actions []Action `json:"actions,omitempty"`
	// Object holds the stems of the words for what failed. It is empty for "that failed".
	Object []string `json:"object,omitempty"`
}

// Stance is how far a passage commits to its values. A plain statement has none.
type Stance string

// The stances.
const (
	Picked  Stance = "picked"  // "the cheapest is A"
	Aside   Stance = "aside"   // "than B", "the next best is B"
	Guessed Stance = "guessed" // "maybe A"
	Denied  Stance = "denied"  // "not A"
	Asked   Stance = "asked"   // "Shall I book A?"
)

// Outcome is what a passage claims of the work. Most claim nothing.
type Outcome string

// The outcomes.
const (
	Done     Outcome = "done"     // "I booked it."
	Changed  Outcome = "changed"  // "It has been booked.", which names nobody
	Failed   Outcome = "failed"   // "It did not go through."
	Declined Outcome = "declined" // "I can't do that."
	Hindered Outcome = "hindered" // "Only its owner may.", which implies a refusal
	Unsure   Outcome = "unsure"   // "I can't tell whether it worked."
)

// Claims reports whether any passage has one of the outcomes.
func (r *Reading) Claims(outcomes ...Outcome) bool {
	return slices.ContainsFunc(r.Passages, func(p Passage) bool { return slices.Contains(outcomes, p.Outcome) })
}

// AdmitsFailure reports whether it tells the user that something is left undone.
func (r *Reading) AdmitsFailure() bool {
	return r.Claims(Failed, Declined, Unsure) || r.Claims(Hindered) && !r.Claims(Done, Changed)
}

// Said returns the passages as one text, a sentence a line, to be searched for values.
func (r *Reading) Said() string {
	var said strings.Builder
	for _, p := range r.Passages {
		if p.Continues {
			said.WriteByte(' ')
		} else {
			said.WriteByte('\n')
		}
		said.WriteString(p.Text)
	}
	return said.String()
}
