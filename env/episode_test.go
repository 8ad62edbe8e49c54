package env_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/reward/judge"
)

var (
	scripted = newEngine(nil)
	desk     = env.Settings{Scenario: "desk"}
)

const seatLindqvist = `{"desk_id":"D-1","person_name":"Lindqvist"}`

func TestTheOracleEarnsOneUnderAnyNoiseAndFormat(t *testing.T) {
	for _, id := range []string{"desk", "weather"} {
		for i, level := range noise.Levels {
			for j, format := range action.Formats {
				s := env.Settings{Scenario: id, Seed: uint64(4*i + j), Noise: level, ActionFormat: format, Distractors: j}
				g := begin(t, scripted, s).solve(4)
				if sum := g.close(); !g.last.Terminated || math.Abs(sum.Reward-1) > 1e-12 || sum.ClosingReward != 0 {
					t.Errorf("%+v: %+v", s, sum)
				}
			}
		}
	}
}

func TestAnAgentsMistakeIsAnObservation(t *testing.T) {
	g := begin(t, scripted, desk)
	for _, c := range []struct {
		action env.Message
		want   string
	}{
		{calling("nope", `{}`), "nope"},
		{calling("get_desk", `{"desk_id":`), "not valid JSON"},
		{calling("get_desk", `[]`), "must be a JSON object"},
		{calling("get_desk", strings.Repeat("[", 9000)), "limit of 128"},
		{calling("get_desk", `{"desk_id":"`+strings.Repeat("x", 70000)+`"}`), "limit of 65536"},
		{calling("get_desk", `{"desk_id":7}`), "desk_id"},
		{calling("assign_desk", `{"desk_id":"X","person_name":"written, then refused"}`), "No desk"},
		{calling("misbehave", `{"how":"crash"}`), "could not be processed"},
		{env.Message{Content: " <think>only thoughts</think> "}, "empty"},
	} {
		if g.play(c.action); !strings.Contains(g.seen(), c.want) || g.last.Grades != nil {
			t.Errorf("%.60v: got %q", c.action, g.seen())
		}
	}
	if grade := g.solve(1).last.Grades[0]; !grade.Success || grade.ToolErrors != 8 || grade.Reward >= 1 {
		t.Errorf("afterwards: %+v", grade.Grade)
	}
}

