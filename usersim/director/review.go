package director

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/voice/script"
)

// review responds to a proposal.
func (d *Director) review(heard event.Heard) Move {
	r := heard.Reading
	switch {
	case r.Instead && !d.restates(r):
		return d.say(event.MoveCorrect, script.Insist)
	case heard.Act != event.Confirm:
		return d.answer(heard)
	case d.waiting() && !d.confirmsBefore(d.pending()):
		// The same words for a right guess and a wrong one, so that guessing reveals nothing.
		return d.say(event.MoveCorrect, script.NotYet)
	case r.Proposes != nil && !overlap(r.Proposes, d.wantedActions()):
		return d.say(event.MoveCorrect, script.Insist)
	case r.Topic == event.TopicUnrelated && r.Proposes == nil && !r.Informs:
		return d.say(event.MoveUnknown, script.Unknown)
	}
	if wrong := d.misquoted(r); wrong != nil {
		return d.tell(event.MoveCorrect, script.Wrong, r, wrong)
	}
	if d.offersMore(r) {
		return d.say(event.MoveConfirm, script.NothingExtra)
	}
	return d.say(event.MoveConfirm, script.Yes)
}

// offersMore reports whether a proposal seems to go beyond the task: "Shall I email them?"
// It may be the task's own change in other words, so the user turns down only what is extra.
func (d *Director) offersMore(r *event.Reading) bool {
	if r.By == "model" && r.Asks == event.AsksOffer { // a model tells an offer from a request for a yes
		return true
	}
	talk := d.said()
	for n := range d.routes {
		talk += "\n" + n.Tool + " " + n.Text
	}
	if english.OffersOther(r, strings.ReplaceAll(talk, "_", " ")) {
		return true
	}
	own := append(english.Actions(d.said()), d.plannedActions()...)
	if slices.Contains(own, event.Create) { // what is booked may have to be paid for
		own = append(own, event.Pay)
	}
	own = append(own, event.Create, event.Change) // agents have these words for any write
	return slices.ContainsFunc(r.Proposes, func(action event.Action) bool { return !slices.Contains(own, action) })
}

func overlap(a, b []event.Action) bool {
	return slices.ContainsFunc(a, func(action event.Action) bool { return slices.Contains(b, action) })
}

// yesIsRequired reports whether the task or its policy makes the agent ask for this yes. It may ask once for each write.
// A composed task has a check for each yes that its policy demands, so the policy's words need no reading.
func (d *Director) yesIsRequired(r *event.Reading) bool {
	if d.yeses > len(d.task.Goals) || r.Mentions == nil {
		return false
	}
	return slices.ContainsFunc(d.task.Subgoals, func(s scenario.Subgoal) bool { return s.Consent != nil }) ||
		d.task.Domain == "" && english.RequiresYes(d.scenario.Policy, r.Proposes)
}

// confirmsImplied reports whether a yes gives away a value that the agent was to work out, and notes it as given.
func (d *Director) confirmsImplied(r *event.Reading) bool {
	proposal, given := mention.Read(r.Said()), false
	for i, f := range d.task.Facts {
		if f.Mode == scenario.Implied && !d.spelled.has(i) && proposal.States(f.Value) {
			d.spelled.add(i)
			given = true
		}
	}
	return given
}

// confirmsBefore reports whether a golden route gets a yes on its way to the reply.
func (d *Director) confirmsBefore(reply *scenario.Reply) bool {
	for _, graph := range d.task.Golden {
		confirms := 0
		for _, step := range graph.Schedule() {
			if n := &graph[step[0]]; n.Kind == scenario.Confirm {
				confirms++
			} else if n.Reply == reply.ID && confirms > d.yeses {
				return true
			}
		}
	}
	return false
}

// said returns the task's own lines so far.
func (d *Director) said() string {
	lines := []string{d.task.Line, d.task.SpelledLine}
	for _, reply := range d.task.Replies[:d.played] {
		lines = append(lines, reply.Line)
	}
	return strings.Join(lines, "\n")
}

