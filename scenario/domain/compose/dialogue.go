package compose

import (
	"errors"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
	"github.com/wildgym/wildgym/scenario/domain/phrase"
	"github.com/wildgym/wildgym/scenario/internal/mix"
)

const standalone scenario.Intent = ""

// A want is what the mixes ask of one task.
type want struct {
	typ    scenario.Type
	intent scenario.Intent
}

// A dialogue is a composed scenario's goals. It is immutable once composed, and is the scenario's Binder.
type dialogue struct {
	*stage
	level  *level
	manner phrase.Manner
	plans  []*plan
	tasks  []scenario.Task
}

// tries is how many goals are drawn for one want, for each unit of a level's effort.
const tries = 24

var errBarren = errors.New("no task can be composed")

// compose adds a task for each want. Where the past offers nothing to point at, it
// trades with a later want, so that the mixes hold, and only then settles for less.
func (d *drafter) compose(wants []want, types []float64) error {
	for i := range wants {
		d.makeRoom(wants[i:])
		d.tables = map[*domain.Entity][]record{}
		near, far := pointers{}, pointers{}
		if i > 0 && d.level.number > 1 {
			near, far = d.pointers(false), d.pointers(true)
		}
		d.proposed = nil
		if d.level.instructions > 0 && i < len(wants)-1 {
			d.proposed = d.proposals()
		}
		var tried []want
		try := func(w want) bool {
			if slices.Contains(tried, w) {
				return false
			}
			tried = append(tried, w)
			if w.intent == scenario.LongRange {
				return d.add(w, far, wants[i+1:])
			}
			return d.add(w, near, wants[i+1:])
		}
		if !d.trade(wants[i:], try) && !d.settle(wants[i], types, try) {
			return errBarren
		}
	}
	return nil
}

// makeRoom keeps a task from pointing at the only thing so far, if the next must reach past it.
func (d *drafter) makeRoom(wants []want) {
	if len(d.past) == 0 || len(wants) < 2 || wants[0].intent != scenario.Coreference || wants[1].intent != scenario.LongRange {
		return
	}
	d.draft = draft{}
	for _, m := range d.past[len(d.past)-1].mentions {
		if m.focal && d.taken == nil {
			d.taken = append(d.taken, m)
		}
	}
	if d.leavesBehind() {
		return
	}
	// It is owed to a later task, if there is one.
	if j := slices.IndexFunc(wants[1:], func(w want) bool { return w.intent == scenario.Partial }); j >= 0 {
		wants[1+j].intent = scenario.Coreference
	}
	wants[0].intent = scenario.Partial
}

func (d *drafter) trade(wants []want, try func(want) bool) bool {
	own := wants[0]
	if try(own) {
		return true
	}
	for j := 1; j < min(len(wants), 4); j++ {
		if len(d.past) > 0 && try(want{own.typ, wants[j].intent}) {
			wants[j].intent = own.intent
			return true
		}
		if try(want{wants[j].typ, own.intent}) {
			wants[j].typ = own.typ
			return true
		}
	}
	return false
}

func (d *drafter) settle(w want, types []float64, try func(want) bool) bool {
	for _, intent := range []scenario.Intent{scenario.LongRange, scenario.Partial, scenario.Coreference, standalone} {
		if (intent == standalone || w.intent != standalone) && try(want{w.typ, intent}) {
			return true
		}
	}
	for i, typ := range mix.Types {
		if types[i] > 0 && typ != scenario.Chat && (try(want{typ, w.intent}) || try(want{typ, standalone})) {
			return true
		}
	}
	return false
}

// add draws goals until one is what is wanted, and reports whether it found one.
func (d *drafter) add(w want, p pointers, later []want) bool {
	pointing := w.intent == scenario.Coreference || w.intent == scenario.LongRange && len(d.past) < 2
	resumes := w.intent == scenario.LongRange && (d.standing != nil && !d.takenUp || d.deferred != nil) && len(d.past) > d.announced+1
	if w.typ == scenario.Chat && !resumes {
		if remark := d.remark(len(later) == 0); remark != nil {
			return d.accept(&goal.Goal{Remark: remark}, want{scenario.Chat, standalone}, floor{})
		}
	}
	if !resumes && (pointing && p.picks == nil && p.values == nil || w.typ == scenario.Chat && len(d.past) == 0) {
		return false
	}
	announces := d.level.number >= 4 && d.standing == nil && d.deferred == nil && len(later) > 1 &&
		slices.ContainsFunc(later[1:], func(l want) bool { return l.intent == scenario.LongRange }) && d.chance(0.6)
	sidesteps := len(d.past) > 0 && len(later) > 0 && later[0].intent == scenario.LongRange
	all := tries * d.level.effort
	for try := range all {
		var g *goal.Goal
		if resumes {
			g, w.typ = d.resume(), ""
		} else {
			g = d.draw(w, p)
		}
		if g == nil {
			continue
		}
		if announces {
			d.announce(g)
		}
		d.instruct(g, d.proposed)
		// Early on, instructions have the most tasks left to bind.
		if try < all/2 && len(d.instructions) < d.level.instructions/2 && d.proposed != nil && g.Instructions == nil {
			continue
		}
		if try < tries*2/3 && (sidesteps && !d.leavesBehind() || len(later) > 0 && !leadsOn(g, later[0].intent)) {
			continue
		}
		// The floor gives way, since a small kit may not reach it.
		least := floor{calls: min(d.level.least[w.typ]*(all-try)/all+1, d.level.least[w.typ])}
		if g.Afterthought == nil {
			least.recalls = (min(d.level.recalls, len(d.instructions)) + 1) * (all - try - 1) / all
		}
		if d.accept(g, w, least) {
			d.takenUp = d.takenUp || resumes && d.standing != nil
			return true
		}
	}
	return false
}

