package usersim_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

func TestCodeAloneRejectsFewLinesOfOtherSimulatedUsers(t *testing.T) {
	dir := os.Getenv("WILDGYM_PUBLIC_DATA")
	if dir == "" {
		t.Skip("WILDGYM_PUBLIC_DATA is not set")
	}
	retail, err := catalog.Load(filepath.Join(dir, "tau2-retail"))
	if err != nil {
		t.Fatal(err)
	}
	tasks := map[string]scenario.Task{}
	for _, entry := range retail.Entries() {
		tasks[entry.ID] = entry.Scenario.Tasks[0]
	}
	records, err := os.ReadFile(filepath.Join(dir, "conversations", "retail.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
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
	for line := range strings.Lines(string(records)) {
		record := jsonv.MustParse(line)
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
