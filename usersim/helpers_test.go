package usersim_test

import (
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
	"github.com/wildgym/wildgym/usersim/director"
	"github.com/wildgym/wildgym/usersim/internal/sample"
)

var booking, openTask = sample.Booking, sample.OpenTask

// chat plays one task's dialogue, as an episode would.
type chat struct {
	t                     *testing.T
	sim                   *usersim.Sim
	director              director.Director
	opening               director.Move
	conversation          []event.Line
	acted, live, readBack bool
}

func newSim(t testing.TB, config usersim.Config) *usersim.Sim {
	t.Helper()
	sim, err := usersim.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return sim
}

func start(t *testing.T, task scenario.Task, patience int) *chat {
	c := &chat{t: t, sim: newSim(t, usersim.Config{})}
	c.director, c.opening = director.Open(&scenario.Scenario{Tasks: []scenario.Task{task}}, 0, patience, nil, nil)
	c.conversation = []event.Line{{FromUser: true, Text: c.opening.Line}}
	return c
}

func (c *chat) say(text string) director.Move {
	reading := english.Read(c.director.ReaderRequest(text, c.conversation, nil))
	heard := c.director.Hear(&reading, c.acted)
	c.conversation = append(c.conversation, event.Line{Text: text})
	return c.director.Respond(heard, c.live)
}

func (c *chat) speech(m director.Move) usersim.Speech {
	persona, _ := c.sim.Persona("plain", 0)
	return usersim.Speech{Move: m, Persona: persona, Conversation: c.conversation, Live: c.live, ReadBack: c.readBack}
}

func (c *chat) speak(m director.Move) event.User {
	c.t.Helper()
	user, _, err := c.sim.Speak(c.t.Context(), c.speech(m))
	if err != nil {
		c.t.Fatal(err)
	}
	c.director.Said(&user)
	c.conversation = append(c.conversation, event.Line{FromUser: true, Text: user.Text})
	return user
}

// personas returns a file with a user who has no habits, and one who has them all.
func personas(t *testing.T) string {
	return write(t, "personas.yaml", `version: 1
personas:
  - {name: steady, style: Plain.}
  - name: restless
    style: Plain.
    habits: {polite: 1, unsure: 1, tangent: 1, self_correct: 1, acknowledge: 0.5, split: 1, put_aside: 1}`)
}

// parrot is a faithful model for the built-in prompts. As the voice it recites what it
// is to convey, and as read-back it picks the choices that the line recites.
func parrot(r llmtest.Request) llmtest.Response {
	last := "\n" + r.Messages[len(r.Messages)-1].Content
	chat, meaning, hasMeaning := strings.Cut(last, "\nMeaning: ")
	meaning, _, _ = strings.Cut(meaning, "\n")
	_, draft, _ := strings.Cut(last, "\nGist: ")
	switch {
	case isVoice(r) && hasMeaning:
		return llmtest.Response{Content: recite(meaning)}
	case isVoice(r):
		return llmtest.Response{Content: draft}
	case hasMeaning:
		line := chat[strings.LastIndex(chat, "\nCustomer: ")+len("\nCustomer: "):]
		return llmtest.Response{Content: pick(meaning, line, "")}
	}
	return llmtest.Response{Content: "same"}
}

func isVoice(r llmtest.Request) bool { return strings.HasPrefix(r.Messages[0].Content, "You play") }

func recite(meaning string) string { return strings.ReplaceAll(meaning, ": ", " ") }

var unquoted = strings.NewReplacer(`"`, "", "'", "", " ", "")

// pick tries every way through the choices, and returns read-back's reply for the one that the line recites.
func pick(choices, line, letters string) string {
	before, rest, forks := strings.Cut(choices, "[")
	if !forks && unquoted.Replace(recite(choices)) == unquoted.Replace(line) {
		return letters + "same"
	}
	ways, after, _ := strings.Cut(rest, "]")
	for way := range strings.SplitSeq(ways, " | ") {
		letter, text, found := strings.Cut(way, " ")
		if !found {
			continue
		}
		if reply := pick(before+text+after, line, letters+letter+" "); reply != "differs" {
			return reply
		}
	}
	return "differs"
}
