package reward

import (
	"fmt"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward/compare"
	"github.com/wildgym/wildgym/reward/pairing"
	"github.com/wildgym/wildgym/scenario"
)

// StateHolds reports whether changes meet every goal of a task, and its guard.
func StateHolds(task *scenario.Task, changes []world.Change) bool {
	var g Grade
	g.checkState(task, changes)
	return g.State == 1
}

// checkState grades the goals and the guard on the task's net changes. It reports whether
// the agent changed any record that a goal is about, and returns the changes that break the guard.
func (g *Grade) checkState(task *scenario.Task, changes []world.Change) (attempted bool, strays []world.Change) {
	goals := task.Goals
	paired := pairing.Unordered(len(goals), len(changes), func(i, c int) bool {
		return concerns(&goals[i], changes[c]) && shortfall(&goals[i], changes[c]) == ""
	})
	met := 0
	for i := range goals {
		goal := &goals[i]
		if paired[i] != pairing.None {
			met++
			continue
		}
		// A wrong value in the right record is a missed goal, not a broken guard.
		for c := 0; c < len(changes) && paired[i] == pairing.None; c++ {
			if concerns(goal, changes[c]) && !slices.Contains(paired, c) {
				paired[i] = c
				g.miss(WrongState, "%s/%s: %s", goal.Table, changes[c].ID, shortfall(goal, changes[c]))
			}
		}
		switch {
		case paired[i] != pairing.None:
		case goal.ID == "":
			g.miss(WrongState, "%s lacks a new record with %s", goal.Table, expected(goal.Fields))
		default:
			g.miss(WrongState, "%s/%s did not change", goal.Table, goal.ID)
		}
	}
	for c, change := range changes {
		switch {
		case slices.Contains(paired, c):
			attempted = true
		case !exempt(task, change):
			g.missOften(WrongState, "%s/%s changed, which the task did not ask for", change.Table, change.ID)
			g.Forfeit, strays = true, append(strays, change)
		}
	}
	if len(goals) > 0 {
		g.Goals = new(float64(met) / float64(len(goals)))
	}
	if met == len(goals) && !g.Forfeit {
		g.State = 1
	}
	return attempted, strays
}

// exempt reports whether the guard ignores a record.
func exempt(task *scenario.Task, c world.Change) bool {
	return slices.Contains(task.MayChange, c.Table) || slices.Contains(task.MayChange, c.Table+"/"+c.ID)
}

func concerns(goal *scenario.Goal, c world.Change) bool {
	return goal.Table == c.Table && (goal.ID == c.ID || goal.ID == "" && c.Before == nil)
}

// shortfall says how a change fails the goal that it concerns, or is empty.
func shortfall(goal *scenario.Goal, c world.Change) string {
	switch {
	case goal.Deleted && c.After == nil:
		return ""
	case goal.Deleted:
		return "it was not deleted"
	case c.After == nil:
		return "it was deleted"
	}
	want, got := c.Before.JSON(), c.After.Value
	if c.Before == nil {
		want = got
	}
	for _, m := range goal.Fields.Members() {
		want = want.With(m.Key, m.Value)
	}
	if miss, key := (compare.Hybrid{Rules: goal.Rules, Respelled: true}).Objects(want, got, jsonv.Value{}); miss != compare.None {
		if rule := goal.Rules[key]; rule.Match == scenario.Mentions {
			return fmt.Sprintf("%s is %s, and must mention %s", key, brief(got.Get(key)), expected(jsonv.NewArray(rule.Values...)))
		}
		return fmt.Sprintf("%s is %s, not %s", key, brief(got.Get(key)), expected(want.Get(key)))
	}
	return ""
}

// expected shows what a goal wants. It is not cut short, since no trace holds it.
func expected(v jsonv.Value) string {
	if v.IsZero() {
		return brief(v)
	}
	return v.String()
}
