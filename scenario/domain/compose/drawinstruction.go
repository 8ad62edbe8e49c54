package compose

import (
	"slices"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// mostInLine is how many instructions one line gives.
const mostInLine = 2

// proposals draws the instructions that the next line gives: new ones until the
// level has enough, and after that now and then a revision.
func (d *drafter) proposals() []*goal.Instruction {
	room := d.level.instructions - len(d.instructions)
	if room <= 0 && (d.level.number < 5 || d.chance(0.4)) {
		return nil
	}
	var drawn []*goal.Instruction
	for try := 0; try < 16 && len(drawn) < min(mostInLine, max(room, 1)); try++ {
		in := d.proposal(room > 0)
		if in != nil && !slices.ContainsFunc(drawn, in.Alike) {
			drawn = append(drawn, in)
		}
	}
	return drawn
}

func (d *drafter) proposal(hasRoom bool) *goal.Instruction {
	d.draft = draft{}
	e, ok := choose(d.r, d.entities, d.interest)
	if !ok {
		return nil
	}
	demands := []goal.Demand{goal.Uncounted, goal.Spared, goal.Avoided, goal.Capped, goal.Reported}
	in := &goal.Instruction{Of: e, Task: len(d.past), Demand: seed.Pick(d.r, demands)}
	if !hasRoom {
		old := seed.Pick(d.r, d.instructions)
		in.Of, in.Demand = old.Of, old.Demand
	}
	if slices.ContainsFunc(d.instructions, in.Alike) {
		recent := func(old *goal.Instruction) bool { return old.Alike(in) && old.Task == in.Task-1 }
		switch {
		case slices.ContainsFunc(d.instructions, recent):
			return nil
		case hasRoom && (in.Demand == goal.Uncounted || in.Demand == goal.Spared):
			in.Revision = goal.Adds
		case !hasRoom && d.chance(0.3):
			in.Revision = goal.Lifts
			return in
		default:
			in.Revision = goal.Replaces
		}
	}
	if !d.fillIn(in) || slices.ContainsFunc(d.instructions, func(old *goal.Instruction) bool { return repeats(in, old) }) {
		return nil
	}
	return in
}

// repeats reports whether an instruction says what one in force says already, or all but.
func repeats(in, old *goal.Instruction) bool {
	switch {
	case !in.Alike(old):
		return false
	case in.Filter != nil:
		return in.Filter.Field == old.Filter.Field && (in.Revision == goal.Adds || jsonv.Equal(in.Filter.Value, old.Filter.Value))
	case in.Tally != nil:
		return slices.Equal(in.Tally.Fields, old.Tally.Fields) && slices.EqualFunc(in.Tally.Pick.Filters, old.Tally.Pick.Filters, func(a, b *goal.Filter) bool {
			return jsonv.Equal(a.Value, b.Value)
		})
	}
	return slices.Equal(in.Days, old.Days) && in.Limit.Float() == old.Limit.Float()
}

// fillIn draws what an instruction demands, and reports whether the kit gives it anything to bind.
func (d *drafter) fillIn(in *goal.Instruction) bool {
	e := in.Of
	r, ok := d.record(e, func(r record) bool { return d.usable(e, r) })
	if !ok || in.Demand != goal.Uncounted && !d.batchTool(e) {
		return false
	}
	switch in.Demand {
	case goal.Avoided:
		in.Field = d.knobField(e, func(p *domain.Param) bool { return p.Type == domain.Date })
		in.Days = seed.Pick(d.r, [][]time.Weekday{{time.Saturday, time.Sunday}, {time.Friday}, {time.Monday}, {time.Tuesday, time.Wednesday}, {time.Thursday, time.Friday}})
		in.Earlier = d.chance(0.4)
		return in.Field != nil
	case goal.Capped:
		in.Field = d.knobField(e, func(p *domain.Param) bool { return large(&p.Field) })
		if in.Field != nil {
			in.Limit = d.near(in.Field, in.Field.Number(r.Get(in.Field.Name).Float()/10))
		}
		return in.Limit.Float() > 1
	case goal.Reported:
		in.Tally = d.tallyOf(d.settled(&goal.Pick{Of: e, Many: true, Filters: d.staged(e, r, true)}, fewestTallied, mostTallied))
		return in.Tally != nil
	}
	// Sets are in one stage each, so leaving a stage out would leave all or nothing.
	d.asking = d.stages[e]
	in.Filter = d.condition(e, r, nil)
	if in.Filter == nil {
		return false
	}
	share := float64(len(d.sift(e, []*goal.Filter{in.Filter}))) / float64(len(d.table(e)))
	return share >= 0.12 && share <= 0.4
}

// knobField returns the field of a parameter that a request can shift, or nil.
func (d *drafter) knobField(e *domain.Entity, ok func(*domain.Param) bool) *domain.Field {
	k, found := choose(d.r, d.shiftable(e), func(k knob) float64 { return oneIf(ok(k.param)) })
	if !found {
		return nil
	}
	return k.param.Target
}

// instruct has a goal's line give the proposals.
func (d *drafter) instruct(g *goal.Goal) {
	for _, proposal := range d.proposed {
		in := *proposal
		in.Postponed = d.couldBind(&in, g)
		g.Instructions = append(g.Instructions, &in)
	}
}

// couldBind reports whether an instruction bears on a request of the goal.
func (d *drafter) couldBind(in *goal.Instruction, g *goal.Goal) bool {
	requests := slices.Clip(g.Requests)
	if g.Deferred != nil {
		requests = append(requests, g.Deferred)
	}
	return slices.ContainsFunc(requests, func(r *goal.Request) bool {
		if r.Kind == goal.Do {
			return r.Tool.Of == in.Of
		}
		return in.Demand == goal.Uncounted && bearsOn(&finding{Request: r}, in.Of)
	})
}
