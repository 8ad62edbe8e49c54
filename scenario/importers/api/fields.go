package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

// maxFields is how many fields an entity keeps, unless its tools need more.
const maxFields = 12

// maxShapes is how many schemas of one entity's records are read for fields.
const maxShapes = 3

// A field is one of an entity's, with its declaration in the domain format.
type field struct {
	name, key string
	own       string // the key without the entity's noun, once find has needed it
	decl      jsonv.Value
	to        *entity
	expanded  bool // results hold the whole record that it refers to
	essential bool // a tool needs it
	worth     int
}

func (f *field) list() bool { return f.decl.Get("list").Bool() }

// values is how the field's values are drawn, which for a ref are another entity's ids.
func (f *field) values() jsonv.Value {
	if f.to != nil {
		return f.to.id.decl
	}
	return f.decl
}

// find returns the field that a leaf of a record or of an input stands for, or nil.
func (e *entity) find(l leaf) *field {
	words := l.words()
	wanted := []string{key(words), e.ownKey(words), key(strings.TrimPrefix(words, "new ")), key(words + " id")}
	if idWords[lastWord(words)] {
		wanted = append(wanted, key(strings.TrimSuffix(words, " "+lastWord(words))))
	}
	fields := append([]*field{e.id}, e.fields...)
	for i, want := range wanted {
		for _, f := range fields {
			if f.own == "" {
				f.own = e.ownKey(spaced(f.name))
			}
			if (f.key == want || f.own == want) && (i < 3 || f.to != nil) {
				return f
			}
		}
	}
	return nil
}

// idOf finds the two words that may name an entity in "The ID of the origin station".
var idOf = regexp.MustCompile(`(?i)^(?:the )?(?:unique )?(?:id|identifier) of (?:the|an?) (\w+) ?(\w*)`)

// referred returns the entity that a leaf holds a record or an id of, or nil.
func (b *builder) referred(l leaf, from *entity) *entity {
	if l.to != nil {
		return l.to
	}
	if l.Type() == "boolean" || len(l.Enum()) > 0 {
		return nil
	}
	if l.Schema != nil && b.bySchema[l.Alternative] != nil {
		return b.bySchema[l.Alternative]
	}
	words := wordsOf(singular(l.words()))
	if !idWords[at(words, -1)] {
		if said := idOf.FindStringSubmatch(l.about); said != nil {
			if e := cmp.Or(b.entityCalled(said[2]), b.entityCalled(said[1])); e != from {
				return e
			}
		}
		// An API that calls the id "customer" says so.
		if e := b.entityCalled(l.words()); e != from && slices.Contains(wordsOf(firstSentence(l.about)), "id") {
			return e
		}
		return nil
	}
	for i := range words[:len(words)-1] {
		if e := b.entityCalled(strings.Join(words[i:len(words)-1], " ")); e != nil && (e != from || i > 0) {
			return e
		}
	}
	// An event id is a special event's, if there is no other kind of event.
	kinds := slices.DeleteFunc(slices.Clone(b.entities), func(e *entity) bool { return len(words) != 2 || lastWord(e.noun) != words[0] })
	if len(kinds) == 1 && kinds[0] != from && kinds[0].has(domain.Search) {
		return kinds[0]
	}
	return nil
}

// ensure returns the field for a leaf, which it adds if there is none.
func (b *builder) ensure(e *entity, l leaf) *field {
	if f := e.find(l); f != nil {
		return f
	}
	name := strings.Join(l.steps(), "_")
	f := &field{name: name, key: key(name), to: b.referred(l, e), expanded: l.to != nil}
	if f.to != nil {
		f.decl = refDecl(f.to, l)
	} else {
		f.decl = worded(e.intents[0].place.confine(guess(e.owner(), l), l), l)
	}
	if name != l.path {
		f.decl = merged(f.decl, object("path", l.path))
	}
	f.worth = worth(f, l)
	e.fields = append(e.fields, f)
	return f
}

func refDecl(to *entity, l leaf) jsonv.Value {
	called := l.words()
	if idWords[lastWord(singular(called))] && strings.Contains(called, " ") {
		called = called[:strings.LastIndex(called, " ")]
	}
	decl := object("ref", to.name(), "list", l.list)
	if called != strings.TrimSuffix(domain.Spaced(l.path), " id") {
		decl = merged(decl, object("called", called))
	}
	return decl
}

var (
	// technical fields are kept last, and nobody asks for them.
	technical = setOf("url uri href link links object self etag hash token key secret password html node cursor mode livemode uid version sid gid uuid id")
	calledAs  = map[string]string{"from": "sender", "to": "recipient", "q": "search term", "query": "search term", "at": "time", "created by": "creator", "time open": "opening time", "time close": "closing time"}
)

