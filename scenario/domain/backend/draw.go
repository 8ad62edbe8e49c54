package backend

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
)

// Draw returns a value for a field of the scope's record, which holds the fields before it.
func (s Scope) Draw(r *seed.Rand, f *domain.Field) jsonv.Value {
	within := f.Range
	for _, c := range f.Cases {
		if s.Broken(c.When) != nil {
			continue
		}
		if c.Absent {
			return jsonv.NewNull()
		}
		within = domain.Range{Values: c.Values, Min: cmp.Or(c.Min, f.Min), Max: cmp.Or(c.Max, f.Max)}
		break
	}
	if !f.From.IsZero() {
		return stored(f, s.Eval(f.From))
	}
	if !f.List {
		return s.drawOne(r, f, within)
	}
	var items []jsonv.Value
	for range 1 + r.IntN(3) {
		v := s.drawOne(r, f, within)
		if !domain.Missing(v) && !slices.ContainsFunc(items, func(item jsonv.Value) bool { return domain.Same(item, v) }) {
			items = append(items, v)
		}
	}
	return jsonv.NewArray(items...)
}

// stored returns a computed value as its field stores it, or null if it does not fit.
func stored(f *domain.Field, v jsonv.Value) jsonv.Value {
	if f.Numeric() && v.Kind() == jsonv.Number && math.Abs(v.Float()) < 1e18 {
		return f.Number(v.Float())
	}
	if read, err := f.Read(v); err == nil && !domain.Missing(v) {
		return read
	}
	return jsonv.NewNull()
}

func (s Scope) drawOne(r *seed.Rand, f *domain.Field, within domain.Range) jsonv.Value {
	if len(within.Values) > 0 {
		return seed.Pick(r, within.Values)
	}
	switch f.Type {
	case domain.Boolean:
		return jsonv.NewBool(r.IntN(2) == 0)
	case domain.Enum:
		return seed.Pick(r, f.Values)
	case domain.Integer, domain.Money:
		if f.Pattern != "" {
			return stored(f, jsonv.NewString(s.pattern(r, f.Pattern)))
		}
		return f.Number(between(r, within, 1, 100, cmp.Or(f.Step, 1)))
	case domain.Number:
		return f.Number(between(r, within, 1, 100, cmp.Or(f.Step, 0.1)))
	case domain.Time:
		minutes := cmp.Or(f.Step, 30)
		hour := between(r, within, 8, 17, minutes/60)
		return jsonv.NewString(time.Time{}.Add(time.Duration(math.Round(hour*60)) * time.Minute).Format(domain.TimeLayout))
	case domain.Date, domain.DateTime:
		return s.drawDay(r, f, within)
	case domain.Ref:
		if records := s.State.Find(f.To.Table); len(records) > 0 {
			return seed.Pick(r, records).Value.Get(f.To.Key.Name)
		}
		return jsonv.NewNull()
	}
	switch {
	case f.Pattern != "":
		return jsonv.NewString(s.pattern(r, f.Pattern))
	case f.Type == domain.Prose:
		return jsonv.NewString(s.text(r, cmp.Or(f.Draw, "sentence")))
	}
	return jsonv.NewString(s.text(r, cmp.Or(f.Draw, "title")))
}

// between returns a multiple of step within the range, whose ends default to low and high.
func between(r *seed.Rand, within domain.Range, low, high, step float64) float64 {
	span := high - low
	if within.Min != nil {
		low = *within.Min
		if high <= low {
			high = low + span
		}
	}
	if within.Max != nil {
		high = *within.Max
		if low > high {
			low = high - span
		}
	}
	const rounding = 1e-9
	first, last := math.Ceil(low/step-rounding), math.Floor(high/step+rounding)
	if last < first {
		return low
	}
	return (first + math.Floor(r.Float()*(last-first+1))) * step
}

func (s Scope) drawDay(r *seed.Rand, f *domain.Field, within domain.Range) jsonv.Value {
	from, latest := s.Today, 30.0
	if day, ok := Day(s.At(f.After)); ok {
		from, latest = day, 7
	}
	day := from.AddDate(0, 0, int(between(r, within, 1, latest, 1)))
	if f.Type == domain.Date {
		return jsonv.NewString(day.Format(time.DateOnly))
	}
	return jsonv.NewString(day.Add(time.Duration(16+r.IntN(20)) * 30 * time.Minute).Format(domain.DateTimeLayout))
}

func (s Scope) pattern(r *seed.Rand, pattern string) string {
	if pattern == "uuid" {
		a, b := r.Uint64(), r.Uint64()
		return fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", a>>32, a>>16&0xffff, a&0xfff, b>>52, b&(1<<48-1))
	}
	const capitals = "ABCDEFGHJKLMNPQRSTUVWXYZ" // without the two that look like digits
	drawn := []byte(pattern)
	for i, c := range drawn {
		switch {
		case c == '?':
			drawn[i] = capitals[r.IntN(len(capitals))]
		case c == '#' && (i == 0 || pattern[i-1] != '#'):
			drawn[i] = byte('1' + r.IntN(9))
		case c == '#':
			drawn[i] = byte('0' + r.IntN(10))
		}
	}
	return domain.Fill(string(drawn), func(slot string) string {
		if strings.Contains(slot, "|") {
			return seed.Pick(r, strings.Split(slot, "|"))
		}
		return s.At(slot).Text()
	})
}
