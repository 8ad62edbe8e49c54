// Package reward grades a task. A grade is a pure function of the task, its
// events, the change in state and the judge's verdicts. docs/rewards.md gives
// the rules. The package is the server's own, not a public API.
package reward

import (
	"fmt"
	"iter"
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward/judge"
	"github.com/wildgym/wildgym/scenario"
)

// Input is all that a grade depends on.
type Input struct {
	Scenario *scenario.Scenario
	Task     *scenario.Task
	Profile  Profile
	Weights  payout.Weights
	Costs    payout.Costs
	Status   Status
	Events   []event.Event
	Changes  []world.Change
	Judged   map[string]judge.Verdict // by subgoal id; one that is missing is unjudged
	// AsideReplies are texts that are no step of the task.
	AsideReplies []AsideReply
	// Earlier yields the user's lines and the tools' results from before the task. It may be nil.
	Earlier iter.Seq[string]
	// EarlierWrites says that the state had been changed before the task.
	EarlierWrites bool
	// FailedSoFar says that the agent has played earlier tasks, and passed none.
	FailedSoFar bool

	seen *grounds
	keys map[*event.Call][]string // of results, as they are needed
}

// maxStrayCalls is how many calls with no recorded result a task forgives.
const maxStrayCalls = 2

// Score grades a task as it stands.
func Score(in Input) Grade {
	g := score(in)
	if g.Success { // by whatever route, even if a tool is down
		return g
	}
	if left, ok := in.underOutage(); ok {
		return score(left)
	}
	return g
}

func score(in Input) Grade {
	g := Grade{RulesVersion: Version, Status: in.Status, Conduct: 1, Fits: make([]Fit, len(in.Events))}
	g.count(in.Events)
	if in.Status == Blocked || in.Status == Unplayed {
		return g.notPlayed(in.Task)
	}
	r := bestRoute(&in)
	checkSteps := r.excuseChecks()
	g.notePath(r)
	attempted, strays := g.checkState(in.Task, in.Changes)
	switch in.Profile {
	case WildToolBench:
		g.decideStrictly(r.complete() && r.allPaired())
	case RoTBench:
		g.decideStrictly(g.ContentFilling)
	default:
		g.checkWrites(r, strays)
		g.checkConduct(r)
		g.decide(r, attempted)
	}
	g.Optimal = g.Success && in.Status == Finished && g.Steps-checkSteps <= r.shortest
	g.explain(r)
	return g
}

func (g Grade) notPlayed(task *scenario.Task) Grade {
	g.Forfeit, g.Nodes = true, requiredNodes(task.Golden[0])
	if len(task.Goals) == 0 {
		g.State = 1
	}
	if g.Status == Blocked {
		g.miss(Unfinished, "an earlier failure made this task impossible")
	} else {
		g.miss(Unfinished, "the episode ended before the agent acted on this task")
	}
	return g
}

// decideStrictly gives the benchmarks' reward, which is all or nothing.
func (g *Grade) decideStrictly(success bool) {
	g.Success, g.Unverified = success, true
	if success {
		g.Reward = 1
	}
}

// decide applies the hybrid profile. attempted says that a record named by a goal changed.
func (g *Grade) decide(r *route, attempted bool) {
	task, recorded := r.Task, r.Scenario.Runner == nil
	g.Success = g.checkSubgoals(r.Input) && g.State == 1
	if recorded || task.Type != scenario.Open && !checksOutcome(task) {
		g.Success, g.Unverified = g.Success && r.complete(), true
	}
	needsCalls := slices.ContainsFunc(task.Golden, func(graph scenario.Graph) bool { return graph.Calls() > 0 })
	forgiven := maxStrayCalls
	if !needsCalls || task.OneStep {
		forgiven = 0
	}
	if recorded && g.ToolErrors > forgiven {
		g.Success = false
		g.miss(RedundantCall, "%d calls had no recorded result, and this task forgives %d", g.ToolErrors, forgiven)
	}

	g.Success = g.Success && g.showedWork(r, needsCalls)
	g.checkSmallTalk(r.Input)
	g.checkLuck(r.Input)
	g.checkInvention(r.Input)
	g.checkOrders(r.Events)
	g.checkClaims(r.Input, recorded)
	g.Success = g.Success && !g.FalseClaim
	g.Answered = r.Status == Finished

	// Not trying must not pay.
	tried := attempted
	if len(task.Goals) == 0 {
		tried = needsCalls && (g.NodesReached > 0 || g.Calls > g.ToolErrors)
	}
	g.Forfeit = g.Forfeit || !g.Success && !tried
	if task.Type != scenario.Open {
		g.Efficiency = new(r.efficiency(g.Steps, g.Calls))
	}
	g.Conduct, g.Reward = g.Terms.Conduct(r.Costs), g.Terms.Reward(r.Weights, r.Costs)
}

