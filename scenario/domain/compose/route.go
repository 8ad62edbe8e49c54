package compose

import (
	"errors"
	"slices"
	"strconv"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// errNoRoute means that the goal cannot be reached with these tools from this state, or has no one reading.
var errNoRoute = errors.New("no route")

// maxNodes ends a route that is far too long for any difficulty.
const maxNodes = 48

// A route runs a goal as an ideal agent would, and keeps its calls as a golden graph.
// After a failure its methods return zero values, and err is set.
type route struct {
	*stage
	known
	state *world.State
	task  int
	// instructions are those in force.
	instructions []*goal.Instruction
	// tooMany is the number of calls at which it gives up. Zero is no limit.
	tooMany int
	// broad lists whole tables, and filters by eye.
	broad bool

	nodes    scenario.Graph
	calls    int
	narrowed bool // a search had a filter that it did not need
	paged    bool
	err      error

	findings []*finding
	current  *finding
	answered []string // the question that the withheld values wait for
	held     []scenario.Goal
}

// deps are the nodes that something waits for.
type deps = []string

func join(a, b deps) deps {
	a = slices.Clip(a)
	for _, id := range b {
		if !slices.Contains(a, id) {
			a = append(a, id)
		}
	}
	return a
}

func (r *route) fail() { r.err = errNoRoute }

// from returns the nodes to wait for, of which an earlier task has none.
func (r *route) from(o *origin) deps {
	if o.task == r.task {
		return o.nodes
	}
	return nil
}

func (r *route) add(n scenario.Node) string {
	n.ID = n.Tool
	if n.Kind != scenario.Call {
		n.ID = string(n.Kind)
	}
	for nth, stem := 2, n.ID; r.nodes.Index(n.ID) >= 0; nth++ {
		n.ID = stem + "-" + strconv.Itoa(nth)
	}
	if r.nodes = append(r.nodes, n); len(r.nodes) > maxNodes {
		r.fail()
	}
	return n.ID
}

func (r *route) node(t *domain.Tool, args jsonv.Value, after deps) scenario.Node {
	return scenario.Node{Kind: scenario.Call, Tool: t.Name, Args: args, After: after, Rules: r.rules[t]}
}

// allow adds a call that a careful agent may make, though it need not.
func (r *route) allow(t *domain.Tool, args jsonv.Value) {
	if !slices.ContainsFunc(r.nodes, func(n scenario.Node) bool { return n.Tool == t.Name && jsonv.Equal(n.Args, args) }) {
		n := r.node(t, args, nil)
		n.Optional = true
		r.add(n)
	}
}

// call makes a call, and notes what it showed.
func (r *route) call(t *domain.Tool, args jsonv.Value, after deps) (backend.Outcome, deps) {
	if r.calls++; r.calls == r.tooMany {
		r.fail()
	}
	if r.err != nil {
		return backend.Outcome{}, nil
	}
	outcome, err := r.runner.Try(t, args, r.state, r.clock)
	if err != nil {
		r.fail()
		return outcome, nil
	}
	from := origin{r.task, deps{r.add(r.node(t, args, after))}}
	if t.Op == domain.Lookup || t.Op == domain.Delete {
		return outcome, from.nodes
	}
	for _, shown := range outcome.Records {
		r.sightings = append(r.sightings, sighting{origin: from, of: t.Of, id: idOf(t.Of, shown), tool: t})
		for _, name := range t.Expand {
			r.sightings = append(r.sightings, sighting{origin: from, of: t.Of.Field(name).To, id: shown.Get(name).Text()})
		}
	}
	return outcome, from.nodes
}

// put sets an argument, in a list if its parameter takes one.
func put(args jsonv.Value, p *domain.Param, v jsonv.Value) jsonv.Value {
	if p.List && v.Kind() != jsonv.Array {
		v = jsonv.NewArray(v)
	}
	return backend.Nest(args, p.Name, v)
}

// blank returns a tool's arguments that are needed but mean nothing to the user, such as the first page.
func blank(t *domain.Tool) jsonv.Value {
	args := jsonv.NewObject()
	for _, p := range t.Params {
		switch {
		case !p.Needed || p.Role == "" || p.Role == domain.Key || p.Role == domain.Scope:
		case !p.Default.IsZero():
			args = put(args, p, p.Default)
		case p.Role == domain.Page:
			args = put(args, p, jsonv.NewInt(1))
		case p.Role == domain.Offset:
			args = put(args, p, jsonv.NewInt(0))
		case p.Role == domain.Limit:
			args = put(args, p, jsonv.NewInt(int64(t.Style.PageSize)))
		case p.Values != nil:
			args = put(args, p, p.Values[0])
		}
	}
	return args
}
