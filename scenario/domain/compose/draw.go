package compose

import (
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
	"github.com/wildgym/wildgym/scenario/domain/phrase"
)

// A drafter draws goals for one dialogue. It draws many, and running them shows which will do.
type drafter struct {
	*dialogue
	r      *seed.Rand
	state  *world.State
	tables map[*domain.Entity][]record // of the state before the task
	past   []*memory
	known  known
	// nodeRoom is empty. Each trial writes its nodes into its capacity.
	nodeRoom scenario.Graph

	// What the user has announced for later, and in which task.
	standing  *goal.Standing
	deferred  *goal.Request
	announced int
	takenUp   bool // a task has used the standing value
	// instructions are those in force.
	instructions []*goal.Instruction
	// onlyChat says that the mix has no other type, so that remarks must repeat.
	onlyChat bool
	// typesAsked says that the type mix is not the level's own.
	typesAsked bool
	// modest allows simpler types than the level's own mix has, once several kits have failed to give those.
	modest bool

	turn
	draft
}

// draft is what is known of the goal that is being drawn.
type draft struct {
	// The goal is built around a pointer at a record or a value, if it has one.
	anchor     *goal.Pick
	value      *value
	anchorUsed bool

	taken  []mention
	asking []*domain.Field // which must not be given away
	around fit             // a set is drawn around a record that fits
	// byID lets the user know ids, bars makes a write one that must be declined, and clarifies leaves something out.
	byID, bars, clarifies bool
	// unpointed says that the first request is intricate, so that only an instruction can tie it to the past.
	unpointed bool
}

func (d *drafter) chance(p float64) bool { return d.r.Float() < p }

func (d *drafter) table(e *domain.Entity) []record {
	records, ok := d.tables[e]
	if !ok {
		records = matching(d.state, e, nil)
		d.tables[e] = records
	}
	return records
}

// announces reports whether that task's line also speaks of later ones.
func (d *drafter) announces(task int) bool {
	return (d.standing != nil || d.deferred != nil) && d.announced == task || d.plans[task].goal.Instructions != nil
}

// reserved reports whether a record waits for a request that was put off.
func (d *drafter) reserved(e *domain.Entity, id string) (is bool) {
	if d.deferred != nil {
		d.deferred.Picks(func(p *goal.Pick) { is = is || p.Of == e && p.Means[0] == id })
	}
	return is
}

var (
	anyKind  = kinds{tell: 3, which: 0.8, list: 1.6, count: 0.8, sum: 1, compare: 0.15, look: 1.5, do: 6, each: 0.3}
	hardKind = kinds{tell: 2, which: 0.5, list: 0.6, count: 0.8, sum: 1.5, compare: 0.25, look: 1, do: 6, each: 3}
	opener   = kinds{tell: 3, which: 1, list: 2.5, count: 0.3, sum: 0.4, look: 0.8, do: 6}
	plainest = kinds{tell: 3, list: 1.5, look: 2, do: 5}
	recalled = kinds{tell: 4, which: 2, sum: 2, compare: 0.1}
	asked    = kinds{tell: 7, look: 1, do: 4}
)

// draw returns a goal that may be of the wanted type, or nil.
func (d *drafter) draw(w want, p pointers) *goal.Goal {
	n, flat := d.level.number, w.typ == scenario.Single || w.typ == scenario.Parallel
	d.draft = draft{byID: flat && d.chance(0.4), clarifies: w.typ == scenario.Clarify}
	d.bars = n >= 3 && !d.clarifies && d.chance(0.1)
	k, depth := anyKind, min(n-1, 1+d.r.IntN(2))
	switch {
	case n == 1:
		k = plainest
	case w.intent == standalone && w.typ == scenario.Single:
		// A task that stands alone sets the scene, so it is mostly about records that later ones can point at.
		k, depth = opener, min(d.r.IntN(4), 1)
	case w.typ == scenario.Chat:
		k, depth = recalled, d.r.IntN(2)
	case w.typ == scenario.Clarify:
		k, depth = asked, d.r.IntN(n-1)
	case flat:
		depth = min(d.r.IntN(3), 1)
	case n >= 4:
		k, depth = hardKind, 2
	}
	var first *goal.Request
	pointless := w.intent == standalone || w.intent == scenario.LongRange && d.instructions != nil
	if d.unpointed = pointless && (w.typ == scenario.Mixed || w.typ == scenario.Sequential) && d.intricately(); d.unpointed {
		first = d.intricate(true)
	} else {
		first = d.opening(w.intent, p, k, depth)
	}
	if first == nil || d.clarifies && !d.hide(first) {
		return nil
	}
	d.anchor, d.value, d.bars = nil, nil, false
	g := &goal.Goal{Requests: []*goal.Request{first}}
	if !d.extend(g, w.typ, depth) {
		return nil
	}
	return g
}

