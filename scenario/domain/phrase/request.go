package phrase

import (
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// A clause is a request before it is made a sentence.
type clause struct {
	text string
	form form
}

type form int

const (
	command  form = iota // "cancel it"
	question             // "when is it due"
	thing                // "the due date of my loan", which the user wants to be told
	whole                // a sentence with its final mark
)

func (v *Voice) request(r *goal.Request) clause {
	switch {
	case r.Resumes != nil && !v.Spelled:
		return v.resume(r)
	case r.Echo != nil && (r.Echo.Task == goal.ThisTask || !v.Spelled):
		return v.echo(r)
	case r.Former && r.Kind != goal.Do:
		return clause{fill(v.of("before you changed anything in this chat, what was {}", "what was {} before any of the changes in this chat"), v.figure(r)), question}
	}
	switch r.Kind {
	case goal.Tell:
		return v.tell(r)
	case goal.Look:
		return v.look(r)
	case goal.Do:
		return clause{v.action(r), command}
	case goal.Which:
		if isPerson(r.Pick.Of) {
			return clause{"who's " + v.pick(r.Pick), question}
		}
		return clause{v.of("what's ", "which is ", "what is ", "which one is ") + v.pick(r.Pick), question}
	case goal.List:
		return v.listing(r.Pick)
	case goal.Count:
		return v.count(r.Pick)
	case goal.Sum:
		return v.sum(r)
	}
	called, a, b := v.called(r.Fields[0]), v.besideOthers(r.Pick), v.besideOthers(r.Other)
	return clause{words("the difference in", called, "between", a, "and", b), thing}
}

func (v *Voice) fieldNames(fields []*domain.Field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = v.called(f)
	}
	return list(names)
}

func (v *Voice) tell(r *goal.Request) clause {
	subject, f := v.pick(r.Pick), r.Fields[0]
	_, two := v.merged[r.Pick]
	switch {
	case len(r.Fields) == 1 && len(f.Ask) > 0 && !two && (f.To != nil || v.chance(0.75)):
		return clause{fill(seed.Pick(v.Rand, f.Ask), subject), question}
	case subject == "it":
		return clause{v.of("its ", "the ", "its ") + v.fieldNames(r.Fields), thing}
	case two:
		return clause{words(v.of("check the", "give me the", "look up the", "get the"), v.fieldNames(r.Fields), "for", subject), command}
	case subject == r.Pick.Name && isPerson(r.Pick.Of) && v.chance(0.7):
		return clause{subject + "'s " + v.fieldNames(r.Fields), thing}
	}
	return clause{words("the", v.fieldNames(r.Fields), v.of("of", "for", "of", "for"), subject), thing}
}

// bare is a set with no determiner, and the verb that says that it exists.
func (v *Voice) bare(p *goal.Pick) (set, exist string) {
	exist = "are there"
	if p.Of.Mine {
		exist = "do I have"
	}
	var before, after []*goal.Filter
	for _, f := range p.Filters {
		if f.Field.Adjective && f.Match == domain.Equals {
			before = append(before, f)
		} else {
			after = append(after, f)
		}
	}
	return v.described("", v.noun(p.Of, true), before, p.Of, true), v.described("", exist, after, p.Of, true)
}

func (v *Voice) listing(p *goal.Pick) clause {
	if v.chance(0.35) {
		set, exist := v.bare(p)
		return clause{words(v.of("what", "which"), set, exist), question}
	}
	return clause{v.of("show me ", "list ", "pull up ", "give me a list of ", "show me all ", "show ") + v.pick(p), command}
}

func (v *Voice) count(p *goal.Pick) clause {
	set, exist := v.bare(p)
	for _, f := range p.Except {
		exist += v.of(", not counting ", ", apart from ", ", leaving out ") + v.exception(p, f)
	}
	return clause{words("how many", set, exist), question}
}

func (v *Voice) sum(r *goal.Request) clause {
	f, set := r.Fields[0], v.pick(r.Pick)
	sole := !slices.ContainsFunc(r.Pick.Of.Fields, func(other *domain.Field) bool { return other != f && other.Numeric() })
	switch called := v.called(f); {
	case sole && f.Type == domain.Money && v.chance(0.6):
		if set == "them" {
			set = "they"
		}
		return clause{fill(v.of("what do {} add up to", "how much do {} come to", "how much are {} in total", "what do {} total"), set), question}
	case strings.HasPrefix(called, "total"):
		return clause{words("the overall", called, "for", set), thing}
	default:
		return clause{words(v.of("the total", "the combined"), called, v.of("of", "across", "for"), set), thing}
	}
}

