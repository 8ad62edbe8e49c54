package compose

import (
	"math"
	"slices"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// The sizes of the sets that intricate requests are about, before instructions take some out.
const (
	fewestTallied = 5
	mostTallied   = 40
	fewestInBatch = 3
)

// intricate draws a request that takes care: it is about many records, which joins,
// exceptions and instructions select, and its values must be worked out or recalled.
func (d *drafter) intricate(mayWrite bool) *goal.Request {
	d.asking, d.around = nil, nil
	e, ok := choose(d.r, d.entities, d.interest)
	if !ok {
		return nil
	}
	writes := oneIf(mayWrite && d.batchTool(e))
	looksBack := oneIf(d.level.number == 5 && d.witnessed(e))
	switch d.r.Weighted([]float64{2.5, 0.6, 6 * writes, looksBack, 1.5 * looksBack * writes}) {
	case 0:
		return d.tally(e)
	case 1:
		return d.aboutHeaviest(e)
	case 2:
		return d.batch(e)
	case 3:
		r := d.tally(e)
		if r != nil {
			r.Former = true
		}
		return r
	}
	return d.restore(e)
}

// isLong reports whether the kit can list enough records of the entity for an intricate request.
func (d *drafter) isLong(e *domain.Entity) bool {
	return d.has(domain.Search, e) && len(d.table(e)) >= fewestTallied
}

// interest favours long tables that can be written to, and above all those that instructions were given about.
func (d *drafter) interest(e *domain.Entity) float64 {
	rows := float64(len(d.table(e)))
	weight := oneIf(d.isLong(e)) * rows * rows
	weight *= 1 + 2*oneIf(d.batchTool(e)) + 6*oneIf(len(d.shiftable(e)) > 0)
	for _, p := range d.plans {
		for _, in := range p.goal.Instructions {
			weight *= 1 + oneIf(in.Of == e)
		}
	}
	return weight
}

// batchTool reports whether the kit has a write that takes a record of the entity.
func (d *drafter) batchTool(e *domain.Entity) bool {
	return slices.ContainsFunc(d.tools, func(t *domain.Tool) bool { return writesOn(t, e) })
}

func writesOn(t *domain.Tool, e *domain.Entity) bool { return t.Of == e && t.Writes() && t.Key != nil }

// witnessed reports whether records of the entity have changed, and an agent has had to see each before it did.
func (d *drafter) witnessed(e *domain.Entity) bool {
	changed := false
	for _, m := range d.past {
		for _, f := range m.findings {
			for _, c := range f.changes {
				if c.Table == e.Table && (f.Tool.Of != e || f.blind) {
					return false
				}
				changed = changed || c.Table == e.Table
			}
		}
	}
	return changed
}

func (d *drafter) summable(e *domain.Entity) (*domain.Field, bool) {
	return choose(d.r, e.Fields, func(f *domain.Field) float64 { return oneIf(f.Sums && f.Numeric() && !f.List) })
}

// tallyOf asks for a sum over a set if it has something to add up, and now and then for its size.
func (d *drafter) tallyOf(p *goal.Pick) *goal.Request {
	if p == nil {
		return nil
	}
	f, ok := d.summable(p.Of)
	if !ok || d.chance(0.15) || slices.ContainsFunc(d.table(p.Of), func(r record) bool { return domain.Missing(r.Get(f.Name)) }) {
		return &goal.Request{Kind: goal.Count, Pick: p}
	}
	return &goal.Request{Kind: goal.Sum, Pick: p, Fields: []*domain.Field{f}}
}

func (d *drafter) tally(e *domain.Entity) *goal.Request {
	return d.tallyOf(d.excepting(d.wide(e, fewestTallied, mostTallied), fewestTallied-1))
}

// aboutHeaviest asks about the record that has the highest total in a set that refers to it.
func (d *drafter) aboutHeaviest(e *domain.Entity) *goal.Request {
	via, refers := d.reference(e)
	weight, sums := d.summable(e)
	set := d.wide(e, 2*fewestTallied, mostTallied)
	if !refers || !sums || set == nil || slices.ContainsFunc(set.Filters, func(f *goal.Filter) bool { return f.Field == via }) {
		return nil
	}
	id := heaviest(d.sift(e, set.Filters), via, weight)
	fields := d.fields(via.To.Fields, via.To.Label)
	if id == "" || fields == nil {
		return nil
	}
	return &goal.Request{Kind: goal.Tell, Fields: fields, Pick: &goal.Pick{Of: via.To, Owner: set, Via: via, Total: weight, Means: []string{id}}}
}

// batch draws a write on every record of a set, if it can with a value that is worked out for each.
func (d *drafter) batch(e *domain.Entity) *goal.Request {
	r := &goal.Request{Kind: goal.Do}
	if knobs := d.shiftable(e); knobs != nil && d.chance(0.8) {
		k := seed.Pick(d.r, knobs)
		r.Tool, r.Args = k.tool, []*goal.Arg{{Param: k.param, Shift: d.shift(k.param)}}
		if d.shiftedSo(r.Args[0]) {
			return nil // it could be taken for the same request, sent twice
		}
	} else if r.Tool = d.tool(func(t *domain.Tool) bool { return writesOn(t, e) }); r.Tool == nil {
		return nil
	}
	d.around = d.allowed(r.Tool)
	r.Pick = d.excepting(d.wide(e, fewestInBatch+d.r.IntN(d.level.number-2), d.level.calls*2/3), fewestInBatch)
	if r.Args != nil {
		return d.onEach(r)
	}
	return d.withValues(d.onEach(r))
}

func (d *drafter) shiftedSo(a *goal.Arg) bool {
	return slices.ContainsFunc(d.past, func(m *memory) bool {
		return slices.ContainsFunc(m.findings, func(f *finding) bool {
			return f.Derived() && !f.Former && f.Args[0].Param == a.Param && *f.Args[0].Shift == *a.Shift
		})
	})
}

// restore has the user want back the values that an earlier task shifted, for all or some of a set.
func (d *drafter) restore(e *domain.Entity) *goal.Request {
	var shifts []*finding
	for _, m := range d.past {
		for _, f := range m.findings {
			if f.Derived() && f.Former {
				return nil // nobody has such regrets twice
			}
			if f.written != nil && f.Tool.Of == e && f.Derived() {
				shifts = append(shifts, f)
			}
		}
	}
	if shifts == nil {
		return nil
	}
	f := seed.Pick(d.r, shifts)
	param, shifted := f.Args[0].Param, idsOf(e, f.written)
	// A set that went by the shifted field could be meant as it was or as it is.
	d.asking = []*domain.Field{param.Target}
	d.around = func(r record) bool { return slices.Contains(shifted, idOf(e, r)) }
	set := d.excepting(d.wide(e, fewestInBatch, mostTallied), fewestInBatch)
	return d.onEach(&goal.Request{Kind: goal.Do, Tool: f.Tool, Pick: set, Args: []*goal.Arg{{Param: param}}, Former: true})
}

// A knob is a parameter of an update that can be set from the value that it has.
type knob struct {
	tool  *domain.Tool
	param *domain.Param
}

func (d *drafter) shiftable(e *domain.Entity) (knobs []knob) {
	for _, t := range d.tools {
		if t.Of == e {
			knobs = append(knobs, knobsOf(t)...)
		}
	}
	return knobs
}

func knobsOf(t *domain.Tool) (knobs []knob) {
	needsMore := func(p *domain.Param) bool {
		return p.Needed && p.Target == nil && (p.Role == "" || p.Role == domain.Ignored)
	}
	if t.Op != domain.Update || slices.ContainsFunc(t.Params, needsMore) {
		return nil
	}
	for _, p := range t.Params {
		measured := p.Type == domain.Money || p.Type == domain.Integer && (p.Sums || p.Unit != "" && p.Unit != "%")
		if (measured || p.Type == domain.Date || p.Type == domain.Time) && p.Values == nil && independent(t.Of, p) {
			knobs = append(knobs, knob{t, p})
		}
	}
	return knobs
}

// independent reports whether a parameter sets a field that can change with no regard for any other.
func independent(e *domain.Entity, p *domain.Param) bool {
	f := p.Target
	return p.Role == "" && f != nil && !p.Quiet && !f.List && !f.Unique && f.After == "" && f.From.IsZero() &&
		!slices.ContainsFunc(e.Fields, func(other *domain.Field) bool { return other.After == f.Name })
}

// large reports whether a field's values are big enough for a percentage of them to be worth asking for.
func large(f *domain.Field) bool {
	return f.Numeric() && f.Min != nil && f.Max != nil && *f.Min >= 10 && *f.Max >= 100
}

func (d *drafter) shift(p *domain.Param) *goal.Shift {
	switch {
	case p.Type == domain.Time:
		return &goal.Shift{Unit: goal.Minutes, By: 15 * (1 + d.r.IntN(7)), Down: d.chance(0.4)}
	case p.Type == domain.Date:
		return seed.Pick(d.r, []*goal.Shift{
			{Unit: goal.Days, By: 3 + d.r.IntN(10)},
			{Unit: goal.Days, By: 10 + d.r.IntN(36)},
			{Unit: goal.BusinessDays, By: 3 + d.r.IntN(16)},
			{Unit: goal.NextWeekday, By: int(time.Monday) + d.r.IntN(5)},
		})
	case large(&p.Field) && d.chance(0.85):
		return &goal.Shift{Unit: goal.Percent, By: seed.Pick(d.r, []int{4, 6, 7, 8, 12, 13, 16, 18, 22, 24}), Down: d.chance(0.4)}
	}
	by := 1.0
	if p.Max != nil {
		by = max(1, math.Round(*p.Max*(0.05+0.1*d.r.Float())))
	}
	if by > 20 {
		by = d.near(&p.Field, p.Number(by)).Float()
	}
	return &goal.Shift{Unit: goal.Amount, By: int(by), Down: d.chance(0.25)}
}

// staged returns the filters that a search requires, and those that keep a set in the record's own stages.
func (d *drafter) staged(e *domain.Entity, r record, always bool) []*goal.Filter {
	filters := d.required(e, r, 0)
	for _, stage := range d.stages[e] {
		sayable := !stage.Quiet && (stage.Type == domain.Enum || stage.Words != nil) && !domain.Missing(r.Get(stage.Name))
		filtered := slices.ContainsFunc(filters, func(f *goal.Filter) bool { return f.Field == stage })
		if sayable && !filtered && (always || unsettled([]*domain.Field{stage}, d.sift(e, filters)) != nil) {
			filters = append(filters, &goal.Filter{Field: stage, Match: domain.Equals, Value: r.Get(stage.Name)})
		}
	}
	return filters
}

// wide draws a set that is as large as it may be, and whose filters may reach into other tables.
func (d *drafter) wide(e *domain.Entity, least, most int) *goal.Pick {
	r, ok := d.record(e, d.around)
	if !ok {
		return nil
	}
	filters := d.staged(e, r, false)
	found := d.sift(e, filters)
	wanted := len(filters) + int(oneIf(d.chance(0.6)))
	for try := 0; try < 4 && len(filters) < d.level.filters && (len(found) > most || len(filters) < wanted); try++ {
		f := d.condition(e, r, filters)
		if f == nil {
			continue
		}
		fewer := d.sift(e, append(slices.Clip(filters), f))
		if len(fewer) >= least && len(fewer) < len(found) {
			filters, found = append(slices.Clip(filters), f), fewer
		}
	}
	return d.settled(&goal.Pick{Of: e, Many: true, Filters: filters}, least, most)
}

// excepting may take some records out of a set, and leaves at least so many.
func (d *drafter) excepting(p *goal.Pick, least int) *goal.Pick {
	if p == nil || d.chance(0.4) {
		return p
	}
	found := d.sift(p.Of, p.Filters)
	f := d.condition(p.Of, seed.Pick(d.r, found), p.Filters)
	if f == nil {
		return p
	}
	kept := dropping(found, f)
	if len(kept) >= least {
		p.Except, p.Means = []*goal.Filter{f}, idsOf(p.Of, kept)
	}
	return p
}

// condition draws one more filter that the record passes, often by way of another table.
func (d *drafter) condition(e *domain.Entity, r record, have []*goal.Filter) *goal.Filter {
	if d.chance(0.6) && !slices.ContainsFunc(have, func(f *goal.Filter) bool { return f.Pick != nil }) {
		if f := d.through(e, r, d.level.number-4); f != nil {
			return f
		}
	}
	return d.filter(e, r, have, 0, true)
}

// reference returns a field that refers to another table which the kit can search.
func (d *drafter) reference(e *domain.Entity) (*domain.Field, bool) {
	return choose(d.r, e.Fields, func(f *domain.Field) float64 {
		return oneIf(f.To != nil && f.To != e && !f.List && !f.Quiet && !slices.Contains(d.asking, f) && d.has(domain.Search, f.To))
	})
}

// through draws a filter on what the record refers to. Depth is how many more tables it may go through.
func (d *drafter) through(e *domain.Entity, r record, depth int) *goal.Filter {
	via, ok := d.reference(e)
	if !ok {
		return nil
	}
	other := fetch(d.state, via.To, r.Get(via.Name).Text())
	if other.IsZero() {
		return nil
	}
	var inner *goal.Filter
	if depth > 0 && d.chance(0.5) {
		inner = d.through(via.To, other, depth-1)
	}
	if inner == nil {
		inner = d.filter(via.To, other, nil, 0, true)
	}
	if inner == nil || couldDescribe(inner, e) {
		return nil
	}
	set := d.settled(&goal.Pick{Of: via.To, Many: true, Filters: []*goal.Filter{inner}}, 2, len(d.table(via.To))-1)
	if set == nil {
		return nil
	}
	return resolve(d.state, &goal.Filter{Field: via, Match: domain.Equals, Value: jsonv.NewArray(), Pick: set})
}

// couldDescribe reports whether a filter that follows one noun could be taken for one on an entity named before it.
func couldDescribe(f *goal.Filter, e *domain.Entity) bool {
	if f.Field.Adjective && f.Match == domain.Equals {
		return false
	}
	return slices.ContainsFunc(e.Fields, func(own *domain.Field) bool {
		alike := own.Dated() && f.Field.Dated() || own.Type == domain.Money && f.Field.Type == domain.Money
		return alike || own.Called[0] == f.Field.Called[0] || own.To != nil && own.To == f.Field.To
	})
}
