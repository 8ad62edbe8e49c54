package api

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
)

const (
	maxOptions = 4 // the optional parameters of a look-up that users may give
	maxReturns = 6
	lookupRows = 3
)

// lookup makes a seeded look-up of an operation, or says why there can be none.
func (b *builder) lookup(in *intent) (*tool, error) {
	if in.Method != "" && in.Result != nil && in.record == nil && in.Result.Type() != "array" && len(b.entities) > 0 {
		return nil, errors.New("its result has no stated fields, and made-up ones would contradict the records")
	}
	t, noun := newTool(in), b.subject(in)
	options, led := 0, false
	for _, l := range inputLeaves(in.Input, nil) {
		needed := l.required || l.forced
		switch to := b.lookupRef(in, l); {
		case needed && (isCredential(l.path) || !b.fixed.Get(l.path).IsZero()):
			b.fix(t, l)
		case l.opaque, !needed && (isSetting(l) || shapesList(l) || options == maxOptions || l.Type() == "boolean"):
			if err := t.pass(l); err != nil {
				return nil, err
			}
		case to != nil:
			t.param(l, refDecl(to, l), to.id.decl)
		default:
			decl := lookupParam(in, l)
			if needed && !led {
				decl, led = leading(decl, l), true
			}
			t.param(l, decl, decl)
		}
		if !needed && !t.params.Get(l.path).IsZero() {
			options++
		}
	}
	t.decl = object("lookup", noun)
	if in.record != nil {
		t.describedResult()
	}
	if t.decl.Get("returns").IsZero() {
		b.inventResult(t, noun)
	}
	return t, nil
}

// lookupRef returns the entity of which a look-up's parameter picks a record, if the agent could find one.
func (b *builder) lookupRef(in *intent, l leaf) *entity {
	e := b.referred(l, nil)
	for _, p := range in.parents {
		if p.param == l.path {
			e = b.parentEntity(in, p)
		}
	}
	if l.path == in.key && in.Method != "" {
		e = b.entityCalled(in.noun)
	}
	if e == nil || !e.has(domain.Search) || !holds(l.Schema, e.id.decl) {
		return nil
	}
	return e
}

func lookupParam(in *intent, l leaf) jsonv.Value {
	owner := in.noun
	if pastWords.any(wordsOf(in.Name + " " + firstSentence(in.Description))) {
		owner = "past " + owner
	}
	decl := without(worded(guess(owner, l), l), "least", "most", "sums", "adjective", "phrase")
	words := wordsOf(l.words())
	if l.required {
		decl = without(decl, "quiet")
	} else if unknown(decl) && !l.forced {
		decl = merged(decl, object("quiet", true))
	}
	if len(words) > 1 && idWords[at(words, -1)] && !l.list {
		decl = merged(decl, object("kind", l.words()+" "+cmp.Or(l.Type(), "string")))
	}
	if low, high := decl.Get("min").Float(), decl.Get("max").Float(); typeOf(decl) == domain.Integer && high-low > 3 {
		// A lower bound must not come out above its upper one.
		if middle := float64(int((low + high) / 2)); lowerBounds.any(words) {
			decl = merged(decl, object("max", middle))
		} else if upperBounds.any(words) {
			decl = merged(decl, object("min", middle+1))
		}
	}
	return decl
}

// leading words a look-up's first parameter as its subject, where a value speaks for itself: "the forecast for Oslo".
func leading(decl jsonv.Value, l leaf) jsonv.Value {
	switch words := singular(l.words()); {
	case queryNames[key(words)] && typeOf(decl) == domain.Text:
		return merged(decl, object("phrase", "matching {}"))
	case subjectNames[key(words)] && !unknown(decl):
		return merged(decl, object("phrase", "for {}"))
	}
	return decl
}

var subjectNames = setOf(`city cityname country location region address date year url ip ipaddress domain email currency symbol pair
	artist album song track author station phonenumber airportcode playername`)

func calledOf(decl jsonv.Value, l leaf) string { return cmp.Or(decl.Get("called").Str(), l.words()) }

var (
	// subjectEnd is where a description turns from what a function gives to how.
	subjectEnd = regexp.MustCompile(`(?i)[,:;(]| (including|such as|based on|according to|by|using|through|via|to|that|which|with|within|from|and (get|view|return|retrieve|provide|obtain)) |` +
		` ((of|for|in|about|on|at|near|between|associated with|related to|under) )?(an?|the|one or more) (\w+ )?(specifi\w+|given|particular|certain|provided|single|input)\b|` +
		` (of|for|in|about|on|at|near|between|associated|related)( an?| specifi\w+| two| multiple)\b`)
	subjectStart = regexp.MustCompile(`(?i)^((for|all|the|an?|some|list of|specifi\w+|real-time|detailed) )+`)
	danglers     = regexp.MustCompile(`(?i)( (of|for|in|about|on|at|associated|related|and|or))+$`)
	vague        = setOf("information info data details detail results result list")
)

