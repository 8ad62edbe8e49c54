package director_test

import (
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/director"
)

// booking withholds its date, which the user gives at the second asking.
func booking() scenario.Task {
	return scenario.Task{
		Type: scenario.Clarify,
		Line: "Book 2 seats in economy from Boston to the second city.",
		Facts: []scenario.Fact{
			{Name: "origin", Value: "Boston", Mode: scenario.Stated, About: "the departure city", Cues: []string{"from"}},
			{Name: "seats", Value: "2", Mode: scenario.Stated, About: "the number of seats", Cues: []string{"passengers"}},
			{Name: "cabin", Value: "economy", Mode: scenario.Stated},
			{Name: "destination", Value: "Denver", Mode: scenario.Implied, Phrase: "the second city", ShownIn: new(0)},
			{Name: "date", Value: "2026-03-14", Mode: scenario.Withheld, About: "the travel date", Cues: []string{"when"}},
		},
		Replies: []scenario.Reply{
			{ID: "vague", Line: "Some time in the spring.", Asks: []string{"date"}, Vague: true},
			{ID: "date", Line: "On March 14.", Asks: []string{"date"}, Gives: []string{"date"}},
		},
		Goals: []scenario.Goal{{Table: "bookings"}},
		Golden: []scenario.Graph{{
			{ID: "q1", Kind: scenario.Ask, Reply: "vague", Text: "When?"},
			{ID: "q2", Kind: scenario.Ask, Reply: "date", Text: "Which day?", After: []string{"q1"}},
			{ID: "ok", Kind: scenario.Confirm, Text: "Shall I book it?", After: []string{"q2"}},
			{ID: "book", Kind: scenario.Call, Tool: "book_flight", Args: jsonv.MustParse(`{"flight": "UA212", "date": "2026-03-14"}`), After: []string{"ok"}},
			{ID: "end", Kind: scenario.Answer, Text: "Booked."},
		}},
	}
}

func openTask() scenario.Task {
	return scenario.Task{
		Type:  scenario.Open,
		Line:  "I am Mia Li, zip 19122. I want to return order #W2378156.",
		Brief: "You are Mia Li, zip 19122. You want to return order #W2378156.",
	}
}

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
