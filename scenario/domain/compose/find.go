package compose

import (
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// find makes the calls that tell which records a pick means.
func (r *route) find(p *goal.Pick, after deps) ([]record, deps) {
	if p.Loose != nil {
		after = join(after, r.answered)
	}
	var found []record
	switch {
	case r.err != nil:
	case p.Prior:
		first := r.findings[0]
		found, after = []record{fetch(r.state, p.Of, first.subject)}, join(after, first.nodes)
	case p.ID != "":
		found = []record{fetch(r.state, p.Of, p.ID)}
	case p.Total != nil:
		found, after = r.weigh(p, after)
	case p.Owner != nil:
		var owner record
		owner, after = r.read(p.Owner, []*domain.Field{p.Via}, after)
		found = []record{fetch(r.state, p.Of, owner.Get(p.Via.Name).Text())}
	default:
		begun := after
		found, after = r.sift(p, begun)
		for _, f := range p.Except {
			found, after = r.without(p.Of, found, f, begun, after)
		}
	}
	if r.err != nil || len(found) == 0 || found[0].IsZero() || !p.Many && (len(found) > 1 || !p.Prior && idOf(p.Of, found[0]) != p.Means[0]) {
		r.fail()
		return []record{{}}, nil
	}
	r.current.rests(p, found)
	return found, after
}

// weigh finds the record that has the highest total in the set that refers to it.
func (r *route) weigh(p *goal.Pick, after deps) ([]record, deps) {
	if r.demanding(goal.Uncounted, p.Owner.Of) != nil {
		r.fail() // such totals are never told, so the instruction may or may not cover them
	}
	rows, listed := r.find(p.Owner, after)
	for _, row := range rows {
		after = join(after, r.need(p.Owner.Of, row, []*domain.Field{p.Via, p.Total}, listed))
	}
	return []record{fetch(r.state, p.Of, heaviest(rows, p.Via, p.Total))}, after
}

// sift finds the records that pass a pick's filters, and the best of them if it wants that.
func (r *route) sift(p *goal.Pick, after deps) ([]record, deps) {
	filters := resolved(r.state, filtersOf(p))
	found := matching(r.state, p.Of, filters)
	if slices.ContainsFunc(filters, func(f *goal.Filter) bool { return onBound(found, f) }) {
		r.fail() // a write has moved a record there
	}
	if p.Direct() && len(found) == 1 {
		if o := r.sighted(p.Of, idOf(p.Of, found[0]), p.Of.Label); o != nil {
			if t, args, _ := r.query(p.Of, filters, nil); t != nil && o.task != r.task {
				r.allow(t, args)
			}
			return found, join(after, r.from(o))
		}
	}
	rows, used, after := r.search(p.Of, filters, nil, after)
	var all deps
	for _, row := range rows {
		id := idOf(p.Of, row)
		var unseen []*domain.Field
		ruledOut := false
		for _, f := range filters {
			if slices.Contains(used, f) {
				continue
			} else if r.sighted(p.Of, id, f.Field) == nil {
				unseen = append(unseen, f.Field)
			} else if !passes(row, []*goal.Filter{f}) {
				ruledOut = true
			}
		}
		if p.Best != nil {
			unseen = append(unseen, p.Best.Field)
		}
		if !ruledOut && unseen != nil {
			all = join(all, r.need(p.Of, row, unseen, after))
		}
	}
	if p.Best != nil {
		found = best(found, p.Best)
	}
	return found, join(after, all)
}

// query chooses the search that takes the most of the filters and shows the fields.
func (r *route) query(e *domain.Entity, filters []*goal.Filter, shows []*domain.Field) (tool *domain.Tool, args jsonv.Value, used []*goal.Filter) {
tools:
	for _, t := range r.tools {
		if t.Op != domain.Search || t.Of != e || slices.ContainsFunc(shows, func(f *domain.Field) bool { return !t.Shows(f) }) {
			continue
		}
		its, taken := blank(t), []*goal.Filter(nil)
		for _, p := range t.Params {
			i := slices.IndexFunc(filters, func(f *goal.Filter) bool { return takes(p, f) })
			switch {
			case p.Role != "":
			case i < 0 && p.Needed:
				continue tools
			case i >= 0 && (!r.broad || p.Needed || !p.Default.IsZero()):
				its = put(its, p, r.argument(p, filters[i].Value))
				if p.Match == filters[i].Match || p.Match == domain.Contains || hasBothBounds(t, p) {
					taken = append(taken, filters[i])
				}
			}
		}
		if tool == nil || len(taken) > len(used) {
			tool, args, used = t, its, taken
		}
	}
	return tool, args, used
}

func takes(p *domain.Param, f *goal.Filter) bool {
	return p.Target == f.Field && !f.Joins() && (f.Match == domain.Equals || f.Match == p.Match)
}

func hasBothBounds(t *domain.Tool, p *domain.Param) bool {
	return slices.ContainsFunc(t.Params, func(other *domain.Param) bool { return other.Target == p.Target && other.Match != p.Match })
}

// argument is a stored value as a parameter takes it.
func (r *route) argument(p *domain.Param, v jsonv.Value) jsonv.Value {
	if p.ByName {
		return fetch(r.state, p.To, v.Text()).Get(p.To.Label.Name)
	}
	return v
}

// search shows every record that passes the filters. It returns the rows, and the filters that the API applied.
func (r *route) search(e *domain.Entity, filters []*goal.Filter, shows []*domain.Field, after deps) ([]record, []*goal.Filter, deps) {
	t, args, used := r.query(e, filters, shows)
	if t == nil {
		r.fail()
		return nil, nil, nil
	}
	covered := r.searched(e, filters)
	var beside deps // what is needed to read the rows, and not to make the call
	for _, f := range filters {
		i := slices.IndexFunc(t.Params, func(p *domain.Param) bool { return takes(p, f) })
		switch {
		case f.Pick == nil:
		case slices.Contains(used, f) && covered == nil:
			_, after = r.identify(f.Pick, keyOf(t.Params[i]), after)
		case slices.Contains(t.Expand, f.Field.Name) && f.Pick.Direct():
			r.current.rests(f.Pick, []record{fetch(r.state, f.Pick.Of, f.Pick.Means[0])})
		default:
			_, its := r.find(f.Pick, after)
			beside = join(beside, its)
		}
	}
	wanted := matching(r.state, e, filters)
	if covered != nil && shows == nil {
		if covered.task != r.task {
			r.allow(t, args)
		}
		return wanted, used, join(join(after, beside), r.from(covered))
	}
	r.narrowed = r.narrowed || len(used) > 0
	var rows []record
	for r.err == nil {
		var page backend.Outcome
		page, after = r.call(t, args, after)
		if rows = append(rows, page.Records...); page.Next.IsZero() {
			break
		}
		args, r.paged = put(args, t.Pager(), page.Next), true
	}
	for _, w := range wanted {
		if !slices.ContainsFunc(rows, func(row record) bool { return idOf(e, row) == idOf(e, w) }) {
			r.fail() // a default or a limit hides it
		}
	}
	complete := search{origin: origin{r.task, after}, of: e, filters: used}
	if t.Show != nil {
		complete.filters = filters // other filters may need fields that the rows lack
	}
	r.searches = append(r.searches, complete)
	return rows, used, join(after, beside)
}

// keyOf returns the field by which a ref parameter names its record.
func keyOf(p *domain.Param) *domain.Field {
	if p.ByName {
		return p.To.Label
	}
	return p.To.Key
}

// identify makes the calls that give one field of a pick's record. It makes none if the user has said it.
func (r *route) identify(p *goal.Pick, by *domain.Field, after deps) (record, deps) {
	if by == p.Of.Label && p.Name != "" && p.Direct() && p.Loose == nil {
		if found := matching(r.state, p.Of, filtersOf(p)); len(found) == 1 {
			r.current.rests(p, found)
			return found[0], after
		}
	}
	found, after := r.find(p, after)
	if by != p.Of.Key {
		after = r.need(p.Of, found[0], []*domain.Field{by}, after)
	}
	return found[0], after
}

// read makes the calls that show fields of a pick's record.
func (r *route) read(p *goal.Pick, fields []*domain.Field, after deps) (record, deps) {
	by := p.Of.Key
	if t := r.getter(p.Of, fields); t != nil && p.Name != "" && t.Key.Target == p.Of.Label && t.WithRole(domain.Scope) == nil {
		by = p.Of.Label
	}
	found, after := r.identify(p, by, after)
	return found, r.need(p.Of, found, fields, after)
}

func (r *route) getter(e *domain.Entity, shows []*domain.Field) *domain.Tool {
	for _, t := range r.tools {
		if t.Op == domain.Get && t.Of == e && !slices.ContainsFunc(shows, func(f *domain.Field) bool { return !t.Shows(f) }) {
			return t
		}
	}
	return nil
}

// address returns the arguments that pick a record, and the fields that the agent must know for them.
func address(t *domain.Tool, of record) (args jsonv.Value, fields []*domain.Field) {
	args = blank(t)
	for _, p := range t.Params {
		if p.Role == domain.Key || p.Role == domain.Scope && p.Needed {
			args = put(args, p, of.Get(p.Target.Name))
			if p.Target != t.Of.Key {
				fields = append(fields, p.Target)
			}
		}
	}
	return args, fields
}

// need makes the calls that show fields of a record whose id the agent has.
func (r *route) need(e *domain.Entity, of record, fields []*domain.Field, after deps) deps {
	if r.err != nil {
		return nil
	}
	id, remembered := idOf(e, of), false
	var unseen []*domain.Field
	for _, f := range fields {
		if o := r.sighted(e, id, f); o == nil {
			unseen = append(unseen, f)
		} else {
			after, remembered = join(after, r.from(o)), remembered || o.task != r.task
		}
	}
	if t := r.getter(e, fields); t != nil && (unseen != nil || remembered) {
		args, keys := address(t, of)
		unknown := func(f *domain.Field) bool { return r.sighted(e, id, f) == nil && !r.current.named(e, id, f) }
		switch {
		case slices.ContainsFunc(keys, unknown):
		case unseen == nil:
			r.allow(t, args)
		default:
			_, after = r.call(t, args, after)
			return after
		}
	}
	if unseen != nil {
		var filters []*goal.Filter
		if name := nameOf(e, of); name != "" && (r.sighted(e, id, e.Label) != nil || r.current.named(e, id, e.Label)) {
			filters = filtersOf(&goal.Pick{Of: e, Name: name})
		}
		// With no filter, the listing need not wait for the id.
		waits := after
		if filters == nil {
			waits = r.gate()
		}
		_, _, listed := r.search(e, filters, unseen, waits)
		after = join(after, listed)
	}
	return after
}

// gate is what every call must wait for: the report that draws an afterthought, once it is made.
func (r *route) gate() deps {
	if r.held != nil {
		return deps{string(scenario.Report)}
	}
	return nil
}
