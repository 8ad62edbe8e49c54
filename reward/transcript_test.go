package reward_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

// TestTranscripts plays the cases in testdata/transcripts against the scripted user:
//
//	play task=N [fault_rate=R] [KIND=COST ...]
//	say TEXT, with \n for a new line
//	call TOOL JSON
//	----
//	the dialogue, and its grade
//
// Run it with -rewrite to write what follows each "----", and then read the diff.
func TestTranscripts(t *testing.T) {
	scenarios, err := catalog.Load("testdata/flat.yaml")
	if err != nil {
		t.Fatal(err)
	}
	users, err := usersim.New(usersim.Config{})
	if err != nil {
		t.Fatal(err)
	}
	engine := &env.Engine{Catalog: scenarios, Users: users}
	datadriven.Walk(t, "testdata/transcripts", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			result, err := playTranscript(t, engine, d)
			if err != nil {
				d.Fatalf(t, "%v", err)
			}
			return retell(result)
		})
	})
}

func playTranscript(t *testing.T, engine *env.Engine, d *datadriven.TestData) (*env.Result, error) {
	settings := env.Settings{Task: new(0), Costs: payout.Costs{}}
	for _, arg := range d.CmdArgs {
		var value float64
		if _, err := fmt.Sscan(strings.Join(arg.Vals, ""), &value); err != nil {
			return nil, fmt.Errorf("%s: %w", arg.Key, err)
		}
		switch arg.Key {
		case "task":
			*settings.Task = int(value)
		case "fault_rate":
			settings.FaultRate = value
		default:
			settings.Costs[arg.Key] = value
		}
	}
	episode, _, err := engine.Reset(t.Context(), settings)
	if err != nil {
		return nil, err
	}
	for line := range strings.SplitSeq(d.Input, "\n") {
		verb, rest, _ := strings.Cut(line, " ")
		action := env.Message{Content: strings.ReplaceAll(rest, `\n`, "\n")}
		if tool, arguments, _ := strings.Cut(rest, " "); verb == "call" {
			action = env.Message{ToolCalls: []env.ToolCall{{Name: tool, Arguments: arguments}}}
		}
		if _, err := episode.Step(t.Context(), action); err != nil {
			return nil, fmt.Errorf("%s: %w", line, err)
		}
	}
	summary, err := episode.Close(t.Context())
	if err != nil {
		return nil, err
	}
	return summary.Grades[0], nil
}

// retell gives the user's move in place of each later line, whose words are not the reward's concern.
func retell(r *env.Result) string {
	var b strings.Builder
	for i, e := range r.Events {
		switch {
		case i == 0:
			fmt.Fprintf(&b, "user:  %s\n", e.User.Text)
		case e.User != nil:
			fmt.Fprintf(&b, "user:  (%s)\n", e.User.Move)
		case e.Text != nil:
			fmt.Fprintf(&b, "agent: %s\n", strings.ReplaceAll(e.Text.Text, "\n", `\n`))
		case e.Call.Problem != "":
			fmt.Fprintf(&b, "tool:  %s (%s)\n", e.Call.Said, e.Call.Problem)
		case strings.HasPrefix(e.Call.Result, "["):
			fmt.Fprintf(&b, "tool:  %s -> (a list)\n", e.Call.Said)
		default:
			fmt.Fprintf(&b, "tool:  %s -> %s\n", e.Call.Said, e.Call.Result)
		}
	}
	outcome := "failure"
	if r.Success {
		outcome = "success"
	}
	fmt.Fprintf(&b, "%s, reward %.3f\n", outcome, r.Reward)
	for _, reason := range r.Reasons {
		fmt.Fprintf(&b, "  %s: %s\n", reason.Class, reason.Detail)
	}
	return b.String()
}
