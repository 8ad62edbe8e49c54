package compose

import (
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// A memory is what a task brought up, which later ones may point at.
type memory struct {
	findings []*finding
	mentions []mention
	values   []value
	// topics are the things that were asked or said, which nobody asks for again.
	topics []topic
}

// A mention is a record that came up.
type mention struct {
	of *domain.Entity
	id string
	// focal says that the task was about it. The others are what an answer may name in passing.
	focal bool
	// named says that the user named it, so that it needs no answer to be known.
	named bool
}

// A value is a date, a city or the like that came up.
type value struct {
	kind  string
	value jsonv.Value
	focal bool
	back  *goal.Back
}

type topic struct {
	about any // a field, a tool or a kind of request
	of    string
}

const dateKind = "date"

func kindOfField(f *domain.Field) string {
	switch {
	case f.List || f.Type == domain.Prose:
		return ""
	case f.Type == domain.Date:
		return dateKind
	}
	return f.Kind
}

// kindOf says which values a parameter can take over from earlier talk. Look-ups share those of one name.
func kindOf(t *domain.Tool, p *domain.Param) string {
	switch kind := kindOfField(&p.Field); {
	case p.Role != "" || p.To != nil || p.Unique:
		return ""
	case kind == "" && t.Op == domain.Lookup && (p.Type == domain.Text || p.Type == domain.Enum) && !p.List:
		return "named " + p.Name
	default:
		return kind
	}
}

func remember(state *world.State, task int, g *goal.Goal, findings []*finding) *memory {
	m := &memory{findings: findings}
	for _, f := range findings {
		m.request(state, task, f.Request)
		m.topics = append(m.topics, topicsOf(f)...)
		for _, b := range f.bases {
			for _, r := range b.records {
				m.record(b.pick.Of, r, false, false)
			}
		}
		for _, r := range f.written {
			m.record(f.Tool.Of, r, len(f.written) == 1, false)
		}
		if f.Kind != goal.Tell && f.Kind != goal.Look || f.skipped {
			continue
		}
		for _, field := range returns(f.Request) {
			m.value(kindOfField(field), f.records[0].Get(field.Name), nil)
		}
		for _, field := range f.Fields {
			v := f.records[0].Get(field.Name)
			if field.To != nil {
				m.record(field.To, fetch(state, field.To, v.Text()), true, false)
			}
			m.value(kindOfField(field), v, &goal.Back{Task: task, Form: goal.That, Shown: true})
		}
	}
	if g.Deferred != nil {
		m.request(state, task, g.Deferred)
	}
	if s := g.Standing; s != nil {
		m.request(state, task, &goal.Request{Tool: s.Tool, Args: []*goal.Arg{s.Arg}})
	}
	for _, in := range g.Instructions {
		if in.Filter != nil {
			m.request(state, task, &goal.Request{Pick: &goal.Pick{Of: in.Of, Many: true, Filters: []*goal.Filter{in.Filter}}})
			m.value(kindOfField(in.Filter.Field), in.Filter.Value, nil)
		}
	}
	return m
}

// focus returns the kinds of record that the task was about.
func (m *memory) focus() (kinds []*domain.Entity) {
	for _, one := range m.mentions {
		if one.focal && !slices.Contains(kinds, one.of) {
			kinds = append(kinds, one.of)
		}
	}
	return kinds
}

// request notes what the user's own words bring up.
func (m *memory) request(state *world.State, task int, r *goal.Request) {
	r.Picks(func(p *goal.Pick) {
		for _, id := range p.Means {
			m.mentions = append(m.mentions, mention{p.Of, id, !p.Many, p.Direct() && p.Back == nil && p.Loose == nil})
			m.record(p.Of, fetch(state, p.Of, id), false, false)
			if p.Best != nil {
				m.topics = append(m.topics, topic{p.Best.Field, id})
			}
			for _, f := range p.Filters {
				m.topics = append(m.topics, topic{f.Field, id})
				m.value(kindOfField(f.Field), f.Value, nil)
			}
		}
	})
	for _, a := range r.Args {
		back := &goal.Back{Task: task, Form: goal.That}
		if a.From != nil || r.If != nil {
			back = nil
		}
		m.value(kindOf(r.Tool, a.Param), a.Value, back)
	}
}

// record notes a record, and what an answer about it may name in passing.
func (m *memory) record(e *domain.Entity, r record, focal, named bool) {
	if r.IsZero() {
		return
	}
	m.mentions = append(m.mentions, mention{e, idOf(e, r), focal, named})
	for _, f := range e.Fields {
		if v := r.Get(f.Name); f.To != nil && !domain.Missing(v) {
			m.mentions = append(m.mentions, mention{of: f.To, id: v.Text()})
		} else {
			m.value(kindOfField(f), v, nil)
		}
	}
}

func (m *memory) value(kind string, v jsonv.Value, back *goal.Back) {
	if kind != "" && !domain.Missing(v) {
		m.values = append(m.values, value{kind, v, back != nil, back})
	}
}

// topicsOf returns what a request asks for, or sets.
func topicsOf(f *finding) []topic {
	var topics []topic
	switch {
	case f.skipped, f.unasked:
	case f.Kind == goal.Tell:
		for _, field := range f.Fields {
			topics = append(topics, topic{field, f.subject})
		}
	case f.Kind == goal.Look:
		fields := f.Fields
		if fields == nil {
			fields = f.Tool.Returns
		}
		for _, field := range fields {
			topics = append(topics, topic{field, f.args.String()})
		}
	case f.Kind == goal.Do:
		if f.Tool.Op == domain.Create {
			topics = append(topics, topic{f.Tool, f.args.String()})
		}
		for _, id := range idsOf(f.Tool.Of, slices.Concat(f.written, f.records)) {
			topics = append(topics, topic{f.Tool, id})
			for _, field := range f.Tool.Of.Fields {
				given := slices.ContainsFunc(f.Args, func(a *goal.Arg) bool { return a.Param.Target == field })
				if given || !f.Tool.Set.Get(field.Name).IsZero() || !f.Tool.Add.Get(field.Name).IsZero() {
					topics = append(topics, topic{field, id})
				}
			}
		}
	default:
		all := ""
		for _, id := range idsOf(f.Pick.Of, f.records) {
			all += id + " "
		}
		if f.Kind == goal.Sum {
			all += f.value.Text() // once a write has changed it, it is worth asking again
		}
		topics = append(topics, topic{f.Kind, all})
		if f.Kind == goal.List {
			topics = append(topics, topic{goal.Count, all})
		}
	}
	return topics
}

// returns is the fields of a look-up's result. Another request has none.
func returns(r *goal.Request) []*domain.Field {
	if r.Kind != goal.Look {
		return nil
	}
	return r.Tool.Returns
}
