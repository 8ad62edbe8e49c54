package dump

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/scenario"
)

// Transcript returns a scenario's golden dialogue for a person to read. With results
// it has the system message and what each call returns.
func Transcript(sc *scenario.Scenario, results bool) string {
	var out strings.Builder
	say := func(who, text string) {
		printable := func(r rune) rune {
			if unicode.IsControl(r) && r != '\n' {
				return unicode.ReplacementChar
			}
			return r
		}
		fmt.Fprintf(&out, "  %-7s%s\n", who, strings.ReplaceAll(strings.Map(printable, text), "\n", "\n         "))
	}
	var names []string
	for _, tool := range sc.Tools.List() {
		names = append(names, tool.Name)
	}
	fmt.Fprintf(&out, "%s (%s), %s\n", sc.ID, sc.Category, sc.Clock)
	say("tools", strings.Join(names, ", "))
	if results {
		say("system", sc.Policy)
	}
	for i := range sc.Tasks {
		task := &sc.Tasks[i]
		fmt.Fprintf(&out, "[%s]\n", strings.TrimSpace(string(task.Type)+" "+string(task.Intent)))
		say("user", task.Line)
		graph := task.Golden[0]
		for _, at := range slices.Concat(graph.Schedule()...) {
			n := &graph[at]
			if n.Kind == scenario.Call {
				say("call", n.Tool+" "+n.Args.String())
				if results {
					say("result", n.Result.Text())
				}
				continue
			}
			say("agent", n.Text)
			if reply := task.Reply(n.Reply); reply != nil {
				say("user", reply.Line)
			} else if n.Kind == scenario.Confirm {
				say("user", "Yes.")
			}
		}
	}
	return out.String()
}
