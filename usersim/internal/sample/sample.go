// Package sample holds the tasks that the tests of the user and of its director both play.
package sample

import (
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
)

// Booking withholds its date, which the user gives at the second asking.
func Booking() scenario.Task {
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

// OpenTask has a brief, and no facts.
func OpenTask() scenario.Task {
	return scenario.Task{
		Type:  scenario.Open,
		Line:  "I am Mia Li, zip 19122. I want to return order #W2378156.",
		Brief: "You are Mia Li, zip 19122. You want to return order #W2378156.",
	}
}
