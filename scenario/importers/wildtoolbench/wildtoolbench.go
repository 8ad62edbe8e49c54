// Package wildtoolbench imports the records of WildToolBench (Yu et al., 2026).
// It is the server's own, not a public API.
package wildtoolbench

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

var (
	types = map[string]scenario.Type{
		"Single-Tool": scenario.Single, "Parallel Multi-Tool": scenario.Parallel, "Sequential Multi-Tool": scenario.Sequential,
		"Mixed Multi-Tool": scenario.Mixed, "Clarify": scenario.Clarify, "Chat": scenario.Chat,
	}
	intents = map[string]scenario.Intent{
		"": "", "Partial Information": scenario.Partial, "Coreferential Reference": scenario.Coreference,
		"Long-Range Dependency": scenario.LongRange,
	}
)

type node struct {
	Action struct {
		Name      string      `json:"name"`
		Arguments jsonv.Value `json:"arguments"`
	} `json:"action"`
	Dependencies []int       `json:"dependency_list"`
	Observation  jsonv.Value `json:"observation"`
	UserInput    string      `json:"user_input"`
}

// Is reports whether a record has this benchmark's shape.
func Is(record jsonv.Value) bool {
	return slices.ContainsFunc(record.Members(), func(m jsonv.Member) bool {
		key := strings.TrimPrefix(m.Key, "english_")
		return key == "answer_list" || key == "env_info"
	})
}

// Tools reads a record's list of tools, as Import does.
func Tools(list jsonv.Value) ([]world.Tool, error) {
	var d source.Decoder
	tools := source.Unique(d.Tools("tools", list))
	var errs []error
	for _, f := range d.Faults {
		errs = append(errs, f)
	}
	return tools, errors.Join(errs...)
}

// Import turns one record into a scenario with recorded tools.
func Import(doc source.Doc) (*scenario.Scenario, error) {
	var d source.Decoder
	// Some copies hold Chinese under the bare keys, and others English.
	key := func(bare string) string {
		if english := doc.Value.Get("english_" + bare); english.IsZero() || english.Kind() == jsonv.Null {
			return bare
		}
		return "english_" + bare
	}
	read := func(bare string, target any) {
		if doc.Value.Get(key(bare)).IsZero() {
			d.Faults.Add("", "a WildToolBench record needs %q", bare)
		}
		d.Decode(key(bare), doc.Value.Get(key(bare)), target)
	}
	var (
		sc                         = &scenario.Scenario{History: scenario.GoldenHistory, Origin: doc.Origin()}
		lines, typeNames, subtypes []string
		answers                    [][]node
		tools                      jsonv.Value
	)
	read("id", &sc.ID)
	read("env_info", &sc.Clock)
	read("tools", &tools)
	read("tasks", &lines)
	read("task_types", &typeNames)
	read("turn_subtypes", &subtypes)
	read("answer_list", &answers)
	sc.Tools = world.NewToolset(source.Unique(d.Tools(key("tools"), tools)))
	if len(d.Faults) == 0 && (len(typeNames) != len(lines) || len(answers) != len(lines) || len(subtypes) != len(lines)-1) {
		d.Faults.Add(key("tasks"), "%d tasks need as many task_types and answer_list entries, and one turn_subtypes entry fewer; there are %d, %d and %d",
			len(lines), len(typeNames), len(answers), len(subtypes))
	}
	if len(d.Faults) > 0 {
		return nil, doc.Refuse(d.Faults)
	}

	for i, line := range lines {
		t := scenario.Task{Line: line, Type: types[typeNames[i]]}
		if t.Type == "" {
			d.Faults.Add(source.Item(key("task_types"), i), "unknown task type %q", typeNames[i])
		}
		if i > 0 {
			var known bool
			if t.Intent, known = intents[subtypes[i-1]]; !known {
				d.Faults.Add(source.Item(key("turn_subtypes"), i-1), "unknown subtype %q", subtypes[i-1])
			}
		}
		t.Golden = []scenario.Graph{graph(answers[i])}
		if len(answers[i]) <= source.MaxNodes {
			t.Replies = replies(t.Golden[0], answers[i], source.Item(key("answer_list"), i), &d.Faults)
		}
		sc.Tasks = append(sc.Tasks, t)
	}
	if len(d.Faults) == 0 {
		d.Faults = inRecord(source.Check(sc), len(lines), key("answer_list"))
	}
	if len(d.Faults) > 0 {
		return nil, doc.Refuse(d.Faults)
	}
	addFacts(sc)
	sc.Fingerprint = source.Fingerprint(sc, "")
	return sc, nil
}

// inRecord renames the places of graphs to those in the benchmark's record.
func inRecord(faults source.Faults, tasks int, answerList string) source.Faults {
	for i := range faults {
		for t := range tasks {
			if rest, ok := strings.CutPrefix(faults[i].Place, fmt.Sprintf("tasks[%d].golden[0]", t)); ok {
				rest = strings.NewReplacer(".tool", ".action.name", ".args", ".action.arguments", ".after", ".dependency_list").Replace(rest)
				faults[i].Place = source.Item(answerList, t) + rest
			}
		}
	}
	return faults
}

// graph names each node by its position, which is what dependencies refer to.
func graph(nodes []node) scenario.Graph {
	g := make(scenario.Graph, len(nodes))
	for i, n := range nodes {
		switch n.Action.Name {
		case "prepare_to_answer":
			g[i] = scenario.Node{Kind: scenario.Answer, Text: n.Observation.Text()}
		case "ask_user_for_required_parameters":
			g[i] = scenario.Node{Kind: scenario.Ask, Text: n.Observation.Text(), Reply: "reply-" + strconv.Itoa(i)}
		default:
			g[i] = scenario.Node{Kind: scenario.Call, Tool: n.Action.Name, Args: n.Action.Arguments, Result: n.Observation}
			if g[i].Args.IsZero() || g[i].Args.Kind() == jsonv.Null {
				g[i].Args = jsonv.NewObject()
			}
		}
		g[i].ID = strconv.Itoa(i)
		for _, j := range n.Dependencies {
			g[i].After = append(g[i].After, strconv.Itoa(j))
		}
	}
	return g
}

// replies lists the user's answers in the order in which the questions come.
func replies(g scenario.Graph, nodes []node, place string, faults *source.Faults) []scenario.Reply {
	steps := g.Schedule()
	if steps == nil { // Check names the cycle; it should not find unknown replies too
		for i := range g {
			steps = append(steps, []int{i})
		}
	}
	var list []scenario.Reply
	for s, step := range steps {
		if i := step[0]; g[i].Kind == scenario.Ask {
			if strings.TrimSpace(nodes[i].UserInput) == "" {
				faults.Add(source.Item(place, i), "a question needs the user_input that answers it")
			}
			vague := s+1 < len(steps) && g[steps[s+1][0]].Kind == scenario.Ask
			list = append(list, scenario.Reply{ID: g[i].Reply, Line: nodes[i].UserInput, Vague: vague})
		}
	}
	return list
}
