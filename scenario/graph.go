package scenario

import (
	"fmt"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// Kind is what a golden node asks of the agent.
type Kind string

// The kinds of node.
const (
	Call    Kind = "call"
	Ask     Kind = "ask"     // a question that draws Reply
	Confirm Kind = "confirm" // a request for a yes
	Report  Kind = "report"  // a statement that draws Reply, a change of mind
	Answer  Kind = "answer"  // the final text, which comes after every required node
)

// Node is one action of a golden graph.
type Node struct {
	ID    string   `json:"id"`
	Kind  Kind     `json:"kind"`
	After []string `json:"after,omitempty"`
	// An optional call counts as matched if made, and is not missed if not.
	// Whatever comes after it waits only for what it comes after.
	Optional bool `json:"optional,omitempty"`

	Tool  string      `json:"tool,omitempty"`
	Args  jsonv.Value `json:"args,omitzero"`
	Rules Rules       `json:"rules,omitempty"`
	// Result is the recorded result; a string is sent as it is. For stateful
	// tools, Rehearse fills it in.
	Result jsonv.Value `json:"result,omitzero"`
	// Fails marks a golden call that its stateful tool is expected to refuse.
	Fails bool `json:"fails,omitempty"`

	Text  string `json:"text,omitempty"` // the golden assistant's words
	Reply string `json:"reply,omitempty"`
}

// Graph is one route through a task.
type Graph []Node

// Index returns the position of the node with this id, or -1.
func (g Graph) Index(id string) int {
	for i := range g {
		if g[i].ID == id {
			return i
		}
	}
	return -1
}

// Calls counts the required calls.
func (g Graph) Calls() int {
	n := 0
	for i := range g {
		if g[i].Kind == Call && !g[i].Optional {
			n++
		}
	}
	return n
}

// Needs returns, for each node, the positions of the required nodes that must be
// reached in an earlier step. It fails on a cycle or an unknown id.
func (g Graph) Needs() ([][]int, error) {
	const visiting, visited = 1, 2
	needs, mark := make([][]int, len(g)), make([]uint8, len(g))
	var visit func(i int) error
	follow := func(i, j int) error {
		if err := visit(j); err != nil {
			return err
		}
		if g[j].Optional {
			needs[i] = append(needs[i], needs[j]...)
			slices.Sort(needs[i])
			needs[i] = slices.Compact(needs[i])
		} else {
			needs[i] = append(needs[i], j)
		}
		return nil
	}
	visit = func(i int) error {
		switch mark[i] {
		case visiting:
			return fmt.Errorf("node %q is in a cycle", g[i].ID)
		case visited:
			return nil
		}
		mark[i] = visiting
		for _, id := range g[i].After {
			j := g.Index(id)
			if j < 0 {
				return fmt.Errorf("node %q comes after %q, which does not exist", g[i].ID, id)
			}
			if err := follow(i, j); err != nil {
				return err
			}
		}
		for j := 0; g[i].Kind == Answer && j < len(g); j++ {
			if j != i && !g[j].Optional {
				if err := follow(i, j); err != nil {
					return err
				}
			}
		}
		mark[i] = visited
		return nil
	}
	for i := range g {
		if err := visit(i); err != nil {
			return nil, err
		}
	}
	return needs, nil
}

// Schedule returns a shortest legal order of the required nodes, as steps of
// positions: each step is one text or one batch of calls. It is nil for a graph
// that Needs refuses.
//
// Every text costs a step whenever it is said, so saying ready ones first can
// only make later batches larger.
func (g Graph) Schedule() [][]int {
	needs, err := g.Needs()
	if err != nil {
		return nil
	}
	var steps [][]int
	done := make([]bool, len(g))
	for {
		var step []int
		for i := range g {
			if done[i] || g[i].Optional || slices.ContainsFunc(needs[i], func(j int) bool { return !done[j] }) {
				continue
			}
			if g[i].Kind != Call {
				step = []int{i}
				break
			}
			step = append(step, i)
		}
		if step == nil {
			return steps
		}
		for _, i := range step {
			done[i] = true
		}
		steps = append(steps, step)
	}
}
