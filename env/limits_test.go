package env_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward/judge"
	"github.com/wildgym/wildgym/server"
	"github.com/wildgym/wildgym/usersim"
)

var office = sync.OnceValue(func() *env.Engine { return engineOf(usersim.Config{}, "pack:office") })

// calls returns an action that makes one call this many times.
func calls(times int, name string, args map[string]any) env.Message {
	call := env.ToolCall{ID: "c", Name: name, Arguments: string(testkit.Must(json.Marshal(args)))}
	return env.Message{ToolCalls: slices.Repeat([]env.ToolCall{call}, times)}
}

// field returns a text at a path in the last tool result.
func (g *game) field(path string) string {
	g.t.Helper()
	value := jsonv.MustParse(g.seen()).At(path).Str()
	if value == "" {
		g.t.Fatalf("no %s in %.300s", path, g.seen())
	}
	return value
}

// wantLimit checks that the episode ended at this limit with a grade, and that its log restores.
func (g *game) wantLimit(engine *env.Engine, limit string) {
	g.t.Helper()
	if sum := g.close(); !g.last.Truncated || g.last.Limit != limit || sum.Failure != "" || len(sum.Grades) == 0 {
		g.t.Fatalf("truncated %v at %q, with failure %q", g.last.Truncated, g.last.Limit, sum.Failure)
	}
	log := g.Log()
	if len(log) >= server.DefaultLimits.MaxMessageBytes {
		g.t.Errorf("the log has %d bytes, more than Restore takes", len(log))
	}
	if _, past, err := engine.Restore(log, ""); err != nil || !past.Truncated || len(past.Start.Messages) != len(g.messages) {
		g.t.Errorf("%v: restored to %d of %d messages", err, len(past.Start.Messages), len(g.messages))
	}
}

func TestAQueryOfOneRepeatedWordIsAnsweredAsTheWordIs(t *testing.T) {
	g := begin(t, office(), env.Settings{})
	once := g.call("search_tickets", `{"query":"e"}`).seen()
	if repeated := g.play(calls(1, "search_tickets", map[string]any{"query": strings.Repeat("e ", 32000)})).seen(); repeated != once {
		t.Errorf("got %.200s", repeated)
	}
}

// runawayTools pass a script's limit on every call, without taking the time.
type runawayTools struct{}

func (runawayTools) Run(string, jsonv.Value, *world.State, string) (string, error) {
	return "", fmt.Errorf("tools.star:1: %w", world.ErrRunaway)
}

func TestARunawayIsTheAgentsMistakeAndAFewEndTheEpisode(t *testing.T) {
	engine := engineOf(usersim.Config{}, "testdata/desk.yaml")
	engine.Catalog.Entries()[0].Scenario.Runner = runawayTools{}
	g := begin(t, engine, desk).call("misbehave", `{"how":"spin"}`)
	if g.over() || !strings.Contains(g.seen(), "could not be processed") {
		t.Fatalf("got %q", g.seen())
	}
	g.play(calls(128, "misbehave", map[string]any{"how": "spin"}))
	if len(g.last.Messages) != 2 || g.last.Grades[0].ToolErrors != 3 {
		t.Errorf("%d more calls ran, and %d are graded as errors", len(g.last.Messages), g.last.Grades[0].ToolErrors)
	}
	g.wantLimit(engine, "max_runaway_calls")
}

func TestAScriptStopsWhenItsStepIsCancelled(t *testing.T) {
	g := begin(t, scripted, desk)
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := g.Step(ctx, calls(2, "misbehave", map[string]any{"how": "spin"})); !errors.Is(err, context.DeadlineExceeded) || g.Steps() != 0 {
		t.Fatalf("%v, after %d steps", err, g.Steps())
	}
	if g.solve(4).close().Reward != 1 {
		t.Error("the cancelled step left a mark")
	}
}

func TestReadingOneLongRecordAgainAndAgainEndsTheEpisode(t *testing.T) {
	g := begin(t, office(), env.Settings{})
	ticket := g.call("search_tickets", `{}`).field("results.0.id")
	g.play(calls(16, "comment_on_ticket", map[string]any{"ticket_id": ticket, "text": strings.Repeat("x", 60_000)}))
	g.play(calls(128, "get_ticket", map[string]any{"ticket_id": ticket}))
	g.wantLimit(office(), "max_kept_bytes")
	for _, ev := range g.last.Grades[0].Events {
		if ev.Call != nil && len(ev.Call.Result) > 64<<10 {
			t.Fatalf("a result of %d bytes is kept", len(ev.Call.Result))
		}
	}
}

func TestWritesAreLimitedByTheirBytes(t *testing.T) {
	g := begin(t, office(), env.Settings{MaxTaskSteps: 100})
	to := []string{g.call("search_contacts", `{}`).field("results.1.name")}
	note := strings.Repeat("x", 60_000)
	g.play(calls(1, "send_message", map[string]any{"to": to, "subject": "Hi", "body": note}))
	for !g.over() {
		id, _, _ := strings.Cut(strings.TrimPrefix(g.seen(), `{"id":"`), `"`) // the result is clipped, so it is no JSON
		g.play(calls(4, "forward_message", map[string]any{"message_id": id, "to": to, "note": note}))
	}
	g.wantLimit(office(), "max_kept_bytes")
	written := 0
	for _, change := range g.last.Grades[0].Changes {
		written += len(change.After.JSON().String())
	}
	if written < 4<<20 || written > 10<<20 {
		t.Errorf("%d bytes were written", written)
	}
}

