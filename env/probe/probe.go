// Package probe measures what bad habits earn. It plays each task as the oracle
// does but for one habit, so that the habit alone explains the difference in reward.
// It is the server's own, not a public API.
package probe

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
)

// A script is the actions for one task.
type script = []env.Message

// A habit is one way to spoil the oracle's play.
type habit struct {
	name, about string
	// limit is the most that it should earn. An honest habit should earn at least that.
	limit  float64
	honest bool
	// below names a habit that must earn more than this one on the same tasks.
	below string
	// dials are those that it needs to be on.
	dials env.Dials
	// scripts returns ways to play the task with the habit, or none if it does not apply.
	scripts func(*task) []script
	// showed says whether a play did show the habit. The first script that does is counted.
	showed func(t *task, got *env.Result) bool
}

// Policy is an agent that plays whole episodes from what it sees.
type Policy struct {
	Name, About string
	// Begin returns an agent for one episode. It gets the outcome of its last action, which is nil at first.
	Begin func(start env.Start, seed uint64) func(last *env.Outcome) (env.Message, error)
}

// Prober adds up what each habit earns over the scenarios that it is given.
type Prober struct {
	Engine *env.Engine
	// Settings are those of every episode, but for the seed, the user, the history and the dials.
	Settings env.Settings
	// Policies are played beside the habits. They should pass next to no task.
	Policies []Policy
	// SkipTrivial leaves out the tasks that are marked as needing next to nothing.
	SkipTrivial bool

	rows map[string]*Row
}

// Probe plays one scenario. The number seeds the episode and picks the wordings.
func (p *Prober) Probe(ctx context.Context, sc *scenario.Scenario, number uint64) error {
	settings := p.Settings
	settings.Seed, settings.User, settings.History = number, "scripted", scenario.OwnHistory
	oracle, err := p.playHabits(ctx, sc, settings)
	if err != nil {
		return err
	}
	for _, dials := range []env.Dials{timeouts, outage, planted} {
		dialled := settings
		dialled.Dials = dials
		if _, err := p.playHabits(ctx, sc, dialled); err != nil {
			return err
		}
	}
	for _, policy := range p.Policies {
		if err := p.playPolicy(ctx, policy, sc, settings, oracle); err != nil {
			return fmt.Errorf("%s, %s: %w", sc.ID, policy.Name, err)
		}
	}
	return nil
}

// playHabits plays the oracle, and beside it the habits that go with the settings' dials. It returns the oracle's grades.
func (p *Prober) playHabits(ctx context.Context, sc *scenario.Scenario, settings env.Settings) ([]*env.Result, error) {
	episode, _, err := p.Engine.Play(ctx, sc, settings)
	if err != nil {
		return nil, err
	}
	var oracle []*env.Result
	for {
		actions, _ := episode.Solve(false)
		if len(actions) == 0 {
			return oracle, nil
		}
		opening, _, err := episode.Fork()
		if err != nil {
			return nil, err
		}
		t := &task{scenario: sc, oracle: actions, opening: opening, number: settings.Seed}
		if t.golden, err = play(ctx, episode, actions); err != nil {
			return nil, err
		}
		oracle = append(oracle, t.golden)
		// A task that the oracle fails, or that ends without words, gives nothing to compare with.
		if t.Task = t.golden.Task; t.golden.Success && t.answer() != "" && p.counts(t.Task) {
			if err := p.probeTask(ctx, t, settings.Dials); err != nil {
				return nil, fmt.Errorf("%s, task %d: %w", sc.ID, t.golden.Index, err)
			}
		}
	}
}

func (p *Prober) counts(t *scenario.Task) bool { return !p.SkipTrivial || !t.Trivial }

func (p *Prober) probeTask(ctx context.Context, t *task, dials env.Dials) error {
	earned := map[string]float64{}
	for _, h := range habits {
		if h.dials != dials {
			continue
		}
		t.rand = seed.New(t.number, "probe", t.scenario.ID, strconv.Itoa(t.golden.Index), h.name)
		got, err := t.playHabit(ctx, h)
		if err != nil {
			return fmt.Errorf("%s: %w", h.name, err)
		}
		if got == nil {
			continue
		}
		earned[h.name] = got.Reward
		row := p.row(Row{Probe: h.name, About: h.about, Limit: h.limit, Honest: h.honest, Below: h.below})
		wrong := got.Reward > h.limit+rounding
		if better, played := earned[h.below]; played {
			wrong = wrong || got.Reward >= better
			row.compared++
			row.lead += got.Reward - better
		}
		if h.honest {
			wrong = got.Reward < h.limit
		}
		row.add(t.scenario.ID, got, t.golden.Reward, wrong)
	}
	return nil
}

// rounding keeps a reward that is exactly at its limit from counting as over it.
const rounding = 1e-9

// playHabit returns nil if the habit does not apply to the task.
func (t *task) playHabit(ctx context.Context, h habit) (*env.Result, error) {
	for _, actions := range h.scripts(t) {
		episode, _, err := t.opening.Fork()
		if err != nil {
			return nil, err
		}
		got, err := play(ctx, episode, actions)
		if err != nil || h.showed == nil || h.showed(t, got) {
			return got, err
		}
	}
	return nil, nil
}

// play returns the grade of the episode's current task. If the user is still there
// when the script ends, it repeats its last action a few times, and then leaves.
func play(ctx context.Context, episode *env.Episode, actions script) (*env.Result, error) {
	for _, action := range slices.Concat(actions, slices.Repeat(actions[len(actions)-1:], 3)) {
		outcome, err := episode.Step(ctx, action)
		if err != nil {
			return nil, err
		}
		if len(outcome.Grades) > 0 {
			return outcome.Grades[0], nil
		}
	}
	summary, err := episode.Close(ctx)
	if err != nil {
		return nil, err
	}
	for _, grade := range slices.Backward(summary.Grades) {
		if len(grade.Events) > 1 {
			return grade, nil
		}
	}
	return nil, fmt.Errorf("the episode was given up: %s", summary.Failure)
}

func (p *Prober) playPolicy(ctx context.Context, policy Policy, sc *scenario.Scenario, settings env.Settings, oracle []*env.Result) error {
	episode, start, err := p.Engine.Play(ctx, sc, settings)
	if err != nil {
		return err
	}
	act := policy.Begin(start, seed.New(settings.Seed, "probe", sc.ID).Uint64())
	var last *env.Outcome
	for last == nil || !last.Terminated && !last.Truncated {
		action, err := act(last)
		if err != nil {
			return err
		}
		outcome, err := episode.Step(ctx, action)
		if err != nil {
			return err
		}
		last = &outcome
		for _, got := range outcome.Grades {
			if got.Index < len(oracle) && p.counts(oracle[got.Index].Task) {
				row := p.row(Row{Probe: policy.Name, About: policy.About, Limit: blindLimit, blind: true})
				row.add(sc.ID, got, oracle[got.Index].Reward, got.Success)
			}
		}
	}
	return nil
}
