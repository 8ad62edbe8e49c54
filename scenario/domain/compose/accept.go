package compose

import (
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
	"github.com/wildgym/wildgym/scenario/domain/phrase"
)

// accept runs a goal, and makes it the next task if it is what is wanted. An empty type is any.
func (d *drafter) accept(g *goal.Goal, w want, least floor) bool {
	if !d.heldOut && heldOutShape(g) {
		return false
	}
	mark := d.state.Mark()
	r := d.trial()
	if slices.ContainsFunc(d.spares, func(s spare) bool { return s.intent == w.intent }) {
		r.tooMany = min(r.tooMany, tooManyFor(w.typ))
	}
	err := r.run(g)
	var typ scenario.Type
	calls := 0
	if err == nil {
		typ, calls = r.shape()
	}
	shallow := calls < least.calls || d.unpointed && w.intent == scenario.LongRange && !r.reachesBack()
	if err != nil || shallow || r.paged && d.level.number < 4 ||
		d.level.number < 3 && r.nodes.Index(string(scenario.Confirm)) >= 0 || d.stale(g, r) {
		d.state.Rollback(mark)
		return false
	}
	if got := (want{typ, w.intent}); w.typ != "" && got != w {
		if d.allows(typ) && r.demands() >= least.demands/2 && !slices.ContainsFunc(d.spares, func(s spare) bool { return s.want == got }) {
			d.spares = append(d.spares, spare{got, g})
		}
		d.state.Rollback(mark)
		return false
	}
	if demands := r.demands(); demands < least.demands {
		if d.hardest == nil || demands > d.hardestDemands {
			d.hardest, d.hardestDemands = g, demands
		}
		d.state.Rollback(mark)
		return false
	}
	p := &plan{goal: g, typ: typ, intent: w.intent, domain: d.domainOf(g), known: d.known.fork(), words: *seed.New(d.r.Uint64())}
	if len(d.past) > 0 {
		p.topics = d.past[len(d.past)-1].focus()
	}
	r.nodes = append(make(scenario.Graph, 0, len(r.nodes)+1), r.nodes...) // the task keeps them, and adds its answer
	task := d.write(p, r, mark, phrase.Voice{})
	d.state.Rollback(mark)
	p.before = d.state.Since(0)
	if d.rehearse(&task, d.state) != nil || !sound(&task, d.toolset) {
		d.state.Rollback(mark)
		return false
	}
	d.plans, d.tasks, d.known = append(d.plans, p), append(d.tasks, task), r.known
	d.instructions = goal.Amend(d.instructions, g.Instructions)
	d.past = append(d.past, remember(d.state, r.task, g, r.findings))
	switch {
	case g.Standing != nil || g.Deferred != nil:
		d.standing, d.deferred, d.announced = g.Standing, g.Deferred, r.task
	case len(g.Requests) > 0 && g.Requests[0].Resumes != nil:
		d.deferred = nil
	case d.standing != nil && len(g.Requests) > 0 && g.Requests[0].Tool == d.standing.Tool:
		d.takenUp = true
	}
	return true
}

// trial returns a route for the next task. Most trials fail, so each reuses the memory
// of the one before for its nodes and for what it sees.
func (d *drafter) trial() *route {
	const usualNodes, usualSightings = 8, 32
	d.nodeRoom = slices.Grow(d.nodeRoom, usualNodes)
	d.known.sightings = slices.Grow(d.known.sightings, usualSightings)
	return &route{
		stage: d.stage, known: d.known, state: d.state, task: len(d.past),
		instructions: d.instructions, tooMany: d.level.calls + 1, nodes: d.nodeRoom,
	}
}

// tooManyFor returns the number of calls at which a route is no longer of this type.
func tooManyFor(typ scenario.Type) int {
	switch typ {
	case scenario.Chat:
		return 1
	case scenario.Single:
		return 2
	}
	return maxNodes
}

// stale reports whether a goal asks for something twice, undoes an earlier one, or touches what was put off.
func (d *drafter) stale(g *goal.Goal, r *route) bool {
	var own []topic
	for _, f := range r.findings {
		if jsonv.Equal(f.present, f.value) && f.Former && f.Kind != goal.Do {
			return true
		}
		topics := topicsOf(f)
		if f.Kind == goal.Do && topics != nil {
			topics = topics[:1]
		}
		for _, t := range topics {
			repeated := !f.Derived() && slices.ContainsFunc(d.past, func(m *memory) bool { return slices.Contains(m.topics, t) })
			if f.Request != g.Afterthought && (repeated || slices.Contains(own, t)) {
				return true
			}
		}
		own = append(own, topics...)
		if f.Request != g.Afterthought && f.Kind == goal.Do && slices.ContainsFunc(d.past, func(m *memory) bool { return slices.ContainsFunc(m.findings, f.reverses) }) {
			return true
		}
		for _, b := range f.bases {
			if f.Resumes == nil && f.Kind == goal.Do && slices.ContainsFunc(idsOf(b.pick.Of, b.records), func(id string) bool { return d.reserved(b.pick.Of, id) }) {
				return true
			}
		}
	}
	if g.Deferred != nil {
		trial := &route{stage: d.stage, known: r.fork(), state: d.state.Fork(), task: r.task + 1}
		return trial.run(&goal.Goal{Requests: []*goal.Request{g.Deferred}}) != nil
	}
	return false
}

// reverses reports whether a write undoes an earlier one, which nobody asks for without a word of regret.
func (f *finding) reverses(earlier *finding) bool {
	if earlier.Kind != goal.Do || earlier.Tool.Of != f.Tool.Of || earlier.written == nil {
		return false
	}
	if f.Tool.Op == domain.Create {
		return earlier.Tool.Op == domain.Delete && slices.ContainsFunc(f.Args, func(a *goal.Arg) bool {
			return a.Pick != nil && a.Param.Target != nil && domain.Same(earlier.written[0].Get(a.Param.Target.Name), a.Value)
		})
	}
	return undoes(f.Tool, earlier.Tool) && slices.Contains(idsOf(f.Tool.Of, earlier.written), f.subject)
}

// heldOutShape keeps a sixth of the shapes of several requests from training.
func heldOutShape(g *goal.Goal) bool {
	return len(g.Requests) > 1 && seed.New(0, signature(g)).IntN(6) == 0
}
