package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// A builder infers a domain from operations.
type builder struct {
	intents  []*intent
	entities []*entity
	bySchema map[string]*entity // by the names of their records' schemas
	fixed    jsonv.Value        // the values that the system message gives, by parameter
	subjects map[string]bool    // what the look-ups so far are called
	kinds    map[string]string  // of the look-ups' parameters, by how their values are drawn
}

// infer fills in a draft's domain and notes, and adds to what it leaves out.
func (d *Draft) infer(intents []*intent) {
	b := builder{intents: intents, bySchema: map[string]*entity{}, fixed: jsonv.NewObject(), subjects: map[string]bool{}, kinds: map[string]string{}}
	locate(d.api.Title, intents)
	b.group()
	contrast(intents)
	for _, e := range b.entities {
		e.identify()
		for _, record := range e.records() {
			if record.Name != "" && (b.bySchema[record.Name] == nil || key(record.Name) == key(e.noun)) {
				b.bySchema[record.Name] = e
			}
		}
	}
	for _, e := range b.entities {
		b.furnish(e)
	}
	// Actions and searches add fields, which a create must know of, and look-ups share the fixed values of the rest.
	turn := map[domain.Op]int{domain.Create: 1, domain.Lookup: 2}
	tools := map[*intent]*tool{}
	for _, in := range slices.SortedStableFunc(slices.Values(intents), func(x, y *intent) int { return cmp.Compare(turn[x.op], turn[y.op]) }) {
		var err error
		if in.of != nil && in.op != "" {
			tools[in], err = b.onEntity(in)
		} else if in.op != "" {
			tools[in], err = b.lookup(in)
		}
		if err != nil {
			tools[in], in.why = nil, err.Error()
		}
	}
	var declared []jsonv.Member
	for _, in := range intents {
		t := tools[in]
		if t == nil {
			d.leaveOut(in.Operation, in.why)
			continue
		}
		if t.of != nil {
			b.shaped(t)
		}
		declared = append(declared, jsonv.Member{Key: t.Name, Value: t.declared()})
		d.notes[source.Key("tools", t.Name)], d.operations[t.Name] = t.notes, t.Operation
	}
	entities := jsonv.NewObject()
	for _, e := range b.entities {
		entities, d.notes[source.Key("entities", e.name())] = entities.With(e.name(), e.declared()), e.notes
	}
	// A table fits on a page, since tasks that turn pages come only at the higher difficulties.
	style := object("page_size", 20)
	if intents[0].Method != "" {
		style = merged(style, object("errors", "http"))
	}
	d.domain = merged(d.domain, object("policy", b.policy(d.api), "style", style, "entities", entities, "tools", jsonv.NewObject(declared...)))
}

func (b *builder) policy(api *spec.API) string {
	policy := "You help a user who is signed in."
	if title := clip(oneLine(api.Title), 80); title != "" {
		policy = fmt.Sprintf("You help a user of %s. They are signed in.", title)
	}
	// An agent could translate a word or convert a number itself, and could doubt a drawn result.
	if len(b.subjects) > 0 {
		policy += " Use a tool for whatever it covers, with the user's values as they are given, and pass on what it returns."
	}
	var values []string
	for _, m := range b.fixed.Members() {
		values = append(values, fmt.Sprintf("`%s` is %s", m.Key, m.Value))
	}
	if values != nil {
		policy += " Wherever a tool takes it, " + strings.Join(values, ", ") + "."
	}
	return policy
}
