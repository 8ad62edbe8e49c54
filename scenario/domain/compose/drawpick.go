package compose

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// A fit says whether a record will do. Nil takes any.
type fit func(record) bool

func (ok fit) takes(r record) bool { return ok == nil || ok(r) }

// choose returns one of the items, by weight. It fails if none has any.
func choose[T any](r *seed.Rand, items []T, weight func(T) float64) (chosen T, ok bool) {
	total := 0.0
	for _, item := range items {
		if w := weight(item); w > 0 {
			if total += w; r.Float()*total < w {
				chosen, ok = item, true
			}
		}
	}
	return chosen, ok
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// record returns a record that fits, and that the draft is not about yet.
func (d *drafter) record(e *domain.Entity, ok fit) (record, bool) {
	table := d.table(e)
	if len(table) == 0 {
		return record{}, false
	}
	for _, i := range d.r.Perm(len(table))[:min(len(table), 30)] {
		if r := table[i]; d.free(e, r) && ok.takes(r) {
			return r, true
		}
	}
	return record{}, false
}

func (d *drafter) free(e *domain.Entity, r record) bool {
	id := idOf(e, r)
	return !slices.ContainsFunc(d.taken, func(m mention) bool { return m.of == e && m.id == id })
}

// direct names a record outright: by its name if that is its own, else by its id.
func (d *drafter) direct(e *domain.Entity, r record) *goal.Pick {
	p := &goal.Pick{Of: e, Name: nameOf(e, r), Means: []string{idOf(e, r)}}
	if p.Name == "" || d.isShared(e, p.Name) {
		p.Name, p.ID = "", p.Means[0]
	}
	return p
}

// isShared reports whether several records have this name.
func (d *drafter) isShared(e *domain.Entity, name string) bool {
	wanted, found := jsonv.NewString(name), 0
	for _, r := range d.table(e) {
		if backend.Holds(r.Get(e.Label.Name), domain.Equals, wanted) {
			found++
		}
	}
	return found > 1
}

func (d *drafter) sift(e *domain.Entity, filters []*goal.Filter) []record {
	var room [usualRecords]record
	found := room[:0]
	for _, r := range d.table(e) {
		if passes(r, filters) {
			found = append(found, r)
		}
	}
	return append([]record(nil), found...)
}

// one draws a way to pick one record. Depth bounds how indirect it may be.
func (d *drafter) one(e *domain.Entity, ok fit, depth int) *goal.Pick {
	p := d.anchored(e, ok)
	if p == nil {
		p = d.fresh(e, ok, depth)
	}
	if p == nil || !ok.takes(d.meant(p)) || !d.free(e, d.meant(p)) {
		return nil
	}
	d.taken = append(d.taken, mention{of: e, id: p.Means[0]})
	return p
}

func (d *drafter) meant(p *goal.Pick) record { return fetch(d.state, p.Of, p.Means[0]) }

// anchored returns the pointer that the draft is built around, if it serves here.
func (d *drafter) anchored(e *domain.Entity, ok fit) *goal.Pick {
	a := d.anchor
	if a == nil || d.anchorUsed || a.Of != e {
		return nil
	}
	if a.Many {
		a = d.bestOf(*a)
	}
	if a == nil || !ok.takes(d.meant(a)) {
		return nil
	}
	d.anchorUsed = true
	return a
}

func (d *drafter) fresh(e *domain.Entity, ok fit, depth int) *goal.Pick {
	searchable, named := d.has(domain.Search, e), e.Label != nil
	indirect := oneIf(depth > 0 && searchable)
	const byName, byFilter, byBest, byOwner = 0, 1, 2, 3
	weights := []float64{byName: 1 + 2*oneIf(named), byFilter: indirect * (4 - 2.5*oneIf(named)), byBest: 1.5 * indirect, byOwner: oneIf(depth > 1)}
	if depth > 1 {
		weights[byName] /= 4
	}
	switch d.r.Weighted(weights) {
	case byBest:
		if set := d.set(e, 3, 30, depth-1); set != nil {
			return d.bestOf(*set)
		}
		return nil
	case byOwner:
		if p := d.owned(e, ok, depth); p != nil {
			return p
		}
	case byFilter:
		if r, found := d.record(e, ok); found {
			return d.describe(e, r, nil, depth-1)
		}
	}
	r, found := d.record(e, ok)
	if !found {
		return nil
	}
	p := d.direct(e, r)
	if named && p.Name == "" && searchable && depth > 0 {
		return nil // it has a twin, and people do not know the ids of named things
	}
	// People rarely know the id of something that has a name, but a dialogue of single calls needs it.
	if p.Name != "" && (d.byID && len(p.Means[0]) < 13 && (e.Key.Type == domain.Text || !strings.ContainsAny(p.Name, "0123456789")) || !searchable) && d.chance(0.5) {
		p.Name, p.ID = "", p.Means[0]
	}
	return p
}

// owned picks a record by another that refers to it.
func (d *drafter) owned(e *domain.Entity, ok fit, depth int) *goal.Pick {
	var refs []goal.Pick
	for _, owner := range d.entities {
		for _, f := range owner.Fields {
			if f.To == e && !f.List && !f.Quiet {
				refs = append(refs, goal.Pick{Of: owner, Via: f})
			}
		}
	}
	if refs == nil {
		return nil
	}
	ref := seed.Pick(d.r, refs)
	target := func(r record) record { return fetch(d.state, e, r.Get(ref.Via.Name).Text()) }
	owner := d.one(ref.Of, func(r record) bool { return !target(r).IsZero() && ok.takes(target(r)) }, min(depth-1, 1))
	if owner == nil || slices.ContainsFunc(owner.Filters, func(f *goal.Filter) bool { return f.Field == ref.Via }) {
		return nil
	}
	return &goal.Pick{Of: e, Owner: owner, Via: ref.Via, Means: []string{idOf(e, target(d.meant(owner)))}}
}

// describe adds filters until only that record passes.
func (d *drafter) describe(e *domain.Entity, r record, filters []*goal.Filter, depth int) *goal.Pick {
	if filters == nil {
		filters = d.required(e, r, depth)
	}
	for left := d.sift(e, filters); len(left) > 1 || len(filters) == 0; {
		f := d.filter(e, r, filters, depth, false)
		if f == nil || len(filters) >= d.level.filters {
			return nil
		}
		fewer := d.sift(e, append(slices.Clip(filters), f))
		if len(fewer) == len(left) && len(left) > 1 {
			return nil
		}
		filters, left = append(slices.Clip(filters), f), fewer
	}
	return &goal.Pick{Of: e, Filters: filters, Means: []string{idOf(e, r)}}
}

// required returns the filters without which no search of the kit can be called.
func (d *drafter) required(e *domain.Entity, r record, depth int) []*goal.Filter {
	t, ok := choose(d.r, d.tools, func(t *domain.Tool) float64 { return oneIf(t.Op == domain.Search && t.Of == e) })
	if !ok {
		return nil
	}
	var filters []*goal.Filter
	for _, p := range t.Params {
		taken := slices.ContainsFunc(filters, func(f *goal.Filter) bool { return f.Field == p.Target })
		if p.Target == nil || !p.Needed && p.Default.IsZero() || taken {
			continue
		}
		if f := d.equality(p.Target, r, depth); f != nil {
			filters = append(filters, f)
		}
	}
	return filters
}

// set draws filters that leave from least to most records, all in one stage.
func (d *drafter) set(e *domain.Entity, least, most, depth int) *goal.Pick {
	r, ok := d.record(e, d.around)
	if !ok || !d.has(domain.Search, e) {
		return nil
	}
	filters := d.required(e, r, depth)
	wanted := d.r.Weighted([]float64{2, 5, 2, 0.5}[:d.level.filters+1])
	if a := d.anchor; a != nil && !a.Many && !d.anchorUsed {
		via, ok := choose(d.r, e.Fields, func(f *domain.Field) float64 { return oneIf(f.To == a.Of && !f.List && !f.Quiet) })
		if !ok {
			return nil
		}
		if r, ok = d.record(e, func(r record) bool { return r.Get(via.Name).Text() == a.Means[0] }); !ok {
			return nil
		}
		filters = slices.DeleteFunc(d.required(e, r, depth), func(f *goal.Filter) bool { return f.Field == via })
		filters, d.anchorUsed = append(filters, &goal.Filter{Field: via, Match: domain.Equals, Value: r.Get(via.Name), Pick: a}), true
	}
	found := d.sift(e, filters)
	for tries := 0; tries < 4 && (len(found) > most || len(filters) < wanted); tries++ {
		if f := d.filter(e, r, filters, depth, true); f != nil && len(filters) < d.level.filters {
			if fewer := d.sift(e, append(slices.Clip(filters), f)); len(fewer) >= least && len(fewer) < len(found) {
				filters, found = append(slices.Clip(filters), f), fewer
			}
		}
	}
	if stage := unsettled(d.stages[e], found); stage != nil && !stage.Quiet && (stage.Type == domain.Enum || stage.Words != nil) {
		filters = append(filters, &goal.Filter{Field: stage, Match: domain.Equals, Value: r.Get(stage.Name)})
	}
	return d.settled(&goal.Pick{Of: e, Many: true, Filters: filters}, least, most)
}

// settled fills in what a set means, or returns nil if it has another size or two readings.
func (d *drafter) settled(p *goal.Pick, least, most int) *goal.Pick {
	found := d.sift(p.Of, p.Filters)
	if len(found) < least || len(found) > most || unsettled(d.stages[p.Of], found) != nil {
		return nil
	}
	p.Means = idsOf(p.Of, found)
	return p
}

// bestOf narrows a set to the record that leads it in some field.
func (d *drafter) bestOf(set goal.Pick) *goal.Pick {
	f, ok := choose(d.r, set.Of.Fields, func(f *domain.Field) float64 {
		filtered := slices.ContainsFunc(set.Filters, func(other *goal.Filter) bool { return other.Field == f })
		// "The earliest" could go by the day or by the time.
		return oneIf(f.Ordered() && !f.Quiet && !filtered && (f.Type != domain.Time || f.Least != nil || f.Most != nil)) * (0.1 + 3*oneIf(f.Least != nil || f.Most != nil))
	})
	if !ok {
		return nil
	}
	highest := d.chance(0.5)
	if (f.Least == nil) != (f.Most == nil) {
		highest = f.Most != nil
	}
	set.Best = &goal.Best{Field: f, Highest: highest}
	return d.leader(&set)
}

// leader fills in which record a superlative means, or returns nil if that is not clear.
func (d *drafter) leader(p *goal.Pick) *goal.Pick {
	found := d.sift(p.Of, p.Filters)
	top := best(found, p.Best)
	if f := p.Best.Field; f.Dated() {
		// "The next" and "the latest" have two readings among days on both sides of today.
		side := func(r record) int { day, _ := backend.Day(r.Get(f.Name)); return day.Compare(d.today) }
		if slices.ContainsFunc(found, func(r record) bool { return side(r) == 0 || side(r) != side(found[0]) }) {
			return nil
		}
	}
	if top == nil || len(found) < 2 || unsettled(d.stages[p.Of], found) != nil {
		return nil
	}
	p.Many, p.Means = false, idsOf(p.Of, top)
	return p
}

// filter draws one more filter that the record passes. People set bounds on sets, and not to name one record.
func (d *drafter) filter(e *domain.Entity, r record, have []*goal.Filter, depth int, bounds bool) *goal.Filter {
	hasRef := slices.ContainsFunc(have, func(f *goal.Filter) bool { return f.Pick != nil })
	field, ok := choose(d.r, e.Fields, func(f *domain.Field) float64 {
		worded := f.Phrase != nil || f.Adjective
		switch {
		case f.Quiet, f == e.Label, f.Type == domain.Prose, f.To != nil && (hasRef || f.List), f.Type == domain.Boolean && f.Words == nil,
			slices.ContainsFunc(have, func(other *goal.Filter) bool { return other.Field == f }), slices.Contains(d.asking, f):
			return 0
		case f.Ordered() && bounds:
			return 0.05 + 1.5*oneIf(f.Least != nil || f.Most != nil || f.Sums || f.Dated() && worded)
		case f.Numeric(), f.Dated():
			return 2 * oneIf(worded && e.Label == nil)
		case worded:
			return 3
		}
		searched := slices.ContainsFunc(d.tools, func(t *domain.Tool) bool {
			return t.Op == domain.Search && slices.ContainsFunc(t.Params, func(p *domain.Param) bool { return p.Target == f })
		})
		return 0.3 * oneIf(f.Type == domain.Enum || f.To != nil || searched && !f.Unique && !f.Ordered())
	})
	switch {
	case !ok:
		return nil
	case field.Ordered() && bounds:
		return d.bound(e, field, r)
	case field.Type == domain.DateTime:
		return nil
	}
	return d.equality(field, r, depth)
}

func (d *drafter) equality(field *domain.Field, r record, depth int) *goal.Filter {
	v := r.Get(field.Name)
	if v.Kind() == jsonv.Array && len(v.Items()) > 0 {
		v = seed.Pick(d.r, v.Items())
	}
	if domain.Missing(v) || v.Kind() == jsonv.Array {
		return nil
	}
	f := &goal.Filter{Field: field, Match: domain.Equals, Value: v}
	if e := field.To; e != nil {
		other := fetch(d.state, e, v.Text())
		if other.IsZero() {
			return nil
		}
		if f.Pick = d.direct(e, other); f.Pick.Name == "" && nameOf(e, other) != "" {
			return nil // it has a twin
		}
		if f.Pick.Name == "" && depth > 0 && d.has(domain.Search, e) {
			if described := d.describe(e, other, nil, -1); described != nil && !slices.ContainsFunc(described.Filters, func(f *goal.Filter) bool { return f.Pick != nil }) {
				f.Pick = described
			}
		}
	}
	return f
}

// bound draws a round threshold that the record passes and that no record lies on.
func (d *drafter) bound(e *domain.Entity, field *domain.Field, r record) *goal.Filter {
	other, _ := d.record(e, nil)
	v := d.near(field, other.Get(field.Name))
	f := &goal.Filter{Field: field, Match: domain.AtMost, Value: v}
	if v.IsZero() || domain.Missing(r.Get(field.Name)) || onBound(d.table(e), f) {
		return nil
	}
	if domain.Compare(r.Get(field.Name), v) > 0 {
		f.Match = domain.AtLeast
	}
	return f
}

// near returns a round value close to v, which is absent if there is none.
func (d *drafter) near(f *domain.Field, v jsonv.Value) jsonv.Value {
	switch day, dated := backend.Day(v); {
	case dated:
		return jsonv.NewString(day.AddDate(0, 0, d.r.IntN(5)-2).Format(time.DateOnly))
	case f.Type == domain.Time && v.Str() != "":
		return jsonv.NewString(v.Str()[:3] + "00")
	case v.Float() <= 0:
		return jsonv.Value{}
	case v.Float() > 1900 && v.Float() < 2100 && f.Type == domain.Integer:
		return f.Number(5 * math.Round(v.Float()/5))
	}
	step := math.Pow(10, math.Floor(math.Log10(v.Float()))) / 2
	if f.Type != domain.Number {
		step = math.Ceil(step)
	}
	return f.Number(step * (math.Floor(v.Float()/step) + float64(d.r.IntN(2))))
}
