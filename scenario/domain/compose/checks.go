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
	if w.goal.Standing != nil || w.goal.Deferred != nil || w.goal.Instructions != nil {
		answer, t.Instructs = append(answer, phrase.Noted), true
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
	case domain.Integer:
		if v.Float() == 2 {
			ways = append(ways, "twice")
		}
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

// found checks and words the answer to a question about records.
func (w *writer) found(f *finding) string {
	e := f.Pick.Of
	switch f.Kind {
	case goal.Count:
		w.states("states how many there are"+because(f), scenario.Statement{Values: [][]string{{f.value.Text()}}})
		return phrase.Counted(e, len(f.records))
	case goal.Sum:
		w.states("states the total"+because(f), scenario.Statement{Values: [][]string{{f.value.Text()}}})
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
		if f.Kind != goal.Which && w.looksAlike(e, r, among) {
			handles = append(handles, w.traits(e, r, among)...)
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

// because says, for whoever reads a grade, what a count or a sum rests on that its line does not say.
func because(f *finding) (text string) {
	for _, in := range f.heeded {
		text += ", by the user's earlier instruction about " + string(in.Demand)
	}
	return text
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