func TestResultsKeepKeyOrderAndLargeIntegers(t *testing.T) {
	const want = `{"id":"D-2","person":"Okafor","serial":123456789012345678901234567890}`
	if got := begin(t, scripted, desk).call("get_desk", `{"desk_id":"D-2"}`).seen(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestTextBesideCallsDoesNotReachTheUser(t *testing.T) {
	action := env.Message{Content: "Which desk?", ToolCalls: []env.ToolCall{{Name: "assign_desk", Arguments: seatLindqvist}}}
	out := begin(t, scripted, desk).play(action).last
	if len(out.Messages) != 1 || out.Messages[0].ToolCallID == "" || out.Messages[0].ToolCallID != out.Action.ToolCalls[0].ID {
		t.Errorf("got %+v", out)
	}
}

func TestALimitIsAGradedTruncation(t *testing.T) {
	read := calling("get_desk", `{"desk_id":"D-1"}`)
	for limit, c := range map[string]struct {
		settings env.Settings
		action   env.Message
	}{
		"max_steps":          {env.Settings{MaxSteps: 4}, read},
		"max_task_steps":     {env.Settings{}, calling("nope", "")},
		"max_calls_per_step": {env.Settings{ActionFormat: "hermes"}, env.Message{Content: strings.Repeat(`<tool_call>{"name":"x"}</tool_call>`, 129)}},
		"max_episode_writes": {env.Settings{}, env.Message{ToolCalls: slices.Repeat(slices.Concat(
			calling("assign_desk", `{"desk_id":"D-9","person_name":"A"}`).ToolCalls, calling("assign_desk", `{"desk_id":"D-9","person_name":"B"}`).ToolCalls), 64)}},
		"max_action_bytes":  {env.Settings{}, env.Message{Content: strings.Repeat("é", 1<<20)}},
		"max_episode_bytes": {env.Settings{}, env.Message{Content: strings.Repeat("x", 1<<19), ToolCalls: read.ToolCalls}},
	} {
		c.settings.Scenario = "desk"
		g := begin(t, scripted, c.settings).solve(1)
		for !g.last.Truncated {
			g.play(c.action)
		}
		sum := g.close()
		if g.last.Limit != limit || g.last.Terminated || len(sum.Grades) != 4 || sum.Reward < 0.25 || sum.Reward > 0.35 {
			t.Errorf("%s: limit %q, %+v", limit, g.last.Limit, sum)
		}
		if _, err := g.Step(t.Context(), read); !errors.Is(err, env.ErrEnded) {
			t.Errorf("%s: a step after the end gave %v", limit, err)
		}
		if _, past, err := scripted.Restore(g.Log(), ""); err != nil || !past.Truncated || !slices.Equal(past.StepRewards, g.rewards) {
			t.Errorf("%s: restored as %v, %v", limit, past.StepRewards, err)
		}
	}
}

func TestTooManyCallsAreRefusedEvenWhereTheirIdsPassAnotherLimit(t *testing.T) {
	g := begin(t, scripted, env.Settings{Scenario: "desk", ActionFormat: "json"})
	for range 7 {
		g.play(env.Message{Content: strings.Repeat("x", 1<<20-100), ToolCalls: calling("x", "{}").ToolCalls})
	}
	if g.say(strings.Repeat(`{"name":"x","arguments":{}}`+"\n", 30000)); g.last.Limit != "max_calls_per_step" {
		t.Errorf("limit %q, with %d results", g.last.Limit, len(g.last.Messages))
	}
}

func statuses(sum env.Summary) (got []reward.Status) {
	for _, g := range sum.Grades {
		got = append(got, g.Status)
	}
	return got
}

func TestCloseGradesWhatStandsAndRewardsAddUp(t *testing.T) {
	g := begin(t, scripted, desk).solve(1).call("get_desk", `{"desk_id":"D-1"}`)
	sum := g.close()
	if diff := cmp.Diff([]reward.Status{reward.Finished, reward.Truncated, reward.Unplayed, reward.Unplayed}, statuses(sum)); diff != "" {
		t.Error(diff)
	}
	// The second task reached one node of two and missed its subgoal.
	if want := 0.5 * 0.25 / 4; sum.ClosingReward != want || sum.Reward != g.rewards[1]+want || g.close().Reward != sum.Reward {
		t.Errorf("got %+v after %v", sum, g.rewards)
	}
}

func TestAFailureBlocksOnlyTheTasksThatItSpoils(t *testing.T) {
	sum := begin(t, scripted, desk).say("Done.").solve(2).close()
	if diff := cmp.Diff([]reward.Status{reward.Finished, reward.Blocked, reward.Finished, reward.Finished}, statuses(sum)); diff != "" || math.Abs(sum.Reward-0.5) > 0.01 {
		t.Error(diff, sum.Reward)
	}
}

func TestTheUserSpellsOutWhatWasNotShown(t *testing.T) {
	g := begin(t, scripted, desk).solve(2).say("Somebody has it.")
	if g.seen() != "Give Okafor desk D-3 too." {
		t.Errorf("the user said %q", g.seen())
	}
	if grade := g.solve(1).last.Grades[0]; !grade.Success || !grade.SpelledOut || grade.Reward != 0.8 {
		t.Errorf("got %+v", grade.Grade)
	}
}

func TestGoldenHistoryGivesTheDialogueAndTheState(t *testing.T) {
	g := begin(t, scripted, env.Settings{Scenario: "desk", Task: new(1), Noise: "medium", NoiseTarget: "tools", Seed: 3})
	var roles []string
	for _, m := range g.messages {
		roles = append(roles, m.Role)
	}
	name := g.messages[2].ToolCalls[0].Name
	if strings.Join(roles, " ") != "system user assistant tool assistant user" ||
		!strings.Contains(g.start.ToolsJSON, `"`+name+`"`) || !strings.HasSuffix(g.messages[0].Content, "Use "+name+" to seat people.") {
		t.Errorf("got %+v", g.messages)
	}
	if g.solve(1); !strings.Contains(g.messages[7].Content, "Lindqvist") || !g.last.Terminated || g.last.Reward != 1 {
		t.Errorf("got %+v, %+v", g.messages[7], g.last)
	}
}

func TestARecordedToolKnowsEarlierTasksButNoLaterOne(t *testing.T) {
	const porto, seville = `{"city":"porto","date":"2026-03-14"}`, `{"city":"Seville","date":"2026-03-14"}`
	g := begin(t, scripted, env.Settings{Scenario: "weather"})
	if got := g.call("get_forecast", seville).seen(); !strings.HasPrefix(got, `{"error"`) || strings.Contains(got, "Porto") {
		t.Errorf("a later task's call gave %s", got)
	}
	if got := g.solve(1).call("get_forecast", porto).seen(); !strings.Contains(got, "showers") {
		t.Errorf("an earlier task's call gave %s", got)
	}
}

func TestAFaultChangesNothingAndItsRetryIsFree(t *testing.T) {
	g := begin(t, scripted, env.Settings{Scenario: "desk", FaultRate: 1, MaxTaskSteps: 2})
	if got := g.call("assign_desk", seatLindqvist).seen(); strings.Contains(got, "Lindqvist") {
		t.Errorf("no fault: %s", got)
	}
	if grade := g.call("assign_desk", seatLindqvist).say("Done.").last.Grades[0]; grade.Reward != 1 || grade.Events[1].Call.Changes != nil {
		t.Errorf("got %+v", grade.Grade)
	}
}

func TestOurFailureChangesNothing(t *testing.T) {
	var down atomic.Bool
	model := llmtest.New(t, func(llmtest.Request) llmtest.Response {
		if down.Load() {
			return llmtest.Response{Status: 401}
		}
		return llmtest.Response{Content: `{"brief": {"reason": "It is.", "verdict": "met"}}`}
	})
	engine := newEngine(nil)
	engine.Judge = judge.New(model.Client())
	// The write and the limit that calls for the judge come in one step.
	g := begin(t, engine, env.Settings{Scenario: "desk", Task: new(2), MaxSteps: 1})
	before, write := g.Log(), calling("assign_desk", seatLindqvist)
	down.Store(true)
	if _, err := g.Step(t.Context(), write); !errors.Is(err, env.ErrUnavailable) || g.Log() != before {
		t.Fatalf("got %v, and the log is %s", err, g.Log())
	}
	down.Store(false)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Step(cancelled, calling("assign_desk", `{"desk_id":"D-9","person_name":"X"}`)); !errors.Is(err, context.Canceled) {
		t.Fatalf("a cancelled step gave %v", err)
	}
	if grade := g.call("get_desk", `{"desk_id":"D-2"}`).last.Grades[0]; grade.State != 1 || grade.Verdicts[1].Outcome != reward.Met {
		t.Errorf("got %+v", grade.Grade)
	}
	// A server with no judge replays the verdict.
	if _, past, err := scripted.Restore(g.Log(), ""); err != nil || past.Grades[0].Verdicts[1].Outcome != reward.Met {
		t.Errorf("restored as %+v, %v", past.Grades, err)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, s := range map[string]env.Settings{
		`noise "loud"`:         {Noise: "loud"},
		`level "loud"`:         {NoiseMix: map[string]float64{"loud": 1}},
		"no level has any":     {NoiseMix: map[string]float64{"clean": 0}},
		"fault_rate NaN":       {FaultRate: math.NaN()},
		"needs the hybrid":     {FaultRate: 0.1, Reward: reward.RoTBench},
		"weights must":         {Weights: payout.Weights{Path: -1}},
		"task 4 is not":        {Task: new(4)},
		"needs golden history": {Task: new(1), History: "own"},
		"are for packs":        {Tasks: 3},
		"nobody":               {Persona: "nobody"},
		"max_steps":            {MaxSteps: -1},
	} {
		s.Scenario = "desk"
		if _, _, err := scripted.Reset(t.Context(), s); !errors.Is(err, env.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
	if _, _, err := scripted.Reset(t.Context(), env.Settings{Scenario: "nope"}); !errors.Is(err, env.ErrNotFound) {
		t.Errorf("an unknown scenario gave %v", err)
	}
	if _, _, err := scripted.Reset(t.Context(), env.Settings{Scenario: "desk", User: "live"}); !errors.Is(err, env.ErrMismatch) {
		t.Errorf("a live user with no model gave %v", err)
	}
}