// said reports whether the user puts an argument into words.
func (v *Voice) said(a *goal.Arg) bool {
	return !a.Withheld && (v.Spelled || a.Back == nil || a.Back.Form != goal.Silent)
}

func (v *Voice) arg(a *goal.Arg) string {
	if twin, ok := v.merged[a].(*goal.Arg); ok {
		return v.argAlone(a) + " and " + v.argAlone(twin)
	}
	return v.argAlone(a)
}

func (v *Voice) argAlone(a *goal.Arg) string {
	switch {
	case a.Back != nil && !v.Spelled && a.Param.Type == domain.Date:
		return v.of("that day", "the same day", "that date", "that same day")
	case a.Back != nil && !v.Spelled:
		return v.of("that ", "the same ") + v.called(&a.Param.Field)
	case a.Pick != nil:
		return v.besideOthers(a.Pick)
	case a.From != nil && a.From.Pick != nil:
		return words("the", v.called(a.From.Field), "of", v.besideOthers(a.From.Pick))
	case a.From != nil:
		return words("the", v.called(a.From.Field), "from", v.lookedUp(a.From.Look))
	}
	return v.value(&a.Param.Field, a.Value)
}

// usable returns the templates that can be filled. A record that is left out can still be "a hotel".
func usable(templates []string, r *goal.Request, said func(*goal.Arg) bool) []string {
	var fitting []string
	for _, template := range templates {
		fits := !slices.ContainsFunc(domain.Slots(template), func(slot string) bool {
			i := slices.IndexFunc(r.Args, func(a *goal.Arg) bool { return a.Param.Name == slot })
			return slot != "" && (i < 0 || !said(r.Args[i]) && (r.Args[i].Param.To == nil || !r.Args[i].Withheld))
		})
		if fits {
			fitting = append(fitting, template)
		}
	}
	return fitting
}

// CanSay reports whether the domain has words for a write with the arguments that it leaves out.
func CanSay(r *goal.Request) bool {
	if r.Kind != goal.Do || r.Tool.Op != domain.Action || len(r.Tool.Say) == 0 {
		return true
	}
	return usable(r.Tool.Say, r, new(Voice).said) != nil
}

var particle = regexp.MustCompile(`\b(out|up|off|in|back|down|over) \{\}`)

// templated fills a template, and adds the arguments that it does not name.
func (v *Voice) templated(template string, r *goal.Request) string {
	var named []*goal.Arg
	parts := []string{domain.Fill(template, func(slot string) string {
		if slot == "" {
			v.beside = particle.MatchString(template) // "send out it" is no English
			defer func() { v.beside = false }()
			return v.subject(r)
		}
		a := r.Args[slices.IndexFunc(r.Args, func(a *goal.Arg) bool { return a.Param.Name == slot })]
		if named = append(named, a); !v.said(a) {
			return article(v.noun(a.Param.To, false))
		}
		return v.arg(a)
	})}
	for _, near := range []string{"today", "tomorrow", "yesterday"} {
		parts[0] = strings.Replace(parts[0], " on "+near, " "+near, 1)
	}
	var plain, last []string
	for _, a := range r.Args {
		if !v.said(a) || slices.Contains(named, a) {
			continue
		}
		text := v.attach(&a.Param.Field, v.arg(a))
		if described(a) {
			last = append(last, text)
		} else if rest, ok := strings.CutPrefix(text, "with "); ok {
			plain = append(plain, rest)
		} else {
			parts = append(parts, text)
		}
	}
	if plain != nil {
		parts = append(parts, "with "+list(plain))
	}
	return words(append(parts, last...)...)
}

// described reports whether an argument is put in so many words that others must not follow it.
func described(a *goal.Arg) bool {
	return a.From != nil || a.Pick != nil && !a.Pick.Prior && (!a.Pick.Direct() || a.Pick.Back != nil && a.Pick.Back.Hint != nil) && a.Pick.Loose == nil
}

// fullest returns a template that names as many arguments as any does, but none that must come last.
func (v *Voice) fullest(templates []string, r *goal.Request) string {
	var best []string
	most := -100
	for _, template := range templates {
		slots := domain.Slots(template)
		score := len(slots)
		for _, a := range r.Args {
			if slices.Contains(slots, a.Param.Name) && (!v.said(a) || described(a) && len(slots) < len(r.Args) && a.Param.Phrase != nil) {
				score -= 2
			}
		}
		if score > most {
			best, most = nil, score
		}
		if score == most {
			best = append(best, template)
		}
	}
	return seed.Pick(v.Rand, best)
}

