package compose

import (
	"math"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// arguments draws the values that the user gives.
func (d *drafter) arguments(r *goal.Request, depth int) bool {
	t := r.Tool
	chosen := map[*domain.Param]bool{}
	optional := func(p *domain.Param) float64 {
		return oneIf(p.Role == "" && !p.Quiet && !chosen[p] && (!p.Needed || t.Op == domain.Update) && (p.Type != domain.Boolean || p.Words != nil || t.Op == domain.Update))
	}
	extra := int(oneIf(d.level.number > 1 && d.chance(0.2)))
	if t.Op == domain.Update {
		extra++
	}
	for range extra {
		if p, ok := choose(d.r, t.Params, optional); ok {
			chosen[p] = true
		}
	}
	for _, p := range t.Params {
		needed := p.Needed && (p.Role == "" && (t.Op != domain.Update || p.Target == nil) || p.Role == domain.Ignored && p.Default.IsZero() && p.Values == nil)
		if !needed && !chosen[p] {
			continue
		}
		// A request has one description at most, or nobody could tell which words go with which.
		r.Picks(func(p *goal.Pick) {
			if !p.Direct() {
				depth = 0
			}
		})
		a := d.argument(r, p, depth)
		if a == nil {
			return false
		}
		r.Args = append(r.Args, a)
	}
	return (t.Op != domain.Update || r.Args != nil) && d.coherent(r)
}

// after returns the record as the request would leave it, as far as its arguments go.
func (d *drafter) after(r *goal.Request) backend.Scope {
	s := backend.Scope{State: d.state, Today: d.today, Of: r.Tool.Of}
	if r.Pick != nil && !r.Pick.Prior {
		s.Record = d.meant(r.Pick)
	}
	for _, m := range r.Tool.Set.Members() {
		if !domain.IsFormula(m.Value) {
			s.Record = s.Record.With(m.Key, m.Value)
		}
	}
	for _, a := range r.Args {
		if s.Args = s.Args.With(a.Param.Name, a.Value); a.Param.Target != nil {
			s.Record = s.Record.With(a.Param.Target.Name, a.Value)
		}
	}
	return s
}

// coherent reports whether a person could want these values together: no end before its start, and no value twice.
func (d *drafter) coherent(r *goal.Request) bool {
	for i, a := range r.Args {
		for _, b := range r.Args[i+1:] {
			alike := a.Param.Type == b.Param.Type && a.Param.To == b.Param.To
			moments := a.Param.Dated() || a.Param.Type == domain.Time
			if alike && (moments && domain.Compare(a.Value, b.Value) >= 0 || a.Param.Type != domain.Boolean && domain.Same(a.Value, b.Value)) {
				return false
			}
		}
	}
	if r.Tool.Of == nil {
		return true
	}
	left := d.after(r).Record
	return !slices.ContainsFunc(r.Tool.Of.Fields, func(f *domain.Field) bool {
		start, end := left.Get(f.After), left.Get(f.Name)
		return !domain.Missing(start) && !domain.Missing(end) && domain.Compare(start, end) > 0
	})
}

func (d *drafter) argument(r *goal.Request, p *domain.Param, depth int) *goal.Arg {
	a := &goal.Arg{Param: p}
	if s := d.standing; s != nil && s.Arg.Param == p {
		*a = *s.Arg
		a.Back = &goal.Back{Task: d.announced, Form: goal.Silent}
		return a
	}
	var current jsonv.Value
	if r.Pick != nil && p.Target != nil && !r.Pick.Prior {
		current = d.meant(r.Pick).Get(p.Target.Name)
	}
	novel := func(v jsonv.Value) bool {
		taken := p.Target != nil && p.Target.Unique && slices.ContainsFunc(d.table(r.Tool.Of), func(x record) bool { return domain.Same(x.Get(p.Target.Name), v) })
		return !domain.Missing(v) && !domain.Same(v, current) && !jsonv.Equal(v, p.Default) && !taken
	}
	kind := kindOf(r.Tool, p)
	switch {
	case p.To != nil:
		d.byID = d.byID && d.level.number < 3
		if a.Pick = d.one(p.To, func(x record) bool { return novel(x.Get(p.To.Key.Name)) && d.usable(p.To, x) }, depth-1); a.Pick == nil {
			return nil
		}
		if len(a.Pick.Filters) > 1 && a.Pick.Back == nil {
			return nil
		}
		a.Value = d.meant(a.Pick).Get(p.To.Key.Name)
		return a
	case d.value != nil && !d.anchorUsed && d.value.kind == kind:
		a.Value, a.Back, d.anchorUsed = d.value.value, d.value.back, true
	case depth > 0 && kind != "" && r.Kind == goal.Look && d.chance(0.4):
		a.From, a.Value = d.source(r.Tool, kind)
	}
	if !a.Value.IsZero() {
		if !novel(a.Value) || !d.inRange(p, a.Value) {
			return nil
		}
		return a
	}
	field := p.Field
	field.From = jsonv.Value{}
	for range 6 {
		if a.Value = d.after(r).Draw(d.r, &field); p.Type == domain.Money && p.Step < 1 && a.Value.Float() > 20 {
			a.Value = p.Number(math.Floor(a.Value.Float()))
		}
		if novel(a.Value) {
			return a
		}
	}
	return nil
}

// usable reports whether a record is in its most usual stage, so that nobody books with a frozen card.
func (d *drafter) usable(e *domain.Entity, r record) bool {
	for _, f := range d.stages[e] {
		count := func(v jsonv.Value) (n int) {
			for _, w := range f.Values {
				n += int(oneIf(domain.Same(v, w)))
			}
			return n
		}
		if slices.ContainsFunc(f.Values, func(v jsonv.Value) bool { return count(v) > count(r.Get(f.Name)) }) {
			return false
		}
	}
	return true
}

func (d *drafter) inRange(p *domain.Param, v jsonv.Value) bool {
	if day, dated := backend.Day(v); dated && p.Type == domain.Date {
		ahead := day.Sub(d.today).Hours() / 24
		return p.After == "" && (p.Min == nil && ahead > 0 || p.Min != nil && ahead >= *p.Min) && (p.Max == nil || ahead <= *p.Max)
	}
	_, err := p.Read(v)
	return err == nil
}

// source draws a place where a value of this kind is found: a record's field, or another look-up's result.
func (d *drafter) source(t *domain.Tool, kind string) (*goal.Source, jsonv.Value) {
	var sources []goal.Source
	for _, e := range d.entities {
		for _, f := range e.Fields {
			if e.Domain == t.Domain && kindOfField(f) == kind && !f.Quiet && f != e.Label && (e.Mine || kind != dateKind) {
				sources = append(sources, goal.Source{Pick: &goal.Pick{Of: e}, Field: f})
			}
		}
	}
	for _, other := range d.tools {
		for _, f := range other.Returns {
			if other != t && other.Rows == 0 && kindOfField(f) == kind && kind != dateKind {
				sources = append(sources, goal.Source{Look: &goal.Request{Kind: goal.Look, Tool: other, Fields: []*domain.Field{f}}, Field: f})
			}
		}
	}
	if sources == nil {
		return nil, jsonv.Value{}
	}
	s := seed.Pick(d.r, sources)
	if s.Look != nil {
		inner := &finding{Request: s.Look}
		trial := &route{stage: d.stage, state: d.state, current: inner}
		if d.arguments(s.Look, 0) {
			trial.look(inner, nil)
		}
		return validSource(&s, inner.value)
	}
	d.asking = []*domain.Field{s.Field}
	if s.Pick = d.one(s.Pick.Of, nil, 1); s.Pick == nil || len(s.Pick.Filters) > 1 {
		return nil, jsonv.Value{}
	}
	return validSource(&s, d.meant(s.Pick).Get(s.Field.Name))
}

func validSource(s *goal.Source, v jsonv.Value) (*goal.Source, jsonv.Value) {
	if domain.Missing(v) {
		return nil, jsonv.Value{}
	}
	return s, v
}
