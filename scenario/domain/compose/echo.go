package compose

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// echoes reports whether "the same" would have one reading after a request.
func echoes(r *goal.Request) bool {
	switch p := r.Pick; {
	case r.If != nil, r.Barred, r.Kind == goal.Compare, r.Resumes != nil, r.Former, r.Derived(), follows(r):
		return false
	case p != nil && (p.Except != nil || p.Total != nil || p.Many && r.Kind == goal.Do):
		return false
	}
	return !slices.ContainsFunc(r.Args, func(a *goal.Arg) bool { return a.From != nil })
}

// echo repeats a request with one part changed.
func (d *drafter) echo(of *goal.Request, task, depth int) *goal.Request {
	if !echoes(of) {
		return nil
	}
	r := &goal.Request{Kind: of.Kind, Tool: of.Tool, Fields: of.Fields, Pick: d.pinned(of.Pick, task), Echo: &goal.Echo{Task: task}}
	for _, a := range of.Args {
		r.Args = append(r.Args, &goal.Arg{Param: a.Param, Value: a.Value, Pick: d.pinned(a.Pick, task)})
	}
	if of.Pick != nil && !of.Pick.Many {
		d.taken = append(d.taken, mention{of: of.Pick.Of, id: of.Pick.Means[0]})
	}
	latest := task == len(d.past)-1 && task != goal.ThisTask
	ok := false
	switch {
	case latest && (of.Kind == goal.Which || of.Kind == goal.Tell && d.chance(0.5)) && !d.clarifies:
		r.Kind, r.Echo.Fields = goal.Tell, true
		r.Fields = d.fields(of.Pick.Of.Fields, append(slices.Clip(of.Fields), of.Pick.Of.Label)...)
		ok = r.Fields != nil
	case latest && of.Kind == goal.Look && d.chance(0.4) && !d.clarifies:
		ok = d.otherLook(r, of)
	case of.Pick != nil && (of.Pick.Many || of.Pick.Best != nil) && of.Kind != goal.Do:
		ok = of.Pick.Back == nil && d.otherFilter(r, of, task)
	case of.Pick != nil && !of.Pick.Many:
		var fits fit
		if d.asking = of.Fields; of.Kind == goal.Do {
			fits = d.allowed(of.Tool)
		}
		r.Pick = d.one(of.Pick.Of, fits, min(depth, 1))
		ok = r.Pick != nil && !givesAway(r.Pick, r.Fields) && !slices.ContainsFunc(r.Args, func(a *goal.Arg) bool { return personal(r.Tool, a) })
	case of.Pick == nil:
		ok = d.otherArgument(r)
	}
	if !ok || r.Tool != nil && !d.coherent(r) {
		return nil
	}
	return r
}

// markable reports whether a repeat of the request can say that it is of a look-up, or of a change.
func markable(r *goal.Request) bool {
	if r.Kind == goal.Do {
		return r.Tool.Op != domain.Delete && (r.Pick != nil || len(r.Args) > 1)
	}
	return r.Echo == nil || !r.Echo.Fields && !r.Echo.Tool
}

// farRequests returns the tasks before the last whose one request could be repeated.
func (d *drafter) farRequests() (tasks []int) {
	written := false
	for task := len(d.past) - 1; task >= 0; task-- {
		findings := d.past[task].findings
		if task < len(d.past)-1 && len(findings) == 1 && !d.announces(task) && echoes(findings[0].Request) {
			if r := findings[0].Request; r.Kind != goal.Do || !written && markable(r) && d.plans[task].goal.Afterthought == nil {
				tasks = append(tasks, task)
			}
		}
		written = written || slices.ContainsFunc(findings, func(f *finding) bool { return f.Kind == goal.Do })
	}
	return tasks
}

// farEcho repeats a request from before the last task: the last write, or a question whose new part fits no question since.
func (d *drafter) farEcho(depth int) *goal.Request {
	tasks := d.farRequests()
	if tasks == nil {
		return nil
	}
	task := seed.Pick(d.r, tasks)
	r := d.echo(d.past[task].findings[0].Request, task, depth)
	if r == nil || r.Echo.Fields || r.Echo.Tool {
		return nil
	}
	r.Echo.Marked = r.Kind == goal.Do
	for _, since := range d.past[task+1:] {
		for _, f := range since.findings {
			switch {
			case r.Kind == goal.Do || !couldRepeat(r, f):
			case f.Kind == goal.Do:
				r.Echo.Marked = true
			default:
				return nil
			}
		}
	}
	return r
}

