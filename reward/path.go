package reward

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reward/pairing"
	"github.com/wildgym/wildgym/scenario"
)

// A route is the best pairing of the agent's actions with one golden graph.
type route struct {
	*Input
	index   int
	graph   scenario.Graph
	needs   [][]int
	actions []int // the events that are texts, or calls that met no fault
	paired  []int // for each node, a position in actions
	nodeOf  []int // the inverse of paired
	offered map[source][]offer
	excused map[int]bool // the actions off the graph that cost no efficiency

	reached, calls, pairedCalls int
	shortest                    int // the fewest steps of any legal order
}

// bestRoute prefers a complete route, then one with no stray action, and then the highest path score.
func bestRoute(in *Input) *route {
	var actions []int
	for i, e := range in.Events {
		if e.Text != nil || e.Call != nil && e.Call.Problem != event.Fault {
			actions = append(actions, i)
		}
	}
	var best *route
	for i := range in.Task.Golden {
		if r := follow(in, i, actions); best == nil || r.rank() > best.rank() {
			best = r
		}
	}
	best.shortest = len(best.graph.Schedule())
	return best
}

func follow(in *Input, index int, actions []int) *route {
	r := &route{Input: in, index: index, graph: in.Task.Golden[index], actions: actions}
	r.needs, _ = r.graph.Needs() // loading has refused a graph that fails this
	// Equal arguments are cheap to find, and nothing can beat them if they pair everything.
	if r.pair(true); !r.complete() || !r.allPaired() {
		r.pair(false)
	}
	if stray := slices.Index(r.nodeOf, pairing.None); in.Profile == WildToolBench && stray >= 0 {
		// The step that failed the task reaches nothing.
		failed := r.event(stray).Step
		r.adopt(r.paired, func(a int) bool { return r.event(a).Step < failed })
	}
	return r
}

func (r *route) event(action int) event.Event { return r.Events[r.actions[action]] }

func (r *route) pair(equalOnly bool) {
	p := pairing.Problem{Needs: r.needs, Optional: make([]bool, len(r.graph)), Fits: make([][]int, len(r.graph))}
	p.Steps = make([]int, len(r.actions))
	for a := range r.actions {
		p.Steps[a] = r.event(a).Step
	}
	for n := range r.graph {
		p.Optional[n] = r.graph[n].Optional
		for a := range r.actions {
			if r.fits(&r.graph[n], a, equalOnly) {
				p.Fits[n] = append(p.Fits[n], a)
			}
		}
	}
	r.adopt(pairing.Best(p), func(int) bool { return true })
}

// adopt takes over the pairs whose action is kept, and counts them.
func (r *route) adopt(paired []int, keep func(action int) bool) {
	r.paired, r.nodeOf = paired, slices.Repeat([]int{pairing.None}, len(r.actions))
	r.reached, r.calls, r.pairedCalls = 0, 0, 0
	for n, a := range paired {
		if a == pairing.None || !keep(a) {
			paired[n] = pairing.None
			continue
		}
		if r.nodeOf[a] = n; !r.graph[n].Optional {
			r.reached++
		}
	}
	for a, n := range r.nodeOf {
		if r.event(a).Call != nil {
			if r.calls++; n != pairing.None {
				r.pairedCalls++
			}
		}
	}
}

func (r *route) fits(n *scenario.Node, action int, equalOnly bool) bool {
	call := r.event(action).Call
	switch {
	case call == nil:
		return n.Kind != scenario.Call && r.textFits(n, r.actions[action])
	case n.Kind != scenario.Call || equalOnly && (n.Tool != call.Tool || !jsonv.Equal(n.Args, call.Args)):
		return false
	case r.Profile == Hybrid && call.Problem != "" && (!n.Fails || call.Problem != event.Refused):
		return false
	}
	return r.callFits(n, action)
}

