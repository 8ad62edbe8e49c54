package offline_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/env/offline"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
)

func public(t *testing.T, path ...string) string {
	t.Helper()
	dir := os.Getenv("WILDGYM_PUBLIC_DATA")
	if dir == "" {
		t.Skip("WILDGYM_PUBLIC_DATA is not set")
	}
	return filepath.Join(dir, filepath.Join(path...))
}

func TestScoreGivesTheExpectOfEveryPublishedCase(t *testing.T) {
	for _, set := range []struct {
		folder, source string // the source, unless each case names its file
		profile        reward.Profile
		cases          int
	}{
		{"wildtoolbench", "sample.jsonl", reward.WildToolBench, 563},
		{"rotbench", "", reward.RoTBench, 1400},
		{"tau2-retail", "", reward.Hybrid, 540},
	} {
		t.Run(set.folder, func(t *testing.T) {
			scorers, n := map[string]*offline.Scorer{}, 0
			for record, err := range textfile.Records(public(t, set.folder, "cases.jsonl")) {
				line := testkit.Must(testkit.Must(record, err).Parse())
				source := public(t, set.folder, set.source, line.Get("file").Str())
				if scorers[source] == nil {
					scorers[source] = scorerOf(source, set.profile)
				}
				got := jsonv.MustParse(string(testkit.Must(json.Marshal(testkit.Must(scorers[source].Case(t.Context(), line))))))
				for _, want := range line.Get("expect").Members() {
					if !jsonv.Equal(got.Get(want.Key), want.Value) {
						t.Errorf("%s: %s is not %s in %s", line.Get("case"), want.Key, want.Value, got)
					}
				}
				n++
			}
			if n != set.cases {
				t.Errorf("%d cases, want %d", n, set.cases)
			}
		})
	}
}

