package compose

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
	"github.com/wildgym/wildgym/scenario/domain/phrase"
)

const changeID = "change"

func tellID(i int) string { return "tell-" + strconv.Itoa(i+1) }

// replies returns the gaps that each reply fills. Of three, the user forgets the last at first.
func replies(r *goal.Request) [][]goal.Gap {
	switch gaps := r.Gaps(); {
	case gaps == nil:
		return nil
	case len(gaps) < 3:
		return [][]goal.Gap{gaps}
	default:
		return [][]goal.Gap{gaps[:2], gaps[2:]}
	}
}

// A plan is a task as it was composed: all that is needed to make it again on another past.
type plan struct {
	goal   *goal.Goal
	typ    scenario.Type
	intent scenario.Intent
	domain *domain.Domain
	known  known            // before it
	before []world.Change   // what the earlier tasks have written
	topics []*domain.Entity // of the task before it
	words  seed.Rand        // where its wording starts
}

// A writer turns a route that has been run into a task.
type writer struct {
	*route
	goal  *goal.Goal
	voice *phrase.Voice
	task  *scenario.Task
	texts map[string]string // by node
}

// write makes the task. The route has just run the plan's goal, from mark on.
func (d *dialogue) write(p *plan, r *route, mark int, voice phrase.Voice) scenario.Task {
	g := p.goal
	task := scenario.Task{Type: p.typ, Intent: p.intent, Template: signature(g), Domain: p.domain.Name, Difficulty: d.level.number}
	words := p.words
	voice.Rand, voice.Today, voice.Currency = &words, d.today, p.domain.Currency
	voice.Manner, voice.First, voice.HeldOut = d.manner, r.task == 0, d.heldOut
	voice.Topics = p.topics
	w := writer{route: r, goal: g, voice: &voice, task: &task, texts: map[string]string{}}
	w.lines()
	w.facts()
	task.Goals = r.goals(r.state.Since(mark))
	w.checks()
	task.Golden = []scenario.Graph{w.graph(r.nodes)}
	w.otherRoutes(p, mark)
	return task
}

func (w *writer) lines() {
	g, t, v := w.goal, w.task, w.voice
	t.Line = v.Opening(g)
	t.Meaning = v.Setting.Opening(g, v.AsIn(t.Line))
	for _, r := range g.Requests {
		all := replies(r)
		for i, gaps := range all {
			reply := scenario.Reply{ID: tellID(i), Line: v.Reply(gaps), Vague: i < len(all)-1}
			reply.Meaning = v.Setting.Reply(gaps, v.AsIn(reply.Line))
			for _, gap := range gaps {
				reply.Gives = append(reply.Gives, gapName(gap))
			}
			reply.Asks = reply.Gives
			t.Replies = append(t.Replies, reply)
			w.texts[w.nodes[slices.IndexFunc(w.nodes, func(n scenario.Node) bool { return n.Reply == reply.ID })].ID] = phrase.Question(slices.Concat(all[i:]...))
		}
	}
	if r := g.Afterthought; r != nil {
		reply := scenario.Reply{ID: changeID, Line: v.Afterthought(r), Change: true}
		reply.Meaning = v.Setting.Afterthought(r, v.AsIn(reply.Line))
		for _, a := range r.Args {
			reply.Gives = append(reply.Gives, "new "+a.Param.Name)
		}
		t.Replies = append(t.Replies, reply)
	}
	if t.Intent != "" || pointsBack(g) {
		spelled := *v
		spelled.Spelled, spelled.Sour = true, true
		t.SpelledLine = spelled.Opening(g)
	}
}

func pointsBack(g *goal.Goal) (points bool) {
	for _, r := range g.Requests {
		r.Picks(func(p *goal.Pick) { points = points || p.Back != nil })
		points = points || slices.ContainsFunc(r.Args, func(a *goal.Arg) bool { return a.Back != nil })
	}
	return points
}

