package compose

import (
	"slices"

	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
	"github.com/wildgym/wildgym/scenario/domain/phrase"
)

// hide makes a request one that needs a question, and reports whether it could.
func (d *drafter) hide(r *goal.Request) bool {
	if r.Kind != goal.Do && r.Kind != goal.Look || r.Barred || r.Pick != nil && r.Pick.Many {
		return false
	}
	if e := r.Echo; e != nil {
		if e.Arg != nil {
			e.Arg.Withheld = r.Kind == goal.Look && e.Arg.Param.Type != domain.Boolean
			return e.Arg.Withheld
		}
		return r.Pick != nil && d.blur(r, true)
	}
	hidden := false
	if r.Pick != nil && (r.Pick.Back == nil || r.Pick.Back.Form == goal.Place) && (r.Args == nil || d.chance(0.5)) {
		hidden = d.blur(r, d.chance(0.3))
	}
	most := 1
	if d.chance(0.3) {
		most = min(d.level.number, 3)
	}
	for _, i := range d.r.Perm(len(r.Args)) {
		a := r.Args[i]
		if len(r.Gaps()) >= most {
			break
		}
		if a.Pick != nil && a.Pick.Name != "" && d.twin(a.Pick) {
			hidden = true
		} else if d.unguessable(r, a) {
			a.Withheld, hidden = true, true
		}
	}
	return hidden && phrase.CanSay(r)
}

// unguessable reports whether an agent must ask for a value that is left out: the
// tool needs it, it has no natural default, and no earlier one could be carried over.
func (d *drafter) unguessable(r *goal.Request, a *goal.Arg) bool {
	p := a.Param
	natural := p.Type == domain.Boolean || p.Type == domain.Prose || p.Type == domain.Integer && r.Tool.Op != domain.Update && (p.Min == nil || *p.Min <= 1) ||
		p.Dated() && (r.Kind == goal.Look || r.Tool.Op != domain.Update && p.Min != nil && *p.Min <= 0)
	if natural || !p.Needed && r.Tool.Op != domain.Update || a.Back != nil || a.From != nil || !p.Default.IsZero() {
		return false
	}
	if p.Type == domain.Enum && len(p.Choices()) < 3 && r.Tool.Op == domain.Update {
		return false // only one other value is left
	}
	if e := p.To; e != nil {
		usable := slices.DeleteFunc(slices.Clone(d.table(e)), func(x record) bool { return !d.usable(e, x) })
		return a.Pick.Back == nil && a.Pick.Direct() && len(usable) > 2 && !d.mentioned(0, func(m mention) bool { return m.of == e && m.focal })
	}
	kind := kindOf(r.Tool, p)
	for _, m := range d.past {
		if slices.ContainsFunc(m.values, func(v value) bool { return v.focal && v.kind == kind }) {
			return false
		}
		for _, f := range m.findings {
			if slices.ContainsFunc(f.Args, func(o *goal.Arg) bool { return o.Param == p || o.Param.Target != nil && o.Param.Target == p.Target }) {
				return false
			}
		}
	}
	return true
}

// blur has the user at first say too little to tell the record from others that would do as well.
func (d *drafter) blur(r *goal.Request, unsaid bool) bool {
	p, ok := r.Pick, d.allowed(r.Tool)
	e, meant := p.Of, d.meant(p)
	loose := &goal.Pick{Of: e, Many: true}
	switch {
	case p.Back != nil:
		loose.Back, loose.Means = p.Back, d.past[p.Back.Task].findings[0].Pick.Means
		if !p.Back.Fresh || len(slices.DeleteFunc(slices.Clone(loose.Means), func(id string) bool { return !ok(fetch(d.state, e, id)) })) < 2 {
			return false
		}
		p = &goal.Pick{Of: e, ID: p.ID, Name: p.Name, Means: p.Means, Loose: loose}
		r.Pick = p
		return true
	case p.Name != "" && d.twin(p):
		return true
	case unsaid:
		// "My order" would be the one that was just spoken of.
		if r.Echo == nil && d.mentioned(0, func(m mention) bool { return m.of == e && m.focal }) || !p.Direct() && p.Filters == nil || p.Best != nil {
			return false
		}
	default:
		f := d.filter(e, meant, nil, 0, false)
		if f == nil || !d.has(domain.Search, e) {
			return false
		}
		loose.Filters = []*goal.Filter{f}
	}
	fitting := slices.DeleteFunc(d.sift(e, loose.Filters), func(x record) bool { return !ok(x) })
	if len(fitting) < 2 || !unsaid && (len(fitting) > 4 || d.singledOut(e, fitting)) {
		return false
	}
	if !unsaid {
		if p = d.describe(e, meant, loose.Filters, 0); p == nil || d.chance(0.3) {
			p = d.direct(e, meant)
		}
	}
	p.Loose, r.Pick = loose, p
	return true
}

// singledOut reports whether the conversation favours one of the records.
func (d *drafter) singledOut(e *domain.Entity, records []record) bool {
	ids, spoken := idsOf(e, records), 0
	for _, id := range ids {
		spoken += int(oneIf(d.mentioned(0, func(m mention) bool { return m.of == e && m.id == id })))
	}
	return spoken == 1 || d.mentioned(0, func(m mention) bool { return m.of == e && m.focal && slices.Contains(ids, m.id) })
}

// twin turns a pick into one of two records that share a name, if the table has such.
func (d *drafter) twin(p *goal.Pick) bool {
	e := p.Of
	if e.Twins == 0 || p.Back != nil || p.Prior || !d.has(domain.Search, e) {
		return false
	}
	loose := &goal.Pick{Of: e, Many: true}
	var twins []record
	meant, ok := d.record(e, func(r record) bool {
		loose.Name = nameOf(e, r)
		twins = d.sift(e, filtersOf(loose))
		return len(twins) > 1
	})
	if !ok || d.singledOut(e, twins) || unsettled(d.stages[e], twins) != nil {
		return false
	}
	f := d.filter(e, meant, nil, 0, false)
	if f == nil || len(d.sift(e, append(filtersOf(loose), f))) != 1 {
		return false
	}
	*p = goal.Pick{Of: e, Name: loose.Name, Filters: []*goal.Filter{f}, Means: []string{idOf(e, meant)}, Loose: loose}
	return true
}