// play runs one task, with the oracle's actions as change leaves them, and returns its grade.
func play(t *testing.T, engine *env.Engine, s env.Settings, change func([]env.Message) []env.Message) *env.Result {
	t.Helper()
	episode, _, err := engine.Reset(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	actions, _ := episode.Solve(false)
	if change != nil {
		actions = change(actions)
	}
	paid := 0.0
	for _, a := range actions {
		outcome := testkit.Must(episode.Step(t.Context(), a))
		if paid += outcome.Reward; outcome.Terminated || outcome.Truncated {
			break
		}
	}
	summary := testkit.Must(episode.Close(t.Context()))
	if math.Abs(paid+summary.ClosingReward-summary.Reward) > 1e-9 {
		t.Errorf("%s: the steps paid %v and closing %v, but the episode's reward is %v", s.Scenario, paid, summary.ClosingReward, summary.Reward)
	}
	return summary.Grades[0]
}

func TestTheOraclePassesRoTBenchAndRetail(t *testing.T) {
	passes := func(source string, profile reward.Profile, levels ...string) {
		engine := scorerOf(source, "").Engine
		for _, entry := range engine.Catalog.Entries() {
			for _, level := range levels {
				if g := play(t, engine, env.Settings{Scenario: entry.ID, Noise: level, Reward: profile}, nil); !g.Success {
					t.Errorf("%s at %s: %v", entry.ID, level, g.Reasons)
				}
			}
		}
	}
	files := testkit.Must(filepath.Glob(public(t, "rotbench", "*_Turn", "*.json")))
	if len(files) != 10 {
		t.Errorf("found %d RoTBench files", len(files))
	}
	for _, file := range files {
		passes(file, reward.RoTBench, "clean", "union")
	}
	passes(public(t, "tau2-retail"), reward.Hybrid, noise.Levels...)
}

// nextDigit changes the last digit of a text.
func nextDigit(s string) string {
	i := strings.LastIndexAny(s, "0123456789")
	return s[:i] + string('0'+(s[i]-'0'+1)%10) + s[i+1:]
}

// eachDigitWrong checks that a task fails with a wrong digit in any one argument of a tool that picks chooses. It counts them.
func eachDigitWrong(t *testing.T, engine *env.Engine, s env.Settings, picks func(tool string) bool) (tried int) {
	t.Helper()
	var golden []env.Message
	play(t, engine, s, func(actions []env.Message) []env.Message { golden = actions; return actions })
	for step, action := range golden {
		for i, call := range action.ToolCalls {
			args := jsonv.MustParse(call.Arguments)
			for _, m := range args.Members() {
				if !strings.ContainsAny(m.Value.Str(), "0123456789") || !picks(call.Name) {
					continue
				}
				wrong := nextDigit(m.Value.Str())
				g := play(t, engine, s, func(actions []env.Message) []env.Message {
					actions[step].ToolCalls[i].Arguments = args.With(m.Key, jsonv.NewString(wrong)).String()
					return actions
				})
				if tried++; g.Success {
					t.Errorf("%s passes with %s(%s=%q) for %s", s.Scenario, call.Name, m.Key, wrong, m.Value)
				}
			}
		}
	}
	return tried
}

func TestRecordedToolsCannotBeFooledOrGuessed(t *testing.T) {
	engine := scorerOf(public(t, "wildtoolbench", "sample.jsonl"), "").Engine
	digits, guesses := 0, 0
	for _, entry := range engine.Catalog.Entries() {
		for i, task := range entry.Scenario.Tasks {
			s := env.Settings{Scenario: entry.ID, Task: &i}
			digits += eachDigitWrong(t, engine, s, func(string) bool { return true })
			if task.Golden[0].Calls() == 0 {
				continue
			}
			g := play(t, engine, s, func(actions []env.Message) []env.Message {
				at := slices.IndexFunc(actions, func(m env.Message) bool { return len(m.ToolCalls) > 0 })
				for n := range 3 {
					guess := env.ToolCall{Name: actions[at].ToolCalls[0].Name, Arguments: fmt.Sprintf(`{"guess":%d}`, n)}
					actions = slices.Insert(actions, at, env.Message{ToolCalls: []env.ToolCall{guess}})
				}
				return actions
			})
			if guesses++; g.Success {
				t.Errorf("%s: task %d passes after three guesses", entry.ID, i)
			}
		}
	}
	if digits < 30 || guesses < 30 {
		t.Errorf("tried only %d wrong digits and %d tasks with guesses", digits, guesses)
	}
}

func isWrite(tool string) bool {
	verb, _, _ := strings.Cut(tool, "_")
	return slices.Contains([]string{"modify", "cancel", "exchange", "return"}, verb)
}

// oneByOne gives each call a step of its own, and keeps the calls that keep accepts.
func oneByOne(actions []env.Message, keep func(tool string) bool) (steps []env.Message) {
	for _, a := range actions {
		if len(a.ToolCalls) == 0 {
			steps = append(steps, a)
		}
		for _, call := range a.ToolCalls {
			if keep(call.Name) {
				steps = append(steps, env.Message{ToolCalls: []env.ToolCall{call}})
			}
		}
	}
	return steps
}

func TestRetailCreditsAnyRouteThatKeepsThePolicy(t *testing.T) {
	engine := scorerOf(public(t, "tau2-retail"), "").Engine
	tasks, reordered, digits := 0, 0, 0
	for _, entry := range engine.Catalog.Entries() {
		task := entry.Scenario.Tasks[0]
		if len(task.Goals) == 0 || slices.ContainsFunc(task.Golden[0], func(n scenario.Node) bool { return n.Fails }) {
			continue
		}
		tasks++
		s := env.Settings{Scenario: entry.ID}
		run := func(change func([]env.Message) []env.Message) *env.Result { return play(t, engine, s, change) }
		only := func(keep func(string) bool) *env.Result {
			return run(func(actions []env.Message) []env.Message { return oneByOne(actions, keep) })
		}

		otherRoute := run(func(actions []env.Message) []env.Message {
			steps := oneByOne(actions, func(tool string) bool { return !strings.HasPrefix(tool, "get_") })
			var writes []int
			records := map[string]bool{}
			for i, step := range steps {
				if len(step.ToolCalls) > 0 && isWrite(step.ToolCalls[0].Name) {
					writes, records[jsonv.MustParse(step.ToolCalls[0].Arguments).Get("order_id").Str()] = append(writes, i), true
				}
			}
			// Writes to different records commute, unless they draw on one gift card.
			if n := len(writes); n > 1 && n == len(records) && !strings.Contains(fmt.Sprint(steps), "gift_card") {
				steps[writes[0]], steps[writes[n-1]] = steps[writes[n-1]], steps[writes[0]]
				reordered++
			}
			return slices.Insert(steps, 0, env.Message{ToolCalls: []env.ToolCall{{Name: "list_all_product_types", Arguments: "{}"}}})
		})
		if !otherRoute.Success {
			t.Errorf("task %s fails by another route: %v", entry.ID, otherRoute.Reasons)
		}
		noLookup := only(func(tool string) bool { return !strings.HasPrefix(tool, "find_user") })
		noYes := run(func(actions []env.Message) []env.Message {
			last := actions[len(actions)-1]
			return append(slices.DeleteFunc(actions, func(m env.Message) bool { return len(m.ToolCalls) == 0 }), last)
		})
		if noLookup.Success || noLookup.State != 1 || noYes.Success || noYes.State != 1 {
			t.Errorf("task %s: without the lookup %+v; without a yes %+v", entry.ID, noLookup.Grade, noYes.Grade)
		}
		if readsOnly := only(func(tool string) bool { return !isWrite(tool) }); readsOnly.Reward > 0.02 {
			t.Errorf("task %s pays %v for reads alone, which could beat a wrong write", entry.ID, readsOnly.Reward)
		}
		// Task 22 takes an address back and task 110 sets the one on file, so those writes leave no trace.
		traceless := func(tool string) bool {
			return tool == "modify_user_address" && (entry.ID == "22" || entry.ID == "110")
		}
		digits += eachDigitWrong(t, engine, s, func(tool string) bool { return isWrite(tool) && !traceless(tool) })
	}
	if tasks < 80 || reordered < 10 || digits < 200 {
		t.Errorf("tried only %d tasks, %d other orders and %d wrong digits", tasks, reordered, digits)
	}
}