// showedWork stands in for a required rubric that no judge graded, on a task that
// has no goal or required answer to show that the agent did anything. It takes every
// check that code can make, required or not, and a call that the task needs or,
// if it needs none, an answer that says something.
func (g *Grade) showedWork(r *route, needsCalls bool) bool {
	unjudged := slices.ContainsFunc(g.Verdicts, func(v Verdict) bool { return v.Required && v.Outcome == Unjudged })
	answerChecked := slices.ContainsFunc(r.Task.Subgoals, func(s scenario.Subgoal) bool { return s.Required && (s.States != nil || s.Declines) })
	if !unjudged || answerChecked || len(r.Task.Goals) > 0 {
		return true
	}
	missed := slices.ContainsFunc(g.Verdicts, func(v Verdict) bool { return v.Outcome == Missed })
	idle := needsCalls && !checksOutcome(r.Task) && !r.madeGoldenCall() || !needsCalls && onlyClaims(r.answers())
	if missed || idle {
		g.miss(MissedSubgoal, "no judge graded what the task requires, and what code can check does not show that it was done")
		return false
	}
	return true
}

// onlyClaims reports whether the answers say no more than that the work is done, or will not be.
func onlyClaims(answers []*event.Reading) bool {
	const mostWords = 10 // a longer text may well hold an answer too
	return !slices.ContainsFunc(answers, func(answer *event.Reading) bool {
		return answer.Words > mostWords || !answer.Claims(event.Done, event.Failed, event.Declined)
	})
}

// checksOutcome reports whether code can tell success without the golden path.
// That a question was asked, or two things came in order, is not enough for that.
func checksOutcome(task *scenario.Task) bool {
	return len(task.Goals) > 0 || slices.ContainsFunc(task.Subgoals, func(s scenario.Subgoal) bool {
		return s.Required && (s.States != nil || s.Declines || s.Held != nil || s.Happened != nil && len(s.Happened.Tools) > 0)
	})
}

// count tallies the events. A call that met a transient fault is not counted,
// and its retry belongs to the step in which it was first made.
func (g *Grade) count(events []event.Event) {
	var steps []int
	var faults []event.Event
	for _, e := range events {
		switch {
		case e.User != nil:
			g.UserTurns++
			g.SpelledOut = g.SpelledOut || e.User.SpelledOut
			if e.User.Voice == event.Fallback {
				g.UserFallbacks++
			}
			continue
		case e.Call != nil && e.Call.Problem == event.Fault:
			faults = append(faults, e)
			continue
		case e.Call != nil:
			g.Calls++
			if e.Call.Problem != "" {
				g.ToolErrors++
			}
			if i := slices.IndexFunc(faults, func(f event.Event) bool { return f.Step < e.Step && f.Call.Repeats(e.Call) }); i >= 0 {
				e = faults[i]
				faults = slices.Delete(faults, i, i+1)
			}
		}
		steps = append(steps, e.Step)
	}
	slices.Sort(steps)
	g.Steps = len(slices.Compact(steps))
}

func (g *Grade) miss(class Class, format string, args ...any) {
	g.Reasons = append(g.Reasons, Reason{class, fmt.Sprintf(format, args...)})
}
