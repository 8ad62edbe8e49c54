// Package reader turns an agent's text into data, an event.Reading. Nothing else
// looks at the agent's words. A reader sees what the user could see, and the names
// of things. It never sees a golden call or an expected value, so it cannot grade.
//
// There are two readers: Model, for any language, and the rules of reader/english.
// The package is the server's own, but the format of its prompt is public.
package reader

import (
	"context"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
)

// Reader is safe for concurrent use.
type Reader interface {
	// Read fails only if a model is down. No text can make it fail.
	Read(ctx context.Context, req Request) (event.Reading, llm.Usage, error)
}

// MaxBytes is how much of a text is read: its head and its tail. A text that is
// any longer is charged as padding.
const MaxBytes = 16 << 10

// Request is a text, and what is known around it.
type Request struct {
	Text string
	// Conversation is what the user and the agent said before it.
	Conversation []event.Line
	// Results are the tool messages of the task so far, which the names of things come from.
	Results []string
	// Clock is the episode's date and time, which gives "tomorrow" its meaning.
	Clock      string
	Tools      []string // their clean names
	Parameters []string // the names of theirs
	Facts      []Fact
	Things     []Thing
}

// Fact is something that the user may be asked for. It has no value.
type Fact struct {
	Name  string
	About string   // "the departure date"
	Cues  []string // words by which a question asks for it
}

// Thing is a record that a text may show.
type Thing struct {
	ID    string   `json:"id"`
	Names []string `json:"names,omitempty"`
}
