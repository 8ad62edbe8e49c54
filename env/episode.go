package env

import (
	"context"
	"errors"
	"maps"

	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
)

// Episode is one play of a scenario. It is not safe for concurrent use.
type Episode struct {
	setup
	opening []entry // what happened before the first step
	state   *world.State
	failure string
	// usage is by role. It is no part of progress, as a failed step's calls were made all the same.
	usage map[string]Usage
	progress
}

// setup is what Reset settles for good.
type setup struct {
	engine     *Engine
	settings   Settings
	protocol   protocol
	tools      backend
	view       *noise.View
	persona    *usersim.Persona
	first, end int // the planned tasks
}

// progress is all that a step changes, the state aside. Its slices are only
// appended to, so a plain copy is a checkpoint.
type progress struct {
	// scenario is shared with other episodes. Binding a task replaces it with a copy.
	scenario     *scenario.Scenario
	task         taskProgress
	steps        []step
	conversation []event.Line
	results      []*Result
	ended        bool

	reward, closingReward  float64
	actionBytes, keptBytes int
	runaways               int
	writes                 int // calls that changed the state
	faultDraws             int // calls that ran the risk of a fault
	asides                 int // each gives the agent a step back
	faultedSteps           int
}

// A turn gathers what one Reset, Step or Close produces.
type turn struct {
	ctx context.Context
	models
	out     Outcome
	entries []entry
	faulted bool // a call has met a fault
	// unbounded runs all of a step's calls whatever they keep, as the first release did.
	unbounded        bool
	heavy, holdsSlot bool // see heavySlots
}

func (t *turn) say(m Message) { t.out.Messages = append(t.out.Messages, m) }

// Steps returns the number of steps played.
func (e *Episode) Steps() int { return len(e.steps) }

// Step plays one assistant message. If it fails, the episode is as it was,
// unless the error is ErrGivenUp.
func (e *Episode) Step(ctx context.Context, a Message) (Outcome, error) {
	switch {
	case e.failure != "":
		return Outcome{}, fail(ErrGivenUp, "the episode was given up: %s", e.failure)
	case e.ended:
		return Outcome{}, fail(ErrEnded, "the episode ended at step %d", len(e.steps))
	}
	if err := e.checkModel(); err != nil { // a restored episode may have come from another server
		return Outcome{}, err
	}
	t := e.engine.newTurn(ctx)
	t.heavy = e.task.actionBytes+a.Size() > heavyTaskBytes
	err := e.atomically(t, func() error { return e.act(t, Message{Content: a.Content, ToolCalls: a.ToolCalls}) })
	if err != nil {
		return Outcome{}, err
	}
	e.finishStep(t)
	return t.out, nil
}

// atomically keeps all of a change or none of it.
func (e *Episode) atomically(t *turn, change func() error) error {
	t.takeSlot()
	defer t.freeSlot()
	if err := t.ctx.Err(); err != nil {
		return err
	}
	checkpoint, mark := e.progress, e.state.Mark()
	err := change()
	if err == nil {
		err = t.ctx.Err()
	}
	if err == nil {
		return nil
	}
	e.progress = checkpoint
	e.state.Rollback(mark)
	if errors.Is(err, ErrGivenUp) {
		e.GiveUp(err.Error())
	}
	return err
}

// act decides what follows from an action.
func (e *Episode) act(t *turn, a Message) error {
	if limit := e.sizeLimit(a); limit != "" {
		e.beginStep(t, Message{Content: llm.Clip(a.Content, 1<<10)})
		return e.truncate(t, limit)
	}
	e.beginStep(t, a)
	read := e.read(a, action.Read)
	if len(read.ToolCalls) > maxCallsPerStep { // calls in raw text are only now counted
		return e.truncate(t, "max_calls_per_step")
	}
	over, err := e.carryOut(t, read, e.converse)
	if err != nil {
		return err
	}
	if over {
		if err := e.endTask(t, reward.Finished); err != nil {
			return err
		}
		return e.openTask(t)
	}
	if limit := e.stepLimit(); limit != "" {
		return e.truncate(t, limit)
	}
	if e.settings.PayProgress {
		e.payProgress(t)
	}
	return nil
}

// carryOut runs the calls of an action as it was read, or else gives its text to hear. It reports whether the task is over.
func (e *Episode) carryOut(t *turn, read Message, hear func(*turn, string) (bool, error)) (over bool, err error) {
	read = e.noteRead(t, read)
	if len(read.ToolCalls) > 0 {
		return e.runCalls(t, read.ToolCalls)
	}
	return hear(t, read.Content)
}

// truncate grades the current task as it stands, and the rest as unplayed.
func (e *Episode) truncate(t *turn, limit string) error {
	for e.task.index < e.end {
		status := reward.Truncated
		if e.task.steps == 0 {
			status = reward.Unplayed
		}
		if err := e.endTask(t, status); err != nil {
			return err
		}
	}
	t.out.Limit = limit
	return nil
}

// GiveUp marks the episode as our failure, so that it has no reward.
func (e *Episode) GiveUp(cause string) {
	if e.failure == "" {
		e.failure, e.ended = cause, true
	}
}

// Close grades the episode as it stands, and ends it. It can be repeated. What
// it grades stays out of the log, so that a restored episode can play on.
func (e *Episode) Close(ctx context.Context) (Summary, error) {
	if !e.ended {
		t := e.engine.newTurn(ctx)
		t.heavy = e.task.actionBytes > heavyTaskBytes
		if err := e.atomically(t, func() error { return e.truncate(t, "") }); err != nil {
			return Summary{}, err
		}
		e.ended, e.closingReward = true, t.out.Reward
	}
	s := Summary{Failure: e.failure, Usage: maps.Clone(e.usage)}
	if e.failure == "" {
		s.Reward, s.ClosingReward, s.Grades = min(e.reward, 1), e.closingReward, e.results
	}
	return s, nil
}

// Renames lists the names that the agent is offered in place of clean ones.
func (e *Episode) Renames() []noise.Rename { return e.view.Renames() }
