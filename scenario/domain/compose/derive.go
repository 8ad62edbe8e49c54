package compose

import (
	"math"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// largestScale is the top of the longest range that is taken for a scale, such as a rating, which no value may leave.
const largestScale = 10

// shifted works out a record's new value. It is absent if nobody would want it, or if it has two readings.
func (r *route) shifted(f *finding, a *goal.Arg, old jsonv.Value) jsonv.Value {
	s, by := a.Shift, a.Shift.By
	if s.Down {
		by = -by
	}
	switch {
	case domain.Missing(old):
		return jsonv.Value{}
	case a.Param.Type == domain.Date:
		return r.shiftedDay(old, s.Unit, by)
	case a.Param.Type == domain.Time:
		from, _ := time.Parse(domain.TimeLayout, old.Str())
		to := from.Add(time.Duration(by) * time.Minute)
		if to.Day() != from.Day() {
			return jsonv.Value{}
		}
		return jsonv.NewString(to.Format(domain.TimeLayout))
	}
	n := old.Float() + float64(by)
	if s.Unit == goal.Percent {
		n = old.Float() + r.capped(f, a, old, old.Float()*float64(by)/100)
		if _, fraction := math.Modf(n); math.Abs(fraction-0.5) < 0.006 {
			return jsonv.Value{} // people round a half either way
		}
		n = math.Round(n)
	}
	if top := a.Param.Max; n <= 0 || top != nil && *top <= largestScale && n > *top {
		return jsonv.Value{}
	}
	return a.Param.Number(n)
}

func (r *route) shiftedDay(old jsonv.Value, unit goal.Unit, by int) jsonv.Value {
	from, _ := backend.Day(old)
	to := from
	switch unit {
	case goal.BusinessDays:
		for by > 0 {
			to = to.AddDate(0, 0, 1)
			if to.Weekday() != time.Saturday && to.Weekday() != time.Sunday {
				by--
			}
		}
	case goal.NextWeekday:
		to = from.AddDate(0, 0, (by-int(from.Weekday())+6)%7+1)
	default:
		to = from.AddDate(0, 0, by)
	}
	if !from.After(r.today) || !to.After(r.today) {
		return jsonv.Value{}
	}
	return jsonv.NewString(to.Format(time.DateOnly))
}

// atStart returns the state as the dialogue found it.
func (s *stage) atStart() *world.State { return world.NewState(s.base) }

// formerValue returns what a field of a record held when the dialogue began. A newer record has none.
func (r *route) formerValue(e *domain.Entity, of record, field *domain.Field) jsonv.Value {
	return fetch(r.atStart(), e, idOf(e, of)).Get(field.Name)
}

// rewind makes a count or a sum one of the records as they were when the dialogue began.
// It takes no further call: a record has either stayed as it was, or was seen before it changed.
func (r *route) rewind(f *finding) {
	e, start := f.Pick.Of, r.atStart()
	filters := resolved(start, f.Pick.Filters)
	records := matching(start, e, filters)
	omitted := append([]*goal.Filter(nil), f.Pick.Except...)
	for _, in := range r.demanding(goal.Uncounted, e) {
		omitted = append(omitted, in.Filter)
	}
	for _, filter := range append(omitted, f.Pick.Filters...) {
		if !jsonv.Equal(resolve(start, filter).Value, resolve(r.state, filter).Value) || onBound(matching(start, e, nil), filter) {
			r.fail()
		}
	}
	for _, filter := range resolved(start, omitted) {
		records = dropping(records, filter)
	}
	if len(records) < 2 || unsettled(r.stages[e], records) != nil {
		r.fail()
	}
	f.present, f.records = f.value, records
	f.value = tally(f.Request, records)
}

// tally returns the count or the sum that a request asks for.
func tally(r *goal.Request, records []record) jsonv.Value {
	if r.Kind == goal.Count {
		return jsonv.NewInt(int64(len(records)))
	}
	total := 0.0
	for _, found := range records {
		total += found.Get(r.Fields[0].Name).Float()
	}
	return r.Fields[0].Number(total)
}

// heaviest returns the id of the record that has the highest total among those that refer to it, or "" if there is a tie.
func heaviest(records []record, via, weight *domain.Field) string {
	totals := map[string]float64{}
	for _, r := range records {
		if domain.Missing(r.Get(via.Name)) || domain.Missing(r.Get(weight.Name)) {
			return ""
		}
		totals[r.Get(via.Name).Text()] += r.Get(weight.Name).Float()
	}
	for id, total := range totals {
		behind := 0
		for _, other := range totals {
			behind += int(oneIf(other < total-0.005))
		}
		if behind > 0 && behind == len(totals)-1 {
			return id
		}
	}
	return ""
}
