package compose

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
	"github.com/wildgym/wildgym/scenario/domain/phrase"
)

// hide makes a request one that needs a question, and reports whether it could.
func (d *drafter) hide(r *goal.Request) bool {
	switch {
	case r.Barred, r.Pick != nil && r.Pick.Many:
		return false
	case r.Gaps() != nil:
		return true
	case r.Echo != nil && r.Echo.Arg != nil:
		a := r.Echo.Arg
		if a.Pick != nil && d.twin(a.Pick) {
			return true
		}
		a.Withheld = r.Kind == goal.Look && a.Param.Type != domain.Boolean && !strings.HasSuffix(a.Param.Called[0], "s") && d.chance(0.3) // not "another keywords"
		return a.Withheld
	case r.Echo != nil:
		return r.Pick != nil && r.Echo.Filter == nil && d.blur(r, false)
	}
	if r.Pick != nil && (r.Args == nil || d.chance(0.6)) && d.blur(r, d.chance(0.25)) && d.chance(0.8) {
		return true
	}
	// A missing value shows in the words more than an unclear record does, so it must not crowd that out.
	if r.Gaps() == nil && len(d.entities) > 0 && d.chance(0.45) {
		return false
	}
	most := 1
	if d.chance(0.35) {
		most = min(d.level.number, 3)
	}
	for _, i := range d.r.Perm(len(r.Args)) {
		a := r.Args[i]
		if len(r.Gaps()) >= most {
			break
		}
		if r.Gaps() == nil && a.Pick != nil && a.Pick.Name != "" && d.twin(a.Pick) {
			break
		}
		a.Withheld = d.unguessable(r, a)
	}
	return r.Gaps() != nil && phrase.CanSay(r)
}

// unguessable reports whether an agent must ask for a value that is left out: the
// tool needs it, it has no natural default, and no earlier one could be carried over.
func (d *drafter) unguessable(r *goal.Request, a *goal.Arg) bool {
	p := a.Param
	natural := p.Type == domain.Boolean || p.Type == domain.Prose || p.Type == domain.Integer && r.Tool.Op != domain.Update && (p.Min == nil || *p.Min <= 1) ||
		p.Dated() && (r.Kind == goal.Look || r.Tool.Op != domain.Update && p.Min != nil && *p.Min <= 0)
	if r.Tool.Op == domain.Update && len(r.Args) > 1 {
		return false // "change the time and the size to 2" does not read as leaving one out
	}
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
	if statesWithin(r, kind) {
		return false
	}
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

// statesWithin reports whether a look-up that gives one of a request's values is itself given a value of this kind.
func statesWithin(r *goal.Request, kind string) bool {
	for _, a := range r.Args {
		if a.From == nil || a.From.Look == nil {
			continue
		}
		inner := a.From.Look
		if slices.ContainsFunc(inner.Args, func(o *goal.Arg) bool { return kind != "" && kindOf(inner.Tool, o.Param) == kind }) {
			return true
		}
	}
	return false
}

// fits says which records a request could be about.
func (d *drafter) fits(r *goal.Request) fit {
	if r.Kind == goal.Do {
		return d.allowed(r.Tool)
	}
	return nil
}

// blur has the user at first say too little to tell the record from others that would do as well.
func (d *drafter) blur(r *goal.Request, unsaid bool) bool {
	p, ok := r.Pick, d.fits(r)
	e, meant := p.Of, d.meant(p)
	loose := &goal.Pick{Of: e, Many: true}
	d.asking = r.Fields
	switch {
	case p.Back != nil:
		return d.blurPointer(r)
	case pointsBack(&goal.Goal{Requests: []*goal.Request{{Pick: p}}}):
		return false
	case p.Name != "" && d.chance(0.7) && d.twin(p):
		return ok.takes(d.meant(p))
	case unsaid:
		// "My order" would be the one that was just spoken of.
		if d.mentioned(0, func(m mention) bool { return m.of == e }) || !p.Direct() && p.Filters == nil || p.Best != nil {
			return false
		}
		if !e.Mine && e.Label != nil && d.chance(0.7) {
			return false // out of the blue, people say "my order" far more than "the artist"
		}
	default:
		f := d.filter(e, meant, nil, 0, false)
		if f == nil || !d.has(domain.Search, e) {
			return false
		}
		loose.Filters = []*goal.Filter{f}
	}
	return d.narrow(r, loose, meant)
}

// narrow makes a loose pick the request's, with the words that single the record out as the user's reply.
func (d *drafter) narrow(r *goal.Request, loose *goal.Pick, meant record) bool {
	e, ok := loose.Of, d.fits(r)
	fitting := slices.DeleteFunc(d.sift(e, loose.Filters), func(x record) bool { return !ok.takes(x) })
	// An agent could take the one live record among cancelled ones for granted, and could answer a question for both of two.
	live := slices.DeleteFunc(slices.Clone(fitting), func(x record) bool { return !d.usable(e, x) })
	switch {
	case len(fitting) < 2, r.Kind != goal.Do && len(live) < 3:
		return false
	case loose.Unsaid():
		r.Pick.Loose = loose
		return true
	case len(fitting) > 6 || d.singledOut(e, fitting) || d.singledOut(e, d.sift(e, loose.Filters)):
		return false
	}
	p := d.describe(e, meant, loose.Filters, 0)
	if p == nil || e.Label != nil || d.chance(0.3) {
		p = d.direct(e, meant)
	}
	p.Loose, r.Pick = loose, p
	return true
}

// blurPointer has the user say "that order" after a task that was about several.
func (d *drafter) blurPointer(r *goal.Request) bool {
	p, ok := r.Pick, d.fits(r)
	if !p.Back.Fresh || p.Back.Form == goal.Those {
		return false
	}
	var ids []string
	for _, f := range d.past[p.Back.Task].findings {
		if f.Pick != nil && f.Pick.Of == p.Of && f.Kind != goal.Count && f.Kind != goal.Sum {
			ids = join(ids, idsOf(p.Of, f.records))
		}
	}
	ids = slices.DeleteFunc(ids, func(id string) bool {
		x := fetch(d.state, p.Of, id)
		return x.IsZero() || !ok.takes(x)
	})
	if len(ids) < 2 || !slices.Contains(ids, p.Means[0]) {
		return false
	}
	r.Pick = &goal.Pick{Of: p.Of, ID: p.ID, Name: p.Name, Means: p.Means, Loose: &goal.Pick{Of: p.Of, Many: true, Means: ids, Back: p.Back}}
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
