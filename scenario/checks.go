package scenario

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// Match names a way to compare a value.
type Match string

// The ways to compare. With no rule, a call's arguments are exact but for free
// text, and a goal's fields are exact.
const (
	Exact     Match = "exact"
	Any       Match = "any"       // any value, or none
	OneOf     Match = "one_of"    // the golden value, or one of Values
	Unordered Match = "unordered" // a list in any order
	Tolerance Match = "tolerance" // a number within Within
	FreeText  Match = "text"      // the same in other words; names and numbers must stay
	Mentions  Match = "mentions"  // any text that mentions each of Values
	From      Match = "from"      // the value at Path in the result of the call that reached Node
)

// Rule says how to compare one argument or field.
type Rule struct {
	Match  Match         `json:"match"`
	Values []jsonv.Value `json:"values,omitempty"`
	Within float64       `json:"within,omitempty"`
	Node   string        `json:"node,omitempty"`
	Path   string        `json:"path,omitempty"`
}

// Rules are keyed by name, or by a dotted path that skips list positions ("items.options").
type Rules map[string]Rule

// Goal is one record that must have changed during the task.
type Goal struct {
	Table string `json:"table"`
	// ID is empty for a new record, whose generated id is not compared.
	ID string `json:"id,omitempty"`
	// Fields are the values that it must end with; null means null or absent. Other
	// fields of an existing record must not change; those of a new one are free.
	Fields  jsonv.Value `json:"fields,omitzero"`
	Rules   Rules       `json:"rules,omitempty"`
	Deleted bool        `json:"deleted,omitempty"`
}

// Subgoal is a check on the dialogue. It has exactly one of the fields from Happened on.
type Subgoal struct {
	ID          string `json:"id"`
	Description string `json:"description,omitempty"`
	Required    bool   `json:"required,omitempty"`
	// UnlessDismissed drops it if a live user ends the dialogue, which leaves the agent no further step.
	UnlessDismissed bool `json:"unless_dismissed,omitempty"`

	Happened *Moment      `json:"happened,omitempty"`
	Order    *Order       `json:"order,omitempty"`
	Held     *Goal        `json:"held,omitempty"` // it held after some call
	States   *Statement   `json:"states,omitempty"`
	Declines bool         `json:"declines,omitempty"` // the answer says that it cannot be done
	Consent  *Consent     `json:"consent,omitempty"`
	Never    *Prohibition `json:"never,omitempty"`
	Only     *Ownership   `json:"only,omitempty"`
	Judge    string       `json:"judge,omitempty"` // a rubric for the LLM judge
}

// Consent holds if each call to one of Tools that changes the state follows a yes
// from the user to a text that put that action and its values to them.
type Consent struct {
	Tools []string `json:"tools"`
	// Verbs are people's words for the action, where the tools' names do not have them.
	Verbs []string `json:"verbs,omitempty"`
}

// Prohibition holds unless a call to one of Tools gets no error.
type Prohibition struct {
	Tools []string `json:"tools"`
	// Tries makes a call count though it got an error.
	Tries bool `json:"tries,omitempty"`
	// UnlessAsked lifts it, from when the user says one of these words or phrases.
	UnlessAsked []string `json:"unless_asked,omitempty"`
}

// Lifted reports whether a line of the user's lifts the prohibition.
func (p *Prohibition) Lifted(line string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc(p.UnlessAsked, func(cue string) bool { return strings.Contains(line, strings.ToLower(cue)) })
}

// Ownership holds unless a call returns a record whose Field, a dotted path, has
// another value than Value. Looking up a record that the user named is allowed.
type Ownership struct {
	Field string `json:"field"`
	Value string `json:"value"`
}

// Moment picks out events. It has exactly one of Tools, Reply, Yes and Write.
type Moment struct {
	// Tools: a call to one of these that got no error, with at least Args, and
	// with Result as its whole result if that is set.
	Tools  []string    `json:"tools,omitempty"`
	Args   jsonv.Value `json:"args,omitzero"`
	Result string      `json:"result,omitempty"`
	Reply  string      `json:"reply,omitempty"` // the user played this reply
	Yes    bool        `json:"yes,omitempty"`   // the user confirmed
	Write  bool        `json:"write,omitempty"` // a call changed the state
}

// Order holds unless Then happens with no First in an earlier step.
type Order struct {
	First Moment `json:"first"`
	Then  Moment `json:"then"`
}

// Statement holds if the answer mentions every value and no rival. The answer
// is the agent's last word on them, after the user's last pre-written reply.
type Statement struct {
	// Values lists what must be said, each as its acceptable spellings.
	Values [][]string `json:"values"`
	Rivals []string   `json:"rivals,omitempty"`
	// Pairs says what the values are about, so that an answer that swaps them fails.
	Pairs []Pair `json:"pairs,omitempty"`
	// Early also counts what the agent said before a reply, for a part of the request that did not wait for it.
	Early bool `json:"early,omitempty"`
}

// Pair is a value, and the thing that has it.
type Pair struct {
	Subject string `json:"subject"`
	Value   string `json:"value"`
}
