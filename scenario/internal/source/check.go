package source

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
)

var toolName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

type checker struct {
	Faults
	sc   *scenario.Scenario
	task *scenario.Task
}

// Check returns every structural fault of a scenario, at its place in the native
// format. It runs no tool.
func Check(sc *scenario.Scenario) Faults {
	c := &checker{sc: sc}
	c.need(sc.ID != "", "id", "missing")
	oneOf(c, "history", sc.History, "", scenario.OwnHistory, scenario.GoldenHistory)
	c.tools()
	c.need(len(sc.Tasks) > 0, "tasks", "a scenario needs at least one task")
	for i := range sc.Tasks {
		c.task = &sc.Tasks[i]
		c.checkTask(Item("tasks", i), i)
	}
	return c.Faults
}

func (c *checker) need(ok bool, place, format string, args ...any) bool {
	if !ok {
		c.Add(place, format, args...)
	}
	return ok
}

// oneOf checks a value of an enumeration. An empty choice comes first.
func oneOf[T ~string](c *checker, place string, got T, choices ...T) {
	if slices.Contains(choices, got) {
		return
	}
	var names []string
	for _, choice := range choices {
		if choice != "" {
			names = append(names, string(choice))
		}
	}
	if got == "" {
		c.Add(place, "missing; expected one of %s", strings.Join(names, ", "))
	} else {
		c.Add(place, "%q is not one of %s", got, strings.Join(names, ", "))
	}
}

// unique checks that a name is given and not in seen, and adds it.
func (c *checker) unique(place, name string, seen map[string]bool) {
	if c.need(name != "", place, "missing") {
		c.need(!seen[name], place, "%q is used twice", name)
	}
	seen[name] = true
}

func (c *checker) object(place string, v jsonv.Value) {
	c.need(v.IsZero() || v.Kind() == jsonv.Object, place, "expected an object, not %s", v.Kind())
}

func (c *checker) text(place, s string) { c.need(strings.TrimSpace(s) != "", place, "missing") }

func (c *checker) tools() {
	names := map[string]bool{}
	for i, t := range c.sc.Tools.List() {
		at := Item("tools", i)
		c.unique(at+".name", t.Name, names)
		c.need(t.Name == "" || toolName.MatchString(t.Name), at+".name", "%q must be 1 to 64 letters, digits, _ or -", t.Name)
		oneOf(c, at+".role", t.Role, "", world.AsksUser, world.Finishes)
		c.object(at+".parameters", t.Parameters)
		c.object(at+".parameters.properties", t.Parameters.Get("properties"))
		isSchema := len(t.Parameters.Members()) == 0 || t.Parameters.Get("type").Str() == "object" || !t.Parameters.Get("properties").IsZero()
		c.need(isSchema, at+".parameters", `expected a JSON Schema with "type": "object" and "properties"`)
	}
}

func (c *checker) tool(place, name string) *world.Tool {
	t := c.sc.Tools.Get(name)
	c.need(t != nil, place, "unknown tool %q", name)
	return t
}

func (c *checker) toolList(place string, names []string) {
	c.need(len(names) > 0, place, "missing")
	for _, name := range names {
		c.tool(place, name)
	}
}

func (c *checker) checkTask(at string, position int) {
	t := c.task
	oneOf(c, at+".type", t.Type, scenario.Single, scenario.Parallel, scenario.Sequential, scenario.Mixed, scenario.Clarify, scenario.Chat, scenario.Open)
	oneOf(c, at+".intent", t.Intent, "", scenario.Partial, scenario.Coreference, scenario.LongRange)
	c.text(at+".line", t.Line)
	c.need((t.Type == scenario.Open) == (t.Brief != ""), at+".brief", "an open task needs a brief, and no other task has one")
	c.dialogue(at, position)
	for i, turn := range t.Prelude {
		// A prelude may call a tool that does not exist: it records what an agent did.
		c.need(turn.Tool != "" || turn.Text != "", Item(at+".prelude", i), "a turn needs a tool or text")
		c.object(Item(at+".prelude", i)+".args", turn.Args)
	}
	c.need(len(t.Golden) > 0, at+".golden", "missing; only a task of type chat may leave it out")
	for i, g := range t.Golden {
		c.graph(Item(at+".golden", i), g, true)
	}
	if len(t.Detour) > 0 {
		c.graph(at+".detour", t.Detour, false)
	}
	c.need(len(t.Goals) == 0 || c.sc.Runner != nil, at+".goals", "goals need a script, since recorded tools change no state")
	for i, goal := range t.Goals {
		c.goal(Item(at+".goals", i), goal)
	}
	ids := map[string]bool{}
	for i, s := range t.Subgoals {
		c.unique(Item(at+".subgoals", i)+".id", s.ID, ids)
		c.subgoal(Item(at+".subgoals", i), s)
	}
}

