package phrase

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

var ordinals = []string{"", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"}

func (v *Voice) noun(e *domain.Entity, many bool) string {
	i := 0
	if v.chance(0.4) {
		i = v.Rand.IntN(len(e.Called))
	}
	switch {
	case !many:
		return e.Called[i]
	case i < len(e.Plural):
		return e.Plural[i]
	}
	return plural(e.Called[i])
}

func isPerson(e *domain.Entity) bool {
	return slices.ContainsFunc(e.Fields, func(f *domain.Field) bool {
		return f == e.Label && (f.Draw == "person" || f.Draw == "last_name") || f.Draw == "first_name" && f.Name != "user" && e.Label == nil
	})
}

// pick is a noun phrase for the records, as the user first says it.
func (v *Voice) pick(p *goal.Pick) string {
	if twin, ok := v.merged[p].(*goal.Pick); ok {
		return v.alone(p) + " and " + v.alone(twin)
	}
	return v.alone(p)
}

// besideOthers is pick where "it" would not do: as an argument, or as one of two.
func (v *Voice) besideOthers(p *goal.Pick) string {
	was := v.beside
	v.beside = true
	defer func() { v.beside = was }()
	return v.pick(p)
}

func (v *Voice) alone(p *goal.Pick) string {
	back := v.Pointer(p)
	switch {
	case p.Prior && (isPerson(p.Of) || v.beside):
		return "that " + v.noun(p.Of, false)
	case p.Prior:
		return "it"
	case p.Loose != nil && p.Loose.Back != nil && !v.Spelled:
		return v.of("that ", "that ", "the ", "this ") + v.noun(p.Of, false)
	case p.Loose != nil && (p.Loose.Unsaid() || p.Loose.Back != nil):
		return v.some(p.Of)
	case p.Loose != nil:
		one := *p.Loose
		one.Many = false
		return v.outright(&one)
	case back != nil:
		return v.pointer(p, back)
	}
	return v.outright(p)
}

// some says no more than the kind of record. It reads the same whether or not the conversation settles which.
func (v *Voice) some(e *domain.Entity) string {
	if e.Mine && v.chance(0.6) {
		return "my " + v.noun(e, false)
	}
	return "the " + v.noun(e, false)
}

func (v *Voice) pointer(p *goal.Pick, back *goal.Back) string {
	noun := v.noun(p.Of, false)
	switch back.Form {
	case goal.It:
		if !isPerson(p.Of) && !v.beside && v.chance(0.4) {
			return "it"
		}
		if v.chance(0.6) {
			return v.some(p.Of)
		}
	case goal.That:
		if back.Alone && v.chance(0.75) {
			return v.some(p.Of)
		}
	case goal.Like:
		if back.Alone {
			return v.outright(&goal.Pick{Of: p.Of, Filters: []*goal.Filter{back.Hint}})
		}
		return v.described("that", noun, []*goal.Filter{back.Hint}, p.Of, false)
	case goal.Other:
		return v.of("the other ", "that other ") + noun
	case goal.First:
		if slices.ContainsFunc(p.Of.Fields, (*domain.Field).Dated) {
			return "that first " + noun // "the first" could be the earliest
		}
		return v.of("the first ", "that first ") + noun
	case goal.Place:
		place := ordinals[back.Place]
		if back.Place == back.Length && back.Length > 2 && v.chance(0.6) {
			return fill(v.of("the last one on the list", "the last {} you listed", "the last {} on that list"), noun)
		}
		if !back.Fresh && back.Alone && v.chance(0.7) {
			return words("the", place, noun)
		} else if back.Fresh && v.chance(0.6) {
			return fill(v.of("the {} one", "the {} {}", "the {} {}", "the {} of those"), place, noun)
		}
		return fill(v.of("the {} one you listed", "the {} one on the list", "the {} {} you listed", "the {} {} in that list"), place, noun)
	case goal.Those:
		return v.those(p)
	}
	return v.of("that ", "that ", "that ", "this ") + noun
}

func (v *Voice) those(p *goal.Pick) string {
	if p.Best == nil {
		return fill(v.of("those", "them", "those {}", "these"), v.noun(p.Of, true))
	}
	before, after := v.best(p.Of, p.Best)
	if before == "" {
		return words("the one", after, "out of those")
	}
	return fill(v.of("the {} of those", "the {} of them", "the {} one of those", "the {} of these"), before)
}

// outright names or describes the records.
func (v *Voice) outright(p *goal.Pick) string {
	e := p.Of
	switch {
	case p.ID != "":
		return v.id(e, p.ID)
	case p.Total != nil:
		return words("the", v.called(p.Via), "with the highest combined", v.called(p.Total), "across", v.pick(p.Owner))
	case p.Owner != nil:
		return words("the", v.called(p.Via), v.of("for", "on", "of", "for"), v.pick(p.Owner))
	case p.Name != "" && p.Filters == nil:
		return v.name(e, p.Name)
	case p.Name != "":
		return v.described("the", p.Name, p.Filters, e, false)
	}
	determiner, noun := "the", v.noun(e, p.Many)
	if e.Mine && v.chance(0.8) {
		determiner = "my"
	}
	if p.Best == nil {
		staged := slices.ContainsFunc(p.Filters, func(f *goal.Filter) bool { return e.IsStage(f.Field) })
		// Just after talk of another of its kind, "that" would seem to point there.
		if !p.Many && p.Filters != nil && !staged && !v.First && !slices.Contains(v.Topics, e) && v.chance(0.6) {
			determiner = "that"
		}
		text := v.described(determiner, noun, p.Filters, e, p.Many)
		for _, f := range p.Except {
			text += fill(v.of(" (except {})", " (but not {})", " (other than {})"), v.exception(p, f))
		}
		return text
	}
	before, after := v.best(p.Of, p.Best)
	if after != "" && slices.ContainsFunc(p.Filters, func(f *goal.Filter) bool { return !f.Field.Adjective }) {
		after = strings.Replace(after, "with", "that has", 1)
	}
	return words(v.described(words(determiner, before), noun, p.Filters, e, false), after)
}

func (v *Voice) name(e *domain.Entity, name string) string {
	if len(e.KnownAs) > 0 {
		return fill(seed.Pick(v.Rand, e.KnownAs), name)
	}
	if strings.Contains(name, " ") && strings.ToLower(name[1:]) == name[1:] {
		return words("the", `"`+name+`"`, v.noun(e, false))
	}
	return name
}

func (v *Voice) id(e *domain.Entity, id string) string {
	if e.Key.Type == domain.Integer {
		return fill(v.of("{} {}", "{} #{}", "{} {}", "{} number {}"), v.noun(e, false), id)
	}
	if v.chance(0.3) && len(id) < 16 && e.Label == nil {
		return id
	}
	return v.noun(e, false) + " " + id
}

// best returns a superlative that stands before the noun, or else a phrase that follows it.
func (v *Voice) best(e *domain.Entity, b *goal.Best) (before, after string) {
	known, end := b.Field.Least, "lowest"
	if b.Highest {
		known, end = b.Field.Most, "highest"
	}
	// With a budget and a spend, "the most expensive" has two readings.
	priced := func(f *domain.Field) bool {
		return f != b.Field && f.Type == domain.Money && b.Field.Type == domain.Money
	}
	switch {
	case len(known) > 0 && !slices.ContainsFunc(e.Fields, priced):
		return seed.Pick(v.Rand, known), ""
	case !b.Field.Numeric() && b.Highest:
		end = "latest"
	case !b.Field.Numeric():
		end = "earliest"
	}
	return "", words("with the", end, v.called(b.Field))
}

// described is a noun with its filters around it. A filter on another record comes
// last, so that no other can seem to be about that record.
func (v *Voice) described(determiner, noun string, filters []*goal.Filter, e *domain.Entity, many bool) string {
	var before, after, last []string
	for _, f := range filters {
		switch {
		case f.Pick != nil:
			last = append(last, v.filter(f, e, many))
		case f.Field.Adjective && f.Match == domain.Equals:
			at := len(before)
			if e.IsStage(f.Field) || f.Field.Type == domain.Boolean { // "open hardware tickets"
				at = 0
			}
			before = slices.Insert(before, at, v.value(f.Field, f.Value))
		default:
			after = append(after, v.filter(f, e, many))
		}
	}
	after = append(after, last...)
	for i := 1; i < len(after); i++ {
		if rest, ok := strings.CutPrefix(after[i], "with "); ok && strings.HasPrefix(after[i-1], "with ") {
			after[i] = "and " + rest
		}
	}
	return words(slices.Concat([]string{determiner}, before, []string{noun}, after)...)
}

// filter is a phrase that follows the noun.
func (v *Voice) filter(f *goal.Filter, e *domain.Entity, many bool) string {
	field := f.Field
	if f.Joins() {
		return v.attach(field, "any of "+v.besideOthers(f.Pick))
	}
	if f.Pick != nil {
		return v.attach(field, v.besideOthers(f.Pick))
	}
	if f.Match != domain.Equals {
		return v.bound(f, e)
	}
	value := v.value(field, f.Value)
	switch {
	case field.Phrase != nil:
	case field.Type == domain.Boolean && many:
		return "that are " + value
	case field.Type == domain.Boolean:
		return "that's " + value
	case field.Type == domain.Enum && field.Called[0] == "status":
		return v.of("marked ", "with status ", "marked as ") + value
	}
	return v.attach(field, value)
}

// beyond is "over $50" or "before May 3".
func (v *Voice) beyond(f *domain.Field, match domain.Match, value string) string {
	switch {
	case !f.Numeric() && match == domain.AtLeast:
		return "after " + value
	case !f.Numeric():
		return "before " + value
	case match == domain.AtLeast:
		return v.of("over ", "above ", "over ", "more than ") + value
	}
	return v.of("under ", "below ", "under ", "less than ") + value
}

func (v *Voice) bound(f *goal.Filter, e *domain.Entity) string {
	field := *f.Field
	if field.Type == domain.DateTime {
		field.Type = domain.Date
	}
	beyond := v.beyond(&field, f.Match, v.value(&field, f.Value))
	alike := func(other *domain.Field) bool { return other != f.Field && other.Type == f.Field.Type }
	sole := !slices.ContainsFunc(e.Fields, alike)
	if !field.Numeric() && len(field.Phrase) > 0 {
		lead, ends := strings.CutSuffix(field.Phrase[0], "{}")
		for _, preposition := range []string{" on ", " at ", " for ", " from "} {
			lead = strings.TrimPrefix(strings.TrimSuffix(" "+lead, preposition), " ")
		}
		if lead = strings.TrimSpace(lead); ends && (sole || lead != "") && !strings.HasSuffix(lead, "until") && !strings.HasSuffix(lead, "since") && lead != "to" {
			return words(lead, beyond)
		}
	}
	called := v.called(f.Field)
	switch {
	case field.Type == domain.Money && sole && slices.Contains([]string{"price", "amount", "total", "cost", "value"}, called) && !strings.Contains(beyond, "than"):
		return beyond
	case field.Unit != "" && (strings.Contains(called, strings.TrimSuffix(field.Unit, "s")) && len(field.Unit) > 3):
		return "with " + beyond
	case strings.Contains(beyond, "than"):
		beyond = "of " + beyond
	}
	if counted, ok := strings.CutPrefix(called, "number of "); ok && field.Unit == "" {
		return words("with", strings.TrimPrefix(beyond, "of "), counted)
	}
	return words("with", article(called), beyond)
}
