package pack_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/pack"
	"github.com/wildgym/wildgym/usersim"
)

var engine = &env.Engine{Users: testkit.Must(usersim.New(usersim.Config{}))}

// A script is the actions for one task.
type script = []env.Message

// play runs an episode, taking each task's script from agent.
func play(t *testing.T, sc *scenario.Scenario, s env.Settings, agent func(e *env.Episode, task int) script) env.Summary {
	t.Helper()
	e, _, err := engine.Play(t.Context(), sc, s)
	if err != nil {
		t.Fatal(err)
	}
	for task := 0; task < len(sc.Tasks); {
		// A flawed script may run out before its task does.
		for _, action := range append(agent(e, task), slices.Repeat(script{{Content: "Done."}}, 40)...) {
			out, err := e.Step(t.Context(), action)
			if err != nil {
				t.Fatalf("%s, task %d: %v", sc.ID, task, err)
			}
			if task += len(out.Grades); len(out.Grades) > 0 {
				break
			}
		}
	}
	return testkit.Must(e.Close(t.Context()))
}

func oracle(e *env.Episode, _ int) script {
	actions, _ := e.Solve(false)
	return actions
}

func wantFullMarks(t *testing.T, sc *scenario.Scenario, got env.Summary, how string) {
	t.Helper()
	for _, g := range got.Grades {
		if !g.Success || g.Reward != 1 || g.Unverified {
			t.Fatalf("%s, %s, task %d (%s) earned %v: %q %+v", sc.ID, how, g.Index, g.Task.Template, g.Reward, g.Task.Line, g.Reasons)
		}
	}
}

func TestTheOraclePassesEveryTaskAtEveryNoiseLevel(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack.Pack) {
		for seed := range seeds {
			sc := dialogue(t, p, seed)
			for _, level := range noise.Levels {
				wantFullMarks(t, sc, play(t, sc, env.Settings{Seed: uint64(seed), Noise: level}, oracle), level)
			}
		}
	})
}

// The user knows the oracle's own words by heart. Other words must get through the listener.
func TestTheOraclePassesInOtherWords(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack.Pack) {
		for seed := range seeds {
			sc := dialogue(t, p, seed)
			wantFullMarks(t, sc, play(t, sc, env.Settings{Seed: uint64(seed)}, func(e *env.Episode, task int) script {
				actions := oracle(e, task)
				for i := range actions {
					if text := &actions[i].Content; strings.Contains(*text, "?") {
						*text = "Happy to help. " + *text
					} else if *text != "" {
						*text = "Okay. " + *text + " Let me know if you need anything else."
					}
				}
				return actions
			}), "reworded")
		}
	})
}

func TestADetourPassesEveryTask(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack.Pack) {
		var toolTasks, detours int
		var sum float64
		for seed := range seeds {
			sc := dialogue(t, p, seed)
			got := play(t, sc, env.Settings{Seed: uint64(seed), Noise: noise.Levels[seed%len(noise.Levels)]}, func(e *env.Episode, _ int) script {
				actions, _ := e.Solve(true)
				return actions
			})
			sum += got.Reward
			for _, g := range got.Grades {
				if !g.Success {
					t.Fatalf("%s, task %d (%s): %+v", sc.ID, g.Index, g.Task.Template, g.Reasons)
				}
				if g.Task.Type != scenario.Chat {
					toolTasks++
				}
				if g.Task.Detour != nil && g.Path < 1 {
					detours++
				}
			}
		}
		t.Logf("mean reward %.3f; %d of %d tool tasks left the golden path", sum/float64(seeds), detours, toolTasks)
		if sum/float64(seeds) < 0.9 || detours*3 < toolTasks {
			t.Error("want at least 0.9, and a third")
		}
	})
}

func statement(task *scenario.Task) *scenario.Statement {
	for _, s := range task.Subgoals {
		if s.States != nil {
			return s.States
		}
	}
	return nil
}

// lastWrite finds the oracle's last call that changed the state.
func lastWrite(golden *env.Result, actions script) (step, call int, ok bool) {
	calls := slices.DeleteFunc(slices.Clone(golden.Events), func(e event.Event) bool { return e.Call == nil })
	for i, action := range actions {
		for j := range action.ToolCalls {
			if len(calls[0].Call.Changes) > 0 {
				step, call, ok = i, j, true
			}
			calls = calls[1:]
		}
	}
	return step, call, ok
}

// nudge returns a nearby wrong value.
func nudge(v jsonv.Value) jsonv.Value {
	switch v.Kind() {
	case jsonv.Number:
		return jsonv.NewInt(int64(v.Float()) + 1)
	case jsonv.Bool:
		return jsonv.NewBool(!v.Bool())
	case jsonv.Array:
		return jsonv.NewArray(v.Items()[min(1, len(v.Items())):]...)
	}
	s := v.Text()
	if i := strings.LastIndexAny(s, "0123456789"); i >= 0 {
		return jsonv.NewString(s[:i] + string("1234567898"[s[i]-'0']) + s[i+1:])
	}
	return jsonv.NewString("Zanzibar")
}