func gapName(gap goal.Gap) string {
	if gap.Pick != nil {
		return "which " + gap.Pick.Of.Name
	}
	return gap.Arg.Param.Name
}

// facts lists the records that the requests are about, and their values.
func (w *writer) facts() {
	for _, f := range w.findings {
		carried := f.Resumes != nil || f.Echo != nil && f.Echo.Task != goal.ThisTask
		f.Picks(func(p *goal.Pick) {
			isArg := slices.ContainsFunc(f.Args, func(a *goal.Arg) bool { return a.Pick == p })
			if p.Loose != nil || !isArg && !p.Prior && (p.Back != nil || p.Direct() && p == f.Pick) {
				fact := scenario.Fact{Name: p.Of.Name, Mode: scenario.Stated, About: "the " + p.Of.Called[0], Cues: phrase.RecordCues(p.Of)}
				w.addFact(w.aboutPick(fact, p))
			}
		})
		for _, a := range f.Args {
			fact := scenario.Fact{Name: a.Param.Name, Value: plainText(a.Value), Mode: scenario.Stated, About: "the " + a.Param.Called[0], Cues: phrase.Cues(a.Param)}
			switch {
			case a.From != nil, f.Derived(), a.Param.Type == domain.Date && f.heeded != nil, a.Pick != nil && (a.Pick.Prior || a.Pick.Loose != nil || !a.Pick.Direct() && !a.Withheld):
				continue // the user does not know the value
			case a.Pick != nil:
				fact = w.aboutPick(fact, a.Pick)
			case a.Param.Type == domain.Enum:
				fact.Value = phrase.Choice(jsonv.NewString(fact.Value))
			}
			switch {
			case f.Request == w.goal.Afterthought:
				fact.Name, fact.Mode = "new "+fact.Name, scenario.Withheld
			case a.Withheld:
				fact.Mode = scenario.Withheld
				fact.Cues = append(fact.Cues, phrase.DescribedCues(f.Tool, a.Param)...)
			case a.Back != nil, carried && (f.Echo == nil || f.Echo.Arg != a):
				fact.Mode = scenario.Implied
				if a.Back != nil && a.Back.Shown {
					fact.ShownIn = &a.Back.Task
				}
			}
			w.addFact(fact)
		}
	}
}

func plainText(v jsonv.Value) string {
	if v.Kind() != jsonv.Array {
		return v.Text()
	}
	var items []string
	for _, item := range v.Items() {
		items = append(items, item.Text())
	}
	return strings.Join(items, ", ")
}

func (w *writer) aboutPick(fact scenario.Fact, p *goal.Pick) scenario.Fact {
	fact.Value = p.Name
	if p.Name == "" || !p.Direct() {
		fact.Value = strings.Join(p.Means, ", ")
	}
	back := w.voice.Pointer(p)
	if p.Loose != nil {
		fact.Name, fact.Mode = gapName(goal.Gap{Pick: p}), scenario.Withheld
	} else if back != nil {
		fact.Mode = scenario.Implied
	}
	if back != nil && back.Shown {
		fact.ShownIn = &back.Task
	}
	return fact
}

// addFact gives a fact a name of its own. A withheld one keeps its name, since a reply has it.
func (w *writer) addFact(fact scenario.Fact) {
	for {
		i := slices.IndexFunc(w.task.Facts, func(f scenario.Fact) bool { return f.Name == fact.Name })
		switch {
		case i < 0:
			w.task.Facts = append(w.task.Facts, fact)
			return
		case fact.Mode == scenario.Withheld:
			w.task.Facts[i].Name = "first " + fact.Name
		case w.task.Facts[i].Value == fact.Value:
			return
		default:
			fact.Name = "other " + fact.Name
		}
	}
}

