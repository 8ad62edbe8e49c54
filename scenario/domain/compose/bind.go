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
	if !failed && past.State.Mark() == 0 && !pointsAtPlace(p.goal) {
		return &d.tasks[position], nil
	}
	voice := phrase.Voice{Sour: position > 0 && !past.Tasks[position-1].Success}
	voice.Shown = func(task int, id string) int { return d.place(past.Tasks[task], task, id) }
	if failed {
		p.known = known{} // nobody knows what the agent has seen
	}
	if remark := p.goal.Remark; remark != nil && remark.Mood == goal.Thankful && voice.Sour {
		p.goal = &goal.Goal{Remark: &goal.Remark{Mood: goal.Unhappy}}
	}
	state := past.State.Fork()
	mark := state.Mark()
	r := &route{stage: d.stage, known: p.known.fork(), state: state, task: position}
	for i, was := range past.Tasks {
		g := d.plans[i].goal
		if was.Task != nil {
			r.instructions = goal.Amend(r.instructions, g.Instructions)
		} else if g.Standing != nil || g.Deferred != nil {
			voice.Spelled = true // the user never got to announce it
		}
	}
	if r.run(p.goal) != nil {
		return nil, nil //nolint:nilerr // an earlier failure has left the goal no route
	}
	task := d.write(&p, r, mark, voice)
	state.Rollback(mark)
	return &task, d.rehearse(&task, state)
}

func pointsAtPlace(g *goal.Goal) (does bool) {
	for _, r := range g.Requests {
		r.Picks(func(p *goal.Pick) { does = does || p.Back != nil && p.Back.Form == goal.Place })
	}
	return does
}

// place returns where a record stood in the agent's own list, or 0 if that list was not the one asked for.
func (d *dialogue) place(was scenario.PastTask, task int, id string) int {
	listed := d.plans[task].goal.Requests[0].Pick.Means
	if !was.Success {
		return slices.Index(listed, id) + 1 // the user will spell it out, and the grade must know that it had to
	}
	if len(was.Shown) != len(listed) || slices.ContainsFunc(listed, func(id string) bool { return !slices.Contains(was.Shown, id) }) {
		return 0
	}
	return slices.Index(was.Shown, id) + 1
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
