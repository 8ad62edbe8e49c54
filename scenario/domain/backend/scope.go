package backend

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/domain"
)

// Scope is what the names in conditions and expressions stand for.
type Scope struct {
	State  *world.State
	Today  time.Time
	Of     *domain.Entity // nil for a look-up's result
	Record jsonv.Value
	Args   jsonv.Value // by parameter, in their stored form
}

// At returns the value at a path from the record, or else the argument of that name.
func (s Scope) At(path string) jsonv.Value {
	if v := s.Record.Get(path); !v.IsZero() {
		return v
	}
	if s.Of != nil {
		if via, f := s.Of.At(path); via != nil && f != nil {
			return s.State.Get(via.To.Table, s.Record.Get(via.Name).Text()).JSON().Get(f.Name)
		}
	}
	return s.Args.Get(path)
}

// Eval returns an expression's value. A formula is worked out from left to right.
func (s Scope) Eval(e domain.Expr) jsonv.Value {
	if !domain.IsFormula(e) {
		return e
	}
	terms := strings.Fields(e.Str())
	value := s.term(terms[0])
	for i := 1; i+1 < len(terms); i += 2 {
		value = apply(value, terms[i], s.term(terms[i+1]))
	}
	return value
}

func (s Scope) term(term string) jsonv.Value {
	if rest, negative := strings.CutPrefix(term, "-"); negative {
		return jsonv.NewFloat(-s.term(rest).Float())
	}
	name, named := strings.CutPrefix(term, "$")
	switch {
	case !named:
		n, _ := strconv.ParseFloat(term, 64)
		return jsonv.NewFloat(n)
	case name == "today":
		return jsonv.NewString(s.Today.Format(time.DateOnly))
	case !s.Args.Get(name).IsZero():
		return s.Args.Get(name)
	}
	return s.At(name)
}

// Day returns the day of a stored date or datetime.
func Day(v jsonv.Value) (time.Time, bool) {
	return dayOf(v.Str())
}

func dayOf(text string) (time.Time, bool) {
	if len(text) < len(time.DateOnly) || text[len("2006")] != '-' { // most values are no dates, and an error costs
		return time.Time{}, false
	}
	day, err := time.Parse(time.DateOnly, text[:len(time.DateOnly)])
	return day, err == nil
}

func apply(a jsonv.Value, op string, b jsonv.Value) jsonv.Value {
	n := b.Float()
	if op == "-" {
		n = -n
	}
	if day, dated := Day(a); dated {
		if other, both := Day(b); both {
			return jsonv.NewFloat(day.Sub(other).Hours() / 24)
		}
		const century = 36500
		return jsonv.NewString(day.AddDate(0, 0, int(max(-century, min(n, century)))).Format(time.DateOnly))
	}
	if op == "*" {
		return jsonv.NewFloat(a.Float() * n)
	}
	return jsonv.NewFloat(a.Float() + n)
}

// Broken returns the first condition that does not hold, or nil.
func (s Scope) Broken(conditions []*domain.Condition) *domain.Condition {
	for _, c := range conditions {
		v := s.At(c.Path)
		is := func(e domain.Expr) bool { return Holds(v, domain.Equals, s.Eval(e)) }
		switch {
		case c.Is != nil && !slices.ContainsFunc(c.Is, is), slices.ContainsFunc(c.Not, is),
			!c.Min.IsZero() && !Holds(v, domain.AtLeast, s.Eval(c.Min)),
			!c.Max.IsZero() && !Holds(v, domain.AtMost, s.Eval(c.Max)):
			return c
		}
	}
	return nil
}

// Holds reports whether a stored value passes a filter. Of a list on either side, any item will do.
func Holds(v jsonv.Value, match domain.Match, want jsonv.Value) bool {
	switch {
	case match == domain.Equals && v.Str() != "" && want.Str() != "": // the commonest case
		return strings.EqualFold(v.Str(), want.Str())
	case want.Kind() == jsonv.Array:
		return slices.ContainsFunc(want.Items(), func(item jsonv.Value) bool { return Holds(v, match, item) })
	case v.Kind() == jsonv.Array:
		return slices.ContainsFunc(v.Items(), func(item jsonv.Value) bool { return Holds(item, match, want) })
	case domain.Missing(v) || domain.Missing(want):
		return domain.Missing(v) && domain.Missing(want) && match == domain.Equals
	}
	switch match {
	case domain.Contains:
		return strings.Contains(strings.ToLower(v.Text()), strings.ToLower(want.Text()))
	case domain.AtLeast:
		return domain.Compare(v, want) >= 0
	case domain.AtMost:
		return domain.Compare(v, want) <= 0
	}
	return domain.Same(v, want)
}
