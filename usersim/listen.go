package usersim

import (
	"context"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/usersim/director"
)

// The director's names, as env uses them.
type (
	Director = director.Director
	Move     = director.Move
	Past     = director.Past
)

// The pasts of a task.
const (
	Succeeded = director.Succeeded
	Failed    = director.Failed
	Skipped   = director.Skipped
)

// Open starts a task.
var Open = director.Open

// Listen reads the agent's text, and returns how the user takes it. An error means that the LLM is down.
func (s *Sim) Listen(ctx context.Context, d *Director, text string, acted, useModel bool) (event.Heard, llm.Usage, error) {
	reading, usage, err := s.Reader(useModel).Read(ctx, d.ReaderRequest(text, []event.Line{{FromUser: true, Text: d.Task().Line}}, nil))
	return d.Hear(&reading, acted), usage, err
}

// HasOwnReader reports whether the reader was given a model of its own, and not just the user's.
func (s *Sim) HasOwnReader() bool { return s.ownReader }
