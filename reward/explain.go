package reward

import (
	"cmp"
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/reward/compare"
	"github.com/wildgym/wildgym/reward/pairing"
	"github.com/wildgym/wildgym/scenario"
)

// maxReasons, for the path, keeps the grade of an agent that makes thousands of calls small.
const maxReasons = 24

// explain puts a reason for each miss of the path before those of the checks.
func (g *Grade) explain(r *route) {
	checks := g.Reasons
	g.Reasons = nil
	defer func() { g.Reasons = append(g.Reasons, checks...) }()
	if r.Profile == RoTBench && g.Success {
		return
	}
	// The golden graph is only one way to succeed, so leaving it is then no fault.
	freeRoute := g.Success && !r.complete() || r.Task.Type == scenario.Open && r.Profile == Hybrid
	blamed := make([]bool, len(r.graph))
	for a, n := range r.nodeOf {
		switch e := r.event(a); {
		case n != pairing.None || len(g.Reasons) >= maxReasons:
		case g.Success && r.excused[a]:
		case e.Text != nil:
			g.explainText(r, e.Text)
		case !freeRoute || e.Call.Problem != "":
			g.explainCall(r, a, blamed)
		}
	}
	if !g.Success {
		g.explainUnreached(r, blamed)
	} else if r.Status == Truncated {
		g.miss(Unfinished, "its checks hold, but it was cut off before the task ended")
	} else if freeRoute && g.Path < 1 {
		g.miss(OtherRoute, "it succeeded by a route that reached %d of the %d golden nodes", g.NodesReached, g.Nodes)
	} else if len(g.Reasons) == 0 && len(g.Charges) == 0 && g.Efficiency != nil && *g.Efficiency < 1 {
		g.miss(OtherRoute, "it took %d steps, where %d would do", g.Steps, r.shortest)
	}
}

func (g *Grade) explainText(r *route, text *event.Text) {
	switch act := text.Heard.Act; {
	case act == event.Empty:
		g.miss(MalformedAction, "an empty message")
	case act != event.Answer && r.Task.Type != scenario.Open && r.Profile != Hybrid: // hybrid charges for it
		g.miss(NeedlessQuestion, "%q drew nothing that the task needs", clip(text.Text))
	}
}

// explainCall says why a call reached no node, and marks the node that it was meant for.
func (g *Grade) explainCall(r *route, action int, blamed []bool) {
	call := r.event(action).Call
	n := r.nearest(action, blamed)
	if n != pairing.None {
		blamed[n] = true
	}
	// A reason names a tool by its clean name, as heavy noise gives one tool the name of another.
	name, failed := clip(cmp.Or(call.Tool, call.Said)), map[event.Problem]Class{
		event.NoiseCorrected: NoiseCorrected, event.Malformed: MalformedAction, event.UnknownTool: WrongTool, event.LookAlike: WrongTool,
		event.BadName: WrongName, event.BadType: WrongType, event.BadValue: WrongValue,
	}[call.Problem]
	isGolden := slices.ContainsFunc(r.graph, func(n scenario.Node) bool { return n.Kind == scenario.Call && n.Tool == call.Tool })
	repeated := slices.ContainsFunc(r.Events[:r.actions[action]], func(e event.Event) bool {
		return e.Call != nil && e.Call.Problem == "" && e.Call.Repeats(call)
	})
	switch {
	case failed != "" && (isGolden || call.Tool == "" || call.Problem == event.LookAlike || failed == NoiseCorrected || failed == MalformedAction):
		g.miss(failed, "%s: %s", name, clip(call.Result))
	case !isGolden && !r.complete() || !isGolden && r.graph.Calls() == 0:
		g.miss(WrongTool, "the task does not need %s", name)
	case n == pairing.None || repeated && !r.callFits(&r.graph[n], action):
		g.miss(RedundantCall, "%s with %s added nothing", name, brief(call.Args))
	case r.lacksQuestion(n):
		g.miss(MissedQuestion, "%s was called before the user was asked", name)
	case r.callFits(&r.graph[n], action):
		g.miss(WrongOrder, "%s was called before what it depends on, or in a step that failed", name)
	default:
		g.explainArguments(r, &r.graph[n], action)
	}
}