// intricately reports whether the next request is to be an intricate one.
func (d *drafter) intricately() bool {
	return d.level.intricate > 0 && slices.ContainsFunc(d.entities, d.isLong) && d.chance(d.level.intricate)
}

// opening draws the first request, which carries the hidden intent.
func (d *drafter) opening(intent scenario.Intent, p pointers, k kinds, depth int) *goal.Request {
	last := len(d.past) - 1
	switch intent {
	case standalone:
		return d.request(k, depth)
	case scenario.Partial:
		findings := d.past[last].findings
		r := d.echo(findings[0].Request, last, depth)
		// After two, only what told them apart can change again.
		if r == nil || len(findings) == 2 && !sameSlot(r.Echo, findings[1].Echo) {
			return nil
		}
		r.Echo.Marked = markable(r) && d.chance(0.5)
		return r
	}
	if none := p.picks == nil && p.values == nil; intent == scenario.LongRange && (none || d.chance(0.6)) {
		return d.farEcho(depth)
	}
	if i := d.r.IntN(len(p.picks) + len(p.values)); i < len(p.picks) {
		d.anchor = p.picks[i]
	} else {
		d.value = &p.values[i-len(p.picks)]
	}
	if r := d.request(k, depth); r != nil && d.anchorUsed && usesAnchor(r) {
		return r
	}
	return nil
}

// repeatable reports whether the next task could repeat the last one, and say only what is new.
func (d *drafter) repeatable() bool {
	last := len(d.past) - 1
	if last < 0 || d.announces(last) {
		return false
	}
	findings := d.past[last].findings
	twins := len(findings) == 2 && findings[1].Echo != nil
	if len(findings) != 1 && !twins {
		return false
	}
	// A third request of one kind in a row is dull, and "one more like that" after two has two readings.
	first := findings[0]
	dull := first.Kind == goal.Do && (first.Echo != nil || twins && first.Pick == nil)
	return !dull && echoes(first.Request)
}

// reachable reports whether there is anything before the last task for the next to reach back to.
func (d *drafter) reachable() bool {
	return len(d.past) > 1 && (d.far.picks != nil || d.far.values != nil || d.instructions != nil || d.farRequests() != nil)
}

func usesAnchor(r *goal.Request) bool { return pointsBack(&goal.Goal{Requests: []*goal.Request{r}}) }

func sameSlot(a, b *goal.Echo) bool {
	switch {
	case a.Fields || a.Tool:
		return false
	case a.Arg != nil && b.Arg != nil:
		return a.Arg.Param == b.Arg.Param
	case a.Filter != nil && b.Filter != nil:
		return a.Filter.Field == b.Filter.Field
	}
	return a.Arg == nil && b.Arg == nil && a.Filter == nil && b.Filter == nil
}

// extend adds the further requests that the type calls for.
func (d *drafter) extend(g *goal.Goal, typ scenario.Type, depth int) bool {
	n, first := d.level.number, g.Requests[0]
	more := 0
	switch typ {
	case scenario.Parallel:
		more = int(oneIf(d.chance(0.85)) + oneIf(n > 2 && d.chance(0.15*float64(n-2))))
	case scenario.Mixed:
		more = max(d.r.IntN(2), n-4) + int(oneIf(n > 3 && d.chance(0.3)))
		if d.unpointed {
			more = d.r.IntN(2)
		}
	case scenario.Clarify:
		more = int(oneIf(n > 4 || n > 2 && d.chance(0.35)))
	}
	if typ == scenario.Sequential || typ == scenario.Mixed {
		switch {
		case n >= 3 && d.chance(0.5) && d.branch(g), n >= 3 && d.chance(0.3) && d.chain(g):
			more = min(more, n-3)
		case n >= 4 && d.chance(0.4) && d.afterthought(g):
			return true
		}
	}
	k := anyKind
	if n >= 4 && typ != scenario.Parallel {
		k = hardKind
	}
	for range more {
		var r *goal.Request
		switch {
		case typ != scenario.Parallel && d.intricately():
			r = d.intricate(typ != scenario.Clarify)
		case typ == scenario.Clarify:
			// Its values could seem to fill the gap, so it has none.
			r = d.request(kinds{tell: 1, which: 1, count: 1, sum: 2, compare: 0.2}, depth)
		case len(g.Requests) == 1 && !first.Barred && (first.Echo == nil || first.Pick != nil) && d.chance(0.45):
			r = d.echo(first, goal.ThisTask, 0)
		default:
			r = d.request(k, depth)
		}
		if r == nil || touches(r, first) {
			return false
		}
		g.Requests = append(g.Requests, r)
	}
	return true
}

