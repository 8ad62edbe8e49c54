package director

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/voice/script"
)

// maxOpenTurns ends an open task whatever is said. Retail's longest need under half.
const maxOpenTurns = 40

// pursueBrief responds in an open task, where only the live voice knows all that the brief calls for.
func (d *Director) pursueBrief(heard event.Heard, live bool) Move {
	r := heard.Reading
	repeated := d.repeats(r)
	switch {
	case d.turns > maxOpenTurns+d.goldenConfirms():
		return end()
	case heard.Act == event.Empty || r.Asks == event.AsksNonsense:
		return d.spend(2, d.say(event.MoveImpatient, script.Fishing))
	case live && repeated && heard.Act != event.Confirm:
		return d.spend(2, Move{Kind: event.MoveImpatient, Reaction: Annoyed})
	case live:
		return Move{Kind: event.MoveContinue}
	}
	m := d.followBrief(heard)
	if m.Kind == event.MoveCorrect { // or an agent could try every record until it hears a yes
		return d.spend(1, m)
	}
	return m
}

// Scripted returns what a live user falls back to in an open task. It cannot know how
// much the voice has told, so the first time it gives the whole brief.
func (d *Director) Scripted(heard event.Heard) Move {
	m := Move{Kind: event.MoveContinue, Line: d.task.Line, Stock: true}
	if d.briefed {
		m = d.followBrief(heard)
	}
	m.After, m.Heard, m.Turn = *d, heard, d.turns
	return m
}

// followBrief responds as the scripted user does, once it has given the whole brief.
func (d *Director) followBrief(heard event.Heard) Move {
	r := heard.Reading
	if heard.Act == event.Answer {
		return end()
	}
	proposes := heard.Act == event.Confirm || r.Proposes != nil && english.SeeksYes(r.Said())
	if proposes && !d.briefWants(r) {
		return d.say(event.MoveCorrect, script.Insist)
	}
	answer := english.Recall(r, d.task.Line, d.reason())
	switch {
	case proposes:
		return d.say(event.MoveConfirm, script.Recall(answer, true))
	case answer != nil:
		return d.say(event.MoveAnswer, script.Recall(answer, false))
	}
	return d.say(event.MoveUnknown, script.Unknown)
}

// briefWants reports whether a proposal is of a kind that the user wants, and about its records.
func (d *Director) briefWants(r *event.Reading) bool {
	if r.Proposes != nil && !overlap(r.Proposes, d.wantedActions()) {
		return false
	}
	ids := slices.DeleteFunc(mention.Read(r.Said()), func(t mention.Token) bool { return t.Kind != mention.Identifier })
	if len(ids) == 0 {
		return true
	}
	wanted := mention.Read(d.task.Line)
	for n := range d.routes {
		if n.Kind == scenario.Confirm {
			wanted = append(wanted, mention.Read(n.Text)...)
		}
	}
	// Of each shape of id that the user has in mind, a proposal that names any must name one of the user's.
	named, matched := map[string]bool{}, map[string]bool{}
	for _, id := range ids {
		shape := mention.Shape(id.Value)
		if slices.ContainsFunc(wanted, func(w mention.Token) bool { return mention.HasShape(w.Value, shape) }) {
			named[shape] = true
			if slices.ContainsFunc(wanted, id.Same) {
				matched[shape] = true
			}
		}
	}
	return len(matched) == len(named)
}

// reason returns the reason that the task's first write gives, if any. A brief often has it only in effect.
func (d *Director) reason() string {
	for n := range d.routes {
		if reason := n.Args.Get("reason").Str(); reason != "" {
			return reason
		}
	}
	return ""
}
