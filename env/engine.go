package env

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/go-hclog"

	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/reward/judge"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

// Engine is what episodes share. It is safe for concurrent use.
type Engine struct {
	Catalog *catalog.Catalog
	Users   *usersim.Sim
	Judge   *judge.Judge // nil leaves judged subgoals unjudged
	Log     hclog.Logger // may be nil

	generated generated
	score     func(reward.Input) reward.Grade // other rules than today's, for tests
}

// Reset starts an episode of a scenario in the catalog.
func (g *Engine) Reset(ctx context.Context, s Settings) (*Episode, Start, error) {
	sc, err := g.find(&s)
	if err != nil {
		return nil, Start{}, err
	}
	return g.Play(ctx, sc, s)
}

// Play is Reset for a scenario in hand.
func (g *Engine) Play(ctx context.Context, sc *scenario.Scenario, s Settings) (*Episode, Start, error) {
	e, err := g.prepare(sc, s)
	if err != nil {
		return nil, Start{}, err
	}
	if e.persona, err = e.drawPersona(); err != nil {
		return nil, Start{}, fail(ErrInvalid, "%w", err)
	}
	e.settings.Persona = e.persona.Name
	if e.view, err = noise.New(sc.Tools, e.noiseOptions()); err != nil {
		return nil, Start{}, fail(ErrInvalid, "%w", err)
	}
	if err := e.checkModel(); err != nil {
		return nil, Start{}, err
	}
	t := g.newTurn(ctx)
	if err := e.playHistory(t); err != nil {
		return nil, Start{}, err
	}
	if err := e.openTask(t); err != nil {
		return nil, Start{}, err
	}
	if e.task.index == e.end {
		return nil, Start{}, fail(ErrGivenUp, "%s: no task can be opened", sc.ID)
	}
	e.opening = t.entries
	return e, e.start(t.out.Messages), nil
}

// find returns the scenario that the settings name, and fills in a pack's defaults.
// A generated dialogue's id, such as "travel/train/7", stands for its pack, split and seed.
func (g *Engine) find(s *Settings) (*scenario.Scenario, error) {
	entry, ok := g.Catalog.Find(s.Scenario)
	if dialogue, named := seed.ParseDialogue(s.Scenario); !ok && named {
		entry, ok = g.Catalog.Find(dialogue.Pack)
		s.Split, s.Seed = dialogue.Split, dialogue.Seed
	}
	switch {
	case !ok && s.Scenario == "":
		return nil, fail(ErrInvalid, "name a scenario: this server has %d", len(g.Catalog.Entries()))
	case !ok:
		return nil, fail(ErrNotFound, "there is no scenario %q on this server", s.Scenario)
	}
	s.Scenario = entry.ID
	if entry.Pack == nil {
		if s.Tasks != 0 || s.Difficulty != 0 || len(s.TypeMix)+len(s.IntentMix) > 0 {
			return nil, fail(ErrInvalid, "tasks, difficulty, type_mix and intent_mix are for packs, and %s is none", entry.ID)
		}
		if s.Split != "" && !slices.Contains(entry.Scenario.Splits, s.Split) {
			return nil, fail(ErrInvalid, "%s is not in the split %q", entry.ID, s.Split)
		}
		return entry.Scenario, nil
	}
	s.Split = cmp.Or(s.Split, "train")
	sc, err := g.generated.get(entry.Pack, scenario.Options{
		Seed: s.Seed, Split: s.Split, Tasks: s.Tasks, TypeMix: s.TypeMix, IntentMix: s.IntentMix, Difficulty: s.Difficulty,
	})
	switch {
	case errors.Is(err, scenario.ErrOptions):
		return nil, fail(ErrInvalid, "%w", err)
	case err != nil:
		return nil, fail(ErrGivenUp, "%w", err)
	}
	s.Tasks = len(sc.Tasks)
	return sc, nil
}

// prepare builds an episode that has not started, and has no persona and no noise yet.
func (g *Engine) prepare(sc *scenario.Scenario, s Settings) (*Episode, error) {
	s.Scenario = cmp.Or(s.Scenario, sc.ID)
	if err := s.resolve(g.Users.Model() != "", g.Users.HasOwnReader()); err != nil {
		return nil, fail(ErrInvalid, "%w", err)
	}
	protocol := protocolOf(s.Reward)
	first, end, err := s.plan(sc, protocol)
	if err != nil {
		return nil, fail(ErrInvalid, "%w", err)
	}
	return &Episode{
		setup:    setup{engine: g, settings: s, protocol: protocol, tools: backendOf(sc), first: first, end: end},
		state:    world.NewState(sc.State),
		progress: progress{scenario: sc},
	}, nil
}

func (e *Episode) drawPersona() (*usersim.Persona, error) {
	return e.engine.Users.Persona(cmp.Or(e.settings.Persona, e.scenario.Persona), e.random("persona").Uint64())
}

// random returns the episode's stream for one purpose.
func (e *Episode) random(purpose ...string) *seed.Rand {
	return seed.New(seed.New(e.settings.Seed, e.scenario.ID).Uint64(), purpose...)
}

func (e *Episode) noiseOptions() noise.Options {
	s := &e.settings
	options := noise.Options{
		Level: s.Noise, Target: s.NoiseTarget, Seed: e.random("noise").Uint64(),
		Distractors: s.Distractors, LookAlikes: s.LookAlikes, KeepOrder: e.protocol.keepsOrder,
	}
	if e.protocol.noiseHitsGolden {
		options.Always = map[string][]string{}
		for _, n := range slices.Concat(e.scenario.Tasks[e.first].Golden...) {
			if n.Kind != scenario.Call {
				continue
			}
			names := options.Always[n.Tool]
			for _, m := range n.Args.Members() {
				names = append(names, m.Key)
			}
			options.Always[n.Tool] = names
		}
	}
	return options
}

// playHistory plays what comes before the first planned task: the system message and any golden history.
func (e *Episode) playHistory(t *turn) error {
	if system := e.systemMessage(); system != "" {
		t.say(Message{Role: "system", Content: system})
	}
	for i := range e.first {
		if err := e.playGolden(t, i); err != nil {
			return fail(ErrGivenUp, "%s: task %d: %w", e.scenario.ID, i, err)
		}
	}
	e.task.index = e.first
	return nil
}

// start describes the episode to an agent that has these messages.
func (e *Episode) start(messages []Message) Start {
	start := Start{
		ToolsJSON: e.view.ToolsJSON(), Messages: messages, Settings: e.settings,
		ScenarioID: e.scenario.ID, PlannedTasks: e.end - e.first,
	}
	if e.settings.ActionFormat != nativeFormat {
		start.FormatPrompt = action.Prompt(e.settings.ActionFormat, start.ToolsJSON)
	}
	return start
}

func (e *Episode) systemMessage() string {
	clock, policy := e.scenario.Clock, e.view.Text(e.scenario.Policy)
	switch {
	case clock == "":
		return policy
	case policy == "":
		return "Current Date: " + clock
	}
	return "Current Date: " + clock + "\n\n" + policy
}
