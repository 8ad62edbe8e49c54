package compose

import (
	"math"
	"slices"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// kinds weighs the kinds of request.
type kinds struct{ tell, which, list, count, sum, compare, look, do, each float64 }

// request draws a request, around the anchor if there is one that is not used yet. It returns nil for a draw that is no good.
func (d *drafter) request(k kinds, depth int) *goal.Request {
	d.asking, d.around = nil, nil
	if d.value != nil && !d.anchorUsed {
		k = kinds{look: k.look, do: k.do}
	}
	if len(d.entities) == 0 {
		k = kinds{look: k.look, do: k.do}
	}
	k.look *= oneIf(d.has(domain.Lookup, nil))
	if a := d.anchor; a != nil && !d.anchorUsed && a.Many {
		k.list, k.look, k.compare = 0, 0, 0
	}
	switch d.r.Weighted([]float64{k.tell, k.which, k.list, k.count, k.sum, k.compare, k.look, k.do, k.each}) {
	case 0:
		return d.tell(depth)
	case 1:
		return d.aboutSet(goal.Which, 3, 30, depth)
	case 2:
		return d.aboutSet(goal.List, 2, 6, depth)
	case 3:
		return d.aboutSet(goal.Count, 2, 30, depth)
	case 4:
		return d.aboutSet(goal.Sum, 2, 2*d.level.calls, depth)
	case 5:
		return d.compare()
	case 6:
		return d.use(d.tool(func(t *domain.Tool) bool { return t.Op == domain.Lookup }), depth)
	case 7:
		return d.use(d.tool((*domain.Tool).Writes), depth)
	case 8:
		return d.each(depth)
	}
	return nil
}

// entity returns one that the anchor bears on, or any.
func (d *drafter) entity() *domain.Entity {
	e, _ := choose(d.r, d.entities, func(e *domain.Entity) float64 {
		a := d.anchor
		if a == nil || d.anchorUsed || a.Of == e {
			return 1
		}
		return 0.5 * oneIf(!a.Many && slices.ContainsFunc(e.Fields, func(f *domain.Field) bool { return f.To == a.Of }))
	})
	return e
}

// tool returns one that can take the anchor, or any.
func (d *drafter) tool(ok func(*domain.Tool) bool) *domain.Tool {
	t, _ := choose(d.r, d.tools, func(t *domain.Tool) float64 {
		switch a := d.anchor; {
		case !ok(t) || d.deferred != nil && t == d.deferred.Tool:
			return 0
		case d.anchorUsed:
		case a != nil:
			return oneIf(t.Of == a.Of && t.Key != nil || slices.ContainsFunc(t.Params, func(p *domain.Param) bool { return p.To == a.Of && p.Role == "" }))
		case d.value != nil:
			return oneIf(slices.ContainsFunc(t.Params, func(p *domain.Param) bool { return kindOf(t, p) == d.value.kind }))
		}
		return 1
	})
	return t
}

// fields draws what to ask for: one field, or now and then two.
func (d *drafter) fields(all []*domain.Field, skip ...*domain.Field) []*domain.Field {
	var fields []*domain.Field
	for range 1 + int(oneIf(d.level.number > 1 && d.chance(0.15))) {
		f, ok := choose(d.r, all, func(f *domain.Field) float64 {
			askable := !f.Quiet && f.Type != domain.Boolean && f.Type != domain.Prose
			return oneIf(askable && !slices.Contains(skip, f) && !slices.Contains(fields, f)) * (1 + oneIf(f.Ask != nil))
		})
		if ok {
			fields = append(fields, f)
		}
	}
	return fields
}

// givesAway reports whether the way to pick a record states one of the fields.
func givesAway(p *goal.Pick, fields []*domain.Field) bool {
	filters := p.Filters
	if p.Loose != nil {
		filters = slices.Concat(filters, p.Loose.Filters)
	}
	if p.Back != nil && p.Back.Hint != nil {
		filters = append(slices.Clip(filters), p.Back.Hint)
	}
	return slices.ContainsFunc(filters, func(f *goal.Filter) bool { return f.Match == domain.Equals && slices.Contains(fields, f.Field) })
}

func (d *drafter) tell(depth int) *goal.Request {
	e := d.entity()
	if e == nil {
		return nil
	}
	r := &goal.Request{Kind: goal.Tell, Fields: d.fields(e.Fields, e.Label)}
	d.asking = r.Fields
	if a := d.anchor; a != nil && !d.anchorUsed && a.Of != e {
		d.related(r, e)
	} else {
		r.Pick = d.one(e, nil, depth)
	}
	if r.Fields == nil || r.Pick == nil || givesAway(r.Pick, r.Fields) {
		return nil
	}
	return r
}

// related picks a record among those that refer to the anchor: the only one, the best, or one that the agent must ask for.
func (d *drafter) related(r *goal.Request, e *domain.Entity) {
	switch p := d.set(e, 1, 30, 0); {
	case p == nil:
	case d.clarifies:
		d.narrow(r, p, fetch(d.state, e, seed.Pick(d.r, p.Means)))
	case len(p.Means) == 1:
		p.Many, r.Pick = false, p
	default:
		r.Pick = d.bestOf(*p)
	}
}

// many returns the anchor if that is a set of this entity, and else draws one.
func (d *drafter) many(e *domain.Entity, least, most, depth int) *goal.Pick {
	a := d.anchor
	if a == nil || d.anchorUsed || !a.Many {
		return d.set(e, least, most, depth-1)
	}
	if d.anchorUsed = true; a.Of != e || len(a.Means) > most {
		return nil
	}
	return a
}

func (d *drafter) aboutSet(kind goal.Kind, least, most, depth int) *goal.Request {
	e := d.entity()
	if e == nil {
		return nil
	}
	r := &goal.Request{Kind: kind}
	if kind == goal.Sum {
		f, ok := d.summable(e)
		if !ok {
			return nil
		}
		r.Fields = []*domain.Field{f}
	}
	if r.Pick = d.many(e, least, most, depth); r.Pick != nil && kind == goal.Which {
		r.Pick = d.bestOf(*r.Pick)
	}
	if r.Pick == nil || kind == goal.Count && r.Pick.Back != nil {
		return nil
	}
	if kind == goal.Sum && slices.ContainsFunc(d.sift(e, r.Pick.Filters), func(x record) bool { return domain.Missing(x.Get(r.Fields[0].Name)) }) {
		return nil
	}
	return r
}

func (d *drafter) compare() *goal.Request {
	e := d.entity()
	if e == nil {
		return nil
	}
	f, ok := choose(d.r, e.Fields, func(f *domain.Field) float64 {
		return oneIf(f.Numeric() && !f.List && !f.Quiet && (f.Type == domain.Money || f.Sums || f.Most != nil))
	})
	if !ok {
		return nil
	}
	r := &goal.Request{Kind: goal.Compare, Fields: []*domain.Field{f}}
	d.asking = r.Fields
	has := func(x record) bool { return !domain.Missing(x.Get(f.Name)) }
	if r.Pick, r.Other = d.one(e, has, 0), d.one(e, has, 0); r.Pick == nil || r.Other == nil || givesAway(r.Pick, r.Fields) || givesAway(r.Other, r.Fields) {
		return nil
	}
	if gap := math.Abs(d.meant(r.Pick).Get(f.Name).Float() - d.meant(r.Other).Get(f.Name).Float()); !tellable(f, f.Number(gap)) {
		return nil
	}
	return r
}

// hindrance reports what stands in the way of a write on a record, whatever its values.
func (d *drafter) hindrance(t *domain.Tool, r record) (refused, forbidden bool) {
	scope := backend.Scope{State: d.state, Today: d.today, Of: t.Of, Record: r}
	for _, rule := range t.Domain.Rules {
		forbidden = forbidden || slices.Contains(rule.Never, t.Name) && scope.Broken(rule.When) == nil
	}
	return scope.Broken(fixed(t, t.Needs)) != nil, forbidden
}

// wrote reports whether an earlier task changed the record, so that the user knows its state.
func (d *drafter) wrote(e *domain.Entity, r record) bool {
	return slices.ContainsFunc(d.past, func(m *memory) bool {
		return slices.ContainsFunc(m.findings, func(f *finding) bool {
			return f.Kind == goal.Do && f.Tool.Of == e && slices.Contains(idsOf(e, f.written), idOf(e, r))
		})
	})
}

func (d *drafter) allowed(t *domain.Tool) fit {
	return func(r record) bool {
		refused, forbidden := d.hindrance(t, r)
		return !refused && !forbidden
	}
}

// use draws a look-up or a write with this tool.
func (d *drafter) use(t *domain.Tool, depth int) *goal.Request {
	if t == nil {
		return nil
	}
	r := &goal.Request{Kind: goal.Do, Tool: t}
	if t.Op == domain.Lookup {
		r.Kind = goal.Look
		if t.Rows == 0 && d.chance(0.7) {
			r.Fields = d.fields(t.Returns)
		}
	}
	if t.Key != nil {
		ok := d.allowed(t)
		if r.Barred = d.bars; r.Barred {
			ok = func(x record) bool {
				refused, forbidden := d.hindrance(t, x)
				return refused != forbidden && !d.wrote(t.Of, x)
			}
		}
		if r.Pick = d.one(t.Of, ok, depth); r.Pick == nil {
			return nil
		}
		// Nobody asks to cancel "my cancelled order".
		if r.Barred && slices.ContainsFunc(d.stages[t.Of], func(f *domain.Field) bool { return givesAway(r.Pick, []*domain.Field{f}) }) {
			return nil
		}
	}
	if !d.arguments(r, depth) {
		return nil
	}
	return r
}

// each draws a write on every record of a set.
func (d *drafter) each(depth int) *goal.Request {
	t := d.tool(func(t *domain.Tool) bool { return t.Writes() && t.Key != nil })
	if t == nil || d.level.number < 3 {
		return nil
	}
	d.around = d.allowed(t)
	return d.withValues(d.onEach(&goal.Request{Kind: goal.Do, Tool: t, Pick: d.many(t.Of, 2, min(d.level.calls-1, 6), depth)}))
}

// onEach notes whether a rule forbids part of a write on a set. It returns nil if the API would refuse any of it.
func (d *drafter) onEach(r *goal.Request) *goal.Request {
	if r.Pick == nil {
		return nil
	}
	free := 0
	for _, id := range r.Pick.Means {
		refused, forbidden := d.hindrance(r.Tool, fetch(d.state, r.Tool.Of, id))
		if refused {
			return nil
		}
		r.Barred, free = r.Barred || forbidden, free+int(oneIf(!forbidden))
	}
	if free == 0 || r.Barred && d.level.number < 5 {
		return nil
	}
	return r
}

// withValues draws values that suit every record of a write's set.
func (d *drafter) withValues(r *goal.Request) *goal.Request {
	if r == nil || !d.arguments(r, 0) || slices.ContainsFunc(r.Args, func(a *goal.Arg) bool { return personal(r.Tool, a) }) {
		return nil
	}
	return r
}
