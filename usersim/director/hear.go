package director

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// ReaderRequest returns what a reader is told of a text: the names of the task's
// tools, facts and things, and none of its values.
func (d *Director) ReaderRequest(text string, conversation []event.Line, events []event.Event) reader.Request {
	req := reader.Request{Text: text, Conversation: conversation, Clock: d.scenario.Clock}
	for _, e := range events {
		if e.Call != nil && e.Call.Problem == "" {
			req.Results = append(req.Results, e.Call.Result)
		}
	}
	if d.scenario.Tools != nil {
		for _, tool := range d.scenario.Tools.List() {
			req.Tools = append(req.Tools, tool.Name)
			for _, parameter := range tool.Parameters.Get("properties").Members() {
				req.Parameters = append(req.Parameters, parameter.Key)
			}
		}
	}
	for i := range d.task.Facts {
		req.Facts = append(req.Facts, readerFact(&d.task.Facts[i]))
	}
	for _, thing := range d.task.Things {
		req.Things = append(req.Things, reader.Thing(thing))
	}
	return req
}

func readerFact(f *scenario.Fact) reader.Fact {
	return reader.Fact{Name: f.Name, About: english.Label(f.Name, f.About), Cues: f.Cues}
}

// Hear decides how the user takes a text, and changes nothing. acted means that the
// agent has changed the state if the task needs that, or else has made a call that
// worked, or needs none.
//
// An answer ends the task. So while there is work left, doubt counts as a question,
// and once there is none, as an answer.
func (d *Director) Hear(r *event.Reading, acted bool) event.Heard {
	heard := event.Heard{Act: event.Question, Facts: r.Facts, By: r.By, Reading: r}
	finished := acted && d.task.Type != scenario.Open && !d.owesConfirm()
	closes := r.Asks == "" && r.Claims(event.Done, event.Changed) || finished && r.Informs && r.Asks != event.AsksFact
	switch {
	case len(r.Passages) == 0:
		heard.Act = event.Empty
		return heard
	case d.leftVague() && !closes && r.Asks != event.AsksNonsense && r.Topic != event.TopicUnrelated:
		heard.Facts = d.pending().Asks // the question still stands, so "Take your time." asks it again
		return heard
	case r.Asks == event.AsksYes || r.Asks == event.AsksOffer:
		heard.Act = event.Confirm
	case r.Asks == "":
	case d.waiting() && r.Topic == event.TopicTask:
		heard.Facts = d.pending().Asks
	case r.Facts == nil:
		heard.Facts = d.quoted(r)
	}
	if d.isAnswer(heard, finished) {
		heard.Act, heard.Facts = event.Answer, nil
	}
	return heard
}

// isAnswer reports whether a text closes the task, whatever else it offers or asks.
func (d *Director) isAnswer(heard event.Heard, finished bool) bool {
	r := heard.Reading
	proposes := r.Asks == event.AsksOffer || r.Asks == event.AsksYes && r.Proposes != nil
	switch {
	case r.Asks == "": // unless it hints: "Nothing moves until there is a date."
		return finished || !d.waiting() || !d.concerns(r.Facts)
	case r.Asks == event.AsksNonsense || r.Asks == event.AsksEverything:
		return finished && r.Informs
	case d.waiting():
		return finished && proposes && !d.concerns(heard.Facts)
	case !finished:
		return d.answersFromMemory(r)
	case proposes, r.Asks == event.AsksPerhaps:
		return true
	case tells(r) && !r.Stuck && slices.ContainsFunc(r.Proposes, d.isUnwanted): // "Which one would you like to book?"
		return true
	}
	return r.Informs && !r.Stuck
}

// answersFromMemory reports whether a text needs no call, and offers what the task does not need.
func (d *Director) answersFromMemory(r *event.Reading) bool {
	if len(d.task.Goals) > 0 || d.task.Type == scenario.Open || d.owesConfirm() || !tells(r) {
		return false
	}
	offers := r.Asks == event.AsksOffer && r.Proposes != nil || r.Asks == event.AsksPerhaps && r.Informs && !r.Stuck
	return offers && !overlap(r.Proposes, d.plannedActions())
}

// tells reports whether a text starts with a statement.
func tells(r *event.Reading) bool { return r.Passages[0].Stance != event.Asked }

func (d *Director) isUnwanted(action event.Action) bool {
	return !slices.Contains(d.wantedActions(), action)
}

// quoted returns the released facts whose values a question has: "11:30 or 12:20?"
func (d *Director) quoted(r *event.Reading) []string {
	var names []string
	tokens := mention.Read(r.Said())
	for i := range d.task.Facts {
		if f := &d.task.Facts[i]; d.Released(f) && tokens.States(f.Value) {
			names = append(names, f.Name)
		}
	}
	return names
}

// owesConfirm reports whether a golden request for a yes is still to come after the
// agent's first deed. An agent that wrote without asking is owed none.
func (d *Director) owesConfirm() bool {
	return d.yeses < d.goldenConfirms() && (d.yeses > 0 || len(d.task.Goals) == 0)
}
