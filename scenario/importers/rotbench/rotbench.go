// Package rotbench imports the records of RoTBench (Ye et al., 2024). It is the
// server's own, not a public API.
package rotbench

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// The policy names no tool, since a file's noise may have renamed any of them.
const policy = "Help the user by means of the tools. Each of your turns is exactly one tool call, " +
	"chosen by what the tools' descriptions say. Questions to the user and your final answer are tool calls too."

type entry struct {
	From  string   `json:"from"`
	Value []string `json:"value"` // one text, but for the acceptable answers
}

// Is reports whether a record has this benchmark's shape.
func Is(record jsonv.Value) bool {
	return !record.Get("conversations").IsZero() && !record.Get("scenario").IsZero()
}

// Import turns one record into a scenario of one step. The records' own ids
// repeat, so its id is "rotbench/turnN/FILE/POSITION".
func Import(doc source.Doc) (*scenario.Scenario, error) {
	var record struct {
		Category string  `json:"scenario"`
		Entries  []entry `json:"conversations"`
	}
	var d source.Decoder
	d.Decode("", doc.Value, &record)
	if len(d.Faults) == 0 {
		checkShape(record.Entries, &d.Faults)
	}
	if len(d.Faults) > 0 {
		return nil, doc.Refuse(d.Faults)
	}
	entries, last := record.Entries, len(record.Entries)-1
	sc := &scenario.Scenario{Category: record.Category, Policy: policy, Origin: doc.Origin(), Tools: readTools(entries[0].Value[0], &d)}
	if len(d.Faults) > 0 {
		return nil, doc.Refuse(d.Faults)
	}
	t := scenario.Task{
		Type:    scenario.Single,
		OneStep: true,
		// "Begin!" belongs to the benchmark's prompt, not to what the user wants.
		Line:    strings.TrimSuffix(strings.TrimSpace(entries[1].Value[0]), "\nBegin!"),
		Prelude: prelude(entries[:last], &d.Faults),
	}
	for i, text := range entries[last].Value {
		n, err := answer(text, sc.Tools)
		if err != nil {
			d.Faults.Add(source.Item(valueOf(last), i), "%v", err)
		} else if !slices.ContainsFunc(t.Golden, func(g scenario.Graph) bool { return g[0].Tool == n.Tool && jsonv.Equal(g[0].Args, n.Args) }) {
			t.Golden = append(t.Golden, scenario.Graph{n})
		}
	}
	sc.ID, sc.Tasks = fmt.Sprintf("rotbench/turn%d/%s/%d", len(t.Prelude)+1, doc.Stem(), doc.Position), []scenario.Task{t}
	if len(d.Faults) == 0 {
		d.Faults = source.Check(sc)
	}
	if len(d.Faults) > 0 {
		return nil, doc.Refuse(d.Faults)
	}
	sc.Fingerprint = source.Fingerprint(sc, "")
	return sc, nil
}

func valueOf(i int) string { return source.Item("conversations", i) + ".value" }

// checkShape wants the system, the user, and then the assistant in every second entry.
func checkShape(entries []entry, faults *source.Faults) {
	if len(entries) < 3 || len(entries)%2 == 0 {
		faults.Add("conversations", "a RoTBench record needs a system entry, a user entry, any pairs of action and result, and the acceptable answers; this has %d entries", len(entries))
		return
	}
	for i, e := range entries {
		from := []string{"function", "user"}
		switch {
		case i == 0:
			from = []string{"system"}
		case i == 1:
			from = []string{"user"}
		case i%2 == 0:
			from = []string{"assistant"}
		}
		if !slices.Contains(from, e.From) {
			faults.Add(source.Item("conversations", i)+".from", "expected %s, not %q", strings.Join(from, " or "), e.From)
		}
		if len(e.Value) == 0 || len(e.Value) > 1 && i < len(entries)-1 {
			faults.Add(valueOf(i), "expected one text, or in the last entry a list of them")
		}
	}
}

var toolList = regexp.MustCompile(`\[\s*\{\s*"`)

func readTools(system string, d *source.Decoder) *world.Toolset {
	start := toolList.FindStringIndex(system)
	if start == nil {
		d.Faults.Add(valueOf(0), "the system text holds no JSON array of tools")
		return nil
	}
	list, _, err := jsonv.ParsePrefix(system[start[0]:])
	if err != nil {
		d.Faults.Add(valueOf(0), "the array of tools is bad JSON: %v", err)
		return nil
	}
	tools := d.Tools(valueOf(0)+".tools", list)
	if len(tools) < 2 {
		d.Faults.Add(valueOf(0), "the last two tools must be the one that asks and the one that finishes, but there is only one")
		return nil
	}
	tools[len(tools)-2].Role, tools[len(tools)-1].Role = world.AsksUser, world.Finishes
	return world.NewToolset(source.Unique(tools))
}

// prelude reads the played turns. What the user answers to the asking tool is
// that call's result, since every call needs one in OpenAI's chat form.
func prelude(entries []entry, faults *source.Faults) []scenario.Turn {
	var turns []scenario.Turn
	for i := 2; i < len(entries); i += 2 {
		turn, err := action(entries[i].Value[0])
		if err != nil {
			faults.Add(valueOf(i), "%v", err)
		}
		turn.Result = entries[i+1].Value[0]
		turns = append(turns, turn)
	}
	return turns
}

var react = regexp.MustCompile(`(?s)^\s*(?:Thought:)?(.*?)Action:\s*(\S+)\s*Action Input:(.*)$`)

func action(text string) (scenario.Turn, error) {
	m := react.FindStringSubmatch(text)
	if m == nil {
		return scenario.Turn{}, errors.New(`expected "Action: NAME" and then "Action Input: JSON"`)
	}
	args, err := jsonv.Parse(m[3])
	if err != nil {
		return scenario.Turn{}, fmt.Errorf("the Action Input is bad JSON: %w", err)
	} else if args.Kind() != jsonv.Object {
		return scenario.Turn{}, fmt.Errorf("the Action Input must be an object, not %s", args.Kind())
	}
	return scenario.Turn{Text: strings.TrimSpace(m[1]), Tool: m[2], Args: args}, nil
}

func answer(text string, tools *world.Toolset) (scenario.Node, error) {
	turn, err := action(text)
	if err != nil {
		return scenario.Node{}, err
	}
	tool := tools.Get(turn.Tool)
	if tool == nil {
		return scenario.Node{}, fmt.Errorf("unknown tool %q", turn.Tool)
	}
	n := scenario.Node{ID: "action", Kind: scenario.Call, Tool: turn.Tool, Args: turn.Args, Rules: scenario.Rules{}}
	for _, m := range n.Args.Members() {
		if tool.Role != "" || m.Value.Str() == "None" {
			n.Rules[m.Key] = scenario.Rule{Match: scenario.Any}
		}
	}
	return n, nil
}
