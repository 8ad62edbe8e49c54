package source

import (
	"maps"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/scenario"
)

// MaxNodes is the size of the largest graph. Scheduling one takes quadratic time.
const MaxNodes = 1024

func (c *checker) graph(at string, g scenario.Graph, golden bool) {
	if !c.need(len(g) > 0 && len(g) <= MaxNodes, at, "a graph needs 1 to %d nodes, not %d", MaxNodes, len(g)) {
		return
	}
	ids, answers, sound := map[string]bool{}, 0, true
	for i := range g {
		n, at := &g[i], Item(at, i)
		c.unique(at+".id", n.ID, ids)
		for _, id := range n.After {
			sound = c.need(g.Index(id) >= 0, at+".after", "unknown node %q", id) && sound
		}
		if n.Kind == scenario.Answer {
			answers++
		}
		c.node(at, n, golden)
	}
	if c.task.OneStep {
		c.need(answers == 0, at, "a one_step task has no answer node")
	} else {
		sound = c.need(answers == 1, at, "a graph needs one answer node, not %d", answers) && sound
	}
	if !sound {
		return
	}
	if _, err := g.Needs(); err != nil {
		c.Add(at, "%v", err)
		return
	}
	for i := range g {
		c.sources(Item(at, i), g, i)
	}
	c.replyOrder(at, g)
}

func (c *checker) node(at string, n *scenario.Node, golden bool) {
	oneOf(c, at+".kind", n.Kind, scenario.Call, scenario.Ask, scenario.Confirm, scenario.Report, scenario.Answer)
	if n.Kind == scenario.Call {
		c.call(at, n, golden)
		return
	}
	c.need(n.Tool == "" && n.Args.IsZero() && n.Result.IsZero() && len(n.Rules) == 0 && !n.Fails && !n.Optional,
		at, "only a call has tool, args, rules, result, fails or optional")
	reply := c.task.Reply(n.Reply)
	switch {
	case n.Reply == "":
		c.need(n.Kind != scenario.Ask && n.Kind != scenario.Report, at, "a node of kind %s needs a reply", n.Kind)
	case reply == nil:
		c.Add(at+".reply", "unknown reply %q", n.Reply)
	case n.Kind == scenario.Answer:
		c.Add(at+".reply", "the answer ends the task, and draws no reply")
	case n.Kind == scenario.Report:
		c.need(reply.Change, at+".reply", "a report draws a change of mind, but %q does not have change: true", n.Reply)
	case n.Kind == scenario.Ask:
		c.need(!reply.Change, at+".reply", "%q is a change of mind, which a question does not draw", n.Reply)
	}
}

func (c *checker) call(at string, n *scenario.Node, golden bool) {
	tool := c.tool(at+".tool", n.Tool)
	c.object(at+".args", n.Args)
	c.need(n.Reply == "", at+".reply", "a call draws no reply")
	if c.sc.Runner == nil {
		c.need(!n.Result.IsZero() || c.task.OneStep || !golden, at, "a call needs a recorded result, or the scenario a script")
		c.need(!n.Fails, at+".fails", "only a call to a script's tool can fail")
	}
	for _, key := range slices.Sorted(maps.Keys(n.Rules)) {
		c.rule(Key(at+".rules", key), n.Rules[key])
		top, _, _ := strings.Cut(key, ".")
		known := tool == nil || !n.Args.Get(key).IsZero() || !n.Args.Get(top).IsZero() || !tool.Parameters.Get("properties").Get(top).IsZero()
		c.need(known, Key(at+".rules", key), "%s has no parameter %q", n.Tool, top)
	}
}

// sources checks that each from rule of a node reads a call that is made before it.
func (c *checker) sources(at string, g scenario.Graph, i int) {
	for _, key := range slices.Sorted(maps.Keys(g[i].Rules)) {
		rule, at := g[i].Rules[key], Key(at+".rules", key)
		if rule.Match != scenario.From || rule.Node == "" {
			continue
		}
		c.need(!g[i].Args.Get(key).IsZero() && !strings.Contains(key, "."), at, "from is for a whole argument of the call")
		j := g.Index(rule.Node)
		if c.need(j >= 0 && g[j].Kind == scenario.Call, at, "%q is not a call of this graph", rule.Node) {
			c.need(precedes(g, j, i, map[int]bool{}), at, "the call takes a value from %q, so it must come after it", rule.Node)
		}
	}
}

func precedes(g scenario.Graph, first, then int, seen map[int]bool) bool {
	seen[then] = true
	return slices.ContainsFunc(g[then].After, func(id string) bool {
		j := g.Index(id)
		return j == first || !seen[j] && precedes(g, first, j, seen)
	})
}

// replyOrder checks that the graph draws replies in the order that the user plays them.
func (c *checker) replyOrder(at string, g scenario.Graph) {
	last := -1
	for _, step := range g.Schedule() {
		id := g[step[0]].Reply
		next := slices.IndexFunc(c.task.Replies, func(r scenario.Reply) bool { return r.ID == id })
		if id != "" && next >= 0 {
			c.need(next > last, Item(at, step[0])+".reply", "replies are played once and in order, but %q is drawn out of turn", id)
			last = next
		}
	}
}
