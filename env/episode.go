package env

import (
	"context"
	"errors"
	"fmt"
	"slices"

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
	engine     *Engine
	scenario   *scenario.Scenario
	settings   Settings
	view       *noise.View
	persona    *usersim.Persona
	first, end int // the planned tasks
	opening    tape
	state      *world.State
	failure    string
	progress
}

// progress is all that a step changes, the state aside. Its slices are only
// appended to, so a plain copy is a checkpoint.
type progress struct {
	task         taskProgress
	log          []entry
	conversation []event.Line
	results      []*Result
	ended        bool

	reward, closingReward              float64
	bytes, calls, writes, faultedSteps int
	user, listener, judge              Usage
}

// A turn gathers what one Reset, Step or Close produces.
type turn struct {
	ctx    context.Context
	out    Outcome
	tape   tape  // what the LLMs gave
	replay *tape // if set, where to take that from
}

func (t *turn) say(m Message) { t.out.Messages = append(t.out.Messages, m) }

// Steps returns the number of steps played.
func (e *Episode) Steps() int { return len(e.log) }

// Step plays one assistant message. If it fails, the episode is as it was,
// unless the error is ErrGivenUp.
func (e *Episode) Step(ctx context.Context, a Message) (Outcome, error) {
	if !e.ended {
		if err := e.checkModel(); err != nil { // a restored episode may have come from another server
			return Outcome{}, err
		}
	}
	return e.step(&turn{ctx: ctx}, entry{Action: Message{Content: a.Content, ToolCalls: a.ToolCalls}})
}

func (e *Episode) step(t *turn, played entry) (Outcome, error) {
	switch {
	case e.failure != "":
		return Outcome{}, fail(ErrGivenUp, "the episode was given up: %s", e.failure)
	case e.ended:
		return Outcome{}, fail(ErrEnded, "the episode ended at step %d", len(e.log))
	}
	if limit := e.sizeLimit(played.Action); limit != "" {
		played = entry{Action: Message{Content: llm.Clip(played.Action.Content, 1<<10)}, Limit: limit}
	}
	err := e.atomically(t, func() error {
		e.log = append(e.log, played)
		e.task.steps++
		e.bytes += played.Action.size()
		t.out.Step = len(e.log)
		err := e.act(t, played)
		e.log[len(e.log)-1].tape = t.tape
		return err
	})
	if err != nil {
		return Outcome{}, err
	}
	return t.out, nil
}

// atomically keeps all of a change or none of it.
func (e *Episode) atomically(t *turn, change func() error) error {
	checkpoint, mark := e.progress, e.state.Mark()
	err := change()
	if err == nil {
		err = t.ctx.Err()
	}
	if err == nil {
		e.reward += t.out.Reward
		return nil
	}
	e.progress = checkpoint
	e.state.Rollback(mark)
	if errors.Is(err, ErrGivenUp) {
		e.GiveUp(err.Error())
	}
	return err
}

func (e *Episode) act(t *turn, played entry) error {
	if played.Limit != "" {
		return e.truncate(t, played.Limit)
	}
	read, changed := e.read(played.Action, e.view)
	if len(read.ToolCalls) > maxCallsPerStep { // calls in raw text are only now counted
		return e.truncate(t, "max_calls_per_step")
	}
	if changed {
		t.out.Action = &read
	}
	var over bool
	var err error
	if len(read.ToolCalls) > 0 {
		over, err = e.runCalls(t, read.ToolCalls)
	} else {
		over, err = e.converse(t, read.Content)
	}
	switch {
	case err != nil:
		return err
	case over:
		if err := e.endTask(t, reward.Finished); err != nil {
			return err
		}
		return e.openTask(t)
	}
	if limit := e.stepLimit(); limit != "" {
		return e.truncate(t, limit)
	}
	return nil
}

// read parses any calls out of raw text that uses a view's names, and gives each call an id.
func (e *Episode) read(a Message, names *noise.View) (read Message, changed bool) {
	a.Role = "assistant"
	if len(a.ToolCalls) == 0 {
		text, calls := action.Read(e.settings.ActionFormat, a.Content, names.ParamSchema)
		a.Content, changed = text, text != a.Content && e.settings.ActionFormat != nativeFormat
		for _, c := range calls {
			a.ToolCalls = append(a.ToolCalls, ToolCall{Name: c.Name, Arguments: c.Arguments})
		}
	}
	if slices.ContainsFunc(a.ToolCalls, func(c ToolCall) bool { return c.ID == "" }) {
		a.ToolCalls, changed = slices.Clone(a.ToolCalls), true
		for i := range a.ToolCalls {
			if a.ToolCalls[i].ID == "" {
				a.ToolCalls[i].ID = fmt.Sprintf("call_%d_%d", len(e.log), i)
			}
		}
	}
	return a, changed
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
	e.ended, t.out.Truncated, t.out.Limit = true, true, limit
	return nil
}

// GiveUp marks the episode as our failure, so that it has no reward.
func (e *Episode) GiveUp(cause string) {
	if e.failure == "" {
		e.failure, e.ended = cause, true
	}
}

// Close grades the episode as it stands, and ends it. It can be repeated.
func (e *Episode) Close(ctx context.Context) (Summary, error) {
	if !e.ended {
		t := &turn{ctx: ctx}
		if err := e.atomically(t, func() error { return e.truncate(t, "") }); err != nil {
			return Summary{}, err
		}
		e.closingReward = t.out.Reward
	}
	s := Summary{Failure: e.failure, Usage: map[string]Usage{}}
	if e.failure == "" {
		s.Reward, s.ClosingReward, s.Grades = min(e.reward, 1), e.closingReward, e.results
	}
	for role, usage := range map[string]Usage{"user": e.user, "listener": e.listener, "judge": e.judge} {
		if usage != (Usage{}) {
			s.Usage[role] = usage
		}
	}
	return s, nil
}
