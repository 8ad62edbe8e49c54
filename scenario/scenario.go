// Package scenario defines what an episode is made of. Its subpackages load
// scenarios from files, benchmarks and packs. The JSON tags here are the native
// file format, which is public; the Go API is the server's own.
package scenario

import (
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

// History says whose past a task is played on.
type History string

// The histories.
const (
	OwnHistory    History = "own"
	GoldenHistory History = "golden"
)

// Scenario is immutable once loaded, and shared by its episodes.
type Scenario struct {
	ID       string   `json:"id"`
	Category string   `json:"category,omitempty"`
	Splits   []string `json:"splits,omitempty"`
	Clock    string   `json:"clock,omitempty"`  // "2024-07-11 22:11:58 Thursday"
	Policy   string   `json:"policy,omitempty"` // joins the clock in the system message
	Persona  string   `json:"persona,omitempty"`
	History  History  `json:"history,omitempty"` // the default; own if empty
	Tasks    []Task   `json:"tasks"`

	Tools *world.Toolset `json:"-"`
	State *world.Base    `json:"-"`
	// Runner is nil for recorded tools, whose results are in the golden graphs.
	Runner world.Runner `json:"-"`
	// Binder is nil if Tasks are played as they stand. Otherwise they are what
	// golden history plays, and it makes the ones that own history does.
	Binder Binder `json:"-"`
	// Origin is the file and place that it came from, for messages.
	Origin string `json:"-"`
	// Fingerprint changes whenever anything that can affect an episode does.
	Fingerprint string `json:"-"`
	// Formerly is the fingerprint that the first release gave the same dialogue, if that
	// differs. Version-1 logs know their scenario by it.
	Formerly string `json:"-"`
}

// Type is a task's kind, as in WildToolBench.
type Type string

// The task types. An open task has a brief in place of facts.
const (
	Single     Type = "single"
	Parallel   Type = "parallel"
	Sequential Type = "sequential"
	Mixed      Type = "mixed"
	Clarify    Type = "clarify"
	Chat       Type = "chat"
	Open       Type = "open"
)

// Intent is how a task's meaning hides in earlier turns.
type Intent string

// The kinds of hidden intent. A task that stands alone has none.
const (
	Partial     Intent = "partial"
	Coreference Intent = "coreference"
	LongRange   Intent = "long_range"
)

// Task is one thing that the user wants.
type Task struct {
	Type     Type   `json:"type"`
	Intent   Intent `json:"intent,omitempty"`
	Template string `json:"template,omitempty"` // in a pack or a domain: what made it
	// Domain and Difficulty (1 to 5) are set for a task that was composed over a domain.
	Domain     string `json:"domain,omitempty"`
	Difficulty int    `json:"difficulty,omitempty"`

	// Line is the pre-written opening. For an open task it is the whole brief, in
	// the words that the scripted user says.
	Line string `json:"line"`
	// SpelledLine replaces Line when an implied fact has not been shown. Without
	// one, the user adds the missing values to Line.
	SpelledLine string `json:"spelled_line,omitempty"`
	// PointsAtNothing is set by a binder that finds nothing for Line to point at, so that the user says SpelledLine.
	PointsAtNothing bool    `json:"points_at_nothing,omitempty"`
	Brief           string  `json:"brief,omitempty"` // an open task's instructions to the live voice
	Facts           []Fact  `json:"facts,omitempty"`
	Replies         []Reply `json:"replies,omitempty"` // played in order
	// Meaning is what Line says, if that is known as data.
	Meaning *Meaning `json:"meaning,omitempty"`
	// Things are the records that the answer may show, in no telling order.
	Things []Thing `json:"things,omitempty"`

	// Prelude holds turns that follow Line and are already played when the task starts.
	Prelude []Turn `json:"prelude,omitempty"`
	// OneStep ends the task after the agent's first step. Its graphs have no answer.
	OneStep bool `json:"one_step,omitempty"`

	// Golden lists the foreseen routes. The first is the one that golden history
	// and the oracle take.
	Golden []Graph `json:"golden"`
	// Detour is a valid route that grading does not know, for the detour probe.
	Detour Graph `json:"detour,omitempty"`

	Goals []Goal `json:"goals,omitempty"`
	// MayChange exempts a "table" or a "table/id" from the guard.
	MayChange []string  `json:"may_change,omitempty"`
	Subgoals  []Subgoal `json:"subgoals,omitempty"`
	// Instructs marks a line that also says what to do later, so that "I've saved that" claims no write.
	Instructs bool `json:"instructs,omitempty"`
	// Trivial marks a task that doing nothing is known to pass.
	Trivial bool `json:"trivial,omitempty"`
}

// Mode says how the agent can come to know a fact.
type Mode string

// The modes of a fact.
const (
	Stated   Mode = "stated"   // the line says it
	Implied  Mode = "implied"  // the line points at it in the earlier conversation
	Withheld Mode = "withheld" // a reply releases it
)

// Fact is one thing that the user knows about a task.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"` // as a person writes it: "Chicago", "2026-03-14", "BK4821"
	Mode  Mode   `json:"mode"`
	// About names it without giving it away: "the departure date".
	About string `json:"about,omitempty"`
	// Cues are words by which a question asks for it: "when", "date", "day".
	Cues []string `json:"cues,omitempty"`
	// Phrase is how the pre-written text puts it, if not as Value: "this Friday",
	// "the second one". It is empty where the text leaves the fact out altogether.
	Phrase string `json:"phrase,omitempty"`
	// ShownIn is set for an implied fact that the agent's answer to that task was
	// required to show. If that task failed, the user does not point at it.
	ShownIn *int `json:"shown_in,omitempty"`
}

// Reply is a pre-written user message after the opening.
type Reply struct {
	ID   string `json:"id"`
	Line string `json:"line"`
	// Meaning is what Line says, if that is known as data.
	Meaning *Meaning `json:"meaning,omitempty"`
	// Asks names the facts that a question must be about to draw this reply. If
	// it is empty, any real question does.
	Asks []string `json:"asks,omitempty"`
	// Gives names the withheld facts that it releases.
	Gives []string `json:"gives,omitempty"`
	// Vague marks an answer in part, after which another question is needed.
	Vague bool `json:"vague,omitempty"`
	// Change marks a change of mind, which follows a statement, not a question.
	Change bool `json:"change,omitempty"`
}

// Turn is one played turn of a prelude: a call with its result, or text.
type Turn struct {
	Text   string      `json:"text,omitempty"` // the assistant's, beside the call or alone
	Tool   string      `json:"tool,omitempty"`
	Args   jsonv.Value `json:"args,omitzero"`
	Result string      `json:"result,omitempty"`
	User   string      `json:"user,omitempty"` // what the user said next, if anything
}

// Reply returns the reply with this id, or nil.
func (t *Task) Reply(id string) *Reply {
	for i := range t.Replies {
		if t.Replies[i].ID == id {
			return &t.Replies[i]
		}
	}
	return nil
}