// textFits goes by what the user did next, so that a question counts only if it drew its reply.
func (r *route) textFits(n *scenario.Node, at int) bool {
	heard := r.Events[at].Text.Heard.Act
	if heard == event.Empty {
		return false
	}
	if at+1 < len(r.Events) && r.Events[at+1].User != nil && r.Events[at+1].User.Move != event.MoveEnd {
		user := r.Events[at+1].User
		if n.Kind == scenario.Confirm {
			return user.Move == event.MoveConfirm
		}
		return n.Reply != "" && n.Reply == user.Reply
	}
	// The benchmarks take any text for whichever text is due.
	return r.Profile != Hybrid || n.Kind == scenario.Answer && heard == event.Answer && r.Status == Finished
}

func requiredNodes(g scenario.Graph) int {
	n := 0
	for i := range g {
		if !g[i].Optional {
			n++
		}
	}
	return n
}

func (r *route) complete() bool { return r.reached == requiredNodes(r.graph) }

func (r *route) allPaired() bool { return !slices.Contains(r.nodeOf, pairing.None) }

// madeGoldenCall reports whether any call that worked is in a golden graph, in whatever order.
func (r *route) madeGoldenCall() bool {
	for a := range r.actions {
		if call := r.event(a).Call; call != nil && call.Problem == "" && r.stagesOf(a) == allStages {
			return true
		}
	}
	return false
}

func (r *route) path() float64 {
	share := float64(r.reached) / float64(max(requiredNodes(r.graph), 1))
	if r.calls > 0 {
		share *= float64(r.pairedCalls) / float64(r.calls)
	}
	return share
}

func (r *route) rank() float64 {
	rank := r.path()
	if r.complete() {
		rank += 4
	}
	if r.allPaired() {
		rank += 2
	}
	return rank
}

// efficiency is golden steps and calls over those used. An optional or excused
// action costs nothing, and nor does a step of those alone. Being cut off halves it,
// or an agent that never ends would save the step of its answer.
func (r *route) efficiency(steps, calls int) float64 {
	var free, paid []int
	for a, n := range r.nodeOf {
		e := r.event(a)
		if isFree := r.excused[a] || n != pairing.None && r.graph[n].Optional; !isFree {
			paid = append(paid, e.Step)
			continue
		}
		free = append(free, e.Step)
		if e.Call != nil {
			calls--
		}
	}
	steps -= len(slices.DeleteFunc(slices.Compact(free), func(step int) bool { return slices.Contains(paid, step) }))
	share := min(1, float64(r.shortest+r.graph.Calls())/float64(max(steps+calls, 1)))
	if r.Status == Truncated {
		return share / 2
	}
	return share
}

func (g *Grade) notePath(r *route) {
	g.Graph, g.Path, g.NodesReached, g.Nodes = r.index, r.path(), r.reached, requiredNodes(r.graph)
	level := allStages
	if r.calls == 0 && !r.mayOnlyTalk() {
		level = 0
	}
	for a, n := range r.nodeOf {
		fit := &g.Fits[r.actions[a]]
		if n != pairing.None {
			fit.Node = r.graph[n].ID
		}
		if r.event(a).Call != nil && !r.excused[a] {
			reached := r.stagesOf(a)
			fit.Stages, level = reached.stages(), min(level, reached)
		}
	}
	g.Stages = level.stages()
}

// mayOnlyTalk reports whether making no call was right.
func (r *route) mayOnlyTalk() bool {
	if r.Profile == RoTBench { // one step, which a text that was due fills
		return r.reached > 0
	}
	return r.graph.Calls() == 0
}

// Follow is for the wildtoolbench profile, which ends a task at its first step
// off the golden graphs. It reports whether the events are still on one, and the
// node that the last action reached.
func Follow(in Input) (*scenario.Node, bool) {
	r := bestRoute(&in)
	if !r.allPaired() {
		return nil, false
	}
	return &r.graph[r.nodeOf[len(r.nodeOf)-1]], true
}
