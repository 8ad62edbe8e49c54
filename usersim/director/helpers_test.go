package director_test

import (
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/director"
	"github.com/wildgym/wildgym/usersim/internal/sample"
)

var booking, openTask = sample.Booking, sample.OpenTask

// chat plays one task's dialogue, as an episode would.
type chat struct {
	director     director.Director
	conversation []event.Line
	acted, live  bool
}

func start(_ testing.TB, task scenario.Task, patience int) *chat {
	d, opening := director.Open(&scenario.Scenario{Tasks: []scenario.Task{task}}, 0, patience, nil, nil)
	return &chat{director: d, conversation: []event.Line{{FromUser: true, Text: opening.Line}}}
}

func (c *chat) hear(text string) event.Heard {
	reading := english.Read(c.director.ReaderRequest(text, c.conversation, nil))
	return c.director.Hear(&reading, c.acted)
}

func (c *chat) say(text string) director.Move {
	m := c.director.Respond(c.hear(text), c.live)
	c.conversation = append(c.conversation, event.Line{Text: text}, event.Line{FromUser: true, Text: m.Line})
	return m
}

// dated returns a booking whose replies have been played.
func dated(t *testing.T) *chat {
	c := start(t, booking(), 4)
	c.say("When?")
	c.say("Which day?")
	return c
}
