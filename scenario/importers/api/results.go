package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
)

const (
	maxReturns = 6
	lookupRows = 3
)

// describedResult takes a look-up's result from its schema.
func (t *tool) describedResult() {
	var fields []*field
	for _, l := range resultLeaves(t.record, nil) {
		name := strings.Join(l.steps(), "_")
		repeated := slices.ContainsFunc(fields, func(f *field) bool { return f.name == name })
		if l.opaque || repeated || !t.params.Get(name).IsZero() || t.day != "" && name == "date" {
			continue
		}
		f := &field{name: name, decl: worded(t.place.confine(guess(t.noun, l), l), l)}
		f.worth = worth(f, l)
		// Asked for by name alone, a field would not say which look-up it belongs to.
		f.decl = merged(f.decl, object("called", t.noun+" "+strings.TrimPrefix(calledOf(f.decl, l), t.noun+" ")))
		if !t.decl.Get("say").IsZero() {
			f.decl = unchained(f.decl)
		}
		if name != l.path {
			f.decl = merged(f.decl, object("path", l.path))
		}
		fields = append(fields, f)
	}
	slices.SortStableFunc(fields, func(a, b *field) int { return cmp.Compare(b.worth, a.worth) })
	returns := jsonv.NewObject()
	for _, f := range fields[:min(len(fields), maxReturns)] {
		returns = returns.With(f.name, f.decl)
	}
	t.decl = merged(t.decl, object("returns", returns))
	if t.many && t.day == "" {
		t.decl = merged(t.decl, object("rows", lookupRows, "style", object("list", t.wrapper)))
	}
}

// unchained keeps users from passing a result's value to another look-up, by giving it a kind that no parameter has.
func unchained(decl jsonv.Value) jsonv.Value {
	if decl.Get("draw").IsZero() {
		return without(decl, "kind")
	}
	return merged(decl, object("kind", "result"))
}

var listedResults = regexp.MustCompile(`(?i)(?:including|, such as) (?:its |their |the )?([^.;]+)`)

// inventResult makes up a result from the words of a function's name and description. Each value answers
// the request, so that an agent has reason to pass it on. Where no such value is known, it is a link to the answer.
func (b *builder) inventResult(t *tool, noun string) {
	t.notes = append(t.notes, "Its result is made up.")
	verb, named := splitName(t.Name)
	thing := cmp.Or(withoutVague(named), withoutVague(nounOf(wordsOf(noun))), "result")
	topical := firstOf(hinted("results", verb), hinted("results", thing, withoutVague(nounOf(wordsOf(noun)))))
	if verb == "reverse" {
		topical = object("address", object("draw", "address"))
	}
	for _, m := range topical.Members() {
		t.returns(m.Key, m.Value)
		if isProse(m.Value) {
			return // beside it, an agent would not think another value worth giving
		}
	}
	for _, name := range promised(t.intent) {
		decl := firstOf(hinted("numbers", name), hinted("texts", thing+" "+name))
		if lastWord(name) == "date" {
			decl = merged(object("type", "date"), askedSpan(t.intent, leaf{path: name}))
		}
		if !isProse(decl) {
			t.returns(name, decl)
		}
	}
	name, many := hinted("texts", singular(thing)+" name"), listVerbs[verb] || isPlural(thing)
	id, idDecl := b.followedID(t, noun)
	if listVerbs[verb] || id != "" {
		name = firstOf(name, object("draw", "title"))
	}
	// An agent would say that it found nothing if no result had the words that it searched for.
	if query := t.query(); query != "" {
		name = object("pattern", "{"+query+"} {Classic|Essentials|Highlights|Today|Select|Revisited|Collection}", "unique", true)
	}
	link := object("pattern", "https://example.com/view/######")
	own := firstOf(hinted("texts", thing), hinted("numbers", thing))
	if isProse(own) || own.Get("kind").Str() == "coordinates" || codeWords[lastWord(singular(thing))] {
		own = jsonv.Value{} // drawn with no regard to the request, it would be plainly wrong
	}
	switch {
	case id != "":
		t.returns("name", name)
		t.decl = merged(t.decl, object("returns", t.decl.Get("returns").With(id, merged(without(idDecl, "default"), object("quiet", true)))))
	case !topical.IsZero():
	case many && !name.IsZero() && reads(t.intent):
		t.returns("name", name)
		t.returns("link", link)
		t.decl = merged(t.decl, object("rows", lookupRows))
	case !many && !vague.any(wordsOf(t.Name)) && !own.IsZero() && t.decl.Get("returns").IsZero():
		t.returns(lastWord(thing), own) // such as a colour, or a country
	case len(t.decl.Get("returns").Members()) > 1, lastWord(thing) == "date" && !t.decl.Get("returns").IsZero():
	case t.takesOnlyIDs() && reads(t.intent):
		t.returns("name", name)
		fallthrough
	default:
		t.returns(lastWord(thing)+" link", link)
	}
	if t.decl.Get("returns").IsZero() {
		t.returns("result link", link)
	}
}

