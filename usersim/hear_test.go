package usersim_test

import (
	"os"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
)

func TestRulesTellQuestionsFromAnswers(t *testing.T) {
	data, err := os.ReadFile("testdata/heard.txt")
	if err != nil {
		t.Fatal(err)
	}
	c := start(t, scenario.Task{Line: "Help me."}, 4)
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.SplitN(line, " ", 3)
		heard, _, _ := c.sim.Listen(t.Context(), &c.director, strings.ReplaceAll(fields[2], `\n`, "\n"), fields[1] == "acted", false)
		if string(heard.Act) != fields[0] {
			t.Errorf("heard %s: %s", heard.Act, line)
		}
	}
}

func TestTheModelDecidesOnlyWhereTheRulesAreUnsure(t *testing.T) {
	const paraphrase = "Are you thinking sooner or later?"
	says := func(content string) llmtest.Response { return llmtest.Response{Content: content} }
	for name, tc := range map[string]struct {
		text     string
		response llmtest.Response
		calls    int
		by       string
		reply    string
	}{
		"sure question":  {"When do you leave?", says(`{"asks": false, "facts": []}`), 0, "rules", "vague"},
		"sure answer":    {"Done.", says(`{"asks": true, "facts": ["date"]}`), 0, "rules", ""},
		"fishing":        {"?", says(`{"asks": true, "facts": ["date"]}`), 0, "rules", ""},
		"paraphrase":     {paraphrase, says("```json\n{\"asks\": true, \"facts\": [\"date\"]}\n```"), 1, "model", "vague"},
		"hidden request": {"It depends on your plans.", says(`{"asks": true, "facts": ["date"]}`), 1, "model", "vague"},
		"invented fact":  {paraphrase, says(`{"asks": true, "facts": ["all"]}`), 1, "model", ""},
		"no verdict":     {paraphrase, says(`{}`), 1, "rules", ""},
		"prose":          {paraphrase, says(`It asks for the date.`), 1, "rules", ""},
		"context full":   {paraphrase, llmtest.ContextFull, 1, "rules", ""},
	} {
		t.Run(name, func(t *testing.T) {
			server := llmtest.Script(t, tc.response)
			c := start(t, booking(), 4)
			sim := newSim(t, usersim.Config{LLM: server.Client()})
			heard, _, err := sim.Listen(t.Context(), &c.director, tc.text, false, true)
			if m := c.director.Respond(heard, tc.text, false); err != nil || heard.By != tc.by || m.Reply != tc.reply || len(server.Requests()) != tc.calls {
				t.Errorf("heard %+v, %v after %d calls, and played %q", heard, err, len(server.Requests()), m.Reply)
			}
		})
	}
}

func TestAListenerWhoseModelIsDownFails(t *testing.T) {
	sim := newSim(t, usersim.Config{LLM: llmtest.Script(t, llmtest.Response{Status: 500}).Client()})
	if heard, _, err := sim.Listen(t.Context(), &start(t, booking(), 4).director, "Sooner or later?", false, true); err == nil {
		t.Errorf("heard %+v", heard)
	}
}

func BenchmarkListenAndRespond(b *testing.B) {
	sim := newSim(b, usersim.Config{})
	sc := &scenario.Scenario{Tasks: []scenario.Task{booking()}}
	text := strings.Repeat("- **UA212** leaves Boston at 9:00 and costs $240.\n", 10) + "Which day would you like?"
	for b.Loop() {
		d, _ := usersim.Open(sc, 0, 4, nil, nil)
		heard, _, _ := sim.Listen(b.Context(), &d, text, false, false)
		if d.Respond(heard, text, false).Kind != event.MoveVague {
			b.Fatal("no reply")
		}
	}
}
