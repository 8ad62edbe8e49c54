package api

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

// maxOptions is how many optional parameters of a look-up users may give.
const maxOptions = 4

// lookup makes a seeded look-up of an operation, or says why there can be none.
func (b *builder) lookup(in *intent) (*tool, error) {
	if in.Method != "" && in.Result != nil && in.record == nil && in.Result.Type() != "array" && len(b.entities) > 0 {
		return nil, errors.New("its result has no stated fields, and made-up ones would contradict the records")
	}
	t, noun := newTool(in), b.subject(in)
	options, led, leaves := 0, false, inputLeaves(in.Input, nil)
	t.focus(leaves)
	for _, l := range leaves {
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
		case !needed && !exact(b.lookupParam(in, l), l):
			t.ignored = append(t.ignored, l.path)
		default:
			decl := b.lookupParam(in, l)
			if phrase := leadingPhrase(decl, l); needed && !led && phrase != "" {
				decl, led = merged(decl, object("phrase", phrase)), true
			}
			if l.path == t.day {
				decl = merged(decl, object("called", "date", "phrase", "on {}"))
			}
			t.param(l, decl, decl)
		}
		if !needed && !t.params.Get(l.path).IsZero() {
			options++
		}
	}
	t.decl = object("lookup", noun)
	// The scripted user takes a first word that ends in s for a plural.
	if say := command(in); !reads(in) && !strings.HasSuffix(firstWord(say), "s") {
		t.decl = merged(t.decl, object("say", cmp.Or(t.withObject(say), say)))
	}
	if in.record != nil {
		t.describedResult()
	}
	if t.decl.Get("returns").IsZero() {
		b.inventResult(t, noun)
	}
	if verb, _ := splitName(in.Name); verb == "search" && !t.decl.Get("rows").IsZero() {
		t.decl = merged(t.decl, object("say", "search for "+noun))
	}
	return t, nil
}

