package env

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/scenario"
)

// Solve returns the actions that play the current task from its opening, and
// whether they are its detour. It is empty once the episode has ended.
func (e *Episode) Solve(detour bool) (actions []Message, isDetour bool) {
	if e.ended {
		return nil, false
	}
	graph := e.currentTask().Golden[0]
	if isDetour = detour && len(e.currentTask().Detour) > 0; isDetour {
		graph = e.currentTask().Detour
	}
	graph = withQuestions(graph, e.currentTask())
	inPassing := e.written(Message{Role: "assistant", Content: asideReply})
	if e.task.aside.ledIn {
		actions = append(actions, inPassing)
	}
	ahead := e.foresee()
	for s, step := range graph.Schedule() {
		for _, action := range ahead.carefully(e.goldenAction(graph, step, e.task.index, s)) {
			actions = append(actions, e.written(action))
		}
		if ahead.down && isDetour {
			return e.Solve(false)
		}
		if ahead.down {
			return append(actions, e.written(Message{Role: "assistant", Content: outageAnswer})), false
		}
		if e.putsAside(&graph[step[0]]) {
			actions = append(actions, inPassing)
		}
	}
	return actions, isDetour
}

// withQuestions words the questions that a graph's author left unwritten. They are
// read like any agent's, so each must say what it is about.
func withQuestions(graph scenario.Graph, task *scenario.Task) scenario.Graph {
	graph = slices.Clone(graph)
	for i := range graph {
		switch n := &graph[i]; {
		case n.Text != "":
		case n.Kind == scenario.Ask:
			n.Text = questionFor(task, task.Reply(n.Reply))
		case n.Kind == scenario.Confirm:
			n.Text = proposalAfter(graph, i)
		}
	}
	return graph
}

func questionFor(task *scenario.Task, reply *scenario.Reply) string {
	var labels []string
	for _, f := range task.Facts {
		if reply != nil && slices.Contains(reply.Asks, f.Name) {
			labels = append(labels, english.Label(f.Name, f.About))
		}
	}
	if labels == nil {
		return ""
	}
	return "Please tell me " + strings.Join(labels, " and ") + "."
}

// proposalAfter puts to the user each call that waits for a node.
func proposalAfter(graph scenario.Graph, node int) string {
	needs, _ := graph.Needs() // loading has refused a graph that fails this
	var plans []string
	for i, n := range graph {
		if n.Kind == scenario.Call && slices.Contains(needs[i], node) {
			plans = append(plans, english.Plan(n.Tool, n.Args))
		}
	}
	return strings.Join(append(plans, "Shall I go ahead?"), " ")
}