// A floor is the least that a task must take: calls, and things to recall that its line does not mention.
type floor struct{ calls, recalls int }

// leadsOn reports whether a task with that intent is likely to be able to follow the goal.
func leadsOn(g *goal.Goal, next scenario.Intent) bool {
	first := g.Requests[0]
	switch next {
	case scenario.Partial:
		return (len(g.Requests) == 1 || g.Requests[1].Echo != nil) && (first.Kind != goal.Do || first.Echo == nil)
	case scenario.Coreference:
		return slices.ContainsFunc(g.Requests, func(r *goal.Request) bool {
			return r.Kind != goal.Look && r.Kind != goal.Count && (r.Kind != goal.Do || r.Tool.Op != domain.Delete)
		})
	}
	return true
}

// leavesBehind reports whether, after the goal that is being drawn, there is something earlier to reach back to.
func (d *drafter) leavesBehind() bool {
	return slices.ContainsFunc(d.past, func(m *memory) bool {
		return len(m.findings) == 1 && m.findings[0].Kind == goal.List || slices.ContainsFunc(m.mentions, func(one mention) bool {
			return one.focal && !slices.ContainsFunc(d.taken, func(t mention) bool { return t.of == one.of && t.id == one.id })
		})
	})
}

// remark now and then returns talk that needs no tool. Code can check little of the
// answer to it, and nothing can point back at it, so it is rare, and likeliest at the end.
func (d *drafter) remark(last bool) *goal.Remark {
	said := func(q *domain.Question) bool {
		return slices.ContainsFunc(d.plans, func(p *plan) bool { return p.goal.Remark != nil && (q == nil || p.goal.Remark.Question == q) })
	}
	share := 0.04
	if last {
		share = 0.2
	}
	if !d.onlyChat && (said(nil) || !d.chance(share)) {
		return nil
	}
	questions := slices.DeleteFunc(slices.Clone(d.domains[0].Knowledge), said)
	switch {
	case len(questions) > 0 && (len(d.past) == 0 || d.onlyChat || d.chance(0.6)):
		return &goal.Remark{Mood: goal.Curious, Question: seed.Pick(d.r, questions)}
	case len(d.past) > 0:
		return &goal.Remark{Mood: goal.Thankful}
	}
	return nil
}

// accept runs a goal, and makes it the next task if it is what is wanted. An empty type is any.
func (d *drafter) accept(g *goal.Goal, w want, least floor) bool {
	if !d.heldOut && heldOutShape(g) {
		return false
	}
	mark := d.state.Mark()
	r := &route{stage: d.stage, known: d.known.fork(), state: d.state, task: len(d.past), instructions: d.instructions}
	err := r.run(g)
	var typ scenario.Type
	calls := 0
	if err == nil {
		typ, calls = r.shape()
	}
	recalls, far := r.recalls()
	shallow := calls < least.calls || recalls < least.recalls || d.unpointed && w.intent == scenario.LongRange && !far
	if err != nil || w.typ != "" && typ != w.typ || shallow || calls > d.level.calls || r.paged && d.level.number < 4 ||
		d.level.number < 3 && r.nodes.Index(string(scenario.Confirm)) >= 0 || d.stale(g, r) {
		d.state.Rollback(mark)
		return false
	}
	p := &plan{goal: g, typ: typ, intent: w.intent, domain: d.domainOf(g), known: d.known.fork(), words: *seed.New(d.r.Uint64())}
	task := d.write(p, r, mark, phrase.Voice{})
	d.state.Rollback(mark)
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
	}
	return true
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

func (d *drafter) domainOf(g *goal.Goal) *domain.Domain {
	switch {
	case g.Remark != nil:
		return d.domains[0]
	case g.Requests[0].Tool != nil:
		return g.Requests[0].Tool.Domain
	}
	return g.Requests[0].Pick.Of.Domain
}