// focus requires one parameter of a look-up that requires none, if an agent would else have to ask what to look for.
// In a calendar, whose rows are days, that is the day.
func (t *tool) focus(leaves []leaf) {
	if slices.ContainsFunc(leaves, func(l leaf) bool { return l.required || l.forced }) {
		return
	}
	verb, _ := splitName(t.Name)
	calendar := t.many && t.record.Property("date") != nil
	i := slices.IndexFunc(leaves, func(l leaf) bool {
		decl := guess(t.noun, l)
		if calendar {
			return typeOf(decl) == domain.Date && !l.list
		}
		known := typeOf(decl) == domain.Text && !unknown(decl) && statedDefault(l).IsZero()
		return setOf("search find filter")[verb] && known && !l.opaque && !isSetting(l) && !shapesList(l)
	})
	if i < 0 {
		return
	}
	leaves[i].forced = true
	if calendar {
		t.day = leaves[i].path
	}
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

func (b *builder) lookupParam(in *intent, l leaf) jsonv.Value {
	decl := without(worded(in.place.confine(guess(in.noun, l), l), l), "least", "most", "sums", "adjective", "phrase")
	// The one currency that a look-up about coins takes is a coin.
	sole := !slices.ContainsFunc(l.beside, func(p spec.Property) bool { return p.Name != l.path && currencyNames.any(wordsOf(p.Name)) })
	if jsonv.Equal(decl.Get("values"), hinted("texts", "currency").Get("values")) && sole && strings.Contains(strings.ToLower(in.about()), "crypto") {
		decl = merged(without(decl, "kind"), hinted("texts", "coin"))
	}
	if kind := typeOf(decl); kind == domain.Date || kind == domain.DateTime {
		decl = merged(decl, askedSpan(in, l))
	}
	words := wordsOf(l.words())
	// An agent may ask for a search term by any of these, unless one is another parameter.
	others := []string{"keyword", "topic"}
	taken := slices.ContainsFunc(l.beside, func(p spec.Property) bool { return slices.Contains(others, key(p.Name)) })
	if decl.Get("called").Str() == "search term" && !taken {
		decl = merged(decl, object("called", append([]string{"search term"}, others...)))
	}
	if l.required || l.forced {
		decl = without(decl, "quiet")
	}
	decl = merged(decl, object("kind", b.kindOf(in, decl, l), "default", defaultFor(decl, l)))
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

// exact reports whether a user could give an optional value alone, and every agent would then pass it in one form.
func exact(decl jsonv.Value, l leaf) bool {
	kind := decl.Get("kind").Str()
	numbers := l.list && (l.Type() == "number" || l.Type() == "integer") && len(l.Enum()) == 0
	// An agent may leave out the default, and "all".
	pointless := func(v jsonv.Value) bool { return jsonv.Equal(v, statedDefault(l)) || strings.EqualFold(v.Str(), "all") }
	values := decl.Get("values")
	if !values.IsZero() && len(slices.DeleteFunc(slices.Clone(values.Items()), pointless)) == 0 || jsonv.Equal(values, hinted("texts", "type").Get("values")) {
		return false
	}
	return !unknown(decl) && !numbers && typeOf(decl) != domain.DateTime && kind != "latitude" && kind != "longitude"
}

// kindOf says which parameters take over each other's values, as in "the same city". Those that are named and drawn
// alike do, such as ip and ip_address. An author is no artist, and one id is no other. It is "" where the field says it.
func (b *builder) kindOf(in *intent, decl jsonv.Value, l leaf) string {
	name := strings.TrimSuffix(l.words(), " name")
	if name == "name" || idWords[name] {
		name = in.noun + " " + name
	}
	kind, draw := decl.Get("kind").Str(), decl.Get("draw").Str()
	switch {
	case l.list, kind != "" && kind != "coordinates":
		return ""
	case idWords[lastWord(name)]:
		return name + " " + cmp.Or(l.Type(), "string")
	case typeOf(decl) != domain.Text && typeOf(decl) != domain.Enum:
		return ""
	case draw == "person", draw == "company", unknown(decl):
		return name
	case draw != "":
		return ""
	}
	alike := firstWord(name) + only(decl, "pattern", "values").String()
	if queryNames[key(name)] {
		alike = only(decl, "pattern", "values").String()
	}
	if b.kinds[alike] == "" {
		b.kinds[alike] = fmt.Sprintf("%s %d", name, len(b.kinds)+1)
	}
	return b.kinds[alike]
}

// leadingPhrase words a parameter as a look-up's subject, where its value speaks for itself: "the forecast for Oslo". It may be "".
func leadingPhrase(decl jsonv.Value, l leaf) string {
	switch name := key(l.words()); {
	case queryNames[name] && typeOf(decl) == domain.Text && !l.list:
		return "matching {}"
	case subjectNames[name] && !unknown(decl):
		return "for {}"
	}
	return ""
}

var subjectNames = setOf(`city cityname country location region address date year url ip ipaddress domain email currency symbol pair
	artist album song track author station phonenumber airportcode playername word name area countryname`)

func calledOf(decl jsonv.Value, l leaf) string { return cmp.Or(decl.Get("called").Str(), l.words()) }

// namesChoice reports whether a wording has one of the values that a required parameter chooses among.
func namesChoice(in *intent, wording string) bool {
	said := stemsOf(wording)
	return slices.ContainsFunc(inputLeaves(in.Input, nil), func(l leaf) bool {
		return l.required && slices.ContainsFunc(append(l.Enum(), listedValues(l)...), func(v jsonv.Value) bool { return said[stem(spaced(v.Str()))] })
	})
}

// subject is what people call a look-up's result, in words that fit no other look-up.
func (b *builder) subject(in *intent) string {
	options := subjects(in)
	// "The rankings of songs" would settle a choice among songs, artists and albums.
	neutral := slices.DeleteFunc(slices.Clone(options[:len(options)-1]), func(noun string) bool { return namesChoice(in, noun) })
	options = append(neutral, options...)
	i := slices.IndexFunc(options, func(noun string) bool { return !b.subjects[key(noun)] && in.singlesOut(noun) })
	noun := options[(i+len(options))%len(options)]
	b.subjects[key(noun)] = true
	return noun
}
