package compose

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

func needsYes(t *domain.Tool) bool {
	return slices.ContainsFunc(t.Domain.Rules, func(rule domain.Rule) bool { return slices.Contains(rule.Confirm, t.Name) })
}

// do runs a write on each of its records, but for those where something stands in the way.
func (r *route) do(f *finding, after deps) {
	t, mark := f.Tool, r.state.Mark()
	targets, found := []record{{}}, after
	switch {
	case f.Pick != nil && f.Pick.Many:
		found = r.targets(f, after)
		targets = f.records
	case f.Pick != nil:
		targets[0], found = r.identify(f.Pick, t.Key.Target, after)
		f.records = targets
		if r.spares(t.Of, targets[0]) {
			r.fail() // the user may or may not mean to make an exception
		}
	}
	for _, target := range targets {
		if r.err == nil {
			r.doOne(f, target, found, after)
		}
	}
	f.changes = r.state.Since(mark)
	if f.Barred != (f.obstacles != nil) || len(f.changes) < len(f.written) || r.landsOnAvoided(f) {
		r.fail()
	}
	for _, c := range f.changes {
		e := t.Domain.Entity(strings.TrimPrefix(c.Table, t.Domain.Name+"."))
		r.searches = append(r.searches, search{of: e, stale: true})
		if e != t.Of {
			r.sightings = append(r.sightings, sighting{of: e, id: c.ID, stale: true})
		}
	}
	if t.Op == domain.Create && len(f.written) == 1 {
		f.subject = idOf(t.Of, f.written[0])
	}
}

// targets finds the records that a write on a set is for.
func (r *route) targets(f *finding, after deps) deps {
	e := f.Tool.Of
	var found deps
	f.records, found = r.find(f.Pick, after)
	if !f.Former {
		return r.leaveOut(f, goal.Spared, after, found)
	}
	field := f.Args[0].Param.Target
	f.records = slices.DeleteFunc(slices.Clone(f.records), func(one record) bool {
		return jsonv.Equal(one.Get(field.Name), r.formerValue(e, one, field))
	})
	// To skip a record here would keep a change that the user wants undone.
	if len(f.records) == 0 || slices.ContainsFunc(f.records, func(one record) bool { return r.spares(e, one) }) {
		r.fail()
	}
	return found
}

func (r *route) doOne(f *finding, target record, found, after deps) {
	t := f.Tool
	args, keys := blank(t), []*domain.Field(nil)
	if t.Key != nil {
		args, keys = address(t, target)
		keys = slices.DeleteFunc(keys, func(key *domain.Field) bool { return f.named(t.Of, idOf(t.Of, target), key) })
	}
	if f.Derived() {
		keys = append(keys, f.Args[0].Param.Target)
	}
	args, given := r.arguments(f, target, args, after)
	scope := backend.Scope{State: r.state, Today: r.today, Of: t.Of, Record: target, Args: f.args}
	for _, p := range t.Params {
		v := f.args.Get(p.Name)
		switch {
		case p.Role != "" || p.Target == nil:
		case t.Op == domain.Create && !v.IsZero():
			scope.Record = scope.Record.With(p.Target.Name, v)
		case t.Op == domain.Update && p.Needed && v.IsZero(): // the API wants the whole record again
			args, keys = put(args, p, r.argument(p, target.Get(p.Target.Name))), append(keys, p.Target)
		}
	}
	if keys != nil {
		found = r.need(t.Of, target, keys, found)
	}
	waits := join(found, given)
	for _, rule := range t.Domain.Rules {
		if r.err != nil || !slices.Contains(rule.Never, t.Name) {
			continue
		}
		// The API would let it through, so the agent must look.
		waits = r.inspect(scope, rule.When, waits)
		if scope.Broken(rule.When) == nil {
			r.decline(f, scope, rule.When[0], waits)
			return
		}
	}
	if broken := scope.Broken(fixed(t, t.Needs)); broken != nil && r.err == nil {
		if jsonv.Equal(t.Set.Get(broken.Path), scope.At(broken.Path)) {
			r.fail() // it is so already, and saying that is neither doing nor declining
		}
		r.decline(f, scope, broken, r.inspect(scope, []*domain.Condition{broken}, waits))
		try := r.node(t, args, nil)
		try.Optional, try.Fails = true, true
		r.add(try)
		return
	}
	if get := r.getter(t.Of, nil); get != nil && t.Key != nil && r.err == nil && (t.Needs != nil || needsYes(t)) {
		check, _ := address(get, target)
		r.allow(get, check)
	}
	if needsYes(t) {
		waits = r.consent(f, waits)
	}
	if t.Key != nil {
		unseen := func(field *domain.Field) bool { return r.sighted(t.Of, idOf(t.Of, target), field) == nil }
		f.blind = f.blind || f.Pick.Direct() || f.Pick.Owner != nil || slices.ContainsFunc(t.Of.Fields, unseen)
	}
	outcome, done := r.call(t, args, waits)
	for range outcome.Records {
		f.given = append(f.given, f.args)
	}
	f.written, f.nodes = append(f.written, outcome.Records...), join(f.nodes, done)
}

