package compose

import (
	"slices"

	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// pointers are the ways in which a task can point at earlier ones, each with one reading.
type pointers struct {
	picks  []*goal.Pick
	values []value
}

// pointers returns those into the last task, or with far, those that reach past it.
func (d *drafter) pointers(far bool) pointers {
	var p pointers
	last := len(d.past) - 1
	for task, m := range d.past {
		if far == (task == last) {
			continue
		}
		var seen []mention
		for _, one := range m.mentions {
			one.named = false
			if one.focal && !slices.Contains(seen, one) {
				seen = append(seen, one)
				p.picks = append(p.picks, d.atRecord(task, one)...)
			}
		}
		p.picks = append(p.picks, d.intoList(task)...)
		for _, v := range m.values {
			if v.focal && d.onlyValue(task, v) {
				p.values = append(p.values, v)
			}
		}
	}
	return p
}

// mentioned reports whether any task from that one on has a mention like this.
func (d *drafter) mentioned(from int, like func(mention) bool) bool {
	return slices.ContainsFunc(d.past[from:], func(m *memory) bool { return slices.ContainsFunc(m.mentions, like) })
}

func (d *drafter) atRecord(task int, one mention) []*goal.Pick {
	e, fresh := one.of, task == len(d.past)-1
	r := fetch(d.state, e, one.id)
	same := func(m mention) bool { return m.of == e && m.id == one.id }
	rival := func(m mention) bool { return m.of == e && m.id != one.id }
	if r.IsZero() || d.reserved(e, one.id) || d.mentioned(task+1, func(m mention) bool { return same(m) && m.focal }) {
		return nil
	}
	back := goal.Back{Task: task, Form: goal.That, Fresh: fresh}
	back.Shown = !slices.ContainsFunc(d.past[task].mentions, func(m mention) bool { return same(m) && m.named })
	focal := func(m mention) bool { return rival(m) && m.focal }
	focalRival := d.mentioned(task, focal)
	listsOthers := slices.ContainsFunc(d.past[task].findings, func(f *finding) bool { return f.Pick != nil && f.Pick.Many && f.Pick.Of == e })
	switch {
	case fresh && !d.mentioned(task, func(m mention) bool { return m.focal && !same(m) }) && len(d.past[task].findings) == 1 && !d.announces(task):
		back.Form = goal.It
	case fresh && !focalRival && !listsOthers, !d.mentioned(0, rival), !d.mentioned(task, rival) && !d.mentioned(0, focal):
	case !fresh && d.isOther(one) && d.chance(0.4):
		back.Form = goal.Other
	case !fresh && d.cameFirst(task, one) && (e.Label != nil || d.chance(0.7)):
		back.Form = goal.First
	default:
		back.Form, back.Hint = goal.Like, d.hint(e, r)
		if back.Hint == nil {
			return nil
		}
	}
	back.Alone = back.Hint == nil && !d.mentioned(0, rival) || back.Hint != nil && len(d.sift(e, []*goal.Filter{back.Hint})) == 1
	p := d.direct(e, r)
	p.Back = &back
	return []*goal.Pick{p}
}

// isOther reports whether just one other record of its kind has come up, and the last task was about that one.
func (d *drafter) isOther(one mention) bool {
	last := d.past[len(d.past)-1].mentions
	i := slices.IndexFunc(last, func(m mention) bool { return m.of == one.of && m.focal })
	return i >= 0 && !d.mentioned(0, func(m mention) bool { return m.of == one.of && m.id != one.id && m.id != last[i].id })
}

// cameFirst reports whether a record is the first of its kind in the dialogue, with no list for "the first" to point into.
func (d *drafter) cameFirst(task int, one mention) bool {
	for i, m := range d.past {
		rival := slices.ContainsFunc(m.mentions, func(o mention) bool { return o.of == one.of && o.id != one.id })
		lists := slices.ContainsFunc(m.findings, func(f *finding) bool { return f.Pick != nil && f.Pick.Of == one.of && len(f.records) > 1 })
		if lists || rival && i <= task {
			return false
		}
	}
	return true
}

// hint draws a value that the agent has seen, and that no other record which came up shares.
func (d *drafter) hint(e *domain.Entity, r record) *goal.Filter {
	id := idOf(e, r)
	field, ok := choose(d.r, e.Fields, func(f *domain.Field) float64 {
		v := r.Get(f.Name)
		shared := func(m mention) bool {
			return m.of == e && m.id != id && domain.Same(fetch(d.state, e, m.id).Get(f.Name), v)
		}
		// People recall a record by what it is, not by its state or its measures.
		telling := f.Type == domain.Text || f.Type == domain.Ref || f.Type == domain.Enum && !slices.Contains(d.stages[e], f) ||
			e.Label == nil && (f.Type == domain.Date || f.Type == domain.Money)
		worded := telling && (f.Adjective || f.Phrase != nil) && f != e.Label && !f.Quiet && !f.List
		// The user knows what was said. Of a record with no name, any answer shows the main details too.
		said := slices.ContainsFunc(d.past, func(m *memory) bool { return slices.Contains(m.topics, topic{f, id}) })
		worded = worded && (said || e.Label == nil)
		if !worded || domain.Missing(v) || d.known.sighted(e, id, f) == nil || d.mentioned(0, shared) {
			return 0
		}
		if f.To != nil {
			return oneIf(f.To.Label != nil && d.known.sighted(f.To, v.Text(), f.To.Label) != nil)
		}
		return 1
	})
	if !ok {
		return nil
	}
	return d.equality(field, r, 0)
}

// intoList returns the pointers at the set of a task, and at each place of its list.
func (d *drafter) intoList(task int) []*goal.Pick {
	m, fresh := d.past[task], task == len(d.past)-1
	if len(m.findings) != 1 || m.findings[0].Kind == goal.Do || m.findings[0].Pick == nil || !m.findings[0].Pick.Many {
		return nil
	}
	f := m.findings[0]
	if f.heeded != nil || f.Former || f.Pick.Except != nil {
		return nil // "those" may or may not take in the ones that were left out
	}
	for _, later := range d.past[task+1:] {
		if len(later.findings) > 1 || slices.ContainsFunc(later.findings, func(f *finding) bool { return len(f.records) > 1 }) {
			return nil // its answer may be a list too
		}
	}
	e := f.Pick.Of
	var picks []*goal.Pick
	if fresh && !d.announces(task) {
		set := d.pinned(f.Pick, task)
		set.Back = &goal.Back{Task: task, Form: goal.Those, Shown: true, Fresh: true}
		picks = append(picks, set, set)
	}
	if f.Kind != goal.List || shareAName(e, f.records) {
		return picks // An answer that lists twins by name does not show which is where.
	}
	for i, id := range f.Pick.Means {
		r := fetch(d.state, e, id)
		if r.IsZero() || d.reserved(e, id) || d.mentioned(task+1, func(m mention) bool { return m.of == e && m.id == id && m.focal }) {
			continue
		}
		p := d.direct(e, r)
		p.Back = &goal.Back{Task: task, Form: goal.Place, Shown: true, Fresh: fresh, Place: i + 1, Length: len(f.Pick.Means)}
		dated := slices.ContainsFunc(e.Fields, (*domain.Field).Dated)
		p.Back.Alone = !dated && !slices.ContainsFunc(d.past[:task], func(m *memory) bool {
			return slices.ContainsFunc(m.mentions, func(o mention) bool { return o.of == e && o.focal })
		})
		if hint := d.hint(e, r); hint != nil && d.chance(0.5) {
			p.Back.Form, p.Back.Hint = goal.Like, hint
		}
		picks = append(picks, p)
	}
	return picks
}

// onlyValue reports whether no other value of its kind has come up since that task began.
func (d *drafter) onlyValue(task int, v value) bool {
	for later, m := range d.past[task:] {
		if slices.ContainsFunc(m.values, func(o value) bool {
			return o.kind == v.kind && (!domain.Same(o.value, v.value) || later > 0 && o.focal)
		}) {
			return false
		}
	}
	return true
}

// pinned returns a pick of an earlier request as a later one carries it over. Its
// records are named outright, since the state may have moved on.
func (d *drafter) pinned(p *goal.Pick, task int) *goal.Pick {
	switch {
	case p == nil:
		return nil
	case p.Many:
		return d.pinnedFilters(p, task)
	}
	r := fetch(d.state, p.Of, p.Means[0])
	if r.IsZero() {
		return p
	}
	pinned := d.direct(p.Of, r)
	if p.ID != "" {
		pinned.Name, pinned.ID = "", p.ID
	}
	if task != goal.ThisTask {
		pinned.Back = &goal.Back{Task: task, Form: goal.That, Shown: !p.Direct() || p.Back != nil}
	}
	return pinned
}

func (d *drafter) pinnedFilters(p *goal.Pick, task int) *goal.Pick {
	pinned := &goal.Pick{Of: p.Of, Many: p.Many, Best: p.Best, Means: p.Means}
	for _, f := range p.Filters {
		pinned.Filters = append(pinned.Filters, &goal.Filter{Field: f.Field, Match: f.Match, Value: f.Value, Pick: d.pinned(f.Pick, task)})
	}
	return pinned
}

func shareAName(e *domain.Entity, records []record) bool {
	seen := map[string]bool{}
	for _, r := range records {
		name := nameOf(e, r)
		if name != "" && seen[name] {
			return true
		}
		seen[name] = true
	}
	return false
}
