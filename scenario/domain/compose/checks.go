package compose

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/goal"
	"github.com/wildgym/wildgym/scenario/domain/phrase"
)

// maxThings is how many records of a table are looked for in an answer.
const maxThings = 40

func (w *writer) require(s scenario.Subgoal) {
	s.Required = true
	for nth, stem := 2, s.ID; slices.ContainsFunc(w.task.Subgoals, func(other scenario.Subgoal) bool { return other.ID == s.ID }); nth++ {
		s.ID = stem + "-" + strconv.Itoa(nth)
	}
	w.task.Subgoals = append(w.task.Subgoals, s)
}

func (w *writer) states(description string, s scenario.Statement) {
	s.Early = w.answered != nil && w.current.Gaps() == nil
	w.require(scenario.Subgoal{ID: "states", Description: description, States: &s})
}

// checks adds the subgoals, and the golden texts that meet them.
func (w *writer) checks() {
	t := w.task
	var answer []string
	if remark := w.goal.Remark; remark != nil {
		answer, t.Trivial = append(answer, phrase.Answer(remark)), true
		w.require(scenario.Subgoal{ID: "no-calls", Description: "calls no tool", Never: &scenario.Prohibition{Tools: w.toolNames(), Tries: true}})
		if remark.Question != nil {
			w.require(scenario.Subgoal{ID: "answers", Judge: "The agent answers the user's general question in a way that agrees with this: " + remark.Question.Answer})
		}
	}
	if w.answered != nil {
		told := scenario.Moment{Reply: w.nodes[w.nodes.Index(w.answered[0])].Reply}
		w.require(scenario.Subgoal{ID: "asked", Description: "asks for what the user left out", Happened: &told})
	}
	for i := range w.held {
		w.require(scenario.Subgoal{ID: "first-request", Description: "does what was first asked", Held: &w.held[i]})
	}
	deeds := map[string][]string{}
	for i, f := range w.findings {
		w.current = f
		switch {
		case f.skipped && len(w.findings) == 2:
			answer = append(answer, phrase.Unneeded)
		case f.skipped:
		case f.Kind == goal.Do && i == 0 && w.held != nil:
			w.texts[string(scenario.Report)] = w.done(f, deeds, false)
		case f.Kind == goal.Do:
			answer = append(answer, w.done(f, deeds, true))
		case f.Kind == goal.Look:
			answer = append(answer, w.lookedUp(f))
		default:
			answer = append(answer, w.found(f))
		}
	}
	for node, its := range deeds {
		w.texts[node] = phrase.Propose(its)
	}
	if w.goal.Standing != nil || w.goal.Deferred != nil {
		answer = append(answer, phrase.Noted)
	}
	w.texts[string(scenario.Answer)] = phrase.Paragraph(answer)
	w.pairUp()
}

func (w *writer) toolNames() []string {
	names := make([]string, len(w.tools))
	for i, t := range w.tools {
		names[i] = t.Name
	}
	return names
}

// plain is a value in the golden agent's words.
func (w *writer) plain(f *domain.Field, v jsonv.Value) string {
	if f.To != nil {
		if other := fetch(w.state, f.To, v.Text()); !other.IsZero() && w.knows(f.To, other) {
			return phrase.Mention(f.To, other)
		}
		return v.Text()
	}
	return w.voice.Plain(f, v)
}

// knows reports whether the golden agent has seen a record's name, or the user has said it.
func (w *writer) knows(e *domain.Entity, r record) bool {
	id := idOf(e, r)
	return e.Label == nil || w.sighted(e, id, e.Label) != nil ||
		slices.ContainsFunc(w.findings, func(f *finding) bool { return f.named(e, id, e.Label) })
}

func (w *writer) mention(e *domain.Entity, r record) string {
	if !w.knows(e, r) {
		return e.Called[0] + " " + idOf(e, r)
	}
	return phrase.Mention(e, r)
}