// couldRepeat reports whether the new part of an echo would fit another request too.
func couldRepeat(r *goal.Request, f *finding) bool {
	switch e := r.Echo; {
	case e.Arg != nil:
		return slices.ContainsFunc(f.Args, func(a *goal.Arg) bool { return a.Param.Type == e.Arg.Param.Type }) || e.Arg.Pick != nil && bearsOn(f, e.Arg.Pick.Of)
	case e.Filter != nil && e.Filter.Pick != nil && bearsOn(f, e.Filter.Pick.Of):
		return true
	}
	// After "where is its restaurant?", "and order 7?" asks for that order's restaurant.
	return bearsOn(f, r.Pick.Of) || slices.ContainsFunc(r.Pick.Of.Fields, func(field *domain.Field) bool { return field.To != nil && bearsOn(f, field.To) })
}

func bearsOn(f *finding, e *domain.Entity) (does bool) {
	f.Picks(func(p *goal.Pick) { does = does || p.Of == e })
	return does || f.Tool != nil && f.Tool.Of == e
}

// personal reports whether a value belongs to one record, so that nobody wants the same for another.
func personal(t *domain.Tool, a *goal.Arg) bool {
	p := a.Param
	if t.Op == domain.Update && (p.Numeric() && p.Values == nil && !strings.Contains(p.Called[0], "limit") || p.Type == domain.Time || p.Type == domain.Text) {
		return true
	}
	return p.Unique && p.To == nil || p.Type == domain.Text && p.Values == nil && p.Draw != "city"
}

func (d *drafter) otherLook(r, of *goal.Request) bool {
	if of.Fields != nil && d.chance(0.5) {
		r.Fields, r.Echo.Fields = d.fields(of.Tool.Returns, of.Fields...), true
		return r.Fields != nil
	}
	carried := r.Args
	counterpart := func(t *domain.Tool, p *domain.Param) int {
		return slices.IndexFunc(carried, func(a *goal.Arg) bool {
			return a.Param.Name == p.Name && a.Param.To == p.To && kindOf(of.Tool, a.Param) == kindOf(t, p) && (p.To != nil || d.inRange(p, a.Value))
		})
	}
	r.Tool, r.Fields, r.Args, r.Echo.Tool = nil, nil, nil, true
	r.Tool = d.tool(func(t *domain.Tool) bool {
		return t.Op == domain.Lookup && t.Lookup != of.Tool.Lookup &&
			!slices.ContainsFunc(t.Params, func(p *domain.Param) bool { return p.Needed && counterpart(t, p) < 0 })
	})
	if r.Tool == nil {
		return false
	}
	for _, p := range r.Tool.Params {
		if p.Needed {
			a := *carried[counterpart(r.Tool, p)]
			a.Param = p
			r.Args = append(r.Args, &a)
		}
	}
	return r.Args != nil
}

func (d *drafter) otherFilter(r, of *goal.Request, task int) bool {
	p := d.pinnedFilters(of.Pick, task)
	other, found := d.record(p.Of, nil)
	if !found || len(p.Filters) == 0 {
		return false
	}
	i := d.r.IntN(len(p.Filters))
	changed := d.equality(p.Filters[i].Field, other, 0)
	if changed == nil || p.Filters[i].Match != domain.Equals || domain.Same(changed.Value, p.Filters[i].Value) {
		return false
	}
	p.Filters[i], r.Echo.Filter = changed, changed
	switch {
	case p.Best != nil:
		r.Pick = d.leader(p)
	case r.Kind == goal.List:
		r.Pick = d.settled(p, 2, 6)
	default:
		r.Pick = d.settled(p, 2, 2*d.level.calls)
	}
	return r.Pick != nil
}

func (d *drafter) otherArgument(r *goal.Request) bool {
	if len(r.Args) == 0 || r.Kind == goal.Do && slices.ContainsFunc(r.Args, func(a *goal.Arg) bool { return personal(r.Tool, a) }) {
		return false
	}
	old := seed.Pick(d.r, r.Args)
	if old.Pick != nil {
		d.taken = append(d.taken, mention{of: old.Pick.Of, id: old.Pick.Means[0]})
	}
	changed := d.argument(r, old.Param, 0)
	if r.Kind == goal.Do && old.Pick == nil && old.Param.Type != domain.Date && len(r.Args) > 1 {
		return false // nobody makes two that differ only in a detail
	}
	if changed == nil || !old.Param.Needed || changed.Back != nil || domain.Same(changed.Value, old.Value) {
		return false
	}
	// A second write must differ in whatever is unique.
	if r.Kind == goal.Do && slices.ContainsFunc(r.Args, func(a *goal.Arg) bool { return a != old && a.Param.Unique }) {
		return false
	}
	*old, r.Echo.Arg = *changed, old
	return true
}
