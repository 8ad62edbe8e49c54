package env

import (
	"errors"
	"slices"

	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
)

// Restore builds a new episode from a log, with no LLM call. With a noise
// level, it shows the same play under that level's names.
func (g *Engine) Restore(text, noiseLevel string) (*Episode, Replayed, error) {
	data := []byte(text)
	log, err := parseLog(data)
	if err != nil {
		return nil, Replayed{}, err
	}
	var e *Episode
	var past Replayed
	if log.Version == 1 {
		e, past, err = g.restoreV1(data)
	} else {
		e, past, err = g.restore(log)
	}
	if err == nil && noiseLevel != "" && noiseLevel != e.settings.Noise {
		e, past, err = e.rerender(noiseLevel)
	}
	if err != nil {
		return nil, Replayed{}, err
	}
	past.Regraded = log.Version == 1
	return e, past, nil
}

func (g *Engine) restore(log logFile) (*Episode, Replayed, error) {
	r, err := unpack(log.Record)
	if err != nil {
		return nil, Replayed{}, unreadable(err)
	}
	sc := new(r.Scenario)
	sc.Tools, sc.Fingerprint = world.NewToolset(r.Tools), log.Fingerprint
	if slices.ContainsFunc(sc.Tasks, func(t scenario.Task) bool { return len(t.Golden) == 0 }) {
		return nil, Replayed{}, unreadable(errors.New("a task has no golden graph"))
	}
	today := sc
	if !r.Ended {
		if today, err = g.attachWorld(sc, log.Settings, &r.recordHead); err != nil {
			return nil, Replayed{}, err
		}
	}
	edited := today.Fingerprint != sc.Fingerprint
	e, err := g.prepare(sc, log.Settings)
	if err != nil {
		return nil, Replayed{}, err
	}
	e.persona = new(r.Persona)
	if e.view, err = noise.FromMap(sc.Tools, r.Noise); err != nil {
		return nil, Replayed{}, unreadable(err)
	}
	past, err := e.replay(r.Opening, r.steps, !r.Ended)
	switch {
	case err != nil:
		return nil, Replayed{}, err
	case e.ended != r.Ended:
		return nil, Replayed{}, unreadable(errors.New("its steps do not end where it says"))
	case edited && e.bindsLate() && !e.plansAsLogged(today):
		return nil, Replayed{}, changed(log.Settings, "its seed now gives other tasks")
	case edited && r.Stateful && !e.toolsBehaveAsLogged():
		return nil, Replayed{}, changed(log.Settings, "its tools now give other results")
	}
	return e, past, nil
}

func changed(s Settings, how string) error {
	return fail(ErrMismatch, "%s has changed since the log was written, so the episode cannot play on: %s", s.Scenario, how)
}

// attachWorld gives a logged scenario what it needs to play on, from the catalog: the
// tools' code, the starting state and the binder. It returns the catalog's scenario.
func (g *Engine) attachWorld(sc *scenario.Scenario, s Settings, head *recordHead) (*scenario.Scenario, error) {
	today, err := g.find(&s)
	if err != nil {
		return nil, err
	}
	edited := today.Fingerprint != sc.Fingerprint
	if !edited {
		sc.Tools = today.Tools // shared, with its compiled schemas
	}
	sc.Binder, sc.Origin = today.Binder, today.Origin
	switch {
	case !head.Stateful:
		return today, nil
	case today.Runner == nil || today.State.Digest() != head.StateDigest:
		return nil, changed(s, "its starting state is another")
	}
	for _, logged := range sc.Tools.List() {
		now := today.Tools.Get(logged.Name)
		if edited && (now == nil || !jsonv.Equal(withoutWording(now.Parameters), withoutWording(logged.Parameters))) {
			return nil, changed(s, "the tool "+logged.Name+" is gone, or has other parameters")
		}
	}
	sc.Runner, sc.State = today.Runner, today.State
	return today, nil
}

// withoutWording returns a JSON Schema less its descriptions.
func withoutWording(schema jsonv.Value) jsonv.Value {
	if schema.Kind() != jsonv.Object {
		return schema
	}
	var members []jsonv.Member
	for _, m := range schema.Members() {
		if m.Key != "description" || m.Value.Kind() != jsonv.String {
			members = append(members, jsonv.Member{Key: m.Key, Value: withoutWording(m.Value)})
		}
	}
	return jsonv.NewObject(members...)
}