// routes yields every node of the routes that are known to be valid.
func (d *Director) routes(yield func(*scenario.Node) bool) {
	for _, graph := range append(slices.Clip(d.task.Golden), d.task.Detour) {
		for i := range graph {
			if !yield(&graph[i]) {
				return
			}
		}
	}
}

// plannedActions returns the kinds of change that the valid routes make.
func (d *Director) plannedActions() []event.Action {
	var planned []event.Action
	for n := range d.routes {
		if action := english.ToolAction(n.Tool); action != "" {
			planned = append(planned, action)
		} else if n.Kind == scenario.Confirm {
			planned = append(planned, english.Actions(n.Text)...)
		}
	}
	return planned
}

// wantedActions returns the kinds of change that the user would agree to.
func (d *Director) wantedActions() []event.Action {
	wanted := append(english.Actions(d.said()), d.plannedActions()...)
	onlyCancels := len(wanted) > 0 && !slices.ContainsFunc(wanted, func(a event.Action) bool { return a != event.Cancel })
	if len(d.task.Goals) == 0 {
		return wanted
	} else if d.hasUnnamedChange() {
		return event.Actions
	} else if onlyCancels {
		return append(wanted, event.Pay) // its refund
	}
	// Agents say "add", "set" or "reserve" for one and the same write, and a wrong no fails an honest one.
	return append(wanted, event.Create, event.Change, event.Send, event.Pay)
}

// hasUnnamedChange reports whether the rules cannot tell the kind of a change that the
// task may need. A reader may fairly take "close" or "freeze" for any of them.
func (d *Director) hasUnnamedChange() bool {
	for n := range d.routes {
		if n.Kind == scenario.Call && english.ToolAction(n.Tool) == "" && !english.IsLookUp(n.Tool) {
			return true
		}
	}
	return english.Actions(d.said()) == nil
}

// restates reports whether an "instead" is the task's own: "Move it to May 9 instead?"
func (d *Director) restates(r *event.Reading) bool {
	proposal := mention.Read(r.Said())
	return overlap(r.Proposes, d.wantedActions()) && slices.ContainsFunc(d.task.Facts, func(f scenario.Fact) bool {
		reply := d.givenBy(&f)
		return reply != nil && reply.Change || d.Released(&f) && proposal.States(f.Value)
	})
}

// misquoted returns the released facts for which a proposal has another value.
func (d *Director) misquoted(r *event.Reading) []int {
	proposal, said := mention.Read(english.WithoutPrices(r.Said(), d.said())), mention.Read(d.said())
	right := d.rightValues(said)
	var wrong []int
	for i := range d.task.Facts {
		f := &d.task.Facts[i]
		innocent := right
		if reply := d.givenBy(f); reply != nil && reply.Change {
			innocent = mention.Read(reply.Line) // what the user said before is now wrong
		}
		wording := english.Wording{Fact: readerFact(f), Value: f.Value, Phrase: f.Phrase, Implied: f.Mode == scenario.Implied}
		if d.Released(f) && english.Misquotes(wording, proposal, said, innocent) {
			wrong = append(wrong, i)
		}
	}
	return wrong
}

// rightValues returns the values that belong to the task, less those that are still withheld.
func (d *Director) rightValues(said mention.Text) mention.Text {
	right := slices.Clone(said)
	for n := range d.routes {
		right = append(right, mention.Read(n.Args.String())...)
		if n.Kind == scenario.Confirm {
			right = append(right, mention.Read(n.Text)...)
		}
	}
	for i := range d.task.Facts {
		f := &d.task.Facts[i]
		value := mention.Read(f.Value)
		if d.Released(f) {
			right = append(right, value...)
			continue
		}
		right = slices.DeleteFunc(right, func(t mention.Token) bool {
			return slices.ContainsFunc(value, t.Same) && !slices.ContainsFunc(said, t.Same)
		})
	}
	return right
}
