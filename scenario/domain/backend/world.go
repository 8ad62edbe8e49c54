// Package backend is a domain's API at work: it draws worlds, and runs the tools
// on their state. It is the server's own, not a public API.
package backend

import (
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/domain"
)

// redraws is how often a unique value is drawn before its source counts as used up.
const redraws = 40

// Now returns the present of a domain's world. Domains with no clock of their own agree on it.
func Now(d *domain.Domain, number uint64) time.Time {
	if fixed, err := time.Parse(time.DateTime, d.Clock); err == nil {
		return fixed
	}
	r := seed.New(number, "clock")
	return time.Date(2025, 1, 1+r.IntN(3*365), 8+r.IntN(10), r.IntN(60), r.IntN(60), 0, time.UTC)
}

// Clock writes a moment as a scenario's clock.
func Clock(now time.Time) string { return now.Format(time.DateTime + " Monday") }

// Today returns the day of a scenario's clock.
func Today(clock string) time.Time {
	day, _ := dayOf(clock)
	return day
}

// Tables draws the world with this number: an object of tables, each an object of records by id.
func Tables(d *domain.Domain, number uint64) jsonv.Value {
	return tables(d, number, func(e *domain.Entity) int { return e.Count })
}

// CrowdedTables is Tables with up to four times the records. A table keeps its length
// if its records are all given, if it is very short, or if it is a short one that others refer to.
func CrowdedTables(d *domain.Domain, number uint64) jsonv.Value {
	const longest = 36
	return tables(d, number, func(e *domain.Entity) int {
		referred := slices.ContainsFunc(d.Entities, func(other *domain.Entity) bool {
			return slices.ContainsFunc(other.Fields, func(f *domain.Field) bool { return f.To == e })
		})
		if e.Count <= len(e.Records.Items()) || e.Count < 5 || referred && e.Count < 10 {
			return e.Count
		}
		return max(e.Count, min(4*e.Count, longest))
	})
}

func tables(d *domain.Domain, number uint64, count func(*domain.Entity) int) jsonv.Value {
	w := drawing{count: count, state: world.NewState(nil), number: number, today: Today(Clock(Now(d, number))), begun: map[*domain.Entity]bool{}}
	var tables []jsonv.Member
	for _, e := range d.Entities {
		w.table(e)
	}
	for _, e := range d.Entities {
		tables = append(tables, jsonv.Member{Key: e.Table, Value: jsonv.NewObject(w.closeLoops(e)...)})
	}
	return jsonv.NewObject(tables...)
}

type drawing struct {
	count  func(*domain.Entity) int
	state  *world.State
	tables []jsonv.Member // the finished ones, which state holds
	number uint64
	today  time.Time
	begun  map[*domain.Entity]bool
}

// table draws an entity's records, after those that they refer to.
func (w *drawing) table(e *domain.Entity) {
	if w.begun[e] {
		return
	}
	w.begun[e] = true
	for _, f := range e.Fields {
		if f.To != nil {
			w.table(f.To)
		}
	}
	r := seed.New(w.number, e.Table)
	given := sample(r, e.Records.Items(), e.Count)
	taken := map[string]bool{}
	for _, row := range given {
		for _, m := range row.Members() {
			taken[takenKey(m.Key, m.Value)] = true
		}
	}
	var rows []jsonv.Member
	count := w.count(e)
	for i := range count {
		start := jsonv.NewObject()
		if i < len(given) {
			start = given[i]
		} else if twin := i - (count - e.Twins); twin >= 0 && twin < len(rows) {
			start = start.With(e.Label.Name, rows[twin].Value.Get(e.Label.Name))
		}
		if record, ok := w.record(r, e, start, taken); ok {
			rows = append(rows, jsonv.Member{Key: record.Get(e.Key.Name).Text(), Value: record})
		}
	}
	w.tables = append(w.tables, jsonv.Member{Key: e.Table, Value: jsonv.NewObject(rows...)})
	base, _ := world.NewBase(jsonv.NewObject(w.tables...)) // every table is an object of objects
	w.state = world.NewState(base)
}

func sample(r *seed.Rand, rows []jsonv.Value, n int) []jsonv.Value {
	if n >= len(rows) {
		return rows
	}
	positions := r.Perm(len(rows))[:n]
	slices.Sort(positions)
	picked := make([]jsonv.Value, n)
	for i, position := range positions {
		picked[i] = rows[position]
	}
	return picked
}

func takenKey(field string, v jsonv.Value) string { return field + "\x00" + strings.ToLower(v.Text()) }

// record draws the fields that start lacks. It fails if a unique field has no value left.
func (w *drawing) record(r *seed.Rand, e *domain.Entity, start jsonv.Value, taken map[string]bool) (jsonv.Value, bool) {
	s := Scope{State: w.state, Today: w.today, Of: e, Record: jsonv.NewObject()}
	for _, f := range append([]*domain.Field{e.Key}, e.Fields...) {
		v := start.Get(f.Name)
		for try := 0; v.IsZero() || f == e.Key && domain.Missing(v); try++ {
			if try == redraws {
				return jsonv.Value{}, false
			}
			if drawn := s.Draw(r, f); !f.Unique || domain.Missing(drawn) || !taken[takenKey(f.Name, drawn)] {
				v = drawn
			}
		}
		if f.Unique {
			taken[takenKey(f.Name, v)] = true
		}
		s.Record = s.Record.With(f.Name, v)
	}
	return s.Record, true
}

// closeLoops returns an entity's records with the refs filled in that pointed at a table not yet drawn.
func (w *drawing) closeLoops(e *domain.Entity) []jsonv.Member {
	r := seed.New(w.number, e.Table, "loops")
	position := func(e *domain.Entity) int {
		return slices.IndexFunc(w.tables, func(m jsonv.Member) bool { return m.Key == e.Table })
	}
	rows := slices.Clone(w.tables[position(e)].Value.Members())
	for _, f := range e.Fields {
		if f.To == nil || position(f.To) < position(e) || !e.Records.At("0").Get(f.Name).IsZero() {
			continue
		}
		for i, row := range rows {
			v := Scope{State: w.state, Today: w.today, Of: e, Record: row.Value}.Draw(r, f)
			if f.To != e || v.Text() != row.Key {
				rows[i].Value = row.Value.With(f.Name, v)
			}
		}
	}
	return rows
}
