package reward

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
)

type recordKey struct{ table, id string }

func keyOf(c world.Change) recordKey { return recordKey{c.Table, c.ID} }

// A write is what one call did to one record.
type write struct {
	world.Change
	call   *event.Call
	golden bool // the call is one that a golden graph makes
	wish   int  // how often the user had changed their mind by then
}

// writes returns the task's records in the order of their first write, and each one's writes.
func (r *route) writes() ([]recordKey, map[recordKey][]write) {
	var order []recordKey
	history := map[recordKey][]write{}
	wish := 0
	for at, e := range r.Events {
		if e.User != nil && e.User.Move == event.MoveChange {
			wish++
		}
		if e.Call == nil || len(e.Call.Changes) == 0 {
			continue
		}
		action, _ := slices.BinarySearch(r.actions, at)
		golden := r.stagesOf(action) == allStages
		for _, c := range e.Call.Changes {
			if exempt(r.Task, c) {
				continue
			}
			if history[keyOf(c)] == nil {
				order = append(order, keyOf(c))
			}
			history[keyOf(c)] = append(history[keyOf(c)], write{c, e.Call, golden, wish})
		}
	}
	return order, history
}

// checkWrites applies the guard to the writes that left no trace in the final state,
// and charges each call whose write was taken back or not asked for. The strays are
// the records that checkState found changed against the guard.
func (g *Grade) checkWrites(r *route, strays []world.Change) {
	stray, changed := keySet(strays), keySet(r.Changes)
	trials := map[*event.Call]bool{}
	charge := func(w write, why string) {
		if !trials[w.call] {
			trials[w.call] = true
			g.charge(TrialWrite, 1, "%s wrote to %s/%s, %s", w.call.Tool, w.Table, w.ID, why)
		}
	}
	order, history := r.writes()
	for _, key := range order {
		writes := history[key]
		switch {
		case stray[key]:
			charge(writes[0], "which the task did not ask for")
		case !changed[key] && !mayTouch(r.Task, writes):
			// Putting it back is better than leaving it, so the task fails but is not forfeited.
			g.State = 0
			g.missOften(WrongState, "%s/%s was changed and put back, which the task did not ask for", key.table, key.id)
			charge(writes[0], "and that was undone")
		default:
			for _, w := range takenBack(writes) {
				charge(w, "and that was undone or overwritten")
			}
		}
	}
}

func keySet(changes []world.Change) map[recordKey]bool {
	set := make(map[recordKey]bool, len(changes))
	for _, c := range changes {
		set[keyOf(c)] = true
	}
	return set
}

// mayTouch reports whether the task is about the record that these writes went to.
func mayTouch(task *scenario.Task, writes []write) bool {
	first := writes[0].Change
	return slices.ContainsFunc(writes, func(w write) bool { return w.golden }) ||
		slices.ContainsFunc(task.Goals, func(goal scenario.Goal) bool { return concerns(&goal, first) }) ||
		slices.ContainsFunc(task.Subgoals, func(s scenario.Subgoal) bool { return s.Held != nil && concerns(s.Held, first) })
}

// takenBack returns those of one record's writes that did not stand until the user's
// next change of mind. A golden write is never among them, and nor is one that only
// left a default for a later call to fill in, as when a record is made and then completed.
func takenBack(writes []write) []write {
	var taken []write
	var last int // the last write of the same wish
	var final leaves
	for i, w := range slices.Backward(writes) {
		if i == len(writes)-1 || w.wish != writes[last].wish {
			last, final = i, nil
			continue
		}
		if w.golden {
			continue
		}
		if final == nil {
			final = leavesOf(writes[last].After.JSON())
		}
		if writes[last].After == nil && w.Before == nil || !stands(w, writes[i+1].call, final) {
			taken = append(taken, w)
		}
	}
	slices.Reverse(taken)
	return taken
}

// stands reports whether what a write chose is still so in the final record.
func stands(w write, next *event.Call, final leaves) bool {
	before, after := leavesOf(w.Before.JSON()), leavesOf(w.After.JSON())
	for l := range before {
		if !after[l] && final[l] {
			return false
		}
	}
	chosen := map[string]bool{}
	for l := range leavesOf(w.call.Args) {
		chosen[l.value] = true
	}
	// One tool that sets a field twice chose both values, however its arguments name them.
	setTwice := w.Before != nil && next.Tool == w.call.Tool
	for l := range after {
		if !before[l] && !final[l] && (chosen[l.value] || setTwice && !l.number) {
			return false
		}
	}
	return true
}

// A leaf is a plain value in a record, under a path that skips list positions.
type (
	leaf struct {
		path, value string
		number      bool
	}
	leaves map[leaf]bool
)

func leavesOf(v jsonv.Value) leaves {
	found := leaves{}
	found.add("", v)
	return found
}

func (found leaves) add(path string, v jsonv.Value) {
	switch {
	case v.IsZero():
	case v.Kind() == jsonv.Object:
		for _, m := range v.Members() {
			found.add(path+"."+m.Key, m.Value)
		}
	case v.Kind() == jsonv.Array:
		for _, item := range v.Items() {
			found.add(path, item)
		}
	case v.Kind() == jsonv.Number:
		found[leaf{path, jsonv.NewFloat(v.Float()).Text(), true}] = true
	default:
		found[leaf{path, strings.ToLower(v.Text()), false}] = true
	}
}