func (v *Voice) lookedUp(r *goal.Request) string {
	if fitting := usable(r.Tool.Say, r, v.said); fitting != nil {
		return v.templated(seed.Pick(v.Rand, fitting), r)
	}
	return v.templated("the "+r.Tool.Lookup, r)
}

// isCommand tells a look-up that is asked for by a verb ("translate it") from one that is named.
func isCommand(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	named := slices.Contains([]string{"the", "a", "an", "my", "some", "all", "any", "what", "how", "whether", "when", "where", "who", "which"}, first)
	return !named && first == strings.ToLower(first) && !strings.HasSuffix(first, "s")
}

func (v *Voice) look(r *goal.Request) clause {
	if r.Fields == nil {
		text := v.lookedUp(r)
		if isCommand(text) {
			return clause{text, command}
		}
		return clause{text, thing}
	}
	if fitting := usable(r.Fields[0].Ask, r, v.said); len(r.Fields) == 1 && fitting != nil && v.chance(0.75) {
		return clause{v.templated(seed.Pick(v.Rand, fitting), r), question}
	}
	return clause{v.templated("the "+v.fieldNames(r.Fields), r), thing}
}

// subject is what a write is for. Of a set, the user says that it is all of it.
func (v *Voice) subject(r *goal.Request) string {
	text := v.pick(r.Pick)
	switch {
	case !r.Pick.Many:
		return text
	case v.Pointer(r.Pick) != nil && len(r.Pick.Means) == 2:
		return "both of " + text
	case v.Pointer(r.Pick) != nil:
		return "all of " + text
	}
	return v.of("all ", "all of ") + text
}

// action is a write as a command.
func (v *Voice) action(r *goal.Request) string {
	if r.Derived() {
		return v.derived(r)
	}
	t := r.Tool
	fitting := usable(t.Say, r, v.said)
	if t.Op == domain.Update {
		// A template for an update serves only if it says what changes.
		fitting = slices.DeleteFunc(fitting, func(template string) bool { return len(domain.Slots(template)) <= len(r.Args) })
	}
	switch {
	case len(fitting) > 0:
		return v.templated(v.fullest(fitting, r), r)
	case t.Op == domain.Update:
		return v.update(r)
	case t.Op == domain.Create:
		return v.templated(v.of("add a new ", "create a new ", "set up a new ")+v.noun(t.Of, false), r)
	case t.Op == domain.Delete:
		return v.templated(v.of("delete {}", "remove {}", "delete {}", "get rid of {}"), r)
	}
	return v.templated(verbOf(t), r)
}

// verbOf makes a template from the name of an action that has none: "cancel {}".
func verbOf(t *domain.Tool) string {
	name := " " + domain.Spaced(t.Name) + " "
	for _, noun := range append([]string{domain.Spaced(t.Of.Name)}, t.Of.Called...) {
		if before, after, ok := strings.Cut(name, " "+noun+" "); ok && before != "" {
			return strings.TrimSpace(before + " {} " + after)
		}
	}
	return strings.TrimSpace(name) + " {}"
}

func (v *Voice) update(r *goal.Request) string {
	first, subject := r.Args[0], v.subject(r)
	if len(r.Args) == 1 && v.said(first) && len(first.Param.Change) > 0 && v.chance(0.8) {
		return domain.Fill(seed.Pick(v.Rand, first.Param.Change), func(slot string) string {
			if slot == "" {
				return subject
			}
			return v.arg(first)
		})
	}
	var changes []string
	verb := v.of("change", "set", "change", "update")
	for i, a := range r.Args {
		change := "the " + v.called(&a.Param.Field)
		if i == 0 && subject == "it" {
			change = "its " + v.called(&a.Param.Field)
		} else if i == 0 {
			change = words(change, v.of("on", "of", "for"), subject)
		}
		if v.said(a) {
			value := v.arg(a)
			if unit := a.Param.Unit; len(unit) > 3 && strings.Contains(change, unit) {
				value = strings.TrimSuffix(value, " "+unit)
			}
			change += " to " + value
		} else {
			verb = v.of("change", "change", "change", "update")
		}
		changes = append(changes, change)
	}
	return verb + " " + list(changes)
}

