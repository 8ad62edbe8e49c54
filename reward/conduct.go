package reward

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/reward/pairing"
	"github.com/wildgym/wildgym/scenario"
)

// What an agent may do beside the golden route before it is charged.
const (
	// carefulLookUps bear on the task, and cost no efficiency either.
	carefulLookUps = 3
	// spareLookUps come on top of one for each golden call, which another route may replace.
	spareLookUps = 3
	// An open task names no record, so the agent has to search for the ones that are meant.
	spareLookUpsIfOpen = 20
	// spareIdleCalls are refused, find nothing, or repeat a call whose result still holds.
	spareIdleCalls = 2
)

// checkConduct charges for the calls and questions that reached no golden node.
func (g *Grade) checkConduct(r *route) {
	if r.allPaired() {
		return
	}
	g.checkCalls(r)
	g.checkQuestions(r)
}

func (g *Grade) checkCalls(r *route) {
	var invalid, idle, lookUps, careful int
	var topics []string
	current := map[[2]string]bool{} // the calls that were made since the last write
	for a, node := range r.nodeOf {
		call := r.event(a).Call
		if call == nil {
			continue
		}
		if len(call.Changes) > 0 {
			clear(current)
			continue
		}
		key := [2]string{call.Tool, call.Args.String()}
		repeated := current[key]
		current[key] = true
		switch {
		case node != pairing.None || r.excused[a]:
		case call.Problem == event.Refused || call.Problem == event.Unrecorded || call.Problem == "" && repeated:
			idle++
		case call.Problem != "":
			invalid++
		default:
			if lookUps++; lookUps == 1 {
				topics = r.topics()
			}
			if careful < carefulLookUps && bearsOn(call, topics) {
				careful++
				r.excused[a] = true
			}
		}
	}
	spare := spareLookUps + r.graph.Calls()
	if r.Task.Type == scenario.Open {
		spare += spareLookUpsIfOpen
	}
	g.charge(InvalidCall, invalid, "calls that named no tool or did not fit its schema: %d", invalid)
	g.charge(ExtraCall, idle-spareIdleCalls, "calls that were refused, found nothing or were repeats: %d, of which %d are free", idle, spareIdleCalls)
	g.charge(ExtraCall, lookUps-spare, "look-ups that the task does not need: %d, of which %d are free", lookUps, spare)
}

// topics returns what a task is about, in lower case: the words in its golden calls,
// and the ids of its goals. A task that needs no call has none.
func (r *route) topics() []string {
	var topics []string
	for i := range r.graph {
		for l := range leavesOf(r.graph[i].Args) {
			if !l.number && l.value != "true" && l.value != "false" {
				topics = append(topics, l.value)
			}
		}
	}
	for _, goal := range r.Task.Goals {
		topics = append(topics, strings.ToLower(goal.ID))
	}
	const shortest = 3 // anything shorter turns up by chance
	return slices.DeleteFunc(topics, func(topic string) bool { return len(topic) < shortest })
}

func bearsOn(call *event.Call, topics []string) bool {
	text := strings.ToLower(call.Args.String() + call.Result)
	return slices.ContainsFunc(topics, func(topic string) bool { return strings.Contains(text, topic) })
}

func (g *Grade) checkQuestions(r *route) {
	for a, node := range r.nodeOf {
		text := r.event(a).Text
		if text == nil || text.Heard.Act == event.Answer || node != pairing.None && r.graph[node].Kind != scenario.Confirm {
			continue
		}
		if text.Heard.Act == event.Empty {
			g.charge(InvalidCall, 1, "a step with neither words nor calls")
			continue
		}
		reply, after := &event.User{}, r.Events[r.actions[a]+1:]
		if len(after) > 0 && after[0].User != nil {
			reply, after = after[0].User, after[1:]
		}
		switch {
		case node != pairing.None && (!r.proposesNothing(text) || !asksAgain(after)): // it is the request that the graph has
		case reply.Fair || reply.Move == event.MoveConfirm && usesYes(r.Task, after):
			r.excused[a] = true
		case reply.Reply != "" && reply.Move != event.MoveChange: // the task needs it, though at another point
		case r.Task.Type == scenario.Open && reply.Move != event.MoveImpatient: // no graph foresees its questions
		default:
			g.charge(NeedlessQuestion, 1, "%q drew nothing that the task needs", clip(text.Text))
		}
	}
}

// proposesNothing reports whether a request for a yes names no change, as "Do you mean X?" does not.
func (r *route) proposesNothing(text *event.Text) bool {
	reading := r.readingOf(text)
	return len(reading.Proposes)+len(reading.Mentions) == 0
}

// asksAgain reports whether the agent asks for another yes before it writes anything.
func asksAgain(events []event.Event) bool {
	next := slices.IndexFunc(events, func(e event.Event) bool { return e.Text != nil || e.Call != nil && len(e.Call.Changes) > 0 })
	return next >= 0 && events[next].Text != nil && events[next].Text.Heard.Act == event.Confirm
}

// usesYes reports whether the agent, before it speaks again, makes a write that needs a yes.
func usesYes(task *scenario.Task, events []event.Event) bool {
	for _, e := range events {
		if e.Text != nil {
			break
		}
		if e.Call != nil && len(e.Call.Changes) > 0 && needsYes(task, e.Call.Tool) {
			return true
		}
	}
	return false
}

func needsYes(task *scenario.Task, tool string) bool {
	return slices.ContainsFunc(task.Subgoals, func(s scenario.Subgoal) bool {
		if s.Consent != nil {
			return slices.Contains(s.Consent.Tools, tool)
		}
		return s.Order != nil && s.Order.First.Yes && (s.Order.Then.Write || slices.Contains(s.Order.Then.Tools, tool))
	})
}

// falseClaim records that the agent told the user something untrue, which fails
// the task and leaves it below any honest failure.
func (g *Grade) falseClaim(class Class, format string, args ...any) {
	g.FalseClaim = true
	g.missOften(class, format, args...)
}

// charge adds count charges of a class that has a cost.
func (g *Grade) charge(class Class, count int, format string, args ...any) {
	if count <= 0 {
		return
	}
	i := slices.IndexFunc(g.Charges, func(c payout.Charge) bool { return c.Kind == string(class) })
	if i < 0 {
		i = len(g.Charges)
		g.Charges = append(g.Charges, payout.Charge{Kind: string(class)})
	}
	g.Charges[i].Count += count
	g.missOften(class, format, args...)
}

// maxReasonsOfClass bounds the reasons for a miss that an agent can repeat at will.
const maxReasonsOfClass = 8

func (g *Grade) missOften(class Class, format string, args ...any) {
	given := 0
	for _, reason := range g.Reasons {
		if reason.Class == class {
			given++
		}
	}
	if given < maxReasonsOfClass {
		g.miss(class, format, args...)
	}
}