// groupings are the words by which an object only says that it holds several values.
var groupings = setOf("data details info criteria options preferences settings filter filters config parameters range")

// plainName is a nested value's name without the words that only group or repeat: "start date" for dateRange.startDate.
func plainName(l leaf) string {
	own := wordsOf(lastStep(l.path))
	words := wordsOf(l.words())
	outer := slices.DeleteFunc(words[:max(0, len(words)-len(own))], func(word string) bool { return groupings[word] || slices.Contains(own, word) })
	return strings.Join(append(outer, own...), " ")
}

// countable is a name that reads well after "a" and "another", as "days" and "data" do not.
func countable(name string, decl jsonv.Value, l leaf) string {
	first, rest, _ := strings.Cut(name, " ")
	numeric := typeOf(decl) == domain.Integer || typeOf(decl) == domain.Number
	switch {
	case isProse(decl) && name == "data":
		return "text"
	case first == "from" && rest != "" && typeOf(decl) == domain.Text:
		return "source " + rest
	case first == "to" && rest != "" && typeOf(decl) == domain.Text:
		return "target " + rest
	case !numeric || l.list || rest != "" || !isPlural(name):
		return name
	case strings.Contains(strings.ToLower(l.about), singular(name)+" ") && !strings.Contains(strings.ToLower(l.about), name):
		return singular(name)
	}
	return "number of " + name
}

// worded adds what people call a field, where its name would not do.
func worded(decl jsonv.Value, l leaf) jsonv.Value {
	words := plainName(l)
	called := cmp.Or(calledAs[words], countable(words, decl, l))
	// The name in {"category": {"id": ..., "name": ...}} is the category.
	other := func(p spec.Property) bool { return p.Name != lastStep(l.path) && !idWords[spaced(p.Name)] }
	if len(l.steps()) > 1 && lastWord(words) == "name" && !slices.ContainsFunc(l.beside, other) {
		called = strings.TrimSuffix(words, " name")
	}
	// The description spells out a name such as desc or lat.
	if head := headOf(l); len(words) > 2 && calledAs[words] == "" && strings.HasPrefix(lastWord(head), words) && len(lastWord(head)) > len(words)+3 {
		called = lastWord(head)
	}
	if stem, ok := strings.CutSuffix(words, " at"); ok {
		called = singular(stem) + " time"
	}
	if state, ok := strings.CutPrefix(words, "is "); typeOf(decl) == domain.Boolean && (ok || !strings.Contains(words, " ") && strings.HasSuffix(words, "ed")) {
		decl = merged(decl, object("called", state+" flag", "words", object("true", state, "false", "not "+state)))
	}
	if typeOf(decl) == domain.Date && (words == "date" || words == "dates") {
		decl = merged(decl, object("phrase", "on {}"))
	}
	if idWords[lastWord(called)] && lastWord(called) != "identifier" {
		called = strings.TrimSuffix(called, lastWord(called)) + strings.ToUpper(lastWord(called))
	}
	if steps := l.steps(); (len(steps) > 1 || called != domain.Spaced(steps[0])) && decl.Get("called").IsZero() {
		decl = merged(decl, object("called", called))
	}
	return decl
}

// worth ranks fields for an entity that has too many.
func worth(f *field, l leaf) int {
	words := l.words()
	score := 3 - len(l.steps()) - strings.Count(words, " ")/2
	switch kind := typeOf(f.decl); {
	case labelRank(words) >= 0:
		score += 5
	case f.to != nil:
		score += 3
	case technical[lastWord(singular(words))] || f.decl.Get("quiet").Bool():
		f.decl = merged(f.decl, object("quiet", true))
		score -= 4
	case kind == domain.Enum || kind == domain.Money:
		score += 3
	case unknown(f.decl):
		f.decl = merged(f.decl, object("quiet", true))
		score--
	case kind != domain.Boolean:
		score += 2
	}
	return score
}

var labelKeys = []string{"name", "title", "displayname", "fullname", "friendlyname", "subject", "label", "username", "lastname", "email", "hostname", "filename", "slug", "key"}

// labelRank is lower the better a field names its record, and negative if it does not.
func labelRank(words string) int { return slices.Index(labelKeys, key(words)) }