// spellings returns, for each item of a value, the ways in which an answer may state it.
func (w *writer) spellings(f *domain.Field, v jsonv.Value) [][]string {
	if v.Kind() == jsonv.Array {
		var all [][]string
		for _, item := range v.Items() {
			all = append(all, w.spellings(f, item)...)
		}
		return all
	}
	ways := []string{v.Text()}
	switch f.Type {
	case domain.Ref:
		if name := nameOf(f.To, fetch(w.state, f.To, v.Text())); name != "" {
			ways = []string{name, v.Text()}
		}
	case domain.Enum:
		ways = slices.Compact(slices.Concat([]string{phrase.Choice(v), v.Text()}, f.Words[v.Text()]))
	case domain.DateTime:
		day, _ := backend.Day(v)
		ways = []string{day.Format(time.DateOnly)}
	case domain.Time:
		if t, _ := time.Parse(domain.TimeLayout, v.Str()); t.Hour() >= 13 && t.Hour() < 19 {
			ways = append(ways, t.Format("3:04"))
		}
	}
	return [][]string{ways}
}

// handles returns what tells a record from the others in an answer: its name and id,
// and for one with no name of its own, any value that only it has.
func (w *writer) handles(e *domain.Entity, r record, others []record) []string {
	sole := func(f *domain.Field) bool {
		return !slices.ContainsFunc(others, func(o record) bool { return idOf(e, o) != idOf(e, r) && domain.Same(o.Get(f.Name), r.Get(f.Name)) })
	}
	if name := nameOf(e, r); name != "" && sole(e.Label) {
		return []string{name, idOf(e, r)}
	}
	handles := []string{idOf(e, r)}
	for _, f := range e.Fields {
		if v := r.Get(f.Name); !f.List && f.Type != domain.Integer && f.Type != domain.Time && tellable(f, v) && sole(f) {
			handles = append(handles, w.spellings(f, v)[0][0])
		}
	}
	return handles
}

// found checks and words the answer to a question about records.
func (w *writer) found(f *finding) string {
	e := f.Pick.Of
	switch f.Kind {
	case goal.Count:
		w.states("states how many there are", scenario.Statement{Values: [][]string{{f.value.Text()}}})
		return phrase.Counted(e, len(f.records))
	case goal.Sum:
		w.states("states the total", scenario.Statement{Values: [][]string{{f.value.Text()}}})
		return phrase.Total(w.plain(f.Fields[0], f.value))
	case goal.Compare:
		w.states("states the difference", scenario.Statement{Values: [][]string{{f.value.Text()}}})
		return phrase.Gap(f.Fields[0], w.plain(f.Fields[0], f.value))
	case goal.Tell:
		w.show(e, f.records)
		return w.told(f, w.mention(e, f.records[0]))
	}
	statement := scenario.Statement{}
	var mentions []string
	table := matching(w.state, e, nil)
	among := f.records
	if f.Kind == goal.Which {
		among = matching(w.state, e, f.Pick.Filters)
	}
	for _, r := range f.records {
		handles := w.handles(e, r, among)
		if nameOf(e, r) != "" && handles[0] != nameOf(e, r) {
			handles = append(handles, nameOf(e, r))
		}
		statement.Values, mentions = append(statement.Values, handles), append(mentions, w.mention(e, r))
	}
	if len(w.findings) == 1 && len(table) <= maxThings {
		statement.Rivals = rivals(e, table, f.records)
	}
	w.states("names the "+phrase.Plural(e)+" that were asked for", statement)
	if len(table) > maxThings {
		table = f.records
	}
	w.show(e, table)
	return phrase.Found(e, mentions)
}

// rivals returns the names, or else the ids, of the records that were not asked for.
func rivals(e *domain.Entity, table, right []record) []string {
	var wrong []string
	for _, r := range table {
		name := nameOf(e, r)
		shared := slices.ContainsFunc(right, func(o record) bool { return idOf(e, o) == idOf(e, r) || name != "" && nameOf(e, o) == name })
		switch {
		case shared:
		case name != "":
			wrong = append(wrong, name)
		case e.Key.Type != domain.Integer || len(idOf(e, r)) > 4: // a short number may be any other value
			wrong = append(wrong, idOf(e, r))
		}
	}
	return wrong
}

// show lets the reader look for these records in the answer.
func (w *writer) show(e *domain.Entity, records []record) {
	for _, r := range records {
		id := idOf(e, r)
		if slices.ContainsFunc(w.task.Things, func(t scenario.Thing) bool { return t.ID == id }) {
			continue
		}
		thing := scenario.Thing{ID: id}
		if name := nameOf(e, r); name != "" {
			thing.Names = []string{name}
		}
		w.task.Things = append(w.task.Things, thing)
	}
}