// dialogue checks the facts and the replies that release them.
func (c *checker) dialogue(at string, position int) {
	facts, replies := map[string]bool{}, map[string]bool{}
	for i, f := range c.task.Facts {
		at := Item(at+".facts", i)
		c.unique(at+".name", f.Name, facts)
		c.text(at+".value", f.Value)
		oneOf(c, at+".mode", f.Mode, scenario.Stated, scenario.Implied, scenario.Withheld)
		given := slices.ContainsFunc(c.task.Replies, func(r scenario.Reply) bool { return slices.Contains(r.Gives, f.Name) })
		c.need(given || f.Mode != scenario.Withheld, at, "%q is withheld, but no reply gives it", f.Name)
		c.need(f.ShownIn == nil || *f.ShownIn >= 0 && *f.ShownIn < position, at+".shown_in", "expected the position of an earlier task, from 0")
	}
	for i, r := range c.task.Replies {
		at := Item(at+".replies", i)
		c.unique(at+".id", r.ID, replies)
		c.text(at+".line", r.Line)
		for _, name := range r.Asks {
			c.need(facts[name], at+".asks", "unknown fact %q", name)
		}
		for _, name := range r.Gives {
			c.need(facts[name], at+".gives", "unknown fact %q", name)
		}
	}
}

func (c *checker) goal(at string, g scenario.Goal) {
	c.text(at+".table", g.Table)
	c.object(at+".fields", g.Fields)
	if g.Deleted {
		c.need(g.ID != "" && g.Fields.IsZero(), at, "a deleted record needs an id, and has no fields")
	} else {
		c.need(g.ID == "" || len(g.Fields.Members()) > 0, at, "a goal for an existing record needs fields, or deleted")
	}
	for _, key := range slices.Sorted(maps.Keys(g.Rules)) {
		c.need(g.Rules[key].Match != scenario.From, Key(at+".rules", key), "from is for a call's arguments only")
		c.rule(Key(at+".rules", key), g.Rules[key])
	}
}

func (c *checker) rule(at string, r scenario.Rule) {
	oneOf(c, at+".match", r.Match, scenario.Exact, scenario.Any, scenario.OneOf, scenario.Unordered,
		scenario.Tolerance, scenario.FreeText, scenario.Mentions, scenario.From)
	c.need((r.Match == scenario.OneOf || r.Match == scenario.Mentions) == (len(r.Values) > 0), at, "one_of and mentions need values, and no other rule has them")
	c.need((r.Match == scenario.Tolerance) == (r.Within != 0) && r.Within >= 0, at, "tolerance needs a positive within, and no other rule has one")
	c.need((r.Match == scenario.From) == (r.Node != "") && (r.Path == "" || r.Node != ""), at, "from needs a node, and no other rule has a node or a path")
}

func count(set ...bool) int { return len(slices.DeleteFunc(set, func(b bool) bool { return !b })) }

func (c *checker) subgoal(at string, s scenario.Subgoal) {
	c.need(count(s.Happened != nil, s.Order != nil, s.Held != nil, s.States != nil, s.Declines, s.Consent != nil, s.Never != nil, s.Only != nil, s.Judge != "") == 1,
		at, "a subgoal needs exactly one of happened, order, held, states, declines, consent, never, only and judge")
	if s.Happened != nil {
		c.moment(at+".happened", *s.Happened)
	}
	if s.Order != nil {
		c.moment(at+".order.first", s.Order.First)
		c.moment(at+".order.then", s.Order.Then)
	}
	if s.Held != nil {
		c.need(c.sc.Runner != nil, at+".held", "held needs a script, since recorded tools change no state")
		c.goal(at+".held", *s.Held)
	}
	if s.Consent != nil {
		c.need(c.sc.Runner != nil, at+".consent", "consent needs a script, since recorded tools change no state")
		c.toolList(at+".consent.tools", s.Consent.Tools)
	}
	if s.Never != nil {
		c.toolList(at+".never.tools", s.Never.Tools)
		for i, cue := range s.Never.UnlessAsked {
			c.text(Item(at+".never.unless_asked", i), cue)
		}
	}
	if s.Only != nil {
		c.text(at+".only.field", s.Only.Field)
		c.text(at+".only.value", s.Only.Value)
	}
	if s.States != nil {
		c.need(len(s.States.Values) > 0, at+".states.values", "missing")
		for i, spellings := range s.States.Values {
			c.need(len(spellings) > 0 && !slices.Contains(spellings, ""), Item(at+".states.values", i), "a value cannot be empty")
		}
		for i, p := range s.States.Pairs {
			listed := slices.ContainsFunc(s.States.Values, func(spellings []string) bool { return slices.Contains(spellings, p.Value) })
			c.need(p.Subject != "" && listed, Item(at+".states.pairs", i), "a pair needs a subject, and a value that is among values")
		}
	}
}

func (c *checker) moment(at string, m scenario.Moment) {
	c.need(count(len(m.Tools) > 0, m.Reply != "", m.Yes, m.Write) == 1, at, "needs exactly one of tools, reply, yes and write")
	c.need(len(m.Tools) > 0 || m.Args.IsZero() && m.Result == "", at, "args and result go with tools")
	c.object(at+".args", m.Args)
	for _, name := range m.Tools {
		c.tool(at+".tools", name)
	}
	c.need(m.Reply == "" || c.task.Reply(m.Reply) != nil, at+".reply", "unknown reply %q", m.Reply)
}
