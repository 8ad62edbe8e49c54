// Package world is what an agent acts on: tools, and the state behind them.
package world

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// Role marks the two tools by which a RoTBench agent talks to the user.
type Role string

// The roles. Ordinary tools have none.
const (
	AsksUser Role = "ask"
	Finishes Role = "finish"
)

// Tool is a function that an agent may call.
type Tool struct {
	Name        string      `json:"name"`
	Description string      `json:"description,omitempty"`
	Parameters  jsonv.Value `json:"parameters,omitzero"` // a JSON Schema
	Role        Role        `json:"role,omitempty"`
}

// Toolset is an immutable list of tools that episodes share.
type Toolset struct {
	list    []Tool
	byName  map[string]int
	schemas []*schema // one for each tool, compiled on first use
	// Cache lets noise prepare a shared list only once.
	Cache atomic.Value
}

// NewToolset takes ownership of tools. Of two with one name, Get returns the first.
func NewToolset(tools []Tool) *Toolset {
	ts := &Toolset{list: tools, byName: make(map[string]int, len(tools)), schemas: make([]*schema, len(tools))}
	for i := len(tools) - 1; i >= 0; i-- {
		ts.byName[tools[i].Name], ts.schemas[i] = i, new(schema)
	}
	return ts
}

// Join returns the tools of all the sets, and shares their compiled schemas.
func Join(sets ...*Toolset) *Toolset {
	var tools []Tool
	var schemas []*schema
	for _, set := range sets {
		tools, schemas = append(tools, set.list...), append(schemas, set.schemas...)
	}
	joined := NewToolset(tools)
	joined.schemas = schemas
	return joined
}

// List returns the tools in order.
func (ts *Toolset) List() []Tool { return ts.list }

// Get returns the tool with this name, or nil.
func (ts *Toolset) Get(name string) *Tool {
	if i, ok := ts.byName[name]; ok {
		return &ts.list[i]
	}
	return nil
}

// Runner runs stateful tools. It is safe for concurrent use on different states.
type Runner interface {
	// Run returns the text of a tool message: JSON, or a string result as it is.
	// The arguments have passed the tool's schema. On any error the state is
	// unchanged. A *Refusal is the API saying no, ErrRunaway is a limit on its work,
	// and any other error is a crash of the script, with its file and line.
	Run(tool string, args jsonv.Value, state *State, clock string) (string, error)
}

// A ContextRunner is a Runner whose tools can run long. It stops them when the
// context ends, and returns the context's error.
type ContextRunner interface {
	RunContext(ctx context.Context, tool string, args jsonv.Value, state *State, clock string) (string, error)
}

// Run runs a tool, under the context if the runner takes one.
func Run(ctx context.Context, r Runner, tool string, args jsonv.Value, state *State, clock string) (string, error) {
	if stoppable, ok := r.(ContextRunner); ok {
		return stoppable.RunContext(ctx, tool, args, state, clock)
	}
	return r.Run(tool, args, state, clock)
}

// Refusal is a tool's own error, worded for the agent, in clean names.
type Refusal struct{ Message string }

func (r *Refusal) Error() string { return r.Message }

// ErrRunaway means that a script passed its step limit or its time limit.
var ErrRunaway = errors.New("the script ran away")