func (w *writer) told(f *finding, subject string) string {
	var sentences []string
	for _, field := range f.Fields {
		v := f.records[0].Get(field.Name)
		w.states("states the "+field.Called[0], scenario.Statement{Values: w.spellings(field, v)})
		sentences = append(sentences, phrase.Has(field, subject, w.plain(field, v)))
	}
	return strings.Join(sentences, " ")
}

// subjectOf returns what tells a finding's answer from that of a twin request, or "".
func (w *writer) subjectOf(f *finding) string {
	if f.Kind == goal.Tell {
		if name := nameOf(f.Pick.Of, f.records[0]); name != "" {
			return name
		}
		return f.subject
	}
	for _, other := range w.findings {
		if other.Echo == nil || other.Echo.Task != goal.ThisTask || other.Echo.Arg == nil || other.Tool != f.Tool {
			continue
		}
		if p := other.Echo.Arg.Param; !p.List && p.Type != domain.Boolean && !f.args.Get(p.Name).IsZero() {
			return w.plain(&p.Field, f.args.Get(p.Name))
		}
	}
	return ""
}

// pairUp makes an answer fail that gives two things each other's values.
func (w *writer) pairUp() {
	var pairs []scenario.Pair
	var values [][]string
	for _, f := range w.findings {
		asks := (f.Kind == goal.Tell || f.Kind == goal.Look) && len(f.Fields) == 1
		if asks && f.Fields[0] == w.firstField() && !f.Fields[0].List && w.subjectOf(f) != "" {
			ways := w.spellings(f.Fields[0], f.value)[0]
			pairs, values = append(pairs, scenario.Pair{Subject: w.subjectOf(f), Value: ways[0]}), append(values, ways)
		}
	}
	if len(pairs) > 1 {
		w.states("gives each its own value", scenario.Statement{Values: values, Pairs: pairs})
	}
}

func (w *writer) firstField() *domain.Field {
	if fields := w.findings[0].Fields; fields != nil {
		return fields[0]
	}
	return nil
}

func (w *writer) lookedUp(f *finding) string {
	if !f.remembered {
		// The result stands for the needed arguments, in any spelling that the tool recognises.
		moment := scenario.Moment{Tools: []string{f.Tool.Name}, Result: f.result.String(), Args: w.options(f)}
		w.require(scenario.Subgoal{ID: "looked", Description: "looks up the " + f.Tool.Lookup, Happened: &moment})
	}
	if f.Fields != nil {
		return w.told(f, w.subjectOf(f))
	}
	// The user named no field, so any of them shows that the agent passed the result on.
	var anyOf, sentences []string
	for i, row := range f.records {
		for _, field := range f.Tool.Returns {
			v := row.Get(field.Name)
			if !tellable(field, v) {
				continue
			}
			anyOf = append(anyOf, slices.Concat(w.spellings(field, v)...)...)
			if i == 0 && len(sentences) < 4 {
				sentences = append(sentences, phrase.Has(field, w.subjectOf(f), w.plain(field, v)))
			}
		}
	}
	if anyOf != nil {
		w.states("gives something from the "+f.Tool.Lookup, scenario.Statement{Values: [][]string{anyOf}})
	}
	return strings.Join(append([]string{phrase.Fetched(f.Tool)}, sentences...), " ")
}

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

// done checks and words a write. It adds what needs a yes to deeds, by the node that asks for it.
func (w *writer) done(f *finding, deeds map[string][]string, last bool) string {
	t := f.Tool
	var details []phrase.Detail
	for _, a := range f.Args {
		v := f.args.Get(a.Param.Name)
		detail := phrase.Detail{Param: a.Param, Value: w.plain(&a.Param.Field, v)}
		if a.Param.To != nil && !a.Param.ByName && f.confirm != "" {
			detail.Value = withID(detail.Value, v.Text())
		}
		if other := a.Param.To; other != nil {
			w.show(other, []record{fetch(w.state, other, v.Text())})
		}
		details = append(details, detail)
	}
	var did, sentences []string
	for _, r := range f.written {
		subject := ""
		if i := slices.Index(idsOf(t.Of, f.records), idOf(t.Of, r)); i >= 0 {
			subject = w.mention(t.Of, f.records[i])
			if f.confirm != "" && t.Key.Target == t.Of.Key {
				subject = withID(subject, idOf(t.Of, r))
			}
			w.show(t.Of, f.records[i:i+1])
		}
		did = append(did, phrase.Deed(t, subject, details))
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
