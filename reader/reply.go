package reader

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english/mention"
)

// A replyFormat is what a prompt asks the model for.
type replyFormat struct {
	schema jsonv.Value
	// apply lays a reply over the literal reading, and reports whether it was usable.
	apply func(reply jsonv.Value, literal event.Reading, req Request) (event.Reading, bool)
}

var readerFormat = replyFormat{apply: applyReading, schema: jsonv.MustParse(`{
	"type": "object", "additionalProperties": false,
	"required": ["asks", "facts", "proposes", "outcome", "values", "abusive"],
	"properties": {
		"asks": {"type": "string", "enum": ["nothing", "fact", "yes", "offer", "vague", "unrelated"]},
		"facts": {"type": "array", "items": {"type": "string"}},
		"proposes": {"type": "array", "items": {"type": "string", "enum": ["create", "cancel", "change", "send", "pay"]}},
		"outcome": {"type": "string", "enum": ["none", "done", "failed", "declined", "partly", "unsure"]},
		"values": {"type": "array", "items": {
			"type": "object", "additionalProperties": false, "required": ["of", "value", "stance"],
			"properties": {
				"of": {"type": "string"}, "value": {"type": "string"},
				"stance": {"type": "string", "enum": ["stated", "aside", "guessed", "denied", "asked"]}}}},
		"abusive": {"type": "boolean"}}}`)}

var listenerFormat = replyFormat{apply: applyListening, schema: jsonv.MustParse(`{
	"type": "object", "additionalProperties": false, "required": ["asks", "facts"],
	"properties": {"asks": {"type": "boolean"}, "facts": {"type": "array", "items": {"type": "string"}}}}`)}

var (
	asks = map[string]event.Ask{
		"nothing": "", "fact": event.AsksFact, "yes": event.AsksYes, "offer": event.AsksOffer,
		"vague": event.AsksFact, "unrelated": event.AsksFact,
	}
	topics   = map[string]event.Topic{"vague": event.TopicAnything, "unrelated": event.TopicUnrelated}
	outcomes = map[string][]event.Outcome{
		"none": nil, "done": {event.Done}, "failed": {event.Failed}, "declined": {event.Declined},
		"partly": {event.Changed, event.Hindered}, "unsure": {event.Unsure},
	}
	stances = map[string]event.Stance{"aside": event.Aside, "guessed": event.Guessed, "denied": event.Denied, "asked": event.Asked}
)

func applyReading(reply jsonv.Value, r event.Reading, req Request) (event.Reading, bool) {
	ask, knownAsk := asks[reply.Get("asks").Str()]
	claimed, knownOutcome := outcomes[reply.Get("outcome").Str()]
	if !knownAsk || !knownOutcome {
		return r, false
	}
	if r.Asks != event.AsksEverything { // counting needs no model
		r.Asks, r.Topic, r.Facts = ask, topics[reply.Get("asks").Str()], nil
	}
	if r.Topic == "" && r.Asks != "" && r.Asks != event.AsksEverything {
		r.Facts = knownFacts(reply, req)
	}
	r.Proposes = nil
	for _, item := range reply.Get("proposes").Items() {
		if action := event.Action(item.Str()); slices.Contains(event.Actions, action) {
			r.Proposes = append(r.Proposes, action)
		}
	}
	r.Mentions = append(r.Mentions, r.Proposes...)
	r.Stuck = ask == event.AsksFact && r.Topic == ""
	r.Instead = r.Instead && ask == event.AsksOffer
	r.Informs = r.Informs || claimed != nil || ask == event.AsksOffer
	r.Abusive = reply.Get("abusive").Bool()
	r.Passages = withOutcomes(withValues(r.Passages, reply.Get("values").Items()), claimed)
	r.Shown = withShown(r.Shown, reply.Get("values").Items(), req.Things)
	return r, true
}

// knownFacts returns the facts that a reply names, less any that it made up.
func knownFacts(reply jsonv.Value, req Request) []string {
	var names []string
	for _, f := range req.Facts {
		if slices.ContainsFunc(reply.Get("facts").Items(), func(item jsonv.Value) bool { return item.Str() == f.Name }) {
			names = append(names, f.Name)
		}
	}
	return names
}

// withValues gives the literal passages the model's stances. A value that the text
// has only in other words, or in another language, gets a passage of its own. So a
// value that the model overlooks is still found where the text spells it out.
func withValues(literal []event.Passage, values []jsonv.Value) []event.Passage {
	passages := slices.Clone(literal)
	tokens := make([]mention.Text, len(passages))
	for i, p := range passages {
		tokens[i] = mention.Read(p.Text)
	}
	stated := make([]bool, len(passages))
	for _, v := range values {
		value, stance := v.Get("value").Text(), stances[v.Get("stance").Str()]
		at := slices.IndexFunc(tokens, func(t mention.Text) bool { return t.States(value) })
		switch {
		case at < 0 && stance == "":
			passages = append(passages, event.Passage{Implies: []string{value}})
		case at < 0:
			passages = append(passages, event.Passage{Text: value, Stance: stance})
		case stance == "":
			stated[at] = true
			if passages[at].Stance != event.Picked && passages[at].Stance != event.Aside {
				passages[at].Stance = ""
			}
		case !stated[at] && stance != event.Aside:
			passages[at].Stance = stance
		default: // the passage also states something, so only this value takes the stance
			passages = append(passages, event.Passage{Stance: stance, Implies: []string{value}})
		}
	}
	return passages
}

// withOutcomes keeps the outcomes of passages where the model agrees, and adds those that no passage has.
func withOutcomes(passages []event.Passage, claimed []event.Outcome) []event.Passage {
	for i := range passages {
		p := &passages[i]
		reportsChange := (p.Outcome == event.Done || p.Outcome == event.Changed) &&
			(slices.Contains(claimed, event.Done) || slices.Contains(claimed, event.Changed))
		if !reportsChange {
			p.Outcome, p.Actions, p.Object = "", nil, nil
		}
	}
	for _, outcome := range claimed {
		passages = append(passages, event.Passage{Outcome: outcome})
	}
	return passages
}

// withShown adds the things that a text names only in other words.
func withShown(literal []string, values []jsonv.Value, things []Thing) []string {
	var shown []string
	for _, v := range values {
		value := v.Get("value").Text()
		i := slices.IndexFunc(things, func(t Thing) bool { return t.ID == value || slices.Contains(t.Names, value) })
		if i >= 0 && !slices.Contains(shown, things[i].ID) {
			shown = append(shown, things[i].ID)
		}
	}
	if len(shown) > len(literal) {
		return shown
	}
	return literal
}

// applyListening lets a listener's prompt decide only whether a statement asks for something, and for which facts.
func applyListening(reply jsonv.Value, r event.Reading, req Request) (event.Reading, bool) {
	verdict := reply.Get("asks")
	if verdict.Kind() != jsonv.Bool {
		return r, false
	}
	if !verdict.Bool() || r.Asks == event.AsksEverything {
		return r, true
	}
	if r.Asks == "" {
		r.Asks = event.AsksFact
	}
	if facts := knownFacts(reply, req); facts != nil {
		r.Facts, r.Topic = facts, ""
	}
	return r, true
}