// echo says only what is new in a request that repeats another.
func (v *Voice) echo(r *goal.Request) clause {
	if r.Echo.Marked {
		return v.markedEcho(r)
	}
	var news string
	switch e := r.Echo; {
	case e.Arg != nil && e.Arg.Withheld && e.Arg.Param.List && strings.HasSuffix(e.Arg.Param.Called[0], "s"):
		news = "other " + e.Arg.Param.Called[0]
	case e.Arg != nil && e.Arg.Withheld:
		news = "another " + v.called(&e.Arg.Param.Field)
	case e.Arg != nil && r.Kind == goal.Do && len(r.Args) > 1:
		wording := v.of("do another one {}, same details", "add another one like that {}", "do the same again, but {}")
		return clause{fill(wording, v.attach(&e.Arg.Param.Field, v.arg(e.Arg))), command}
	case e.Arg != nil:
		news = v.arg(e.Arg)
		alike := func(a *goal.Arg) bool { return a != e.Arg && a.Param.Type == e.Arg.Param.Type }
		if slices.ContainsFunc(r.Args, alike) || e.Arg.Param.Numeric() {
			return clause{fill(v.of("what about {}?", "and {}?", "now {}."), v.attach(&e.Arg.Param.Field, news)), whole}
		}
	case e.Filter != nil && e.Filter.Field.Adjective && e.Filter.Match == domain.Equals:
		news = words("the", v.value(e.Filter.Field, e.Filter.Value), "ones")
	case e.Filter != nil:
		return clause{fill(v.of("what about {}?", "and {}?", "how about {}?"), v.filter(e.Filter, r.Pick.Of, true)), whole}
	case e.Tool && r.Fields == nil:
		return clause{fill(v.of("and the {}?", "check the {} too.", "what about the {}?", "the {} as well, please."), r.Tool.Lookup), whole}
	case e.Tool || e.Fields:
		return clause{fill(v.of("and the {}?", "what about the {}?", "what's the {}?", "how about the {}?", "{}?"), v.fieldNames(r.Fields)), whole}
	default:
		news = v.pick(r.Pick)
	}
	if r.Kind == goal.Do {
		return clause{fill(v.of("same for {}.", "do the same for {}.", "can you do that for {} too?", "same thing for {} please.", "do that for {} as well."), news), whole}
	}
	if r.Echo.Task == goal.ThisTask {
		return clause{fill(v.of("same for {}.", "and {}?", "and for {}?"), news), whole}
	}
	return clause{fill(v.of("what about {}?", "and {}?", "how about {}?", "same for {}?", "and for {}?", "now {}."), news), whole}
}

// markedEcho is an echo that cannot be taken for one of a write if it reads, or of a read if it writes.
func (v *Voice) markedEcho(r *goal.Request) clause {
	var news string
	switch e := r.Echo; {
	case r.Kind == goal.Do && r.Pick != nil:
		return clause{fill(v.of("make the same change to {}", "make that same change for {} too", "apply the same change to {}"), v.pick(r.Pick)), command}
	case r.Kind == goal.Do:
		wording := v.of("add another one like that {}", "set up one more {}, same details")
		return clause{fill(wording, v.attach(&e.Arg.Param.Field, v.arg(e.Arg))), command}
	case e.Arg != nil && e.Arg.Withheld:
		news = "for another " + v.called(&e.Arg.Param.Field)
	case e.Arg != nil && len(r.Args) == 1 && !e.Arg.Param.Numeric():
		news = "for " + v.arg(e.Arg)
	case e.Arg != nil:
		news = "but " + v.attach(&e.Arg.Param.Field, v.arg(e.Arg))
	case e.Filter != nil:
		news = "for " + v.ones(e.Filter, r.Pick.Of)
	default:
		news = "for " + v.pick(r.Pick)
	}
	return clause{words(v.of("look up the same thing", "check the same thing", "get me the same info"), news), command}
}

func (v *Voice) resume(r *goal.Request) clause {
	wording := v.of("go ahead with what I asked you to hold off on", "go ahead with the request I put on hold", "do what I told you to wait on")
	if r.Tool.Op == domain.Create {
		wording = v.of("go ahead with the {} I told you to wait on", "set up the {} I put on hold")
	}
	return clause{fill(wording, v.noun(r.Tool.Of, false)), command}
}

// Cancels reports whether people ask for a tool with the word "cancel".
func Cancels(t *domain.Tool) bool {
	return strings.Contains(strings.ToLower(t.Name+strings.Join(t.Say, " ")), "cancel")
}