// toolsBehaveAsLogged reports whether today's tools still give the logged tasks'
// golden calls their results. If not, those tasks' checks could fail a right agent.
func (e *Episode) toolsBehaveAsLogged() bool {
	state, tasks := world.NewState(e.scenario.State), e.scenario.Tasks
	if e.bindsLate() {
		// Only the open task is both settled and still to be graded.
		tasks = tasks[e.task.index : e.task.index+1]
		for _, r := range e.results {
			write(state, r.Changes)
		}
	}
	for i := range tasks {
		if !goldenHolds(e.scenario, &tasks[i], state) {
			return false
		}
	}
	return true
}

// plansAsLogged reports whether the tasks that are yet to open are still today's. Today's binder
// makes them, and those of another dialogue would point at a past that this one never had.
func (e *Episode) plansAsLogged(today *scenario.Scenario) bool {
	sameNode := func(a, b scenario.Node) bool {
		return a.Kind == b.Kind && a.Tool == b.Tool && a.Args.String() == b.Args.String()
	}
	for i := e.task.index + 1; i < len(e.scenario.Tasks); i++ {
		logged := &e.scenario.Tasks[i]
		if i >= len(today.Tasks) || logged.Template != today.Tasks[i].Template || !slices.EqualFunc(logged.Golden[0], today.Tasks[i].Golden[0], sameNode) {
			return false
		}
	}
	return true
}

func write(state *world.State, changes []world.Change) {
	for _, c := range changes {
		state.Put(c.Table, c.ID, c.After.JSON())
	}
}

// Fork returns an independent copy of an episode that has not been closed, and its past.
func (e *Episode) Fork() (*Episode, Replayed, error) { return e.copyWith(e.setup, e.steps) }

// copyWith returns a copy of the episode that shows these steps in place of its
// own. They must leave the state and the user as its own did.
func (e *Episode) copyWith(s setup, steps []step) (*Episode, Replayed, error) {
	c := &Episode{setup: s, state: world.NewState(nil), progress: progress{scenario: e.scenario}}
	c.tools = recordedTools{} // golden history needs to run no tool again
	past, err := c.replay(e.opening, steps, false)
	c.tools, c.state, c.task.director = e.tools, e.state.Fork(), e.task.director
	c.task.aside.held = e.task.aside.held
	return c, past, err
}

// replay applies a record to an episode that has not started. With playsOn, it
// also brings the state and the director up to date.
func (e *Episode) replay(opening []entry, steps []step, playsOn bool) (Replayed, error) {
	t := new(turn)
	if err := e.playHistory(t); err != nil {
		return Replayed{}, err
	}
	if err := e.applyAll(t, opening, playsOn); err != nil {
		return Replayed{}, err
	}
	e.opening = opening
	past := Replayed{Start: e.start(t.out.Messages)}
	for _, s := range steps {
		t := new(turn)
		e.beginStep(t, s.Action)
		e.lastStep().Parsed, t.out.Limit = s.Parsed, s.Limit
		if err := e.applyAll(t, s.Entries, playsOn); err != nil {
			return Replayed{}, err
		}
		e.finishStep(t)
		said := s.Action
		said.Role = "assistant"
		past.Start.Messages = append(append(past.Start.Messages, said), t.out.Messages...)
		past.StepRewards = append(past.StepRewards, t.out.Reward)
		past.Terminated, past.Truncated = t.out.Terminated, t.out.Truncated
	}
	past.Grades = slices.Clip(e.results)
	return past, nil
}

func (e *Episode) applyAll(t *turn, entries []entry, playsOn bool) error {
	for _, en := range entries {
		if e.task.index == e.end {
			return unreadable(errors.New("it goes on after its last task"))
		}
		if en.Ends != nil && !e.describesTask(&en.Ends.Grade) {
			return unreadable(errors.New("a grade does not fit its task"))
		}
		if playsOn && en.Call != nil {
			write(e.state, en.Call.Event.Changes)
		}
		e.apply(t, en)
		if playsOn {
			e.tellDirector(en)
		}
	}
	return nil
}

// describesTask reports whether a stored grade points only at what the current task has.
func (e *Episode) describesTask(g *reward.Grade) bool {
	return len(g.Fits) <= len(e.task.events) && g.Graph >= 0
}

// tellDirector keeps the director abreast of an entry that it did not decide on.
// The moves that it would make today are dropped: the record says what the user did.
// Only one that an aside has held back is still to be made.
func (e *Episode) tellDirector(en entry) {
	switch {
	case en.Opens:
		e.task.aside.held = new(e.startDirector())
	case e.task.aside.pending: // the director hears neither an aside nor the reply to it
	case en.Text != nil && en.Text.Heard.Act != event.Empty:
		e.task.aside.held = new(e.react(en.Text))
	case en.User != nil:
		e.task.director.Align(e.task.events)
	}
}
