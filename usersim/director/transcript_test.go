package director_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"github.com/wildgym/wildgym/scenario"
)

// TestTranscripts plays the cases in testdata/transcripts. Each names a task, and
// gives the agent's texts, one a line. A line "(acts)" stands for its calls.
// Run it with -rewrite to write what follows each "----", and then read the diff.
func TestTranscripts(t *testing.T) {
	unconfirmed := booking()
	unconfirmed.Golden[0] = append(unconfirmed.Golden[0][:2:2], scenario.Node{ID: "book", Kind: scenario.Call, Tool: "book_flight"})
	question := scenario.Task{
		Line:   "Who has ticket TK-1042?",
		Golden: []scenario.Graph{{{ID: "get", Kind: scenario.Call, Tool: "get_ticket"}, {ID: "end", Kind: scenario.Answer}}},
	}
	tasks := map[string]scenario.Task{"booking": booking(), "booking-with-no-yes": unconfirmed, "question": question}
	datadriven.Walk(t, "testdata/transcripts", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			c := start(t, tasks[d.Cmd], 4)
			var told strings.Builder
			fmt.Fprintf(&told, "user:  %s\n", c.conversation[0].Text)
			for text := range strings.SplitSeq(d.Input, "\n") {
				fmt.Fprintf(&told, "agent: %s\n", text)
				if text == "(acts)" {
					c.acted = true
					continue
				}
				m := c.say(text)
				note := string(m.Kind)
				if m.SpelledOut {
					note += ", spelled out"
				}
				fmt.Fprintln(&told, strings.TrimSpace(fmt.Sprintf("user:  (%s) %s", note, m.Line)))
			}
			return told.String()
		})
	})
}