// subject is what people call a look-up's result, which no other look-up is called.
func (b *builder) subject(in *intent) string {
	verb, named := splitName(in.Name)
	full := strings.Join(slices.DeleteFunc(wordsOf(in.Name), func(word string) bool { return word == verb }), " ")
	var options []string
	first, rest, _ := strings.Cut(firstSentence(cmp.Or(in.Summary, in.Description)), " ")
	first = singular(strings.ToLower(first))
	if readVerbs[first] || listVerbs[first] || setOf("calculate compute estimate extract predict")[first] {
		rest = subjectStart.ReplaceAllString(strings.ReplaceAll(rest, `"`, ""), "")
		rest = danglers.ReplaceAllString(subjectEnd.Split(rest+" ", 2)[0], "")
		if rest = strings.TrimSpace(rest); vague[strings.ToLower(rest)] {
			rest = strings.TrimSpace(named + " details")
		}
		if n := len(strings.Fields(rest)); n > 0 && n <= 8 && !setOf("whether if")[firstWord(rest)] {
			options = append(options, rest)
		}
	}
	switch {
	case setOf("check validate verify test")[verb]:
		options = append(options, strings.TrimSpace(full+" check"))
	case setOf("echo process perform execute run plan stream")[verb] && named != "":
		options = append(options, spaced(in.Name)+" result")
	case workVerbs[verb] && named != "":
		options = append(options, participle(verb)+" "+named, participle(verb)+" "+full)
	case (readVerbs[verb] || listVerbs[verb]) && named != "":
		options = append(options, full)
	}
	options = append(options, spaced(in.Name)+" result")
	i := slices.IndexFunc(options, func(noun string) bool { return !b.subjects[key(noun)] })
	noun := strings.Map(withoutMarks, options[(i+len(options))%len(options)])
	b.subjects[key(noun)] = true
	return noun
}

// describedResult takes a look-up's result from its schema.
func (t *tool) describedResult() {
	var fields []*field
	for _, l := range resultLeaves(t.record, nil) {
		name := strings.Join(l.steps(), "_")
		repeated := slices.ContainsFunc(fields, func(f *field) bool { return f.name == name })
		if l.opaque || repeated || !t.params.Get(name).IsZero() {
			continue
		}
		f := &field{name: name, decl: worded(guess(t.noun, l), l)}
		f.worth = worth(f, l)
		// Asked for by name alone, a field would not say which look-up it belongs to.
		f.decl = merged(f.decl, object("called", t.noun+" "+strings.TrimPrefix(calledOf(f.decl, l), t.noun+" ")))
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
	if t.many {
		t.decl = merged(t.decl, object("rows", lookupRows, "style", object("list", t.wrapper)))
	}
}

var listedResults = regexp.MustCompile(`(?i)(?:including|, such as) (?:its |their |the )?([^.;]+)`)

// inventResult makes up a result from the words of a function's name and description.
func (b *builder) inventResult(t *tool, noun string) {
	returns := jsonv.NewObject()
	add := func(name string, decl jsonv.Value) {
		name = strings.ReplaceAll(name, " ", "_")
		taken := slices.ContainsFunc(t.params.Members(), func(m jsonv.Member) bool { return key(m.Key) == key(name) })
		if !decl.IsZero() && !taken && !isProse(decl) && len(returns.Members()) < maxReturns {
			decl = without(decl, "least", "most", "sums", "adjective", "phrase")
			if !decl.Get("values").IsZero() {
				decl = merged(object("type", "text"), decl)
			}
			returns = returns.With(name, merged(decl, object("quiet", true)))
		}
	}
	names := slices.Concat(wordsOf(noun), wordsOf(t.Name))
	for _, h := range hints()["results"] {
		if slices.ContainsFunc(names, func(word string) bool { return h.name.MatchString(singular(word)) }) {
			for _, m := range h.field.Members() {
				add(m.Key, m.Value)
			}
			break
		}
	}
	topical := len(returns.Members()) > 0
	if listed := listedResults.FindStringSubmatch(clip(t.Description, 400)); listed != nil && !strings.Contains(t.Description, "criteria") {
		for _, part := range separator.Split(listed[1], maxReturns) {
			if name := singular(spaced(part)); strings.Count(name, " ") < 3 && name != "" {
				add(name, firstOf(hinted("numbers", name), hinted("texts", t.noun+" "+name)))
			}
		}
	}
	subject := singular(cmp.Or(t.noun, "record"))
	if !topical {
		add("name", firstOf(hinted("texts", subject+" name"), object("draw", "title")))
	}
	chained := b.chain(t, names, add)
	if !topical && !chained {
		add("reference", object("pattern", "??#####"))
		add("link", object("draw", "url"))
	}
	t.decl = merged(t.decl, object("returns", returns))
	if !topical && !chained && (listVerbs[t.verb] || isPlural(noun) && !vague[lastWord(noun)]) {
		t.decl = merged(t.decl, object("rows", lookupRows))
	}
	t.notes = append(t.notes, "Its result is made up.")
}

// chain adds to a search's result the ids that other look-ups take, so that one can follow the other.
func (b *builder) chain(t *tool, names []string, add func(string, jsonv.Value)) bool {
	for _, other := range b.intents {
		for _, p := range other.Input.Properties() {
			words := wordsOf(p.Name)
			found := len(words) == 2 && idWords[words[1]] && slices.ContainsFunc(names, func(name string) bool { return singular(name) == words[0] })
			if other.op == domain.Lookup && p.Required && found && t.Input.Property(p.Name) == nil && len(t.params.Members()) > 0 && (p.Type() == "string" || p.Type() == "integer") {
				add(p.Name, lookupParam(other, leaf{Schema: p.Schema, path: p.Name, about: p.Description()}))
				return true
			}
		}
	}
	return false
}
