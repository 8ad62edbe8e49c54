package reward

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward/compare"
	"github.com/wildgym/wildgym/reward/pairing"
	"github.com/wildgym/wildgym/scenario"
)

// A stage is how many of RoTBench's three verdicts a call earns against a node.
type stage int

const (
	rightTool stage = iota + 1
	rightKeys
	allStages
)

func (s stage) stages() Stages { return Stages{s >= rightTool, s >= rightKeys, s >= allStages} }

// A matcher compares calls with golden nodes under one profile.
type matcher struct {
	tools   *world.Toolset
	profile Profile
	from    func(scenario.Rule, jsonv.Value) bool
}

func (m matcher) stage(n *scenario.Node, call *event.Call) stage {
	tool := m.tools.Get(n.Tool)
	finishing := m.profile == RoTBench && call.Said == "finish" && tool != nil && tool.Role == world.Finishes
	switch {
	case n.Kind != scenario.Call || n.Tool != call.Tool && !finishing:
		return 0
	case call.Args.IsZero() || call.Extra == event.BadName:
		return rightTool
	}
	var schema jsonv.Value
	if tool != nil {
		schema = tool.Parameters
	}
	keys, values := m.arguments(n, call.Args, schema)
	switch {
	case !keys:
		return rightTool
	case !values || call.Extra != "":
		return rightKeys
	}
	return allStages
}

func (m matcher) arguments(n *scenario.Node, args, schema jsonv.Value) (keys, values bool) {
	if m.profile == Hybrid {
		miss, _ := m.hybrid(n).Objects(n.Args, args, schema)
		return miss != compare.WrongKeys, miss == compare.None
	}
	want := n.Args.Members()
	if len(want) != len(args.Members()) || slices.ContainsFunc(want, func(w jsonv.Member) bool { return args.Get(w.Key).IsZero() }) {
		return false, false
	}
	if m.profile == WildToolBench {
		return true, compare.WildToolBench(jsonv.NewObject(want...), args, schema)
	}
	return true, !slices.ContainsFunc(want, func(w jsonv.Member) bool {
		return n.Rules[w.Key].Match != scenario.Any && !jsonv.Equal(w.Value, args.Get(w.Key))
	})
}

func (m matcher) hybrid(n *scenario.Node) compare.Hybrid {
	return compare.Hybrid{Rules: n.Rules, Lenient: true, From: m.from}
}

// matcher returns the matcher for one action, whose From rules look at the calls before it.
func (r *route) matcher(n *scenario.Node, action int) matcher {
	m := matcher{tools: r.Scenario.Tools, profile: r.Profile}
	if len(n.Rules) == 0 {
		return m
	}
	m.from = func(rule scenario.Rule, got jsonv.Value) bool {
		return slices.ContainsFunc(r.offers(source{rule.Node, rule.Path}), func(o offer) bool {
			return o.step < r.event(action).Step && jsonv.Equal(o.value, got)
		})
	}
	return m
}

// A source is where a From rule looks, and an offer is a value that was found there.
type (
	source struct{ node, path string }
	offer  struct {
		value jsonv.Value
		step  int
	}
)

// offers returns the distinct values that a source gave, each with its first step.
// They are kept, or every call would parse the results of all those before it.
func (r *route) offers(s source) []offer {
	found, known := r.offered[s]
	n := r.graph.Index(s.node)
	if known || n < 0 {
		return found
	}
	for a := range r.actions {
		if call := r.event(a).Call; call != nil && call.Problem == "" && r.callFits(&r.graph[n], a) {
			value := scenario.ResultAt(call.Result, s.path)
			if !slices.ContainsFunc(found, func(o offer) bool { return jsonv.Equal(o.value, value) }) {
				found = append(found, offer{value, r.event(a).Step})
			}
		}
	}
	if r.offered == nil {
		r.offered = map[source][]offer{}
	}
	r.offered[s] = found
	return found
}

func (r *route) callFits(n *scenario.Node, action int) bool {
	return r.matcher(n, action).stage(n, r.event(action).Call) == allStages
}

// stagesOf grades a call against its best node in any graph. Under the rotbench
// profile, which plays one step, only the nodes that need nothing count.
func (r *route) stagesOf(action int) stage {
	if r.nodeOf[action] != pairing.None {
		return allStages
	}
	var best stage
	for _, graph := range r.Task.Golden {
		needs, _ := graph.Needs()
		for i := range graph {
			if r.Profile != RoTBench || len(needs[i]) == 0 {
				best = max(best, r.matcher(&graph[i], action).stage(&graph[i], r.event(action).Call))
			}
		}
	}
	return best
}

// Recorded returns the golden call whose result answers call, or nil. It looks
// in task's graphs and then in earlier tasks', never a later one's, and prefers
// equal arguments to similar ones. Where a task makes one call several times,
// each repeat in events moves on to the next recording.
func Recorded(sc *scenario.Scenario, task int, profile Profile, events []event.Event, call *event.Call) *scenario.Node {
	m := matcher{tools: sc.Tools, profile: profile}
	for t := task; t >= 0; t-- {
		var equal, similar []*scenario.Node
		for _, graph := range sc.Tasks[t].Golden {
			for i := range graph {
				if n := &graph[i]; m.stage(n, call) == allStages {
					if similar = append(similar, n); jsonv.Equal(n.Args, call.Args) {
						equal = append(equal, n)
					}
				}
			}
		}
		if equal != nil {
			similar = equal
		}
		if similar == nil {
			continue
		}
		for i := 0; i < len(events) && len(similar) > 1; i++ {
			if earlier := events[i].Call; earlier != nil && earlier.Problem == "" && m.stage(similar[0], earlier) == allStages {
				similar = similar[1:]
			}
		}
		return similar[0]
	}
	return nil
}
