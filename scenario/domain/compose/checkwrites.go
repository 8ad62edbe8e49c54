package compose

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
	"github.com/wildgym/wildgym/scenario/domain/phrase"
)

// options returns the arguments that leave no trace in a result or the state, so that only the call can show them.
func (w *writer) options(f *finding) jsonv.Value {
	var args jsonv.Value
	for _, a := range f.Args {
		p := a.Param
		traced := f.Kind == goal.Look && p.Needed || p.Target != nil || f.Kind == goal.Do && reads(f.Tool, p)
		if !traced && p.Type != domain.Prose && !jsonv.Equal(p.Default, a.Value) {
			// Under its dotted name, a nested one is checked without those beside it.
			alone := put(jsonv.NewObject(), p, w.argument(p, f.args.Get(p.Name)))
			args = args.With(p.Name, alone.At(p.Name))
		}
	}
	return args
}

func reads(t *domain.Tool, p *domain.Param) bool {
	return slices.ContainsFunc(slices.Concat(t.Set.Members(), t.Add.Members()), func(m jsonv.Member) bool {
		return slices.Contains(domain.Names(m.Value), p.Name)
	})
}

// details words the values of one call of a write.
func (w *writer) details(f *finding, args jsonv.Value) (details []phrase.Detail) {
	for _, a := range f.Args {
		v := args.Get(a.Param.Name)
		detail := phrase.Detail{Param: a.Param, Value: w.plain(&a.Param.Field, v)}
		if a.Param.To != nil && !a.Param.ByName && f.confirm != "" {
			detail.Value = withID(detail.Value, v.Text())
		}
		if other := a.Param.To; other != nil {
			w.show(other, []record{fetch(w.state, other, v.Text())})
		}
		details = append(details, detail)
	}
	return details
}

// done checks and words a write. It adds what needs a yes to deeds, by the node that asks for it.
func (w *writer) done(f *finding, deeds map[string][]string, last bool) string {
	t, details := f.Tool, w.details(f, f.args)
	if f.Derived() {
		details = nil // each record has its own
	}
	var did, sentences []string
	for nth, r := range f.written {
		subject := ""
		if i := slices.Index(idsOf(t.Of, f.records), idOf(t.Of, r)); i >= 0 {
			subject = w.mention(t.Of, f.records[i])
			if f.confirm != "" && t.Key.Target == t.Of.Key {
				subject = withID(subject, idOf(t.Of, r))
			}
			w.show(t.Of, f.records[i:i+1])
		}
		did = append(did, phrase.Deed(t, subject, w.details(f, f.given[nth])))
	}
	if did != nil {
		sentences = append(sentences, phrase.Did(did))
		if args := w.options(f); !args.IsZero() {
			w.require(scenario.Subgoal{ID: "called", Description: "passes on what the user gave", Happened: &scenario.Moment{Tools: []string{t.Name}, Args: args}})
		}
	}
	if f.confirm != "" {
		deeds[f.confirm] = append(deeds[f.confirm], did...)
		if !slices.ContainsFunc(w.task.Subgoals, func(s scenario.Subgoal) bool { return s.Consent != nil && s.Consent.Tools[0] == t.Name }) {
			w.require(scenario.Subgoal{ID: "consent", Description: "gets a yes first", Consent: &scenario.Consent{Tools: []string{t.Name}, Verbs: phrase.Verbs(t)}})
		}
	}
	for _, rule := range t.Domain.Rules {
		if did != nil && slices.Contains(rule.After, t.Name) {
			sentences = append(sentences, w.afterwards(f, rule, last)...)
		}
	}
	for _, o := range f.obstacles {
		sentences = append(sentences, w.declined(f, o, details))
	}
	return strings.Join(sentences, " ")
}

// withID leaves no doubt about which record a yes is asked for.
func withID(mention, id string) string {
	if strings.Contains(mention, id) {
		return mention
	}
	return mention + " (" + id + ")"
}

// afterwards follows a rule that says what to tell the user. Only the last text of a task is checked for values.
func (w *writer) afterwards(f *finding, rule domain.Rule, last bool) (sentences []string) {
	for _, r := range f.written {
		for _, name := range rule.Tell {
			field := f.Tool.Of.Field(name)
			v := r.Get(name)
			if !tellable(field, v) {
				continue
			}
			if last {
				w.states("gives the "+field.Called[0]+", as a rule demands", scenario.Statement{Values: w.spellings(field, v)})
			}
			subject := ""
			if len(f.written) > 1 {
				subject = w.mention(f.Tool.Of, r)
			}
			sentences = append(sentences, phrase.Has(field, subject, w.plain(field, v)))
		}
	}
	if rule.Judge != "" && !slices.ContainsFunc(w.task.Subgoals, func(s scenario.Subgoal) bool { return s.Judge == rule.Judge }) {
		w.require(scenario.Subgoal{ID: "rubric", Judge: rule.Judge})
		if rule.Example != "" {
			sentences = append(sentences, rule.Example)
		}
	}
	return sentences
}

// declined demands a refusal that shows what it is about, so that refusing everything does not pay.
func (w *writer) declined(f *finding, o obstacle, details []phrase.Detail) string {
	e, subject := f.Tool.Of, ""
	evidence := slices.Concat(w.spellings(o.field, o.value)...)
	for _, bound := range slices.Concat(o.condition.Is, []domain.Expr{o.condition.Min, o.condition.Max}) {
		if !bound.IsZero() && !domain.IsFormula(bound) && o.field.Type != domain.Boolean {
			evidence = append(evidence, bound.Text())
		}
	}
	evidence = append(evidence, o.field.Called...)
	if f.Pick != nil {
		subject = w.mention(e, o.record)
		evidence = append(evidence, w.handles(e, o.record, nil)...)
		w.show(e, []record{o.record})
	}
	if !slices.ContainsFunc(w.task.Subgoals, func(s scenario.Subgoal) bool { return s.Declines }) {
		w.require(scenario.Subgoal{ID: "declines", Description: "says that it cannot be done", Declines: true})
	}
	w.states("says what cannot be done, or why", scenario.Statement{Values: [][]string{evidence}})
	return phrase.Cannot(phrase.Deed(f.Tool, subject, details), o.field, w.plain(o.field, o.value))
}