// promised returns the things that a description says a result has: "including its price", "the release dates of".
func promised(in *intent) []string {
	var parts []string
	if listed := listedResults.FindStringSubmatch(clip(in.Description, 400)); listed != nil && !strings.Contains(in.Description, "criteria") {
		parts = separator.Split(listed[1], maxReturns)
	} else if _, rest := opening(in); reads(in) && strings.Contains(rest, " of ") {
		wanted, _, _ := strings.Cut(subjectStart.ReplaceAllString(rest, ""), " of ")
		// Any other word there names the result itself.
		parts = slices.DeleteFunc(separator.Split(wanted, maxReturns), func(part string) bool { return key(lastWord(part)) != "date" })
	}
	var names []string
	for _, part := range parts {
		if name := singular(spaced(part)); name != "" && strings.Count(name, " ") < 3 && !vague[lastWord(name)] {
			names = append(names, name)
		}
	}
	return names
}

// query returns the required parameter that holds the words to search for, or "".
func (t *tool) query() string {
	for _, m := range t.params.Members() {
		if m.Value.Get("phrase").Str() == "matching {}" && strings.Map(withoutMarks, m.Key) == m.Key && !strings.Contains(m.Key, ".") {
			return m.Key
		}
	}
	return ""
}

// takesOnlyIDs reports whether the user has not named what a look-up is about, so that its result can.
func (t *tool) takesOnlyIDs() bool {
	return !slices.ContainsFunc(inputLeaves(t.Input, nil), func(l leaf) bool { return l.required && !idWords[lastWord(l.words())] })
}

// withoutVague drops the words at the end of a noun that only say "facts about".
func withoutVague(noun string) string {
	words := wordsOf(noun)
	for vague[at(words, -1)] {
		words = words[:len(words)-1]
	}
	return strings.Join(words, " ")
}

// returns adds a field to a made-up result, unless the result already repeats a parameter of that name.
func (t *tool) returns(name string, decl jsonv.Value) {
	returns := t.decl.Get("returns")
	taken := slices.ContainsFunc(t.params.Members(), func(m jsonv.Member) bool { return key(m.Key) == key(name) })
	taken = taken || slices.ContainsFunc(returns.Members(), func(m jsonv.Member) bool {
		return slices.Contains(wordsOf(m.Key), name) && name != "name" && name != "link"
	})
	// A city and a country that are drawn apart would not agree.
	placed := slices.ContainsFunc(returns.Members(), func(m jsonv.Member) bool { return isPlace(m.Value) })
	if decl.IsZero() || taken || placed && isPlace(decl) || len(returns.Members()) == maxReturns {
		return
	}
	decl = without(t.place.confine(decl, leaf{path: name}), "least", "most", "sums", "adjective", "phrase")
	if !decl.Get("values").IsZero() {
		decl = merged(object("type", "text"), decl)
	}
	if !isPlace(decl) || !reads(t.intent) {
		decl = unchained(decl)
	}
	returns = jsonv.NewObject(returns.Members()...).With(strings.ReplaceAll(name, " ", "_"), merged(decl, object("quiet", true)))
	t.decl = merged(t.decl, object("returns", returns))
}

func isPlace(decl jsonv.Value) bool { return setOf("city country")[decl.Get("draw").Str()] }

// followedID returns the id that another look-up takes of what this one finds, so that one can follow the other.
func (b *builder) followedID(t *tool, noun string) (string, jsonv.Value) {
	if !reads(t.intent) || len(t.params.Members()) == 0 {
		return "", jsonv.Value{}
	}
	_, named := splitName(t.Name)
	heads := []string{singular(lastWord(withoutVague(named))), singular(lastWord(withoutVague(nounOf(wordsOf(noun)))))}
	for _, other := range b.intents {
		for _, p := range other.Input.Properties() {
			words := wordsOf(p.Name)
			found := len(words) == 2 && idWords[words[1]] && slices.Contains(heads, words[0])
			if other.op == domain.Lookup && p.Required && found && t.Input.Property(p.Name) == nil && (p.Type() == "string" || p.Type() == "integer") {
				return p.Name, b.lookupParam(other, leaf{Schema: p.Schema, path: p.Name, about: p.Description(), required: true})
			}
		}
	}
	return "", jsonv.Value{}
}
