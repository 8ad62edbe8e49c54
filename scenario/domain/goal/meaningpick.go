package goal

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
)

// In a meaning, a value or a pick is one phrase, with its conditions in brackets:
// "every charge of mine (amount: over $20; status: posted)".

func (m *meaning) value(a *Arg) string {
	switch {
	case a.Back != nil && !m.Spelled:
		return "that same " + a.Param.Called[0]
	case a.Pick != nil:
		return m.pick(a.Pick)
	case a.Shift != nil:
		return m.shift(&a.Param.Field, a.Shift)
	case a.From != nil && a.From.Pick != nil:
		return "the " + a.From.Field.Called[0] + " of " + m.pick(a.From.Pick)
	case a.From != nil:
		var given []string
		for _, arg := range a.From.Look.Args {
			if m.said(arg) {
				given = append(given, arg.Param.Called[0]+": "+m.value(arg))
			}
		}
		return "the " + a.From.Field.Called[0] + " from the " + a.From.Look.Tool.Lookup + bracketed(given)
	}
	return m.literal(&a.Param.Field, a.Value)
}

func bracketed(parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, "; ") + ")"
}

// literal is a value as people know it. Only a closed set, a number or a date has a near miss.
func (m *meaning) literal(f *domain.Field, v jsonv.Value) string {
	switch {
	case v.Kind() == jsonv.Number && f.Numeric() && m.twisted():
		v = f.Number(v.Float()*2 + 7)
	case v.Kind() == jsonv.String && f.Type == domain.Date && m.twisted():
		day, _ := time.Parse(time.DateOnly, v.Str())
		v = jsonv.NewString(day.AddDate(0, 1, 9).Format(time.DateOnly))
	case v.Kind() == jsonv.Bool && m.twisted():
		v = jsonv.NewBool(!v.Bool())
	case f.Type == domain.Enum && !f.List:
		other := slices.IndexFunc(f.Values, func(w jsonv.Value) bool { return !domain.Same(v, w) })
		if other >= 0 && m.twisted() {
			v = f.Values[other]
		}
	}
	return m.spell(f, v)
}

func (m *meaning) test(f *domain.Field, match domain.Match, v jsonv.Value) string {
	above, below := "over ", "under "
	if !f.Numeric() {
		above, below = "after ", "before "
	}
	switch match {
	case domain.AtLeast:
		return m.either(above, below) + m.literal(f, v)
	case domain.AtMost:
		return m.either(below, above) + m.literal(f, v)
	}
	return m.literal(f, v)
}

func (m *meaning) filter(f *Filter) string {
	if f.Joins() {
		return "any" + strings.TrimPrefix(m.pick(f.Pick), "every")
	}
	if f.Pick != nil {
		return m.pick(f.Pick)
	}
	field := f.Field
	if field.Type == domain.DateTime && f.Match != domain.Equals { // such a bound is a day
		field = &domain.Field{Type: domain.Date}
	}
	return m.test(field, f.Match, f.Value)
}

func (m *meaning) where(filters ...*Filter) string {
	parts := make([]string, len(filters))
	for i, f := range filters {
		parts[i] = f.Field.Called[0] + ": " + m.filter(f)
	}
	return bracketed(parts)
}

func (m *meaning) pick(p *Pick) string {
	noun := p.Of.Called[0]
	back := m.Pointer(p)
	switch {
	case p.Prior, p.Loose != nil && p.Loose.Back != nil && !m.Spelled:
		return "that " + noun
	case p.Loose != nil && (p.Loose.Unsaid() || p.Loose.Back != nil):
		return "the " + noun
	case p.Loose != nil:
		one := *p.Loose
		one.Many = false
		return m.outright(&one)
	case back == nil:
		return m.outright(p)
	case back.Form == Place:
		place := back.Place
		if m.twisted() {
			place = place%back.Length + 1
		}
		return "the " + ordinal(place) + " " + noun + " that you listed"
	case back.Form == Other:
		return "the " + m.either("other ", "same ") + noun
	case back.Form == First:
		return "the " + m.either("first ", "last ") + noun + " that we spoke of"
	case back.Form == Those && p.Best == nil:
		return "every " + noun + " among those"
	case back.Form == Those:
		return "among those, the " + noun + m.best(p.Best)
	case back.Hint != nil:
		return "that " + noun + m.where(back.Hint)
	}
	return "that " + noun
}

var ordinals = []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"}

func ordinal(place int) string {
	if place > len(ordinals) {
		return strconv.Itoa(place) + "th"
	}
	return ordinals[place-1]
}

func (m *meaning) outright(p *Pick) string {
	noun := p.Of.Called[0]
	var text string
	switch {
	case p.ID != "":
		return noun + " " + p.ID
	case p.Total != nil:
		return "the " + p.Via.Called[0] + " with the " + m.either("highest", "lowest") + " total " + p.Total.Called[0] + " across " + m.pick(p.Owner)
	case p.Owner != nil:
		return "the " + p.Via.Called[0] + " of " + m.pick(p.Owner)
	case p.Many && p.Of.Mine:
		text = "every " + noun + " of mine"
	case p.Many:
		text = "every " + noun
	case p.Of.Mine:
		text = "my " + noun
	default:
		text = "the " + noun
	}
	if p.Name != "" {
		text += " named " + p.Name
	}
	text += m.where(p.Filters...)
	for _, f := range p.Except {
		text += m.either(", except", ", and only") + " those" + m.where(f)
	}
	return text + m.best(p.Best)
}

// which tells one record from the others that fit what the user said at first.
func (m *meaning) which(p *Pick) string {
	if said := len(p.Loose.Filters); p.ID == "" && len(p.Filters) > said && !p.Loose.Unsaid() {
		return "the one" + m.where(p.Filters[said:]...)
	}
	return m.outright(p)
}

func (m *meaning) best(b *Best) string {
	if b == nil {
		return ""
	}
	ends := [2]string{"lowest ", "highest "}
	if !b.Field.Numeric() {
		ends = [2]string{"earliest ", "latest "}
	}
	if b.Highest {
		ends[0], ends[1] = ends[1], ends[0]
	}
	return " with the " + m.either(ends[0], ends[1]) + b.Field.Called[0]
}
