package compose

import (
	"math"
	"slices"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// demanding returns the instructions in force that make this demand about an entity.
func (r *route) demanding(demand goal.Demand, e *domain.Entity) []*goal.Instruction {
	var found []*goal.Instruction
	for _, in := range r.instructions {
		if in.Demand == demand && in.Of == e {
			found = append(found, in)
		}
	}
	return found
}

// heed notes that an instruction has changed the outcome of a request.
func (f *finding) heed(in *goal.Instruction) {
	if !slices.Contains(f.heeded, in) {
		f.heeded = append(f.heeded, in)
	}
}

// without drops the records that pass a filter, and makes the calls that show which those are.
// The records are known after found, and other calls can start after begun.
func (r *route) without(e *domain.Entity, records []record, filter *goal.Filter, begun, found deps) ([]record, deps) {
	filter = resolve(r.state, filter)
	all := found
	for _, one := range records {
		all = join(all, r.need(e, one, []*domain.Field{filter.Field}, found))
	}
	if filter.Pick != nil {
		_, its := r.find(filter.Pick, begun)
		all = join(all, its)
	}
	kept := dropping(records, filter)
	if len(kept) == 0 || onBound(records, filter) {
		r.fail()
		return records, nil
	}
	return kept, all
}

// leaveOut drops from a finding's records those that instructions with this demand exclude.
func (r *route) leaveOut(f *finding, demand goal.Demand, begun, found deps) deps {
	all := found
	for _, in := range r.demanding(demand, f.Pick.Of) {
		kept, its := r.without(in.Of, f.records, in.Filter, begun, found)
		if len(kept) < len(f.records) {
			f.heed(in)
		}
		f.records, all = kept, join(all, its)
	}
	return all
}

// spares reports whether an instruction would keep a record out of a bulk action.
func (r *route) spares(e *domain.Entity, one record) bool {
	return slices.ContainsFunc(r.demanding(goal.Spared, e), func(in *goal.Instruction) bool {
		return passes(one, []*goal.Filter{resolve(r.state, in.Filter)})
	})
}

// capped returns a change by a percentage, held within the user's limit.
func (r *route) capped(f *finding, a *goal.Arg, old jsonv.Value, change float64) float64 {
	for _, in := range r.demanding(goal.Capped, f.Tool.Of) {
		if in.Field != a.Param.Target || math.Abs(change) <= in.Limit.Float()-1 {
			continue
		}
		if old.Float() != math.Trunc(old.Float()) {
			r.fail() // it would matter whether the limit or the rounding comes first
		}
		if math.Abs(change) > in.Limit.Float() {
			f.heed(in)
			return math.Copysign(in.Limit.Float(), change)
		}
	}
	return change
}

// avoiding moves a date off the days that the user avoids.
func (r *route) avoiding(f *finding, a *goal.Arg, v jsonv.Value) jsonv.Value {
	for _, in := range r.demanding(goal.Avoided, f.Tool.Of) {
		day, dated := backend.Day(v)
		if in.Field != a.Param.Target || !dated || !slices.Contains(in.Days, day.Weekday()) {
			continue
		}
		// A user who says "this Saturday", insists on a day or wants an old one back may mean to make an exception.
		named := a.Shift == nil && day.Before(r.today.AddDate(0, 0, 7)) || a.Shift != nil && a.Shift.Unit == goal.NextWeekday
		if named || a.Withheld || a.Back != nil || f.Former || f.Resumes != nil || r.held != nil {
			r.fail()
		}
		step := 1
		if in.Earlier {
			step = -1
		}
		for day.Weekday() != in.Instead() {
			day = day.AddDate(0, 0, step)
		}
		if !day.After(r.today) {
			r.fail()
		}
		f.heed(in)
		return jsonv.NewString(day.Format(time.DateOnly))
	}
	return v
}

// landsOnAvoided reports whether a write has put a date on an avoided day in some way that no argument controls.
func (r *route) landsOnAvoided(f *finding) bool {
	for _, in := range r.demanding(goal.Avoided, f.Tool.Of) {
		for _, c := range f.changes {
			v := c.After.JSON().Get(in.Field.Name)
			day, dated := backend.Day(v)
			if c.Table == in.Of.Table && dated && slices.Contains(in.Days, day.Weekday()) && !jsonv.Equal(v, c.Before.JSON().Get(in.Field.Name)) {
				return true
			}
		}
	}
	return false
}

// report works out the figures that the user wants after each change.
func (r *route) report() {
	for _, in := range r.instructions {
		if in.Demand != goal.Reported || r.err != nil {
			continue
		}
		var writes deps
		touched := false
		for _, f := range r.findings {
			if f.written != nil && f.Tool.Of == in.Of {
				writes = join(writes, f.nodes)
			}
			for _, c := range f.changes {
				touched = touched || c.Table == in.Of.Table
			}
		}
		if !touched {
			continue
		}
		// A side effect may or may not count as a change, and a change of mind would call for two figures.
		if writes == nil || r.held != nil {
			r.fail()
			return
		}
		f := &finding{Request: in.Tally, unasked: true}
		f.heed(in)
		r.findings, r.current = append(r.findings, f), f
		r.gather(f, writes)
		if r.err == nil && unsettled(r.stages[in.Of], f.records) != nil {
			r.fail()
		}
	}
}

// reachesBack reports whether a route rests, with no word of that in its line, on something before the last task.
func (r *route) reachesBack() bool {
	return slices.ContainsFunc(r.findings, func(f *finding) bool {
		return f.Former || slices.ContainsFunc(f.heeded, func(in *goal.Instruction) bool { return in.Task < r.task-1 })
	})
}

// demands scores the chances to slip in a route. Something to recall unprompted counts as 1,
// and so do three values that must be worked out, or ten that must be added up.
func (r *route) demands() (score float64) {
	for _, f := range r.findings {
		score += float64(len(f.heeded)) + 1.5*oneIf(f.Former)
		switch {
		case f.Derived():
			score += float64(len(f.written)) / 3
		case f.Kind == goal.Sum:
			score += float64(len(f.records)) / 10
		}
	}
	return score
}
