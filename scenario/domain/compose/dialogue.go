package compose

import (
	"errors"
	"slices"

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

// compose adds a task for each want. Where the past cannot meet one, it trades with a
// later want, so that the mixes hold, and only then settles for less.
func (d *drafter) compose(wants []want, types []float64) error {
	for i := range wants {
		d.tables = map[*domain.Entity][]record{}
		d.makeRoom(wants[i:])
		d.turn = turn{wants: wants[i:], types: types}
		if i > 0 && d.level.number > 1 {
			d.nearby, d.far = d.pointers(false), d.pointers(true)
		}
		if d.level.instructions > 0 && i < len(wants)-1 {
			d.proposed = d.proposals()
		}
		if !d.trade() && !d.settle() {
			return errBarren
		}
	}
	// Episodes keep the plans, which can share one copy of what was known.
	all := d.plans[len(d.plans)-1].known.clone()
	for _, p := range d.plans {
		p.known = all.asOf(p.known)
	}
	return nil
}

// A turn is the search for one task.
type turn struct {
	// wants are its own and the later ones. Types are the weights of the type mix.
	wants []want
	types []float64

	nearby, far pointers
	proposed    []*goal.Instruction // which its line is to give
	tried       []want
	// spares are goals that would have done but for their type, one for each type and intent.
	spares []spare
	// hardest is the most demanding goal so far of those that fell short of the level's floor, and in nothing else.
	hardest        *goal.Goal
	hardestDemands float64
}

type spare struct {
	want
	goal *goal.Goal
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
	if last := d.past[len(d.past)-1].findings; d.leavesBehind() || len(last) == 1 && markable(last[0].Request) && wants[0].typ != scenario.Chat {
		return
	}
	// It is owed to a later task, if there is one.
	if j := slices.IndexFunc(wants[1:], func(w want) bool { return w.intent == scenario.Partial }); j >= 0 {
		wants[1+j].intent = scenario.Coreference
	}
	wants[0].intent = scenario.Partial
}

func (d *drafter) trade() bool {
	own, later := d.wants[0], d.wants[1:min(len(d.wants), 4)]
	if d.try(own) {
		return true
	}
	for j := range later {
		if d.takeSpare(want{later[j].typ, own.intent}) {
			later[j].typ = own.typ
			return true
		}
	}
	for j := range later {
		if d.try(want{later[j].typ, own.intent}) {
			later[j].typ = own.typ
			return true
		}
		if len(d.past) > 0 && d.try(want{own.typ, later[j].intent}) {
			later[j].intent = own.intent
			return true
		}
	}
	return false
}

// settle gives up the type before the intent, as it is the past that limits intents, unless the types were asked for.
func (d *drafter) settle() bool {
	own := d.wants[0]
	intents := []scenario.Intent{own.intent, scenario.LongRange, scenario.Partial, scenario.Coreference, standalone}
	if own.intent == standalone {
		intents = intents[:1]
	}
	for _, intent := range intents {
		if d.try(want{own.typ, intent}) || !d.typesAsked && d.anyType(intent) {
			d.owe(own.intent, intent)
			return true
		}
	}
	for _, typ := range mix.Types {
		// A domain of look-ups has little but parallel calls to offer, whatever its level would like.
		allowed := d.allows(typ) || typ == scenario.Parallel && d.modest
		if allowed && typ != scenario.Chat && (d.try(want{typ, own.intent}) || d.try(want{typ, standalone})) {
			return true
		}
	}
	return d.modest && d.try(want{scenario.Single, standalone})
}

// owe passes an intent that a task had to give up to a later one that wanted what the
// task got. Long range has the fewest chances, so any later task may take that on.
func (d *drafter) owe(wanted, got scenario.Intent) {
	later := d.wants[1:]
	j := slices.IndexFunc(later, func(w want) bool { return w.intent == got || wanted == scenario.LongRange && w.intent != wanted })
	if j >= 0 && wanted != got {
		later[j].intent = wanted
	}
}

func (d *drafter) allows(typ scenario.Type) bool { return d.types[slices.Index(mix.Types, typ)] > 0 }

// try is add, once for each want.
func (d *drafter) try(w want) bool {
	if d.takeSpare(w) {
		return true
	}
	if slices.Contains(d.tried, w) {
		return false
	}
	d.tried = append(d.tried, w)
	if w.intent == scenario.LongRange {
		return d.add(w, d.far, d.wants[1:])
	}
	return d.add(w, d.nearby, d.wants[1:])
}

func (d *drafter) takeSpare(w want) bool {
	i := slices.IndexFunc(d.spares, func(s spare) bool { return s.want == w })
	if i < 0 {
		return false
	}
	d.draft = draft{}
	return d.accept(d.spares[i].goal, w, floor{})
}

// anyType makes a task with this intent from a spare, and a single call only if there is no other.
func (d *drafter) anyType(intent scenario.Intent) bool {
	for _, typ := range slices.Backward(mix.Types) {
		if d.takeSpare(want{typ, intent}) {
			return true
		}
	}
	return d.allows(scenario.Single) && d.try(want{scenario.Single, intent})
}

// add draws goals until one is what is wanted, and reports whether it found one.
func (d *drafter) add(w want, p pointers, later []want) bool {
	pointing := w.intent == scenario.Coreference
	resumes := w.intent == scenario.LongRange && (d.standing != nil && !d.takenUp || d.deferred != nil) && len(d.past) > d.announced+1
	if w.typ == scenario.Chat && (w.intent != scenario.LongRange || d.onlyChat) {
		if remark := d.remark(len(later) == 0); remark != nil {
			return d.accept(&goal.Goal{Remark: remark}, want{scenario.Chat, standalone}, floor{})
		}
	}
	if !resumes && (pointing && p.picks == nil && p.values == nil || w.typ == scenario.Chat && len(d.past) == 0) {
		return false
	}
	if w.intent == scenario.Partial && !d.repeatable() || w.intent == scenario.LongRange && !resumes && !d.reachable() {
		return false
	}
	announces := d.level.number >= 4 && d.standing == nil && d.deferred == nil && len(later) > 1 &&
		slices.ContainsFunc(later[1:], func(l want) bool { return l.intent == scenario.LongRange }) && d.chance(0.6)
	all := tries * d.level.effort
	if len(d.tried) > 1 && w.intent != standalone {
		all /= 2 // a second choice is seldom met late
	}
	d.hardest = nil
	for try := 0; try < all && (d.hardest == nil || try < all*2/3); try++ {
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
		d.instruct(g)
		if try < min(all, tries)*2/3 && !d.prepares(g, later) {
			continue
		}
		// The floor on calls gives way, since a small kit may not reach it.
		least := floor{calls: min(d.level.least[w.typ]*(all-try)/all+1, d.level.least[w.typ])}
		if g.Afterthought == nil {
			least.demands = d.level.demands
		}
		if d.accept(g, w, least) {
			return true
		}
	}
	d.draft = draft{}
	return d.hardest != nil && d.accept(d.hardest, w, floor{})
}

// A floor is the least that a task must take.
type floor struct {
	calls   int
	demands float64
}

// prepares reports whether a goal leaves the later tasks what they will need.
func (d *drafter) prepares(g *goal.Goal, later []want) bool {
	switch {
	case len(later) == 0:
		return true
	case d.instructions != nil && later[0].intent == scenario.LongRange:
		return true
	case len(d.past) > 0 && later[0].intent == scenario.LongRange && !d.leavesBehind() && !d.changesTack(g):
		return false
	case d.level.number < 4 && len(later) > 1 && later[1].intent == scenario.LongRange && !repeatsWell(g):
		return false
	}
	return leadsOn(g, later[0].intent)
}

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

// repeatsWell reports whether a task after the next could repeat the goal.
func repeatsWell(g *goal.Goal) bool {
	return len(g.Requests) > 1 || echoes(g.Requests[0]) && markable(g.Requests[0])
}

// leavesBehind reports whether, after the goal that is being drawn, there is something earlier to reach back to.
func (d *drafter) leavesBehind() bool {
	return slices.ContainsFunc(d.past, func(m *memory) bool {
		return len(m.findings) == 1 && m.findings[0].Kind == goal.List || slices.ContainsFunc(m.mentions, func(one mention) bool {
			return one.focal && !slices.ContainsFunc(d.taken, func(t mention) bool { return t.of == one.of && t.id == one.id })
		})
	})
}

// changesTack reports whether a goal only reads where the last task wrote, or the reverse, so that a later one can repeat either.
func (d *drafter) changesTack(g *goal.Goal) bool {
	last := d.past[len(d.past)-1].findings
	return len(last) == 1 && markable(last[0].Request) &&
		!slices.ContainsFunc(g.Requests, func(r *goal.Request) bool { return (r.Kind == goal.Do) == (last[0].Kind == goal.Do) })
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

func (d *drafter) domainOf(g *goal.Goal) *domain.Domain {
	switch {
	case g.Remark != nil:
		return d.domains[0]
	case g.Requests[0].Tool != nil:
		return g.Requests[0].Tool.Domain
	}
	return g.Requests[0].Pick.Of.Domain
}