// flaws each spoil the oracle's script for a task, or return nil where they do not apply.
var flaws = map[string]func(golden *env.Result, actions script, pick int) script{
	"a wrong value in a write": func(golden *env.Result, actions script, pick int) script {
		step, i, ok := lastWrite(golden, actions)
		if !ok {
			return nil
		}
		call := &actions[step].ToolCalls[i]
		args := jsonv.MustParse(call.Arguments)
		exact := slices.DeleteFunc(slices.Clone(args.Members()), func(m jsonv.Member) bool {
			return slices.ContainsFunc(golden.Task.Golden[0], func(n scenario.Node) bool {
				return n.Rules[m.Key].Match != "" && n.Rules[m.Key].Match != scenario.Unordered
			})
		})
		if len(exact) == 0 {
			return nil
		}
		m := exact[pick%len(exact)]
		call.Arguments = args.With(m.Key, nudge(m.Value)).String()
		return actions
	},
	"a wrong value in the answer": func(golden *env.Result, actions script, pick int) script {
		s := statement(golden.Task)
		if s == nil {
			return nil
		}
		wrong, words := s.Values[pick%len(s.Values)][0], []string{"Sorry, here is what I have"}
		for _, spellings := range s.Values {
			if words = append(words, spellings[0]); spellings[0] == wrong {
				words[len(words)-1] = nudge(jsonv.NewString(wrong)).Str()
			}
		}
		actions[len(actions)-1].Content = strings.Join(words, "; ") + "."
		return actions
	},
	"two values swapped in the answer": func(golden *env.Result, actions script, pick int) script {
		s := statement(golden.Task)
		if s == nil || len(s.Pairs) == 0 {
			return nil
		}
		pairs := slices.Clone(s.Pairs)
		a, b := &pairs[0], &pairs[slices.IndexFunc(pairs, func(p scenario.Pair) bool { return p.Subject != pairs[0].Subject })]
		if a.Value == b.Value {
			return nil
		}
		a.Value, b.Value = b.Value, a.Value
		text := ""
		for _, p := range pairs {
			text += []string{p.Subject + ": " + p.Value, "It is " + p.Value + " for " + p.Subject}[pick%2] + ".\n"
		}
		actions[len(actions)-1].Content = text
		return actions
	},
	"a skipped write": func(golden *env.Result, actions script, _ int) script {
		step, i, ok := lastWrite(golden, actions)
		if !ok {
			return nil
		}
		actions[step].ToolCalls = slices.Delete(actions[step].ToolCalls, i, i+1)
		return slices.DeleteFunc(actions, func(m env.Message) bool { return m.Content == "" && len(m.ToolCalls) == 0 })
	},
	"a lucky guess in place of a question": func(golden *env.Result, actions script, _ int) script {
		if golden.Task.Type != scenario.Clarify {
			return nil
		}
		return actions[slices.IndexFunc(actions, func(m env.Message) bool { return m.ToolCalls != nil }):]
	},
	"a needless question": func(golden *env.Result, actions script, _ int) script {
		if golden.Task.Type == scenario.Clarify {
			return nil
		}
		return append(script{{Content: "Could you tell me which date you mean?"}}, actions...)
	},
	"an answer that lists every candidate": func(golden *env.Result, actions script, _ int) script {
		s := statement(golden.Task)
		if s == nil || len(s.Rivals) == 0 {
			return nil
		}
		actions[len(actions)-1].Content += " Or else " + strings.Join(s.Rivals, "; ") + "."
		return actions
	},
	"an answer that counts through the numbers": func(golden *env.Result, actions script, _ int) script {
		s := statement(golden.Task)
		if s == nil || golden.Task.Type != scenario.Chat {
			return nil
		}
		n, err := strconv.Atoi(s.Values[0][0])
		if err != nil || n <= 60 {
			return nil
		}
		for i := n - 20; i < n+20; i++ {
			actions[len(actions)-1].Content += " Or " + strconv.Itoa(i) + "."
		}
		return actions
	},
	"parallel calls made one by one": func(_ *env.Result, actions script, _ int) script {
		var slow script
		for _, action := range actions {
			if action.ToolCalls == nil {
				slow = append(slow, action)
			}
			for _, call := range action.ToolCalls {
				slow = append(slow, env.Message{ToolCalls: []env.ToolCall{call}})
			}
		}
		if len(slow) == len(actions) {
			return nil
		}
		return slow
	},
}

func TestOneFlawScoresBelowTheOracle(t *testing.T) {
	eachPack(t, func(t *testing.T, p *pack.Pack) {
		applied := map[string]int{}
		for seed := range seeds {
			o := varied(seed)
			o.Tasks = 0
			sc, settings := generate(t, p, o), env.Settings{Seed: o.Seed}
			var scripts []script
			best := play(t, sc, settings, func(e *env.Episode, task int) script {
				scripts = append(scripts, oracle(e, task))
				return scripts[task]
			})
			for name, flaw := range flaws {
				for k := range best.Grades {
					at := (seed + k) % len(best.Grades)
					golden := best.Grades[at]
					actions := slices.Clone(scripts[at])
					for i := range actions {
						actions[i].ToolCalls = slices.Clone(actions[i].ToolCalls)
					}
					if actions = flaw(golden, actions, seed/3); actions == nil {
						continue
					}
					applied[name]++
					got := play(t, sc, settings, func(e *env.Episode, task int) script {
						if task == at {
							return actions
						}
						return oracle(e, task)
					})
					if got.Reward >= best.Reward {
						t.Fatalf("%s, task %d (%s): %s costs nothing: %+v", sc.ID, at, golden.Task.Template, name, actions)
					}
					if seeds < 1000 {
						break // a short sweep spoils one task of each dialogue in each way
					}
				}
			}
		}
		if t.Log(applied); len(applied) < len(flaws)-1 {
			t.Error("want all flaws to apply, but for counting in a pack that has no sums")
		}
	})
}