// furnish gives an entity the fields of its records, and those that its writes take.
func (b *builder) furnish(e *entity) {
	var skipped []string
	records := e.records()
	for _, record := range records[:min(len(records), maxShapes)] {
		for _, l := range resultLeaves(record, b.bySchema) {
			// A list of whole records is the other side of a ref, and would not agree with it.
			if l.opaque || l.to != nil && l.list || key(l.words()) == "id" && e.id.key != "id" || b.strayID(l, e) {
				skipped = append(skipped, l.path)
			} else {
				b.ensure(e, l)
			}
		}
	}
	described := len(e.fields) > 0
	for _, in := range e.intents {
		if in.op != domain.Create && in.op != domain.Update {
			continue
		}
		for _, l := range inputLeaves(in.Input, b.bySchema) {
			if l.opaque || l.to != nil && l.list || l.path == in.key || in.isParent(l.path) || isSetting(l) || e.isID(l) || !l.required && b.strayID(l, e) {
				continue
			}
			f := b.ensure(e, l)
			f.worth, f.essential = f.worth+1, f.essential || l.required || l.forced
			if typeOf(f.decl) != domain.Enum && len(l.Enum()) > 0 && f != e.id {
				f.to, f.decl = nil, merged(worded(guess(e.noun, l), l), object("path", f.decl.Get("path")))
			}
		}
	}
	if !described && !e.intents[0].deed && e.has(domain.Search, domain.Get) && len(e.fields) < 2 {
		b.ensure(e, leaf{path: "name"})
		b.ensure(e, leaf{path: "status"})
		e.notes = append(e.notes, "The API does not say what its records hold, so their fields are made up.")
	}
	e.pickLabel()
	e.trim(skipped)
}

// strayID reports whether a leaf is the id of a nested object that is no entity's record. Drawn alone, it would not agree with that object's name.
func (b *builder) strayID(l leaf, e *entity) bool {
	return len(l.steps()) > 1 && lastWord(l.words()) == "id" && b.referred(l, e) == nil
}

// isID reports whether an input names the entity's own id, and is not the name that a new record is given.
func (e *entity) isID(l leaf) bool {
	return e.find(l) == e.id || idWords[e.ownKey(l.words())]
}

func (in *intent) isParent(name string) bool {
	return slices.ContainsFunc(in.parents, func(p parent) bool { return p.param == name })
}

func (e *entity) pickLabel() {
	best := len(labelKeys)
	for _, f := range e.fields {
		rank := slices.Index(labelKeys, e.ownKey(spaced(f.name)))
		few := !f.decl.Get("values").IsZero() && len(f.decl.Get("values").Items()) < 8
		if labelKeys[max(rank, 0)] == "email" && !e.has(domain.Search) {
			continue
		}
		if rank >= 0 && rank < best && typeOf(f.decl) == domain.Text && !f.list() && !few {
			best, e.label = rank, f
		}
	}
	if e.label == nil {
		return
	}
	e.label.essential, e.label.decl = true, without(e.label.decl, "quiet")
	// A value that is drawn as the names are may be another record's name, and an answer with it would seem to be about that one.
	names := only(e.label.decl, "pattern", "values")
	for _, f := range e.fields {
		if f != e.label && len(names.Members()) > 0 && jsonv.Equal(names, only(f.decl, "pattern", "values")) {
			f.decl = merged(f.decl, object("quiet", true))
		}
	}
}

func (e *entity) trim(skipped []string) {
	ranked := slices.Clone(e.fields)
	slices.SortStableFunc(ranked, func(a, b *field) int { return cmp.Compare(b.worth, a.worth) })
	e.fields = slices.DeleteFunc(e.fields, func(f *field) bool {
		dropped := !f.essential && slices.Index(ranked, f) >= maxFields
		if dropped {
			skipped = append(skipped, f.name)
		}
		return dropped
	})
	if slices.Sort(skipped); skipped != nil {
		e.notes = append(e.notes, "Some fields are left out: "+some(slices.Compact(skipped))+".")
	}
}

// declared returns the entity in the domain format.
func (e *entity) declared() jsonv.Value {
	fields := jsonv.NewObject()
	for _, f := range e.fields {
		fields = fields.With(f.name, f.decl)
	}
	decl := object("id", merged(object("field", e.id.name), e.id.decl))
	if e.label != nil {
		known := []string{"the " + e.noun + ` "{}"`}
		switch e.label.decl.Get("draw").Str() {
		case "person":
			known = nil
		case "last_name":
			known = []string{"the " + e.noun + " named {}"}
		}
		decl = merged(decl, object("name", e.label.name, "known_as", known))
	}
	if e.intents[0].deed {
		decl = merged(decl, object("called", "request", "count", 1))
	}
	return merged(decl, object("fields", fields))
}
