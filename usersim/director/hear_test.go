package director_test

import (
	"os"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/scenario"
)

func TestRulesTellQuestionsFromAnswers(t *testing.T) {
	data, err := os.ReadFile("testdata/heard.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.SplitN(line, " ", 3)
		task := scenario.Task{Line: "Help me."}
		if fields[1] == "fresh" {
			task.Goals = []scenario.Goal{{Table: "bookings"}}
		}
		c := start(t, task, 4)
		c.acted = fields[1] == "acted"
		heard := c.hear(strings.ReplaceAll(fields[2], `\n`, "\n"))
		if string(heard.Act) != fields[0] {
			t.Errorf("heard %s: %s", heard.Act, line)
		}
	}
}

func BenchmarkReadAndRespond(b *testing.B) {
	text := strings.Repeat("- **UA212** leaves Boston at 9:00 and costs $240.\n", 10) + "Which day would you like?"
	for b.Loop() {
		if start(b, booking(), 4).say(text).Kind != event.MoveVague {
			b.Fatal("no reply")
		}
	}
}
