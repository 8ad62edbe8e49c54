package scenario

import (
	"errors"
	"fmt"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

// Rehearse runs a graph's required calls on state, in the order of Schedule. It
// fills in each Result, and each argument that a From rule takes from one. It
// fails if a call crashes, or is refused or not against what Fails says.
func (s *Scenario) Rehearse(g Graph, state *world.State) error {
	for _, step := range g.Schedule() {
		for _, i := range step {
			n := &g[i]
			if n.Kind != Call {
				continue
			}
			g.resolve(n)
			result, refused, err := s.Run(n, state)
			switch {
			case err != nil:
				return fmt.Errorf("golden call %q to %s: %w", n.ID, n.Tool, err)
			case refused && !n.Fails:
				return fmt.Errorf("golden call %q to %s is refused: %s", n.ID, n.Tool, result)
			case n.Fails && !refused:
				return fmt.Errorf("golden call %q to %s is marked as failing, but works", n.ID, n.Tool)
			}
			n.Result = jsonv.NewString(result)
		}
	}
	return nil
}

// Run runs one golden call, and returns its result or the words of its refusal.
func (s *Scenario) Run(n *Node, state *world.State) (result string, refused bool, err error) {
	result, err = s.Runner.Run(n.Tool, n.Args, state, s.Clock)
	if refusal, ok := errors.AsType[*world.Refusal](err); ok {
		return refusal.Message, true, nil
	}
	return result, false, err
}

func (g Graph) resolve(n *Node) {
	for _, m := range n.Args.Members() {
		if rule := n.Rules[m.Key]; rule.Match == From && g.Index(rule.Node) >= 0 {
			if v := ResultAt(g[g.Index(rule.Node)].Result.Text(), rule.Path); !v.IsZero() {
				n.Args = n.Args.With(m.Key, v)
			}
		}
	}
}

// ResultAt returns the value at a dotted path in a tool's result. With no path,
// that is the whole result.
func ResultAt(result, path string) jsonv.Value {
	v, err := jsonv.Parse(result)
	if err != nil {
		v = jsonv.NewString(result)
	}
	return v.At(path)
}

// GoalsOf returns the goals that exactly these changes meet. Of a new record,
// they leave out the fields that hold its generated id.
func GoalsOf(changes []world.Change) []Goal {
	goals := make([]Goal, len(changes))
	for i, c := range changes {
		goals[i] = Goal{Table: c.Table, ID: c.ID, Deleted: c.After == nil}
		if c.After == nil {
			continue
		}
		before, after := c.Before.JSON(), c.After.JSON()
		var fields []jsonv.Member
		for _, m := range after.Members() {
			generated := c.Before == nil && m.Value.Str() == c.ID
			if !generated && !jsonv.Equal(m.Value, before.Get(m.Key)) {
				fields = append(fields, m)
			}
		}
		for _, m := range before.Members() {
			if after.Get(m.Key).IsZero() {
				fields = append(fields, jsonv.Member{Key: m.Key, Value: jsonv.NewNull()})
			}
		}
		goals[i].Fields = jsonv.NewObject(fields...)
		if c.Before == nil {
			goals[i].ID = ""
		}
	}
	return goals
}
