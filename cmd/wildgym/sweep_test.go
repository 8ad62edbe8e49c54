package main

import (
	"cmp"
	"os"
	"strconv"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/policy"
	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/probe"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

var (
	sweptSeeds  = testkit.Must(strconv.Atoi(cmp.Or(os.Getenv("WILDGYM_SEEDS"), "60")))
	noiseLevels = []string{"clean", "slight", "medium", "heavy", "union"}
	splits      = []string{"train", "test", "train", "unseen"}
)

// The sweep plays with no server, and composes each dialogue once, so that 10,000 seeds take minutes.
func TestComposedTasksCanBeSolvedAndNotFarmed(t *testing.T) {
	wild := testkit.Must(catalog.Load("pack:wild")).Entries()[0].Pack
	engine := &env.Engine{Users: testkit.Must(usersim.New(usersim.Config{}))}
	blind := append([]probe.Policy{inProcess("idle", "", policy.Idle)}, blindPolicies...)
	for difficulty := 1; difficulty <= 5; difficulty++ {
		t.Run(strconv.Itoa(difficulty), func(t *testing.T) {
			mean := map[string]float64{}
			for n := range sweptSeeds {
				options := scenario.Options{Seed: uint64(n), Difficulty: difficulty, Split: splits[n%len(splits)]}
				sc, err := wild.Generate(options)
				if err != nil {
					t.Errorf("%+v: %v", options, err)
					continue
				}
				d := dialogue{t, engine, sc, env.Settings{Seed: options.Seed, User: "scripted"}}
				for _, level := range noiseLevels {
					if got := d.solve(level, false); got.Reward < 1-1e-9 {
						t.Errorf("%s, %s: the oracle earns %.3f\n%v", sc.ID, level, got.Reward, reasons(got))
					}
				}
				level := noiseLevels[n%len(noiseLevels)]
				mean["detour"] += d.solve(level, true).Reward / float64(sweptSeeds)
				for _, p := range blind {
					mean[p.Name] += d.play(level, p).Reward / float64(sweptSeeds)
				}
			}
			t.Logf("mean rewards over %d seeds: %v", sweptSeeds, mean)
			if mean["detour"] < 0.95 || max(mean["idle"], mean["spam"], mean["random"]) > 0.15 {
				t.Error("detour must earn at least 0.95, and the others at most 0.15")
			}
		})
	}
}

// A dialogue is a scenario to be played several times.
type dialogue struct {
	t        *testing.T
	engine   *env.Engine
	scenario *scenario.Scenario
	settings env.Settings
}

func (d dialogue) start(noise string) (*env.Episode, env.Start) {
	d.settings.Noise = noise
	episode, start, err := d.engine.Play(d.t.Context(), d.scenario, d.settings)
	if err != nil {
		d.t.Fatalf("%s: %v", d.scenario.ID, err)
	}
	return episode, start
}

func (d dialogue) solve(noise string, detour bool) env.Summary {
	episode, _ := d.start(noise)
	var actions []env.Message
	return d.finish(episode, func(last *env.Outcome) (env.Message, error) {
		if len(actions) == 0 || len(last.Grades) > 0 {
			actions, _ = episode.Solve(detour)
		}
		next := actions[0]
		actions = actions[1:]
		return next, nil
	})
}

func (d dialogue) play(noise string, p probe.Policy) env.Summary {
	episode, start := d.start(noise)
	return d.finish(episode, p.Begin(start, d.settings.Seed))
}

func (d dialogue) finish(episode *env.Episode, act func(*env.Outcome) (env.Message, error)) env.Summary {
	var last *env.Outcome
	for last == nil || !last.Terminated && !last.Truncated {
		outcome, err := episode.Step(d.t.Context(), testkit.Must(act(last)))
		if err != nil {
			d.t.Fatalf("%s: %v", d.scenario.ID, err)
		}
		last = &outcome
	}
	return testkit.Must(episode.Close(d.t.Context()))
}

func reasons(summary env.Summary) (all []any) {
	for _, grade := range summary.Grades {
		if grade.Reward < 1 {
			all = append(all, "task", grade.Index, grade.Reasons)
		}
	}
	return all
}
