package compose

import (
	"math"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// A finding is what came of one request.
type finding struct {
	*goal.Request
	// records are those of its pick as they were, or a look-up's rows.
	records []record
	value   jsonv.Value // a count, a sum or a difference, or else the first field that was asked for
	subject string      // the id of the one record that it was about, or made
	nodes   deps        // after which it is answered or done
	skipped bool        // its condition did not hold

	heeded  []*goal.Instruction // those that changed its outcome
	unasked bool                // an instruction calls for it, and the line does not
	present jsonv.Value         // what a former count or sum has become

	args       jsonv.Value   // by parameter, as they are stored
	result     jsonv.Value   // a look-up's
	remembered bool          // an earlier task made that look-up
	written    []record      // as the write left them
	given      []jsonv.Value // the args for each of those
	blind      bool          // an agent could make the write without having seen what it replaces
	obstacles  []obstacle
	confirm    string // the node that gets the yes

	bases   []basis
	changes []world.Change
}

// An obstacle is why a write on a record must be declined.
type obstacle struct {
	record    record
	field     *domain.Field
	value     jsonv.Value
	condition *domain.Condition
}

// A basis is a pick that a request rests on, and what it found.
type basis struct {
	pick    *goal.Pick
	records []record
}

func (f *finding) rests(p *goal.Pick, records []record) { f.bases = append(f.bases, basis{p, records}) }

// named reports whether the user gave that field of the record in this request.
func (f *finding) named(e *domain.Entity, id string, field *domain.Field) bool {
	return field == e.Label && slices.ContainsFunc(f.bases, func(b basis) bool {
		return b.pick.Of == e && b.pick.Name != "" && idOf(e, b.records[0]) == id
	})
}

// run plays a goal on the route's state.
func (r *route) run(g *goal.Goal) error {
	mark := r.state.Mark()
	for _, request := range g.Requests {
		r.request(request)
	}
	if r.err == nil && r.entangled() {
		r.fail()
	}
	if g.Afterthought != nil && r.err == nil {
		held := r.goals(r.state.Since(mark))
		r.add(scenario.Node{Kind: scenario.Report, After: r.findings[0].nodes, Reply: changeID})
		r.held = held
		r.request(g.Afterthought)
	}
	r.report()
	if r.err == nil && len(r.findings) > 1 {
		if _, err := r.nodes.Needs(); err != nil {
			r.fail() // one write that needs a yes waits for another
		}
	}
	return r.err
}

func (r *route) request(request *goal.Request) {
	f := &finding{Request: request}
	r.findings, r.current = append(r.findings, f), f
	after := r.gate()
	if test := request.If; test != nil && r.err == nil {
		after = r.findings[0].nodes
		if f.skipped = backend.Holds(r.findings[0].value, test.Match, test.Value) == test.Else; f.skipped {
			return
		}
	}
	r.ask(request)
	if r.err != nil {
		return
	}
	switch p := request.Pick; request.Kind {
	case goal.Tell:
		r.tell(f, after)
	case goal.Look:
		r.look(f, after)
	case goal.Do:
		r.do(f, after)
	case goal.Compare:
		a, first := r.read(p, request.Fields, after)
		b, second := r.read(request.Other, request.Fields, after)
		field := request.Fields[0]
		f.records, f.nodes = []record{a, b}, join(first, second)
		f.value = field.Number(math.Abs(a.Get(field.Name).Float() - b.Get(field.Name).Float()))
	default:
		r.gather(f, after)
	}
	if len(f.records) == 1 && request.Pick != nil && f.subject == "" {
		f.subject = idOf(request.Pick.Of, f.records[0])
	}
}

// ask adds the question for what a request leaves out. An agent learns that a
// description fits several records only by looking, but it may also ask at once.
func (r *route) ask(request *goal.Request) {
	gaps := request.Gaps()
	if gaps == nil {
		return
	}
	var after deps
	if p := gaps[0].Pick; p != nil && !p.Loose.Unsaid() {
		found, looked := r.find(p.Loose, nil)
		if len(found) < 2 {
			r.fail()
		}
		if !r.broad {
			after = looked
		}
		r.narrowed = true
	}
	for i := range replies(request) {
		after = deps{r.add(scenario.Node{Kind: scenario.Ask, After: after, Reply: tellID(i)})}
	}
	r.answered = after
}

func (r *route) tell(f *finding, after deps) {
	found, nodes := r.read(f.Pick, f.Fields, after)
	f.records, f.value, f.nodes = []record{found}, found.Get(f.Fields[0].Name), nodes
	for _, field := range f.Fields {
		v := found.Get(field.Name)
		if !tellable(field, v) {
			r.fail()
		} else if to := field.To; to != nil && to.Label != nil {
			other := fetch(r.state, to, v.Text())
			if other.IsZero() {
				r.fail()
			}
			f.nodes = join(f.nodes, r.need(to, other, []*domain.Field{to.Label}, nodes))
		}
	}
}

// gather runs the requests that are about a set, or about the best of one.
func (r *route) gather(f *finding, after deps) {
	e := f.Pick.Of
	begun, tallies := after, f.Kind == goal.Count || f.Kind == goal.Sum
	f.records, after = r.find(f.Pick, begun)
	f.nodes = after
	fields := f.Fields
	if tallies {
		f.nodes = r.leaveOut(f, goal.Uncounted, begun, after)
	} else if e.Label != nil {
		fields = []*domain.Field{e.Label}
	}
	for _, found := range f.records {
		if fields != nil {
			f.nodes = join(f.nodes, r.need(e, found, fields, after))
		}
	}
	if f.Kind != goal.Which && len(f.records) < 2 {
		r.fail()
	}
	if !tallies || r.err != nil {
		return
	}
	f.value = tally(f.Request, f.records)
	if f.Former {
		r.rewind(f)
	}
	if f.Kind == goal.Sum && !tellable(fields[0], f.value) {
		r.fail()
	}
}

// arguments makes the calls that give a request's values, and adds those to args. Target is the record that a write is on.
func (r *route) arguments(f *finding, target record, args jsonv.Value, after deps) (jsonv.Value, deps) {
	all := after
	f.args = jsonv.NewObject()
	for _, a := range f.Args {
		v, waits := a.Value, after
		if a.Withheld {
			waits = join(waits, r.answered)
		}
		switch {
		case f.Former:
			v = r.formerValue(f.Tool.Of, target, a.Param.Target)
		case a.Shift != nil:
			v = r.shifted(f, a, target.Get(a.Param.Target.Name))
		case a.Pick != nil:
			var found record
			found, waits = r.identify(a.Pick, keyOf(a.Param), waits)
			v = found.Get(a.Pick.Of.Key.Name)
		case a.From != nil && a.From.Pick != nil:
			var found record
			found, waits = r.read(a.From.Pick, []*domain.Field{a.From.Field}, waits)
			v = found.Get(a.From.Field.Name)
		case a.From != nil:
			inner := &finding{Request: a.From.Look}
			r.look(inner, waits)
			v, waits = inner.value, inner.nodes
		}
		v = r.avoiding(f, a, v)
		if r.err != nil || domain.Missing(v) {
			r.fail()
			return args, nil
		}
		f.args, all = f.args.With(a.Param.Name, v), join(all, waits)
		args = put(args, a.Param, r.argument(a.Param, v))
	}
	return args, all
}

func (r *route) look(f *finding, after deps) {
	args, after := r.arguments(f, record{}, blank(f.Tool), after)
	if r.err != nil {
		return
	}
	var outcome backend.Outcome
	if o := r.looked(f.Tool, args); o != nil {
		var err error
		if outcome, err = r.runner.Call(f.Tool, args, r.state, r.clock); err != nil {
			r.fail()
		}
		r.allow(f.Tool, args)
		f.nodes, f.remembered = join(after, r.from(o)), o.task != r.task
	} else {
		outcome, f.nodes = r.call(f.Tool, args, after)
		r.looks = append(r.looks, look{origin{r.task, f.nodes}, f.Tool, args})
	}
	if r.err != nil {
		return
	}
	f.records, f.result = outcome.Records, outcome.Result
	for _, field := range slices.Backward(f.Fields) {
		if f.value = f.records[0].Get(field.Name); !tellable(field, f.value) {
			r.fail()
		}
	}
}

// tellable reports whether code can check that an answer states the value. People
// put 0 and 1 in too many ways, and a yes or no in more.
func tellable(f *domain.Field, v jsonv.Value) bool {
	switch {
	case domain.Missing(v), f.Type == domain.Boolean, f.Type == domain.Prose, f.List && (f.To != nil || len(v.Items()) == 0):
		return false
	case v.Kind() == jsonv.Number && f.To == nil:
		return v.Float() != 0 && (v.Float() != 1 || f.Type == domain.Money)
	}
	return v.Text() != ""
}

// entangled reports whether one request changes what another rests on, so that the outcome depends on their order.
func (r *route) entangled() bool {
	for _, writer := range r.findings {
		for _, other := range r.findings {
			ordered := other == writer || other == r.findings[0] && (writer.If != nil || follows(writer.Request)) ||
				writer == r.findings[0] && follows(other.Request)
			if !ordered && slices.ContainsFunc(writer.changes, other.restsOn) {
				return true
			}
		}
	}
	return false
}

func follows(r *goal.Request) (prior bool) {
	r.Picks(func(p *goal.Pick) { prior = prior || p.Prior })
	return prior
}

func (f *finding) restsOn(c world.Change) bool {
	picks := func(b basis) bool {
		e := b.pick.Of
		return e.Table == c.Table && (!b.pick.Direct() || idOf(e, b.records[0]) == c.ID)
	}
	changes := func(own world.Change) bool { return own.Table == c.Table && own.ID == c.ID }
	return slices.ContainsFunc(f.bases, picks) || slices.ContainsFunc(f.changes, changes) || f.writesNear(c)
}

// writesNear reports whether a write is on a record that refers to the changed one. Its formulas, conditions and
// rules may read that record, as a booking's price reads its room's rate.
func (f *finding) writesNear(c world.Change) bool {
	if f.Kind != goal.Do {
		return false
	}
	for _, field := range f.Tool.Of.Fields {
		refers := func(one record) bool { return one.Get(field.Name).Text() == c.ID }
		if field.To != nil && field.To.Table == c.Table && slices.ContainsFunc(slices.Concat(f.records, f.written), refers) {
			return true
		}
	}
	return false
}

// shape returns the type that the required calls make, and their number.
func (r *route) shape() (scenario.Type, int) {
	depths := make([]int, len(r.nodes))
	var depth func(i int) int
	depth = func(i int) int {
		if depths[i] == 0 {
			depths[i] = 1
			for _, id := range r.nodes[i].After {
				depths[i] = max(depths[i], depth(r.nodes.Index(id)))
			}
			if r.nodes[i].Kind == scenario.Call {
				depths[i]++
			}
		}
		return depths[i]
	}
	calls, steps := r.nodes.Calls(), 0
	for i := range r.nodes {
		if !r.nodes[i].Optional {
			steps = max(steps, depth(i)-1)
		}
	}
	switch {
	case r.answered != nil:
		return scenario.Clarify, calls
	case calls == 0:
		return scenario.Chat, 0
	case calls == 1:
		return scenario.Single, 1
	case steps == 1:
		return scenario.Parallel, calls
	case steps == calls:
		return scenario.Sequential, calls
	}
	return scenario.Mixed, calls
}
