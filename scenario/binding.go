package scenario

import (
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

// A Binder finishes a task when it opens. A domain has one, so that "the second
// one" can mean the second in the list that the agent really gave.
type Binder interface {
	// Bind returns the task at that position as the user now means it. Equal pasts
	// give equal tasks, and the state is left as it was. It returns nil if an earlier
	// failure has made the task impossible. An error is our failure.
	Bind(position int, past Past) (*Task, error)
}

// Past is what a task opens on.
type Past struct {
	State        *world.State
	Conversation []event.Line
	// Tasks has one entry for each earlier task, in order.
	Tasks []PastTask
}

// PastTask is an earlier task, and how it went.
type PastTask struct {
	Task    *Task // as it was opened; nil if it was blocked
	Success bool
	// Shown holds the ids of the task's Things that the agent's answer showed, in its order.
	Shown []string
	// Texts are what the agent said in the task, in order.
	Texts []string
}

// Thing is a record that the agent may show to the user.
type Thing struct {
	ID    string   `json:"id"`
	Names []string `json:"names,omitempty"` // what else it may be called
}

// Meaning is what a line of the user's says, as data. The live voice writes from
// it. Domains make it, and a pre-written line has none.
type Meaning struct {
	// Says is an object that a model can read with no key: what is wanted, and each
	// fact as its stated value or as the way to point at it. It holds no withheld value.
	Says jsonv.Value `json:"says"`
	// NearMisses each differ from Says in one part. They hold no withheld value either.
	NearMisses []jsonv.Value `json:"near_misses,omitempty"`
}
