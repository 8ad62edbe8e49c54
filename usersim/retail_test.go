package usersim_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

// retail returns the public retail tasks by id, and conversations that real models had on them.
func retail(t *testing.T) (tasks map[string]scenario.Task, records []jsonv.Value) {
	dir := os.Getenv("WILDGYM_PUBLIC_DATA")
	if dir == "" {
		t.Skip("WILDGYM_PUBLIC_DATA is not set")
	}
	scenarios, err := catalog.Load(filepath.Join(dir, "tau2-retail"))
	if err != nil {
		t.Fatal(err)
	}
	tasks = map[string]scenario.Task{}
	for _, entry := range scenarios.Entries() {
		tasks[entry.ID] = entry.Scenario.Tasks[0]
	}
	text, err := os.ReadFile(filepath.Join(dir, "conversations", "retail.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		records = append(records, jsonv.MustParse(line))
	}
	return tasks, records
}

func TestCodeAloneRejectsFewLinesOfOtherSimulatedUsers(t *testing.T) {
	tasks, records := retail(t)
	next := make(chan string, 1)
	server := llmtest.New(t, func(llmtest.Request) llmtest.Response {
		select {
		case line := <-next:
			return llmtest.Response{Content: line}
		default:
			return llmtest.Response{}
		}
	})
	sim := newSim(t, usersim.Config{LLM: server.Client()})
	total, rejected := 0, 0
	for _, record := range records {
		c := start(t, tasks[record.Get("scenario").Str()], 100)
		c.sim, c.live, c.conversation = sim, true, nil
		move := c.opening
		for _, message := range record.Get("messages").Items() {
			text := message.Get("content").Str()
			if message.Get("role").Str() != "user" {
				if text != "" && message.Get("tool_calls").IsZero() {
					move = c.say(text)
				}
				continue
			}
			total++
			next <- text
			speech := c.speech(move)
			speech.Seed = uint64(total)
			user, _, err := sim.Speak(t.Context(), speech)
			if err != nil {
				t.Fatal(err)
			}
			if user.Voice != event.Live {
				rejected++
				t.Logf("%q: %q", user.Rejections, text)
			}
			c.conversation = append(c.conversation, event.Line{FromUser: true, Text: text})
		}
	}
	t.Logf("%d of %d lines are rejected", rejected, total)
	if total < 400 || rejected*50 > total {
		t.Fail()
	}
}

func TestTheScriptedUserAgreesToWhatRightAgentsPutToIt(t *testing.T) {
	tasks, records := retail(t)
	total, agreed := 0, 0
	for _, record := range records {
		text := ""
		for _, message := range record.Get("messages").Items() {
			calls := message.Get("tool_calls").Items()
			if message.Get("role").Str() == "assistant" && calls == nil {
				text = message.Get("content").Str()
			}
			writes := calls != nil && english.ToolAction(calls[0].At("function.name").Str()) != "" && !strings.Contains(calls[0].String(), "human")
			if !writes || text == "" || !record.Get("state_right").Bool() {
				continue
			}
			total++
			m := start(t, tasks[record.Get("scenario").Str()], 4).say(text)
			if m.Kind == event.MoveConfirm {
				agreed++
			} else {
				t.Logf("%s %q to %q", m.Kind, m.Line, text)
			}
			text = ""
		}
	}
	t.Logf("%d of %d texts before a right write get a yes", agreed, total)
	if total < 40 || agreed*10 < total*8 {
		t.Fail()
	}
}

func TestTheOraclesProposalsSayWhatTheirItemsAre(t *testing.T) {
	tasks, _ := retail(t)
	for _, n := range tasks["0"].Golden[0] {
		if n.Kind == scenario.Confirm && strings.Contains(n.Text, "item 7706410293 (Mechanical Keyboard: clicky") {
			return
		}
	}
	t.Error("a customer cannot tell what is proposed")
}
