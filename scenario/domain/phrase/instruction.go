package phrase

import (
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

var subjects = map[goal.Demand]string{
	goal.Uncounted: "leaving some {} out of counts and totals",
	goal.Spared:    "skipping some {} in bulk actions",
	goal.Avoided:   "which days to avoid for {}",
	goal.Capped:    "limiting percentage changes on {}",
	goal.Reported:  "giving me a figure after changes to {}",
}

// instruction returns the sentences that give, amend or lift an instruction, perhaps after one that was postponed.
func (v *Voice) instruction(in *goal.Instruction, afterPostponed bool) []string {
	subject := fill(subjects[in.Demand], Plural(in.Of))
	if in.Postponed {
		when := v.of("starting with my next request (not this one), ", "not this time, but from my next request on, ", "for every request after this one, ")
		if afterPostponed {
			when = v.of("also from then on, ", "and also starting then, ")
		}
		return v.postponed(in, when, subject)
	}
	switch in.Revision {
	case goal.Lifts:
		return []string{fill(v.of("after this, forget what I said about {}.", "going forward you can drop what I said about {}.", "from now on, never mind what I said about {}."), subject)}
	case goal.Replaces:
		scrap := fill(v.of("scrap what I said about {}.", "forget what I told you about {}.", "I take back what I said about {}."), subject)
		return []string{scrap, v.of("from now on, ", "instead, from here on, ") + v.demand(in)}
	case goal.Adds:
		return []string{v.of("from now on, on top of what I said before, ", "one more to add to my earlier rule: ") + v.demand(in)}
	}
	return []string{v.of("from now on, ", "going forward, ", "for the rest of this chat, ", "from here on, ", "oh, and from now on, ") + v.demand(in)}
}

// postponed is instruction for one that could be taken to bind the request before it.
func (v *Voice) postponed(in *goal.Instruction, when, subject string) []string {
	switch in.Revision {
	case goal.Lifts:
		return []string{when + "forget what I said about " + subject + "."}
	case goal.Replaces:
		return []string{when + "replace what I said about " + subject + " with this: " + v.demand(in)}
	case goal.Adds:
		return []string{when + "add this to what I said before: " + v.demand(in)}
	}
	return []string{when + v.demand(in)}
}

func (v *Voice) demand(in *goal.Instruction) string {
	records := Plural(in.Of)
	switch in.Demand {
	case goal.Uncounted:
		wording := v.of("any time you count or total up {} for me, leave out {}.", "every count or total of {} you give me should leave out {}.")
		return fill(wording, records, v.ones(in.Filter, in.Of))
	case goal.Spared:
		wording := v.of("whenever I ask for a bulk action on {} (any kind of change), skip {}, even if I say all.",
			"in any bulk action on {}, whatever the change is, don't touch {}, even when I say all.")
		return fill(wording, records, v.ones(in.Filter, in.Of))
	case goal.Avoided:
		instead := "the " + in.Instead().String() + " after"
		if in.Earlier {
			instead = "the " + in.Instead().String() + " before"
		}
		wording := v.of("if the {} you're about to set on {} is a {}, use {} instead without asking, even if I named that date.",
			"never set the {} of {} to a {}: just use {}, even if I gave you the date myself.")
		return fill(wording, in.Field.Called[0], article(in.Of.Called[0]), in.DayNames(), instead)
	case goal.Capped:
		wording := v.of("when I have you change the {} of {} by a percentage, cap the change at {} each, up or down.",
			"if I ask you to raise or lower the {} of {} by a percentage, limit the change to {} for each one.")
		return fill(wording, in.Field.Called[0], records, v.value(in.Field, in.Limit))
	}
	wording := v.of("every time you add, change or remove any {}, finish by telling me {} as it then stands.",
		"whenever you've added, changed or removed any {}, also give me {} after the change.")
	return fill(wording, records, v.figure(in.Tally))
}

// ones is "the ones over $50".
func (v *Voice) ones(f *goal.Filter, e *domain.Entity) string {
	return v.described("the", "ones", []*goal.Filter{f}, e, true)
}

// exception words one of a set's exceptions. After another kind of record, "the ones" could be those.
func (v *Voice) exception(p *goal.Pick, f *goal.Filter) string {
	if slices.ContainsFunc(p.Filters, func(f *goal.Filter) bool { return f.Pick != nil }) {
		return v.described("the", Plural(p.Of), []*goal.Filter{f}, p.Of, true)
	}
	return v.ones(f, p.Of)
}

// figure names a count or a sum.
func (v *Voice) figure(r *goal.Request) string {
	if r.Kind == goal.Count {
		return "the number of " + strings.TrimPrefix(v.pick(r.Pick), "the ")
	}
	return words("the combined", r.Fields[0].Called[0], "of", v.pick(r.Pick))
}

// derived is a write on a set, with a value that each record's own settles.
func (v *Voice) derived(r *goal.Request) string {
	a := r.Args[0]
	lead := fill(v.of("go through {} and ", "take {} and "), v.subject(r))
	field := "each one's " + v.called(&a.Param.Field)
	if r.Former {
		return lead + fill(v.of("put {} back to what it was before this chat, wherever you changed it", "reset {} to what it was before you changed anything"), field)
	}
	s := a.Shift
	verb, way := v.of("raise", "increase"), "later"
	if s.Down {
		verb, way = v.of("lower", "reduce"), "earlier"
	}
	by := a.Param.Number(float64(s.By))
	switch s.Unit {
	case goal.Amount:
		return lead + words(verb, field, "by", v.value(&a.Param.Field, by))
	case goal.Percent:
		return lead + words(verb, field, "by", by.Text()+"%", ", rounding the result to the nearest whole number")
	case goal.BusinessDays:
		return lead + words("move", field, "to the", ordinalNumber(s.By), "business day after its current one (Monday to Friday, ignore holidays)")
	case goal.NextWeekday:
		return lead + words("move", field, "to the first", time.Weekday(s.By).String(), "after its current one")
	}
	return lead + words("move", field, by.Text(), string(s.Unit), way)
}