// touches reports whether a request brings up a kind of record that another leaves out.
func touches(r, unclear *goal.Request) (does bool) {
	for _, gap := range unclear.Gaps() {
		r.Picks(func(p *goal.Pick) {
			does = does || gap.Pick != nil && gap.Pick.Of == p.Of || gap.Arg != nil && (gap.Arg.Param.To == p.Of || unclear.Tool.Of == p.Of)
		})
	}
	return does
}

// branch makes a write, and perhaps another, depend on the answer to the first request.
func (d *drafter) branch(g *goal.Goal) bool {
	first := g.Requests[0]
	if first.Kind != goal.Tell && first.Kind != goal.Look || len(first.Fields) != 1 || first.Echo != nil {
		return false
	}
	field := first.Fields[0]
	f := &finding{Request: first}
	trial := &route{stage: d.stage, state: d.state, current: f}
	if first.Kind == goal.Look {
		trial.look(f, nil)
	} else {
		f.value = d.meant(first.Pick).Get(field.Name)
	}
	test := goal.Test{Field: field, Match: seed.Pick(d.r, []domain.Match{domain.AtLeast, domain.AtMost})}
	switch {
	case field.Type == domain.Enum && !field.List && first.Kind == goal.Look:
		test.Match, test.Value = domain.Equals, seed.Pick(d.r, field.Values)
	case field.Ordered() && field.Type != domain.DateTime:
		test.Value = d.near(field, f.value)
	}
	if trial.err != nil || domain.Missing(f.value) || test.Value.IsZero() || test.Match != domain.Equals && domain.Same(test.Value, f.value) {
		return false
	}
	then := d.consequence(first)
	if then == nil {
		return false
	}
	then.If = &test
	g.Requests = append(g.Requests, then)
	if d.chance(0.5) {
		if otherwise := d.consequence(first); otherwise != nil && otherwise.Tool != then.Tool {
			negated := test
			negated.Else, otherwise.If = true, &negated
			g.Requests = append(g.Requests, otherwise)
		}
	}
	return true
}

// consequence draws a write that has to do with what a request is about.
func (d *drafter) consequence(first *goal.Request) *goal.Request {
	d.taken, d.anchor, d.value, d.anchorUsed = nil, nil, nil, false
	defer func() { d.anchor, d.value = nil, nil }()
	if first.Pick != nil {
		d.anchor = &goal.Pick{Of: first.Pick.Of, Prior: true, Means: first.Pick.Means}
	} else if len(first.Args) > 0 {
		a := seed.Pick(d.r, first.Args)
		if a.Pick != nil {
			d.anchor = d.pinned(a.Pick, goal.ThisTask)
		} else if kind := kindOf(first.Tool, a.Param); kind != "" && a.From == nil {
			d.value = &value{kind: kind, value: a.Value}
		}
	}
	if r := d.use(d.tool((*domain.Tool).Writes), 0); r != nil && d.anchorUsed {
		return r
	}
	return nil
}

// chain adds a write that uses the record which the first request makes.
func (d *drafter) chain(g *goal.Goal) bool {
	first := g.Requests[0]
	if first.Kind != goal.Do || first.Tool.Op != domain.Create {
		return false
	}
	made := first.Tool.Of
	refers := func(p *domain.Param) bool { return p.To == made && p.Role == "" && p.Needed && !p.ByName }
	r := d.use(d.tool(func(t *domain.Tool) bool {
		return t.Op == domain.Create && t.Of != made && slices.ContainsFunc(t.Params, refers)
	}), 1)
	if r == nil {
		return false
	}
	i := slices.IndexFunc(r.Args, func(a *goal.Arg) bool { return refers(a.Param) })
	r.Args[i] = &goal.Arg{Param: r.Args[i].Param, Pick: &goal.Pick{Of: made, Prior: true}}
	g.Requests = append(g.Requests, r)
	return true
}