// fixed returns the conditions that depend on the record alone.
func fixed(t *domain.Tool, conditions []*domain.Condition) []*domain.Condition {
	isParam := func(name string) bool { return t.Param(name) != nil }
	return slices.DeleteFunc(slices.Clone(conditions), func(c *domain.Condition) bool {
		_, field := t.Of.At(c.Path)
		return field == nil || t.Op == domain.Create || slices.ContainsFunc(slices.Concat(c.Is, c.Not, []domain.Expr{c.Min, c.Max}), func(e domain.Expr) bool {
			return slices.ContainsFunc(domain.Names(e), isParam)
		})
	})
}

// inspect makes the calls that show the values which the conditions test.
func (r *route) inspect(scope backend.Scope, conditions []*domain.Condition, after deps) deps {
	e := scope.Of
	exists := !scope.Record.Get(e.Key.Name).IsZero()
	for _, c := range conditions {
		via, field := e.At(c.Path)
		switch {
		case field == nil:
		case via == nil && exists:
			after = r.need(e, scope.Record, []*domain.Field{field}, after)
		case via == nil && scope.At(c.Path).IsZero():
			r.fail() // only the new record would show it
		case via != nil:
			if exists {
				after = r.need(e, scope.Record, []*domain.Field{via}, after)
			}
			other := fetch(r.state, via.To, scope.Record.Get(via.Name).Text())
			if other.IsZero() {
				r.fail()
			}
			after = r.need(via.To, other, []*domain.Field{field}, after)
		}
	}
	return after
}

func (r *route) decline(f *finding, scope backend.Scope, c *domain.Condition, after deps) {
	_, field := scope.Of.At(c.Path)
	if field == nil {
		field = &f.Tool.Param(c.Path).Field
	}
	if domain.Missing(scope.At(c.Path)) {
		r.fail()
	}
	f.obstacles, f.nodes = append(f.obstacles, obstacle{scope.Record, field, scope.At(c.Path), c}), join(f.nodes, after)
}

// consent makes a write wait for a yes. One request for it covers all that the user has asked for so far.
func (r *route) consent(f *finding, after deps) deps {
	for _, other := range r.findings {
		if other.confirm != "" && (r.held == nil || other == f) {
			n := &r.nodes[r.nodes.Index(other.confirm)]
			n.After, f.confirm = join(n.After, after), other.confirm
			return deps{f.confirm}
		}
	}
	f.confirm = r.add(scenario.Node{Kind: scenario.Confirm, After: after})
	return deps{f.confirm}
}

// goals returns the state goals for these changes. They demand only what the user
// asked for, and take free text in any wording.
func (r *route) goals(changes []world.Change) []scenario.Goal {
	goals := scenario.GoalsOf(changes)
	for i := range goals {
		g := &goals[i]
		var params []*domain.Param
		for _, f := range r.findings {
			if f.Kind == goal.Do && f.Tool.Of.Table == g.Table {
				params = append(params, f.Tool.Params...)
			}
		}
		if g.Deleted {
			continue
		}
		if g.ID == "" {
			g.Fields = r.asked(g, params)
		}
		for _, p := range params {
			if rule, name := r.leniency(g, p); name != "" {
				if g.Rules == nil {
					g.Rules = scenario.Rules{}
				}
				g.Rules[name] = scenario.Rule{Match: rule}
			}
		}
	}
	return goals
}

// asked returns the fields of a new record that come from a call, and were not left out or drawn.
func (r *route) asked(g *scenario.Goal, params []*domain.Param) jsonv.Value {
	return jsonv.NewObject(slices.DeleteFunc(slices.Clone(g.Fields.Members()), func(m jsonv.Member) bool {
		given := slices.ContainsFunc(params, func(p *domain.Param) bool { return p.Target != nil && p.Target.Name == m.Key })
		set := slices.ContainsFunc(r.findings, func(f *finding) bool { return f.Kind == goal.Do && !f.Tool.Set.Get(m.Key).IsZero() })
		return domain.Missing(m.Value) || !given && !set
	})...)
}

// leniency returns how to compare the field that a parameter fills, if not exactly.
func (r *route) leniency(g *scenario.Goal, p *domain.Param) (scenario.Match, string) {
	name := ""
	if p.Target != nil {
		name = p.Target.Name
	}
	for _, f := range r.findings {
		for _, m := range f.setters() {
			if m.Value.Str() == "$"+p.Name {
				name = m.Key
			}
		}
	}
	v := g.Fields.Get(name)
	switch {
	case p.Role != "":
	case p.Type == domain.Prose && domain.Missing(v) && g.ID != "":
		return scenario.Any, name // a note that the agent adds unasked
	case v.Kind() == jsonv.Array:
		return scenario.Unordered, name
	case v.Kind() == jsonv.String && (p.Type == domain.Prose || p.Type == domain.Text && !strings.ContainsAny(v.Str(), "0123456789@/")):
		return scenario.FreeText, name
	}
	return "", ""
}

func (f *finding) setters() []jsonv.Member {
	if f.Kind != goal.Do {
		return nil
	}
	return f.Tool.Set.Members()
}
