package env_test

import (
	"os"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/testkit"
)

// `make test-full` runs this under scripts/local-model.
func TestARealModelPlaysTheUser(t *testing.T) {
	model := os.Getenv("WILDGYM_USER_MODEL")
	if model == "" {
		t.Skip("set WILDGYM_USER_MODEL and OPENAI_BASE_URL to play against a real model")
	}
	engine := newEngine(testkit.Must(llm.New(llm.Config{URL: os.Getenv("OPENAI_BASE_URL"), Key: os.Getenv("OPENAI_API_KEY"), Model: model})))
	voices := map[event.Voice]int{}
	for seed, id := range []string{"desk", "weather", "desk"} {
		// The model is too small to read well, so it only speaks.
		g := begin(t, engine, env.Settings{Scenario: id, Seed: uint64(seed), Listener: "rules", ReadBack: "off"}).solve(4)
		if sum := g.close(); sum.Reward < 0.999 || sum.Usage["user"].CompletionTokens == 0 {
			t.Errorf("%s: %+v", id, sum)
		}
		for _, m := range g.messages {
			if m.User != nil {
				voices[m.User.Voice]++
				t.Logf("%-8s %s", m.User.Voice, m.Content)
			}
		}
	}
	if voices[event.Scripted] > 0 || voices[event.Live]+voices[event.Retried] == 0 {
		t.Errorf("no line of the model's was used: %v", voices)
	}
}
