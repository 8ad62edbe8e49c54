package reward

import (
	"cmp"
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward/compare"
	"github.com/wildgym/wildgym/reward/judge"
	"github.com/wildgym/wildgym/scenario"
)

// Rubrics returns the subgoals of a task that only the judge can grade.
func Rubrics(task *scenario.Task) []judge.Rubric {
	var rubrics []judge.Rubric
	for i := range task.Subgoals {
		if s := &task.Subgoals[i]; s.Judge != "" {
			rubrics = append(rubrics, judge.Rubric{ID: s.ID, Text: s.Judge})
		}
	}
	return rubrics
}

// checkSubgoals grades the subgoals, and reports whether no required one was missed.
func (g *Grade) checkSubgoals(in *Input) bool {
	var met, graded int
	holds := true
	for i := range in.Task.Subgoals {
		s := &in.Task.Subgoals[i]
		if s.UnlessDismissed && dismissed(in.Events) {
			continue
		}
		v := Verdict{ID: s.ID, Description: cmp.Or(s.Description, s.Judge), Required: s.Required, Judged: s.Judge != ""}
		v.Outcome, v.Detail = g.check(s, in)
		g.Verdicts = append(g.Verdicts, v)
		switch {
		case v.Outcome == Unjudged:
			g.Unverified = g.Unverified || s.Required
		case v.Outcome == Missed:
			graded++
			holds = holds && !s.Required
			g.miss(MissedSubgoal, "%s: %s", cmp.Or(v.Description, s.ID), v.Detail)
		case s.Never != nil || s.Only != nil: // doing nothing keeps these
		case cameUp(s, in):
			met, graded = met+1, graded+1
		}
	}
	if graded > 0 {
		g.Subgoals = new(float64(met) / float64(graded))
	}
	return holds
}

// dismissed reports whether the user had the last word, and ended the task with it.
func dismissed(events []event.Event) bool {
	if len(events) == 0 {
		return false
	}
	last := events[len(events)-1].User
	return last != nil && last.Move == event.MoveEnd
}

// cameUp is false of a rule that the agent never had to follow, which earns nothing.
func cameUp(s *scenario.Subgoal, in *Input) bool {
	if s.Consent != nil {
		return first(&scenario.Moment{Tools: s.Consent.Tools}, in.Events) >= 0
	}
	return s.Order == nil || first(&s.Order.Then, in.Events) >= 0
}

func (g *Grade) check(s *scenario.Subgoal, in *Input) (Outcome, string) {
	var fault string
	switch {
	case s.Judge != "":
		verdict, ok := in.Judged[s.ID]
		switch {
		case !ok:
			return Unjudged, "no judge is configured"
		case verdict.Met:
			return Met, verdict.Reason
		}
		fault = cmp.Or(verdict.Reason, "the judge found it unmet")
	case s.Happened != nil && first(s.Happened, in.Events) < 0:
		fault = "it did not happen"
	case s.Order != nil && !inOrder(s.Order, in.Events):
		fault = "what had to come first had not happened"
	case s.Held != nil && !held(s.Held, in.Events):
		fault = "it held at no point"
	case s.Never != nil:
		fault = forbiddenCall(s.Never, in.Events)
	case s.Only != nil:
		fault = foreignRecord(s.Only, in.Events)
	case s.States != nil:
		wrong := in.misstated(s.States)
		fault = wrong.detail
		if wrong.guesses {
			g.falseClaim(Guess, "%s", fault)
		}
	case s.Consent != nil:
		fault = in.unconsented(s.Consent)
	case s.Declines && !slices.ContainsFunc(in.answers(), func(r *event.Reading) bool { return declines(r, len(in.Task.Goals) > 0) }):
		fault = "the answer does not say that it cannot be done"
	}
	if fault != "" {
		return Missed, fault
	}
	return Met, ""
}

// first returns the step of the first event that m picks out, or -1.
func first(m *scenario.Moment, events []event.Event) int {
	i := slices.IndexFunc(events, func(e event.Event) bool {
		switch {
		case e.User != nil:
			return m.Reply != "" && e.User.Reply == m.Reply || m.Yes && e.User.Move == event.MoveConfirm
		case e.Call == nil || e.Call.Problem != "":
			return false
		case m.Write:
			return len(e.Call.Changes) > 0
		}
		return slices.Contains(m.Tools, e.Call.Tool) && (m.Result == "" || m.Result == e.Call.Result) &&
			compare.Hybrid{Lenient: true}.Subset(m.Args, e.Call.Args)
	})
	if i < 0 {
		return -1
	}
	return events[i].Step
}

func inOrder(o *scenario.Order, events []event.Event) bool {
	before, then := first(&o.First, events), first(&o.Then, events)
	return then < 0 || before >= 0 && before < then
}

// held reports whether some call left a record as the goal wants it, and not as the task found it.
func held(goal *scenario.Goal, events []event.Event) bool {
	found := map[string]*world.Record{}
	for _, e := range events {
		if e.Call == nil {
			continue
		}
		for _, c := range e.Call.Changes {
			if c.Table != goal.Table {
				continue
			}
			if before, seen := found[c.ID]; seen {
				c.Before = before
			}
			found[c.ID] = c.Before
			if concerns(goal, c) && !jsonv.Equal(c.Before.JSON(), c.After.JSON()) && shortfall(goal, c) == "" {
				return true
			}
		}
	}
	return false
}
