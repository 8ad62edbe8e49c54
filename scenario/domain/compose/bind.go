package compose

import (
	"fmt"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	english "github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain/goal"
	"github.com/wildgym/wildgym/scenario/domain/phrase"
)

// Bind implements scenario.Binder. The seed has fixed which record the user wants,
// so a group stays comparable and no answer earns an easier task. What is bound here
// is how the user points at it, and what is right in the state as it is.
func (d *dialogue) Bind(position int, past scenario.Past) (*scenario.Task, error) {
	if position < 0 || position >= len(d.plans) || position != len(past.Tasks) {
		return nil, fmt.Errorf("there is no task %d after %d others", position, len(past.Tasks))
	}
	p := *d.plans[position]
	failed := slices.ContainsFunc(past.Tasks, func(t scenario.PastTask) bool { return !t.Success })
	lost := false
	places := map[*goal.Back]*goal.Back{}
	for _, r := range p.goal.Requests {
		r.Picks(func(pick *goal.Pick) {
			if back := pick.Back; back != nil && back.Form == goal.Place {
				bound := *back
				bound.Place, bound.Length = place(past.Tasks[back.Task], pick.Means[0])
				if bound.Place == 0 {
					lost = true
				} else if bound != *back {
					places[back] = &bound
				}
			}
		})
		lost = lost || slices.ContainsFunc(r.Args, func(a *goal.Arg) bool { return a.Back != nil && past.Tasks[a.Back.Task].Task == nil })
	}
	if !failed && len(places) == 0 && !lost && slices.EqualFunc(past.State.Since(0), p.before, sameChange) {
		return &d.tasks[position], nil
	}
	voice := phrase.Voice{Sour: position > 0 && !past.Tasks[position-1].Success}
	voice.Places = places
	if remark := p.goal.Remark; remark != nil && remark.Mood == goal.Thankful && voice.Sour {
		p.goal = &goal.Goal{Remark: &goal.Remark{Mood: goal.Unhappy}}
	}
	var instructions []*goal.Instruction
	for i, was := range past.Tasks {
		if was.Task != nil {
			instructions = goal.Amend(instructions, d.plans[i].goal.Instructions)
		}
	}
	// After a failure nobody knows what the agent has seen, so the route fetches it
	// all again. If the tools offer no way to, it goes by what the agent should have seen.
	memories := []known{p.known}
	if failed {
		memories = []known{{}, p.known}
	}
	for _, p.known = range memories {
		state := past.State.Fork()
		mark := state.Mark()
		r := &route{stage: d.stage, known: p.known.fork(), state: state, task: position, instructions: instructions}
		if r.run(p.goal) != nil {
			continue
		}
		task := d.write(&p, r, mark, voice)
		task.PointsAtNothing = lost
		state.Rollback(mark)
		return &task, d.rehearse(&task, state)
	}
	return nil, nil // an earlier failure has left the goal no route
}

func sameChange(a, b world.Change) bool {
	return a.Table == b.Table && a.ID == b.ID && jsonv.Equal(a.After.JSON(), b.After.JSON())
}

// sound reports whether the golden calls fit the schemas that the agent sees, and no line gives away what is withheld.
func sound(task *scenario.Task, tools *world.Toolset) bool {
	for _, n := range task.Golden[0] {
		if n.Kind == scenario.Call && !n.Optional && tools.Check(n.Tool, n.Args) != nil {
			return false
		}
	}
	return !slices.ContainsFunc(task.Facts, func(f scenario.Fact) bool {
		return f.Mode == scenario.Withheld && (english.In(task.Line, f.Value) || english.In(task.Meaning.Says.String(), f.Value) ||
			slices.ContainsFunc(task.Meaning.NearMisses, func(miss jsonv.Value) bool { return english.In(miss.String(), f.Value) }))
	})
}