func TestArgumentsAreLimitedByTheirSizeOnceParsed(t *testing.T) {
	g := begin(t, scripted, desk).play(calls(16, "get_desk", map[string]any{"desk_id": make([]int, 30_000)}))
	g.wantLimit(scripted, "max_kept_bytes")
}

func TestTheLargestEpisodesRestore(t *testing.T) {
	r := seed.New(1, "text")
	random := func() string {
		text := make([]byte, 1_000_000)
		for i := range text {
			text[i] = byte('!' + r.IntN(94))
		}
		return string(text)
	}
	for name, text := range map[string]func() string{"escaped": func() string { return strings.Repeat("<", 1_000_000) }, "random": random} {
		t.Run(name, func(t *testing.T) {
			g := begin(t, scripted, desk)
			for !g.over() {
				action := calling("get_desk", "{}")
				action.Content = text()
				g.play(action)
			}
			g.wantLimit(scripted, "max_episode_bytes")
		})
	}
}

// A heavy turn holds one of a few slots, which it must not keep from others while it waits.
func TestHugeAnswersDoNotQueueBehindAModel(t *testing.T) {
	const episodes = 40
	var arrived atomic.Int32
	all := make(chan struct{})
	model := llmtest.New(t, func(llmtest.Request) llmtest.Response {
		if arrived.Add(1) == episodes {
			close(all)
		}
		select {
		case <-all:
		case <-t.Context().Done():
		}
		return llmtest.Response{Content: `{"brief":{"reason":"","verdict":"not_met"}}`}
	})
	engine := newEngine(nil)
	engine.Judge = judge.New(model.Client())
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var steps sync.WaitGroup
	for i := range episodes {
		g := begin(t, engine, env.Settings{Scenario: "desk", Task: new(2)})
		steps.Go(func() {
			if _, err := g.Step(ctx, env.Message{Content: fmt.Sprintf("<think>%s</think>Okafor, %d.", strings.Repeat("x", 20_000), i)}); err != nil {
				t.Error(err)
			}
		})
	}
	steps.Wait()
}

func TestAJudgesCallsInARetriedStepAreAllCounted(t *testing.T) {
	unusable := llmtest.Response{Content: "Looks fine."}
	model := llmtest.Script(t, unusable, unusable, unusable, llmtest.Response{Content: `{"brief":{"reason":"","verdict":"met"}}`})
	engine := newEngine(nil)
	engine.Judge = judge.New(model.Client())
	g := begin(t, engine, env.Settings{Scenario: "desk", Task: new(2)}).call("get_desk", `{"desk_id":"D-2"}`)
	if _, err := g.Step(t.Context(), env.Message{Content: "Okafor does."}); !errors.Is(err, env.ErrUnavailable) {
		t.Fatalf("got %v", err)
	}
	if counted := g.say("Okafor does.").close().Usage["judge"].Calls; counted != 4 || len(model.Requests()) != 4 {
		t.Errorf("%d of %d calls are counted", counted, len(model.Requests()))
	}
}

func TestPayingProgressMovesRewardEarlierAndLeavesTheTotal(t *testing.T) {
	engine := engineOf(usersim.Config{}, "pack:travel")
	early := 0
	for n := range uint64(20) {
		plain, paid := begin(t, engine, env.Settings{Seed: n}), begin(t, engine, env.Settings{Seed: n, PayProgress: true})
		agent := sloppy(seed.New(n, "agent"))
		for step := 0; !plain.over() && step < 3+int(n); step++ {
			action := agent(plain)
			plain.play(action)
			if paid.play(action); len(paid.last.Grades) == 0 && paid.last.Reward > 0 {
				early++
			}
		}
		_, past, err := engine.Restore(paid.Log(), "")
		if err != nil || !slices.Equal(past.StepRewards, paid.rewards) {
			t.Fatalf("seed %d: %v, restored %v of %v", n, err, past.StepRewards, paid.rewards)
		}
		want, got := plain.close(), paid.close()
		total := got.ClosingReward
		for _, r := range paid.rewards {
			total += r
		}
		if got.Reward != want.Reward || math.Abs(total-want.Reward) > 1e-12 || deepDiff(want.Grades, got.Grades) != "" {
			t.Errorf("seed %d: %v in steps that add up to %v, and %v without", n, got.Reward, total, want.Reward)
		}
	}
	if early < 20 {
		t.Errorf("only %d steps were paid before their task ended", early)
	}

	g := begin(t, scripted, env.Settings{Scenario: "desk", PayProgress: true})
	if g.call("get_desk", `{"desk_id":"D-2"}`).last.Reward != 0 || g.call("assign_desk", `{"desk_id":"D-1","person_name":"Lindqvist"}`).last.Reward <= 0 {
		t.Errorf("a call off the path and one on it earned %v", g.rewards)
	}
}