// graph gives a route's nodes their texts, and the answer.
func (w *writer) graph(nodes scenario.Graph) scenario.Graph {
	nodes = append(nodes, scenario.Node{ID: string(scenario.Answer), Kind: scenario.Answer})
	for i := range nodes {
		nodes[i].Text = w.texts[nodes[i].ID]
	}
	return nodes
}

// otherRoutes adds the route that filters by eye, and a detour that also checks its work.
func (w *writer) otherRoutes(p *plan, mark int) {
	t := w.task
	if w.narrowed {
		state := w.state.Fork()
		state.Rollback(mark)
		broad := &route{stage: w.stage, known: p.known.fork(), state: state, task: w.route.task, instructions: w.instructions, broad: true}
		if broad.run(p.goal) == nil && len(broad.nodes) <= len(w.nodes)+2 && !sameCalls(broad.nodes, w.nodes) {
			t.Golden = append(t.Golden, w.graph(broad.nodes))
		}
	}
	if check, ok := w.extraLook(); ok {
		t.Detour = append(scenario.Graph{check}, t.Golden[len(t.Golden)-1]...)
	}
}

func sameCalls(a, b scenario.Graph) bool {
	return slices.EqualFunc(a, b, func(m, n scenario.Node) bool {
		return m.ID == n.ID && jsonv.Equal(m.Args, n.Args) && slices.Equal(m.After, n.After)
	})
}

// extraLook returns a read that bears on the task, and that no golden graph has.
func (w *writer) extraLook() (scenario.Node, bool) {
	if w.nodes.Calls() == 0 {
		return scenario.Node{}, false
	}
	for _, f := range w.findings {
		for _, b := range f.bases {
			e := b.pick.Of
			var tool *domain.Tool
			var args jsonv.Value
			if get := w.getter(e, nil); get != nil && b.pick.ID != "" && get.Key.Target == e.Key {
				tool = get
				args, _ = address(get, b.records[0])
			} else {
				tool, args, _ = w.query(e, nil, nil)
			}
			foreseen := func(g scenario.Graph) bool {
				return slices.ContainsFunc(g, func(n scenario.Node) bool { return n.Tool == tool.Name && jsonv.Equal(n.Args, args) })
			}
			if tool != nil && !b.pick.Prior && !slices.ContainsFunc(w.task.Golden, foreseen) {
				return scenario.Node{ID: "check", Kind: scenario.Call, Tool: tool.Name, Args: args}, true
			}
		}
	}
	return scenario.Node{}, false
}

// rehearse fills in the results of a task's first graph, and leaves the state as that graph does.
func (s *stage) rehearse(task *scenario.Task, state *world.State) error {
	return (&scenario.Scenario{Runner: s.runner, Clock: s.clock}).Rehearse(task.Golden[0], state)
}

// signature names a goal's shape, as in "tell(best)+do(name)".
func signature(g *goal.Goal) string {
	if g.Remark != nil {
		return "remark"
	}
	var parts []string
	for _, r := range g.Requests {
		part := string(r.Kind)
		if r.If != nil {
			part = "if:" + part
		}
		if r.Barred {
			part = "barred:" + part
		}
		if r.Former {
			part = "former:" + part
		} else if r.Derived() {
			part = "shift:" + part
		}
		if r.Pick != nil {
			part += "(" + way(r.Pick) + ")"
		}
		parts = append(parts, part)
	}
	if g.Afterthought != nil {
		parts = append(parts, "afterthought")
	}
	return strings.Join(parts, "+")
}

func way(p *goal.Pick) string {
	switch {
	case p.Loose != nil:
		return "unclear"
	case p.Back != nil || p.Prior:
		return "pointer"
	case p.Direct():
		return "name"
	case p.Total != nil:
		return "heaviest"
	case slices.ContainsFunc(p.Filters, (*goal.Filter).Joins):
		return "join"
	case p.Owner != nil:
		return "relation"
	case p.Best != nil:
		return "best"
	case p.Many:
		return "set"
	}
	return "filter"
}