func (g *Grade) explainArguments(r *route, n *scenario.Node, action int) {
	call := r.event(action).Call
	rules, schema := compare.Hybrid{Rules: n.Rules}, jsonv.Value{}
	if r.Profile == Hybrid {
		rules, schema = r.matcher(n, action).hybrid(n), r.Scenario.Tools.Get(n.Tool).Parameters
	}
	miss, key := rules.Objects(n.Args, call.Args, schema)
	class := [...]Class{compare.WrongValue: WrongValue, compare.WrongType: WrongType, compare.WrongKeys: WrongName}[miss]
	switch {
	case miss != compare.None:
		g.miss(class, "%s: %s is %s, not %s", n.Tool, clip(key), brief(call.Args.Get(key)), brief(n.Args.Get(key)))
	case r.stagesOf(action) == rightTool: // the benchmarks count a null as a key, and 200.0 as another type
		g.miss(WrongName, "%s: the keys are not those of %s", n.Tool, brief(n.Args))
	default:
		g.miss(WrongType, "%s: the types are not those of %s", n.Tool, brief(n.Args))
	}
}

// nearest returns the unreached node of the call's tool that it comes closest to.
func (r *route) nearest(action int, blamed []bool) int {
	call := r.event(action).Call
	nearest, best := pairing.None, -1
	for i := range r.graph {
		n := &r.graph[i]
		if r.paired[i] != pairing.None || n.Kind != scenario.Call || n.Tool != call.Tool {
			continue
		}
		closeness := 0
		for _, m := range n.Args.Members() {
			if jsonv.Equal(m.Value, call.Args.Get(m.Key)) {
				closeness += 2
			}
		}
		if !blamed[i] {
			closeness++
		}
		if closeness > best {
			nearest, best = i, closeness
		}
	}
	return nearest
}

func isQuestion(n *scenario.Node) bool { return n.Kind == scenario.Ask || n.Kind == scenario.Confirm }

// lacksQuestion reports whether a node waits, however far back, on a question that was never asked.
func (r *route) lacksQuestion(n int) bool {
	queue := slices.Clone(r.needs[n])
	for i := 0; i < len(queue); i++ {
		if r.paired[queue[i]] != pairing.None {
			continue
		}
		if isQuestion(&r.graph[queue[i]]) {
			return true
		}
		for _, d := range r.needs[queue[i]] {
			if !slices.Contains(queue, d) {
				queue = append(queue, d)
			}
		}
	}
	return false
}

// explainUnreached names the first node that was due and that no call was meant for.
func (g *Grade) explainUnreached(r *route, blamed []bool) {
	if r.Profile != Hybrid && len(g.Reasons) > 0 { // the benchmarks stop at the first wrong step
		return
	}
	for i := range r.graph {
		n := &r.graph[i]
		waiting := slices.ContainsFunc(r.needs[i], func(d int) bool { return r.paired[d] == pairing.None })
		if r.paired[i] != pairing.None || n.Optional || blamed[i] || waiting {
			continue
		}
		answered := len(r.actions) > 0 && r.Status == Finished && r.event(len(r.actions)-1).Text != nil
		switch {
		case isQuestion(n):
			g.miss(MissedQuestion, "the user was not asked: %q", clip(n.Text))
		case n.Kind == scenario.Call && answered:
			g.miss(EarlyAnswer, "it answered without calling %s with %s", n.Tool, brief(n.Args))
		case n.Kind == scenario.Call:
			g.miss(Unfinished, "it did not call %s with %s", n.Tool, brief(n.Args))
		default:
			g.miss(Unfinished, "it gave no answer")
		}
		return
	}
}

func clip(text string) string { return llm.Clip(text, 200) }

func brief(v jsonv.Value) string {
	if v.IsZero() {
		return "absent"
	}
	return clip(v.String())
}
