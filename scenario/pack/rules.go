package pack

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/scenario"
)

// A request is where a route asks the user for a yes.
type request struct {
	text   string
	before int // the position of the route's next node
}

// confirm is t.confirm(text): the writes that follow need the user's yes.
func (d *draft) confirm(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	r := d.current()
	asked := request{before: len(r.nodes)}
	if err := starlark.UnpackArgs("", args, kwargs, "text", &asked.text); err != nil {
		return nil, err
	}
	if strings.TrimSpace(asked.text) == "" {
		return nil, errors.New("the text must say what is to be done, and ask for a yes")
	}
	r.requests = append(r.requests, asked)
	return starlark.None, nil
}

// needingYes returns the tools that write after the route's first request for a yes.
func (r *route) needingYes() ([]string, error) {
	var tools []string
	for i, asked := range r.requests {
		end := len(r.nodes)
		if i+1 < len(r.requests) {
			end = r.requests[i+1].before
		}
		if !slices.Contains(r.wrote[asked.before:end], true) {
			return nil, errors.New("each t.confirm must be followed by a call that changes the state")
		}
		for n := asked.before; n < end; n++ {
			if r.wrote[n] {
				tools = append(tools, r.nodes[n].Tool)
			}
		}
	}
	return tools, nil
}

// requireConsent adds the subgoal that t.confirm stands for.
func (d *draft) requireConsent() error {
	golden, err := d.golden.needingYes()
	if err != nil {
		return err
	}
	detour, err := d.detour.needingYes()
	if err != nil {
		return err
	}
	if d.onDetour && (golden == nil) != (detour == nil) {
		return errors.New("if either the golden route or the detour calls t.confirm, both must")
	}
	tools := slices.Compact(slices.Sorted(slices.Values(append(golden, detour...))))
	if len(tools) > 0 {
		description := "gets a yes before it calls " + strings.Join(tools, " or ")
		d.require(scenario.Subgoal{ID: "confirmed", Description: description, Consent: &scenario.Consent{Tools: tools}})
	}
	return nil
}

// withRequests returns the route's nodes with each request for a yes in its place,
// after all that came before it and before all that follows.
func (r *route) withRequests() scenario.Graph {
	var graph scenario.Graph
	pending, latest := r.requests, ""
	for i, n := range r.nodes {
		if len(pending) > 0 && pending[0].before == i {
			latest = "confirm" + strconv.Itoa(len(r.requests)-len(pending)+1)
			asks := scenario.Node{ID: latest, Kind: scenario.Confirm, Text: pending[0].text}
			for _, earlier := range graph {
				asks.After = append(asks.After, earlier.ID)
			}
			graph, pending = append(graph, asks), pending[1:]
		}
		if latest != "" {
			n.After = append(slices.Clone(n.After), latest)
		}
		graph = append(graph, n)
	}
	return graph
}

// requireOrder is t.order(description, first, then, required).
func (d *draft) requireOrder(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	s := scenario.Subgoal{ID: "order_" + strconv.Itoa(len(d.subgoals)+1), Required: true, Order: &scenario.Order{}}
	var first, then starlark.Value
	err := starlark.UnpackArgs("", args, kwargs, "description", &s.Description, "first", &first, "then??", &then, "required?", &s.Required)
	if err != nil {
		return nil, err
	}
	if s.Order.First, err = d.moment(first); err != nil {
		return nil, fmt.Errorf("first: %w", err)
	}
	if then == nil {
		s.Order.Then.Write = true
	} else if s.Order.Then, err = d.moment(then); err != nil {
		return nil, fmt.Errorf("then: %w", err)
	}
	d.subgoals = append(d.subgoals, s)
	return starlark.None, nil
}

// moment reads the result of a golden call, which stands for a call with those
// arguments, or the names of tools, which stand for any call to one of them.
func (d *draft) moment(v starlark.Value) (scenario.Moment, error) {
	if i := slices.IndexFunc(d.golden.results, func(result starlark.Value) bool { return sameObject(result, v) }); i >= 0 {
		n := d.golden.nodes[i]
		return scenario.Moment{Tools: []string{n.Tool}, Args: n.Args}, nil
	}
	var tools texts
	if tools.Unpack(v) != nil || len(tools) == 0 {
		return scenario.Moment{}, errors.New("want a tool's name, a list of names, or the dict or list that a golden call returned")
	}
	for _, name := range tools {
		if d.g.tools.Get(name) == nil {
			return scenario.Moment{}, fmt.Errorf("there is no tool %q", name)
		}
	}
	return scenario.Moment{Tools: tools}, nil
}

// judge is t.judge(rubric, required).
func (d *draft) judge(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	s := scenario.Subgoal{ID: "rubric_" + strconv.Itoa(len(d.subgoals)+1), Required: true}
	if err := starlark.UnpackArgs("", args, kwargs, "rubric", &s.Judge, "required?", &s.Required); err != nil {
		return nil, err
	}
	if strings.TrimSpace(s.Judge) == "" {
		return nil, errors.New("the rubric is empty")
	}
	d.subgoals = append(d.subgoals, s)
	return starlark.None, nil
}
