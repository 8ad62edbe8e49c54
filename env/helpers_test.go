package env_test

import (
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

// newEngine serves "desk", which is stateful, and "weather", which is recorded.
func newEngine(user *llm.Client) *env.Engine {
	return &env.Engine{
		Catalog: testkit.Must(catalog.Load("testdata/desk.yaml", "../examples/scenarios/weather.yaml")),
		Users:   testkit.Must(usersim.New(usersim.Config{LLM: user})),
	}
}

// A game is an episode with all that its agent has seen.
type game struct {
	*env.Episode
	t        *testing.T
	start    env.Start
	messages []env.Message
	rewards  []float64
	last     env.Outcome
}

func begin(t *testing.T, engine *env.Engine, s env.Settings) *game {
	t.Helper()
	e, start, err := engine.Reset(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return &game{Episode: e, t: t, start: start, messages: start.Messages}
}

func (g *game) play(action env.Message) *game {
	g.t.Helper()
	out, err := g.Step(g.t.Context(), action)
	if err != nil {
		g.t.Fatal(err)
	}
	action.Role = "assistant"
	g.messages = append(append(g.messages, action), out.Messages...)
	g.last, g.rewards = out, append(g.rewards, out.Reward)
	return g
}

func calling(name, args string) env.Message {
	return env.Message{ToolCalls: []env.ToolCall{{ID: "c", Name: name, Arguments: args}}}
}

func (g *game) call(name, args string) *game { return g.play(calling(name, args)) }

func (g *game) say(text string) *game { return g.play(env.Message{Content: text}) }

// seen returns the newest message's text.
func (g *game) seen() string { return g.messages[len(g.messages)-1].Content }

// solve plays the oracle for that many tasks, or to the end.
func (g *game) solve(tasks int) *game {
	g.t.Helper()
	for range tasks {
		actions, _ := g.Solve(false)
		for _, action := range actions {
			g.play(action)
		}
	}
	return g
}

func (g *game) close() env.Summary { return testkit.Must(g.Close(g.t.Context())) }

func (g *game) over() bool { return g.last.Terminated || g.last.Truncated }
