package api

import (
	_ "embed"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

//go:embed values.yaml
var valuesFile string

type hint struct {
	name  *regexp.Regexp
	field jsonv.Value
}

// hints are those of values.yaml, by its top-level keys.
var hints = sync.OnceValue(func() map[string][]hint {
	all := map[string][]hint{}
	for _, group := range embedded("values.yaml", valuesFile).Members() {
		for _, m := range group.Value.Members() {
			all[group.Key] = append(all[group.Key], hint{regexp.MustCompile(`^(` + m.Key + `)$`), m.Value})
		}
	}
	return all
})

// hinted returns the field that the first of these phrases to have a hint suggests, which may be absent.
func hinted(group string, phrases ...string) jsonv.Value {
	for _, phrase := range phrases {
		phrase = singular(strings.TrimSpace(phrase))
		words := strings.Fields(phrase)
		for _, h := range hints()[group] {
			for i := max(0, len(words)-longestHint); i < len(words); i++ {
				if h.name.MatchString(strings.Join(words[i:], " ")) {
					return h.field
				}
			}
		}
	}
	return jsonv.Value{}
}

const (
	longestHint = 3 // in words
	maxValues   = 40
)

// guess returns a field of the domain format, with its type, for a value of the API. owner is what it belongs to.
func guess(owner string, l leaf) jsonv.Value {
	var field jsonv.Value
	switch kind := l.Type(); {
	case kind == "boolean":
		field = object("type", "boolean")
	case len(l.Enum()) > 0:
		field = enumField(l)
	case kind == "integer" || kind == "number":
		field = numberField(owner, l)
	default:
		if field = momentField(owner, l); field.IsZero() {
			field = textField(owner, l)
		}
	}
	return merged(field, object("list", l.list))
}

var plainWord = regexp.MustCompile(`^[A-Za-z][A-Za-z_ -]{2,}$`)

func enumField(l leaf) jsonv.Value {
	values := l.Enum()
	adjective := setOf("status state")[lastWord(l.words())] && !l.list && !slices.ContainsFunc(values, func(v jsonv.Value) bool { return !plainWord.MatchString(v.Str()) })
	if len(values) > maxValues {
		return object("type", "text", "values", values[:maxValues])
	}
	return object("type", "enum", "values", values, "adjective", adjective, "quiet", len(values) == 1)
}

var statedRange = regexp.MustCompile(`(?i)(?:from|between|range(?: of| is)?) (-?\d+(?:\.\d+)?)(?: \(.*?\))? ?(?:to|and|-) ?(-?\d+(?:\.\d+)?)`)

var currencyNames = setOf("currency symbol pair asset coin wallet")

func numberField(owner string, l leaf) jsonv.Value {
	field := hinted("numbers", owner+" "+l.words(), firstWord(l.words()))
	if head := headOf(l); strings.HasPrefix(head, l.words()+" ") && !codeWords[lastWord(head)] {
		field = firstOf(hinted("numbers", head), field) // a season that is "the season year"
	}
	if field.IsZero() {
		field = object("min", 2, "max", 60, "step", 1)
		if examples := append(l.Examples(), statedDefault(l)); examples[0].Float() >= 4 {
			field = merged(field, object("min", math.Round(examples[0].Float()/2), "max", math.Round(examples[0].Float()*2)))
		}
	}
	// "$20 with the currency CHF" is no amount.
	if typeOf(field) == domain.Money && slices.ContainsFunc(l.beside, func(p spec.Property) bool { return currencyNames.any(wordsOf(p.Name)) }) {
		field = merged(field, object("type", "number", "step", 1))
	}
	if field.Get("max").Float() >= 40 && field.Get("step").IsZero() && typeOf(field) != domain.Money {
		field = merged(field, object("step", 1))
	}
	if typeOf(field) != domain.Money {
		field = merged(field, object("unit", unitOf(l)))
	}
	if l.Type() == "integer" {
		field = field.With("type", jsonv.NewString("integer"))
		if field.Get("step").Float() <= 1 {
			field = field.With("step", jsonv.Value{})
		}
	}
	field = merged(object("type", "number"), field)
	if !field.Get("values").IsZero() {
		return field
	}
	least, most := bounds(l)
	low, high := max(field.Get("min").Float(), least), min(field.Get("max").Float(), most)
	if low >= high {
		low = max(least, min(1, most-10))
		high, field = min(most, low+100), field.With("step", jsonv.Value{})
	}
	if high-low <= 1 && l.Type() == "number" {
		field = field.With("step", jsonv.NewNumber("0.01"))
	}
	const largest = 1e12
	return merged(field, object("min", max(-largest, min(low, high, largest)), "max", max(-largest, min(high, largest))))
}

// bounds returns the least and the greatest number that a schema, or its description, allows.
func bounds(l leaf) (least, most float64) {
	least, most = math.Inf(-1), math.Inf(1)
	if stated := statedRange.FindStringSubmatch(l.about); stated != nil {
		low, _ := jsonv.Parse(stated[1])
		high, _ := jsonv.Parse(stated[2])
		if low.Float() < high.Float() {
			least, most = low.Float(), high.Float()
		}
	}
	margin := 1.0
	if l.Type() == "number" {
		margin = 0.01
	}
	if v := l.Get("minimum"); v.Kind() == jsonv.Number {
		least = v.Float()
	}
	if v := l.Get("maximum"); v.Kind() == jsonv.Number {
		most = v.Float()
	}
	if v := l.Get("exclusiveMinimum"); v.Kind() == jsonv.Number {
		least = v.Float() + margin
	}
	if v := l.Get("exclusiveMaximum"); v.Kind() == jsonv.Number {
		most = v.Float() - margin
	}
	return least, most
}

func firstWord(phrase string) string {
	first, _, _ := strings.Cut(phrase, " ")
	return first
}

var (
	formatHints = map[string]string{"email": "email", "uri": "url", "url": "url", "hostname": "host", "ipv4": "ip", "password": "password"}
	// describedAs finds the kinds of value that a description names more surely than a name does.
	describedAs = regexp.MustCompile(`(?i)\b(email address|ip address|phone number|language code|country code|currency code|iata|icao|url|sql|city, state)\b`)
	// aside is where a description turns from a value to its use.
	aside       = regexp.MustCompile(` (for which|whose|that|to be) `)
	namesPoints = regexp.MustCompile(`(?i)\blat(itude)?, ?(longitude|lng|lon)\b|\b(longitude|lng|lon), ?lat(itude)?\b`)
	namesCode   = regexp.MustCompile(`(?i)\b(id|identifier|code)s?\b|\w{4} number\b`)
	codeWords   = setOf("id identifier code number")
	holdsText   = regexp.MustCompile(`(?i)^(the )?(\w+ )?(text|content) (content )?of `)
	// quotesCode finds the 'en' of "The language, default is 'en'.", which shows that "English" will not do.
	quotesCode = regexp.MustCompile(`['"]([a-z]{2}([-_][A-Za-z]{2})?|[A-Z]{2,3})['"]`)
	// aboutWhat finds "city" in "The name of the city to look up."
	aboutWhat = regexp.MustCompile(`(?i)^(?:the |an? )?(?:\w+ )?(name|title|code) of (?:the |an? )?(\w+)`)
)

// namedText returns the field that a text's format, description or name suggests, which may be absent.
func namedText(owner string, l leaf) jsonv.Value {
	name, head := l.words(), headOf(l)
	byName := hinted("texts", name)
	phrases := []string{formatHints[l.Get("format").Str()]}
	if namesPoints.MatchString(l.about) && byName.Get("kind").Str() != "bounding box" {
		phrases = append(phrases, "coordinate")
	} else if !isProse(byName) && !idWords[lastWord(name)] {
		// A name that says enough gives way only to what the description calls the value itself.
		found := spaced(describedAs.FindString(aside.Split(clip(l.about, 160), 2)[0]))
		if byName.IsZero() || found != "url" || strings.Contains(head, found) {
			phrases = append(phrases, found)
		}
	}
	if holdsText.MatchString(l.about) && !strings.Contains(name, "html") && !setOf("subject title name query")[name] {
		phrases = append(phrases, "message")
	}
	// An agent may turn "French" into "fr", but passes "fr" on as it is.
	spoken := lastWord(singular(name)) == "language" && !strings.Contains(l.about, "English")
	coded := strings.TrimSuffix(singular(name), " code") + " code"
	short := strings.Contains(l.about, "ISO") || strings.Contains(l.about, "two-letter") || quotesCode.MatchString(l.about) || spoken
	if short && (byName.IsZero() || !jsonv.Equal(hinted("texts", coded), hinted("texts", "code"))) {
		phrases = append(phrases, coded)
	}
	if head == "name" && !strings.Contains(name, "name") {
		phrases = append(phrases, name+" name")
	}
	described := ""
	if about := aboutWhat.FindStringSubmatch(l.about); about != nil && !strings.Contains(name, " ") {
		described = strings.ToLower(about[2] + " " + about[1])
		if !strings.Contains(owner, strings.ToLower(about[2])) {
			phrases = append(phrases, described)
		}
	}
	narrower := key(lastWord(head)) == key(lastWord(name)) || name == "query" && key(lastWord(head)) == "name"
	if strings.Contains(head, " ") && narrower && !strings.Contains(owner, firstWord(head)) {
		phrases = append(phrases, head)
	}
	named := hinted("texts", append(phrases, owner+" "+name, described)...)
	named = firstOf(named, numberAsText(hinted("numbers", name)))
	// A player's tag that is "the unique identifier" is no label such as "urgent".
	if isCategory(named) && codeWords[lastWord(singular(head))] || named.IsZero() && namesCode.MatchString(firstSentence(l.about)) {
		return hinted("texts", "code")
	}
	return firstOf(named, hinted("texts", head))
}

// isCategory reports whether a field's values are plain words that were guessed from its name, such as "standard".
func isCategory(field jsonv.Value) bool {
	first := field.At("values.0").Str()
	return first != "" && smallsOnly.FindString(first) == first && field.Get("kind").IsZero()
}

// textField returns the first way to draw a text that gives values which its schema allows.
func textField(owner string, l leaf) jsonv.Value {
	if l.Get("format").Str() == "uuid" {
		return object("type", "text", "pattern", "uuid")
	}
	named, listed := namedText(owner, l), listedValues(l)
	examples := slices.DeleteFunc(l.Examples(), func(v jsonv.Value) bool { return len(v.Text()) > 80 || v.Text() == "string" })
	var options []jsonv.Value
	switch known := slices.Concat(listed, examples); {
	case isProse(named) && len(listed) < 2:
	case len(listed) > 1, len(known) > 0 && (named.IsZero() || jsonv.Equal(named, hinted("texts", "type"))), len(listed) == 1 && (isCategory(named) && statedDefault(l).IsZero() || !resembles(listed[0].Text(), named)):
		options = append(options, object("values", known))
	}
	options = append(options, named)
	if named.Get("draw").Str() == "phone" {
		options = append(options, object("pattern", "{212|415|608}55501##"), object("pattern", "+1{212|415|608}55501##"))
	}
	options = append(options, object("pattern", patternFor(l.Get("pattern").Str())), object("values", examples), madeUp(l), object("draw", "word"))
	options = slices.DeleteFunc(options, func(option jsonv.Value) bool { return len(option.Members()) == 0 })
	for i, option := range options {
		options[i] = merged(object("type", "text"), option)
	}
	return options[max(0, slices.IndexFunc(options, func(option jsonv.Value) bool { return broken(l.Schema, samples(option)) == nil }))]
}

// unknownCode is drawn for a text of which nothing is known. An agent passes a code on, and may doubt a wrong word.
const unknownCode = "??-####"

// madeUp returns a field for a text that nothing suggests values for. Only a name gets a name.
func madeUp(l leaf) jsonv.Value {
	if labelRank(lastWord(l.words())) >= 0 || labelRank(lastWord(headOf(l))) >= 0 {
		return object("draw", "title")
	}
	return object("pattern", unknownCode)
}

// numberAsText turns a range into a few of its values, for an API that takes numbers as strings.
func numberAsText(field jsonv.Value) jsonv.Value {
	if field.IsZero() {
		return field
	}
	values := samples(merged(field, object("type", "integer")).With("step", jsonv.Value{}))[:8]
	return object("values", values, "kind", field.Get("kind"))
}

var (
	capitals   = regexp.MustCompile(`[A-Z]+`)
	smallsOnly = regexp.MustCompile(`[a-z ]+`)
	digits     = regexp.MustCompile(`\d+`)
)

// resembles reports whether a field's values are written as an example is.
func resembles(example string, field jsonv.Value) bool {
	shape := func(text string) string {
		return digits.ReplaceAllString(capitals.ReplaceAllString(smallsOnly.ReplaceAllString(text, "a"), "A"), "0")
	}
	drawn := samples(merged(object("type", "text"), field))
	return !field.Get("draw").IsZero() || slices.ContainsFunc(drawn, func(v jsonv.Value) bool { return shape(v.Text()) == shape(example) })
}

// defaultFor returns the stated default of a parameter that is drawn like this, if that could be one of its values.
// Users then never ask for it, and never leave the parameter out for an agent to ask about.
func defaultFor(decl jsonv.Value, l leaf) jsonv.Value {
	v := statedDefault(l)
	if v.IsZero() && !l.required && !l.forced && slices.ContainsFunc(decl.Get("values").Items(), func(w jsonv.Value) bool { return w.Str() == "all" }) {
		v = jsonv.NewString("all")
	}
	listed := slices.ContainsFunc(decl.Get("values").Items(), func(w jsonv.Value) bool { return jsonv.Equal(v, w) })
	switch kind := typeOf(decl); {
	case kind == domain.Integer && v.IsInt(), kind == domain.Number && v.Kind() == jsonv.Number:
		return v
	case kind == domain.Enum && listed && len(decl.Get("values").Items()) > 1:
		return v
	case kind == domain.Text && v.Kind() == jsonv.String && (!listed || len(decl.Get("values").Items()) > 1):
		return v
	}
	return jsonv.Value{}
}

func isProse(field jsonv.Value) bool { return typeOf(field) == domain.Prose }

// unknown reports whether nothing suggested a field's values.
func unknown(field jsonv.Value) bool {
	return setOf("title word")[field.Get("draw").Str()] || field.Get("pattern").Str() == unknownCode
}

func typeOf(field jsonv.Value) domain.Type { return domain.Type(field.Get("type").Str()) }

// holds reports whether a schema takes the JSON type in which a field's values are stored.
func holds(s *spec.Schema, field jsonv.Value) bool {
	kind := s.Type()
	switch typeOf(field) {
	case domain.Integer:
		return kind == "integer" || kind == "number" || kind == ""
	case domain.Number, domain.Money:
		return kind == "number" || kind == ""
	case domain.Boolean:
		return kind == "boolean"
	case domain.Enum:
		return (field.At("values.0").Kind() == jsonv.String) == (kind == "string" || kind == "")
	}
	return kind == "string" || kind == ""
}
