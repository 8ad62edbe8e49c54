package pack

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/script"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
)

// The ids of the nodes and replies that the generator adds.
const (
	reportID = "report"
	changeID = "change"
	hedgeID  = "hedge"
	tellID   = "tell"
)

// A route is the calls that a template made, each run at once on its state.
type route struct {
	nodes    scenario.Graph
	results  []starlark.Value // by node
	wrote    []bool           // by node: it changed the state
	requests []request
	state    *world.State // the detour's own
}

func (r *route) add(n scenario.Node, result starlark.Value, wrote bool) {
	r.nodes, r.results, r.wrote = append(r.nodes, n), append(r.results, result), append(r.wrote, wrote)
}

// current returns the route that the template's calls now go to.
func (d *draft) current() *route {
	if d.onDetour {
		return &d.detour
	}
	return &d.golden
}

// call is t.call(tool, *earlier results that it needs, **arguments).
func (d *draft) call(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	r, state := d.current(), d.g.state
	if d.onDetour {
		state = d.detour.state
	}
	n := scenario.Node{ID: "call" + strconv.Itoa(len(r.nodes)+1), Kind: scenario.Call}
	err := starlark.UnpackPositionalArgs("", args[:min(1, len(args))], nil, 1, &n.Tool)
	if err != nil {
		return nil, err
	}
	if r.nodes.Index(reportID) >= 0 {
		n.After = []string{reportID}
	}
	for _, needed := range args[1:] {
		before := len(n.After)
		for i, result := range r.results {
			if sameObject(result, needed) {
				n.After = append(n.After, r.nodes[i].ID)
			}
		}
		if len(n.After) == before {
			return nil, errors.New("after the tool's name come only the dicts or lists that earlier calls of this route returned; give arguments by name")
		}
	}
	kwargs = slices.DeleteFunc(slices.Clone(kwargs), func(pair starlark.Tuple) bool { return pair[1] == starlark.None })
	if n.Args, err = script.Keywords(kwargs); err != nil {
		return nil, err
	}
	if bad := d.g.tools.Check(n.Tool, n.Args); bad != nil {
		return nil, fmt.Errorf("%s: %s", n.Tool, bad)
	}
	mark := state.Mark()
	result, message, err := d.g.program.Eval(n.Tool, n.Args, state, d.g.clock)
	if refusal, ok := errors.AsType[*world.Refusal](err); ok {
		return nil, dropped(n.Tool + " refused: " + refusal.Message)
	}
	n.Result = jsonv.NewString(message)
	r.add(n, result, len(state.Since(mark)) > 0)
	return result, err
}

func sameObject(a, b starlark.Value) bool {
	switch a.(type) {
	case *starlark.Dict, *starlark.List:
		return a == b
	}
	return false
}

// change is t.change(text): the agent reports, and the user has a change of mind.
func (d *draft) change(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	n := scenario.Node{ID: reportID, Kind: scenario.Report, Reply: changeID}
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 1, &n.Text); err != nil {
		return nil, err
	}
	if len(d.template.change) == 0 || d.held != nil || d.onDetour {
		return nil, errors.New("it needs change wordings, and comes once, on the golden route")
	}
	if d.held = scenario.GoalsOf(d.g.state.Since(d.mark)); len(d.held) == 0 {
		return nil, dropped("nothing has changed for the user to take back")
	}
	for _, call := range d.golden.nodes {
		n.After = append(n.After, call.ID)
	}
	d.golden.add(n, starlark.None, false)
	return starlark.None, nil
}

// startDetour is t.detour(). The calls after it start from the state before the task.
func (d *draft) startDetour(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if d.onDetour || len(d.template.change) > 0 {
		return nil, errors.New("a task has at most one detour, and none if the user has a change of mind")
	}
	d.onDetour, d.detour.state = true, d.g.state.Fork()
	d.detour.state.Rollback(d.mark)
	return starlark.None, starlark.UnpackPositionalArgs("", args, kwargs, 0)
}

// allow is t.allow(name, match, values): how to compare the arguments and fields of that name.
func (d *draft) allow(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var name, match string
	var values starlark.Value = starlark.None
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 2, &name, &match, &values); err != nil {
		return nil, err
	}
	v, err := script.ToJSON(values)
	rule := scenario.Rule{Match: scenario.Match(match), Values: v.Items(), Within: v.Float()}
	fits := false
	switch rule.Match {
	case scenario.Any, scenario.Unordered, scenario.FreeText:
		fits = v.Kind() == jsonv.Null
	case scenario.OneOf, scenario.Mentions:
		fits = len(rule.Values) > 0
	case scenario.Tolerance:
		fits = rule.Within > 0
	}
	if !fits && err == nil {
		err = errors.New(`want "any", "unordered" or "text" alone, "one_of" or "mentions" with a list, or "tolerance" with a number`)
	}
	if d.rules == nil {
		d.rules = scenario.Rules{}
	}
	d.rules[name] = rule
	return starlark.None, err
}

// rulesFor returns the rules that concern an object's members.
func (d *draft) rulesFor(object jsonv.Value) scenario.Rules {
	var rules scenario.Rules
	for path, rule := range d.rules {
		if head, _, _ := strings.Cut(path, "."); !object.Get(head).IsZero() {
			if rules == nil {
				rules = scenario.Rules{}
			}
			rules[path] = rule
		}
	}
	return rules
}

// shape returns the type of the opening request, by how its calls depend on each other.
func (r *route) shape() scenario.Type {
	calls := r.nodes
	if i := calls.Index(reportID); i >= 0 {
		calls = calls[:i]
	}
	if len(calls) < 2 {
		return [...]scenario.Type{scenario.Chat, scenario.Single}[len(calls)]
	}
	switch len(calls.Schedule()) {
	case 1:
		return scenario.Parallel
	case len(calls):
		return scenario.Sequential
	}
	return scenario.Mixed
}

// graph puts the route between the questions and the answer.
func (d *draft) graph(r *route, questions scenario.Graph) scenario.Graph {
	graph := slices.Concat(questions, r.withRequests(), scenario.Graph{{ID: "answer", Kind: scenario.Answer, Text: d.answerText}})
	for i := range graph {
		if n := &graph[i]; n.Kind == scenario.Call || n.Kind == scenario.Confirm {
			if n.Rules = d.rulesFor(n.Args); n.After == nil && len(questions) > 0 {
				n.After = []string{questions[len(questions)-1].ID}
			}
		}
	}
	return graph
}

func sameChanges(a, b []world.Change) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(x world.Change) bool {
		return !slices.ContainsFunc(b, func(y world.Change) bool {
			return x.Table == y.Table && x.ID == y.ID && jsonv.Equal(x.After.JSON(), y.After.JSON())
		})
	})
}
