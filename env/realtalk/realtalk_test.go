// Package realtalk_test replays conversations that real models had. Right work must keep its reward.
package realtalk_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

func public(t *testing.T, path string) string {
	dir := os.Getenv("WILDGYM_PUBLIC_DATA")
	if dir == "" {
		t.Skip("WILDGYM_PUBLIC_DATA is not set")
	}
	return filepath.Join(dir, path)
}

// message is in OpenAI's form.
type message struct {
	Role, Content string
	ToolCalls     []struct{ Function env.ToolCall } `json:"tool_calls"`
}

type conversation struct {
	Settings   env.Settings
	Turns      []message
	Scenario   string
	StateRight bool `json:"state_right"`
	Messages   []message
}

func conversations(t *testing.T, name string) []conversation {
	var all []conversation
	for record, err := range textfile.Records(public(t, "conversations/"+name)) {
		var c conversation
		if err := json.Unmarshal([]byte(testkit.Must(record, err).Text), &c); err != nil {
			t.Fatal(err)
		}
		all = append(all, c)
	}
	return all
}

// play steps the assistant's messages until they or the episode end.
func play(t *testing.T, engine *env.Engine, settings env.Settings, messages []message) []*env.Result {
	episode, _, err := engine.Reset(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range messages {
		if m.Role != "assistant" {
			continue
		}
		action := env.Message{Content: m.Content}
		for _, call := range m.ToolCalls {
			action.ToolCalls = append(action.ToolCalls, call.Function)
		}
		if out := testkit.Must(episode.Step(t.Context(), action)); out.Terminated || out.Truncated {
			break
		}
	}
	return testkit.Must(episode.Close(t.Context())).Grades
}

func TestAStrongModelsPlayOfThePacksKeepsItsReward(t *testing.T) {
	all := conversations(t, "packs.jsonl")
	engine := &env.Engine{Catalog: testkit.Must(catalog.Load("pack:travel", "pack:office", "pack:home")), Users: testkit.Must(usersim.New(usersim.Config{}))}
	var tasks, successes, total float64
	for line, c := range all {
		for _, g := range play(t, engine, c.Settings, c.Turns) {
			tasks, total = tasks+1, total+g.Reward
			if g.Success {
				successes++
			}
			if g.Reward < 0.95 {
				t.Logf("line %d, task %d: %.2f %v", line+1, g.Index+1, g.Reward, g.Reasons)
			}
		}
	}
	t.Logf("%v of %v tasks succeed, with a mean reward of %.3f", successes, tasks, total/tasks)
	if successes/tasks < 0.97 || total/tasks < 0.95 {
		t.Fail()
	}
}

// userLines serves a conversation's user lines in order, as a model would.
func userLines(t *testing.T, messages []message) *llmtest.Server {
	var lines []string
	for _, m := range messages {
		if m.Role == "user" {
			lines = append(lines, m.Content)
		}
	}
	var served atomic.Int64
	return llmtest.New(t, func(llmtest.Request) llmtest.Response {
		if i := int(served.Add(1)) - 1; i < len(lines) {
			return llmtest.Response{Content: lines[i]}
		}
		return llmtest.Response{Content: "[END]"}
	})
}

func TestRetailConversationsWhoseStateIsRightSucceed(t *testing.T) {
	retail := testkit.Must(catalog.Load(public(t, "tau2-retail")))
	var played, successes float64
	for line, c := range conversations(t, "retail.jsonl") {
		if !c.StateRight {
			continue
		}
		engine := &env.Engine{Catalog: retail, Users: testkit.Must(usersim.New(usersim.Config{LLM: userLines(t, c.Messages).Client()}))}
		g := play(t, engine, env.Settings{Scenario: c.Scenario, Listener: "rules", ReadBack: "off"}, c.Messages)[0]
		if played++; g.Success {
			successes++
		} else {
			t.Logf("line %d, task %s: %v", line+1, c.Scenario, g.Reasons)
		}
	}
	t.Logf("%v of %v succeed", successes, played)
	if successes/played < 0.95 {
		t.Fail()
	}
}
