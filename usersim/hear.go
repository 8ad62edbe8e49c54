package usersim

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/listen"
)

// Listen decides what the agent's text asks of the user, and changes nothing.
// acted means that the agent has changed the state if the task needs that, or else
// has made a call that worked, or needs none. An error means that the LLM is down.
func (s *Sim) Listen(ctx context.Context, d *Director, text string, acted, useModel bool) (event.Heard, llm.Usage, error) {
	text = clip(text)
	heard, others := d.hear(text, acted)
	heard.By = "rules"
	if others == nil || !useModel || s.llm == nil {
		return heard, llm.Usage{}, nil
	}
	return s.consult(ctx, d, text, heard, others)
}

// hear returns the rules' verdict and, if they are unsure, the acts that the model may choose from.
//
// An answer ends the task. So while there is work left, doubt counts as a
// question; once there is none, as an answer.
func (d *Director) hear(text string, acted bool) (event.Heard, []event.Act) {
	if strings.TrimSpace(text) == "" {
		return event.Heard{Act: event.Empty}, nil
	}
	next := d.pending()
	waiting := next != nil && !next.Change
	// A scenario's own label for these very words beats the rules. Cues must still earn their reply.
	switch golden := d.goldenKind(text); {
	case golden == scenario.Answer, golden == scenario.Report:
		return event.Heard{Act: event.Answer}, nil
	case golden == scenario.Confirm:
		return event.Heard{Act: event.Confirm}, nil
	case golden == scenario.Ask && waiting && len(next.Asks) == 0:
		return event.Heard{Act: event.Question}, nil
	}

	r := listen.Read(text)
	finished := acted && d.task.Type != scenario.Open && !d.owesConfirm()
	either := []event.Act{event.Answer, event.Question}
	answer := event.Heard{Act: event.Answer}
	if r.Wordless && !r.Asks() {
		return event.Heard{Act: event.Empty}, nil
	}
	// After a vague reply the question still stands, so "Take your time." asks it again.
	if closes := r.Done && !r.Asks() || finished && r.Reports && !r.Request; d.owesRest() && !r.Bare && !closes {
		return event.Heard{Act: event.Question, Facts: next.Asks}, nil
	}
	if !r.Asks() {
		if facts := r.About(d.task.Facts); waiting && !finished && d.concerns(facts) { // "Nothing moves until there is a date."
			return event.Heard{Act: event.Question, Facts: facts}, nil
		}
		if r.Hints && (waiting || !finished) {
			return answer, either
		}
		return answer, nil
	}

	heard := event.Heard{Act: event.Question, Facts: r.About(d.task.Facts)}
	switch {
	case r.Confirm || r.Offer && !r.Request:
		heard.Act = event.Confirm
	case waiting && r.Untopical(d.task.Facts):
		heard.Facts = next.Asks
	case heard.Facts == nil:
		heard.Facts = d.named(text)
	}
	proposes := r.Offer && !r.Request || r.Confirm && words.Actions(r.Asked) != 0
	switch {
	case r.Fishing && (!finished || !r.Reports):
		return event.Heard{Act: event.Question}, nil
	case waiting && finished && proposes && !d.concerns(heard.Facts):
		return answer, nil
	case waiting && d.draws(heard, &r):
		return heard, nil
	case waiting: // the cues may have missed a paraphrase
		return heard, []event.Act{heard.Act}
	case !finished:
		return heard, nil
	case proposes, !r.Request && !r.Confirm:
		return answer, nil
	case r.Lead != nil && !r.Stuck && words.Actions(r.Asked)&^d.wantedActions() != 0: // "Which one would you like to book?"
		return answer, nil
	case !r.Reports:
		return heard, nil
	case r.Stuck:
		return heard, []event.Act{event.Answer, heard.Act}
	case heard.Act == event.Confirm:
		return answer, nil
	}
	return answer, either
}

// named returns the released facts whose values the text has: "11:30 or 12:20?"
func (d *Director) named(text string) []string {
	var names []string
	tokens := mention.Read(text)
	for i := range d.task.Facts {
		if f := &d.task.Facts[i]; d.released(f) && tokens.States(f.Value) {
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

// listenerData is what listener.tmpl sees. It has no fact's value.
type listenerData struct {
	Text  string
	Facts []factLabel
}

type factLabel struct{ Name, About string }

const maxListenerFacts = 24

var listenerSchema = jsonv.MustParse(`{"type": "object", "additionalProperties": false, "required": ["asks", "facts"], "properties": {
	"asks": {"type": "boolean"}, "facts": {"type": "array", "items": {"type": "string"}}}}`)

// consult asks the model. If its reply is of no use, the rules' guess stands.
func (s *Sim) consult(ctx context.Context, d *Director, text string, guess event.Heard, acts []event.Act) (event.Heard, llm.Usage, error) {
	data := listenerData{Text: llm.Clip(text, maxLineBytes)}
	for i := range d.task.Facts[:min(len(d.task.Facts), maxListenerFacts)] {
		f := &d.task.Facts[i]
		data.Facts = append(data.Facts, factLabel{f.Name, listen.Label(f)})
	}
	messages, err := s.prompts[listenerPrompt].render(data)
	if err != nil {
		return guess, llm.Usage{}, nil //nolint:nilerr // a user's template that fails on this text must not spare it a grade
	}
	reply, err := s.llm.Chat(ctx, llm.Request{Messages: messages, Schema: listenerSchema, Temperature: new(0.0), MaxTokens: 96, Share: true})
	if errors.Is(err, llm.ErrContextFull) {
		return guess, reply.Usage, nil
	} else if err != nil {
		return event.Heard{}, reply.Usage, err
	}
	verdict, _, _ := jsonv.ParsePrefix(reply.Content[max(strings.IndexByte(reply.Content, '{'), 0):]) // absent if it is not JSON
	asks := verdict.Get("asks")
	switch {
	case asks.Kind() != jsonv.Bool:
		return guess, reply.Usage, nil
	case !asks.Bool() && acts[0] == event.Answer:
		return event.Heard{Act: event.Answer, By: "model"}, reply.Usage, nil
	case !asks.Bool():
		return guess, reply.Usage, nil
	}
	heard := event.Heard{Act: acts[len(acts)-1], Facts: guess.Facts, By: "model"}
	for _, item := range verdict.Get("facts").Items() {
		name := item.Str()
		if slices.ContainsFunc(data.Facts, func(f factLabel) bool { return f.Name == name }) && !slices.Contains(heard.Facts, name) {
			heard.Facts = append(heard.Facts, name)
		}
	}
	return heard, reply.Usage, nil
}
