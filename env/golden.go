package env

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/scenario"
)

// goldenAction is one step of a graph's schedule, in the episode's noisy names.
func (e *Episode) goldenAction(graph scenario.Graph, step []int, task, number int) Message {
	m := Message{Role: "assistant"}
	for _, i := range step {
		switch n := &graph[i]; n.Kind {
		case scenario.Call:
			m.ToolCalls = append(m.ToolCalls, e.outbound(fmt.Sprintf("call_t%d_%d_%d", task, number, i), n.Tool, n.Args))
		case scenario.Ask:
			m.Content = cmp.Or(n.Text, "Could you give me more details?")
		case scenario.Confirm:
			m.Content = cmp.Or(n.Text, "Shall I go ahead?")
		case scenario.Report:
			m.Content = cmp.Or(n.Text, "Done.")
		default:
			m.Content = cmp.Or(n.Text, plainAnswer(&e.scenario.Tasks[task]))
		}
	}
	return m
}

// plainAnswer stands in where a scenario's author wrote no golden answer.
func plainAnswer(task *scenario.Task) string {
	words := []string{"Done."}
	for i := range task.Subgoals {
		switch s := &task.Subgoals[i]; {
		case s.Declines:
			words[0] = "Sorry, that is not possible."
		case s.States != nil:
			for _, spellings := range s.States.Values {
				words = append(words, spellings[0]+".")
			}
		}
	}
	return strings.Join(words, " ")
}

func (e *Episode) outbound(id, tool string, args jsonv.Value) ToolCall {
	name, noisy := e.view.Outbound(tool, jsonv.NewObject(args.Members()...))
	return ToolCall{ID: id, Name: name, Arguments: noisy.String()}
}

// sayGolden adds a pre-written line of either side to the history.
func (e *Episode) sayGolden(t *turn, fromUser bool, text string) {
	e.conversation = append(e.conversation, event.Line{FromUser: fromUser, Text: text})
	if fromUser {
		t.say(Message{Role: "user", Content: text})
	} else {
		t.say(e.written(Message{Role: "assistant", Content: e.view.Text(text)}))
	}
}

// playGolden adds a task's golden dialogue to the history, and its writes to the state.
func (e *Episode) playGolden(t *turn, index int) error {
	task := &e.scenario.Tasks[index]
	e.sayGolden(t, true, task.Line)
	e.playPrelude(t, index)
	graph := task.Golden[0]
	for s, step := range graph.Schedule() {
		m := e.goldenAction(graph, step, index, s)
		if n := &graph[step[0]]; n.Kind != scenario.Call {
			e.sayGolden(t, false, m.Content)
			if reply := task.Reply(n.Reply); reply != nil {
				e.sayGolden(t, true, reply.Line)
			} else if n.Kind == scenario.Confirm {
				e.sayGolden(t, true, "Yes, go ahead.")
			}
			continue
		}
		t.say(e.written(m))
		for c, i := range step {
			result, err := e.goldenResult(&graph[i])
			if err != nil {
				return err
			}
			t.say(Message{Role: "tool", Content: llm.Clip(result, maxResultBytes), ToolCallID: m.ToolCalls[c].ID})
		}
	}
	return nil
}

func (e *Episode) goldenResult(n *scenario.Node) (string, error) {
	result, refused, err := e.tools.golden(e, n)
	if refused {
		result = errorBody(e.view.Error(n.Tool, result))
	}
	return result, err
}

// playPrelude adds the turns of a task that are already played when it starts.
func (e *Episode) playPrelude(t *turn, index int) {
	for i, played := range e.scenario.Tasks[index].Prelude {
		if played.Tool != "" {
			call := e.outbound(fmt.Sprintf("call_p%d_%d", index, i), played.Tool, played.Args)
			t.say(e.written(Message{Role: "assistant", Content: e.view.Text(played.Text), ToolCalls: []ToolCall{call}}))
			t.say(Message{Role: "tool", Content: e.view.Text(played.Result), ToolCallID: call.ID})
		} else if played.Text != "" {
			e.sayGolden(t, false, played.Text)
		}
		if played.User != "" {
			e.sayGolden(t, true, played.User)
		}
	}
}