// afterthought has the user correct a value once the write is done, or at the top difficulty take the write back.
func (d *drafter) afterthought(g *goal.Goal) bool {
	first := g.Requests[0]
	if first.Kind != goal.Do || first.Barred || first.Tool.Op == domain.Delete || first.Pick != nil && first.Pick.Many {
		return false
	}
	e := first.Tool.Of
	r := &goal.Request{Kind: goal.Do, Pick: &goal.Pick{Of: e, Prior: true}}
	if d.level.number == 5 && d.chance(0.5) {
		r.Tool = d.tool(func(t *domain.Tool) bool {
			return t.Of == e && t != first.Tool && len(t.Params) == 1 && undoes(t, first.Tool)
		})
	} else if len(first.Args) > 0 {
		old := seed.Pick(d.r, first.Args)
		same := func(p *domain.Param) bool { return p.Role == "" && p.Target != nil && p.Target == old.Param.Target }
		if r.Tool = d.tool(func(t *domain.Tool) bool { return t.Op == domain.Update && slices.ContainsFunc(t.Params, same) }); r.Tool == nil {
			return false
		}
		a := d.argument(&goal.Request{Tool: r.Tool, Pick: first.Pick}, r.Tool.Params[slices.IndexFunc(r.Tool.Params, same)], 0)
		if a == nil || domain.Same(a.Value, old.Value) || old.Param.After != "" || slices.ContainsFunc(e.Fields, func(f *domain.Field) bool { return f.After == old.Param.Target.Name }) {
			return false
		}
		r.Args = []*goal.Arg{a}
	}
	if r.Tool != nil {
		g.Afterthought = r
	}
	return r.Tool != nil
}

// undoes reports whether a person who regrets one write could want the other.
func undoes(t, done *domain.Tool) bool {
	if t.Op == domain.Delete {
		return done.Op == domain.Create
	}
	return t.Op == domain.Action && slices.ContainsFunc(t.Set.Members(), func(m jsonv.Member) bool {
		restores := slices.ContainsFunc(done.Needs, func(c *domain.Condition) bool {
			return c.Path == m.Key && len(c.Is) == 1 && domain.Same(c.Is[0], m.Value)
		})
		return restores && !done.Set.Get(m.Key).IsZero() || done.Op == domain.Create && phrase.Cancels(t)
	})
}

// announce adds to a goal a standing value or a request that is put off, for a later task to take up.
func (d *drafter) announce(g *goal.Goal) {
	d.draft = draft{}
	for _, r := range g.Requests {
		r.Picks(func(p *goal.Pick) {
			for _, id := range p.Means {
				d.taken = append(d.taken, mention{of: p.Of, id: id})
			}
		})
	}
	unused := func(t *domain.Tool) bool {
		return t.Writes() && !slices.ContainsFunc(g.Requests, func(r *goal.Request) bool { return r.Tool != nil && r.Tool.Of == t.Of })
	}
	r := d.use(d.tool(unused), 0)
	switch {
	case r == nil || slices.ContainsFunc(g.Requests, func(r *goal.Request) bool { return r.Gaps() != nil }):
	case d.level.number == 5 && len(d.past) == 0 && d.chance(0.5):
		g.Deferred = r
	case r.Tool.Op == domain.Create && len(r.Args) > 1:
		a := seed.Pick(d.r, r.Args)
		if a.Param.Needed && !a.Param.Unique && (a.Pick != nil || a.Param.Type == domain.Enum || a.Param.Type == domain.Time) {
			g.Standing = &goal.Standing{Tool: r.Tool, Arg: a}
		}
	}
}

// resume returns the goal that takes up what was announced.
func (d *drafter) resume() *goal.Goal {
	d.draft = draft{}
	var r *goal.Request
	if d.deferred != nil {
		again := *d.deferred
		again.Resumes, r = &goal.Back{Task: d.announced, Form: goal.That}, &again
	} else if r = d.use(d.standing.Tool, 2); r == nil || !phrase.CanSay(r) {
		return nil
	}
	g := &goal.Goal{Requests: []*goal.Request{r}}
	var other *goal.Request
	if d.intricately() {
		other = d.intricate(true)
	} else if d.chance(0.3) {
		other = d.request(hardKind, 2)
	}
	if other != nil {
		g.Requests = append(g.Requests, other)
	}
	return g
}
