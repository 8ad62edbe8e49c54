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
	"github.com/wildgym/wildgym/scenario/internal/source"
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
	for doc, err := range source.YAML("values.yaml", valuesFile) {
		if err != nil {
			panic(err)
		}
		for _, group := range doc.Value.Members() {
			for _, m := range group.Value.Members() {
				all[group.Key] = append(all[group.Key], hint{regexp.MustCompile(`^(` + m.Key + `)$`), m.Value})
			}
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

var statedRange = regexp.MustCompile(`(?i)(?:from|between|range(?: of| is)?) (-?\d+(?:\.\d+)?) ?(?:to|and|-) ?(-?\d+(?:\.\d+)?)`)

func numberField(owner string, l leaf) jsonv.Value {
	field := hinted("numbers", owner+" "+l.words(), firstWord(l.words()))
	if field.IsZero() {
		field = object("min", 2, "max", 60)
		if examples := append(l.Examples(), l.Get("default")); examples[0].Float() >= 4 {
			field = object("min", math.Round(examples[0].Float()/2), "max", math.Round(examples[0].Float()*2))
		}
	}
	if l.Type() == "integer" {
		field = field.With("type", jsonv.NewString("integer"))
		if field.Get("step").Float() < 1 {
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
	describedAs = regexp.MustCompile(`(?i)\b(email address|ip address|phone number|language code|country code|currency code|iata|icao|url|sql|lat(?:itude)?, ?(?:longitude|lng|lon))`)
	holdsText   = regexp.MustCompile(`(?i)^(the )?(\w+ )?(text|content) (content )?of `)
	// quotesCode finds the 'en' of "The language, default is 'en'.", which shows that "English" will not do.
	quotesCode = regexp.MustCompile(`['"]([a-z]{2}([-_][A-Za-z]{2})?|[A-Z]{2,3})['"]`)
	// aboutWhat finds "city" in "The name of the city to look up."
	aboutWhat = regexp.MustCompile(`(?i)^(?:the |an? )?(?:\w+ )?(name|title|code) of (?:the |an? )?(\w+)`)
)

// textField returns the first way to draw a text that gives values which its schema allows.
func textField(owner string, l leaf) jsonv.Value {
	format := l.Get("format").Str()
	if format == "uuid" {
		return object("type", "text", "pattern", "uuid")
	}
	name := l.words()
	phrases := []string{formatHints[format]}
	if found := describedAs.FindString(firstSentence(l.about)); strings.Contains(found, ",") {
		phrases = append(phrases, "coordinate")
	} else if !isProse(hinted("texts", name)) && !idWords[lastWord(name)] {
		phrases = append(phrases, strings.ToLower(found))
	}
	if holdsText.MatchString(l.about) && !strings.Contains(name, "html") && name != "subject" && name != "title" && name != "name" {
		phrases = append(phrases, "message")
	}
	if strings.Contains(l.about, "ISO") || strings.Contains(l.about, "two-letter") || quotesCode.MatchString(l.about) {
		phrases = append(phrases, strings.TrimSuffix(singular(name), " code")+" code")
	}
	if about := aboutWhat.FindStringSubmatch(l.about); about != nil && !strings.Contains(name, " ") && !strings.Contains(owner, strings.ToLower(about[2])) {
		phrases = append(phrases, strings.ToLower(about[2]+" "+about[1]))
	}
	named := hinted("texts", append(phrases, owner+" "+name)...)
	if named.IsZero() {
		named = numberAsText(hinted("numbers", name))
	}
	listed := listedValues(l.about)
	examples := slices.DeleteFunc(l.Examples(), func(v jsonv.Value) bool { return len(v.Text()) > 80 || v.Text() == "string" })
	var options []jsonv.Value
	switch known := slices.Concat(listed, examples); {
	case isProse(named) && len(listed) < 2:
	case len(listed) > 1, len(known) > 0 && named.IsZero(), len(listed) == 1 && !resembles(listed[0].Text(), named):
		options = append(options, object("values", known))
	}
	options = append(options, named)
	if named.Get("draw").Str() == "phone" {
		options = append(options, object("pattern", "{212|415|608}55501##"), object("pattern", "+1{212|415|608}55501##"))
	}
	options = append(options, object("pattern", patternFor(l.Get("pattern").Str())), object("values", examples), object("draw", "title"), object("draw", "word"))
	options = slices.DeleteFunc(options, func(option jsonv.Value) bool { return len(option.Members()) == 0 })
	for i, option := range options {
		options[i] = merged(object("type", "text"), option)
	}
	return options[max(0, slices.IndexFunc(options, func(option jsonv.Value) bool { return broken(l.Schema, samples(option)) == nil }))]
}

// numberAsText turns a range into a few of its values, for an API that takes numbers as strings.
func numberAsText(field jsonv.Value) jsonv.Value {
	if field.IsZero() {
		return field
	}
	return object("values", samples(merged(field, object("type", "integer")).With("step", jsonv.Value{}))[:8])
}

var (
	leadsList = regexp.MustCompile(`(?i)(such as|e\.g\.|for example|example:|like|one of|either|options?\b|values?\b|supports?|supporting|can be|includes?\b|including)(.*)`)
	quoted    = regexp.MustCompile("'([^',][^']{0,40})'|\"([^\",][^\"]{0,40})\"|`([^`,][^`]{0,40})`")
	bareList  = regexp.MustCompile(`(?i)(?:such as|e\.g\.,?|either|one of:?) ((?:[\w/-]+(?: [\w/-]+)?(?:, (?:or |and )?| or ))+[\w/-]+(?: [\w/-]+)?)(?:[.)]|$)`)
	separator = regexp.MustCompile(`, (?:or |and )?| or | and `)
	shapeOnly = regexp.MustCompile(`(?i)yyyy|hh:|[{}<>]|latitude|^etc$|so on|^\s`)
)

// listedValues returns the values that a description offers, as in "such as 'bus' or 'tram'".
func listedValues(description string) []jsonv.Value {
	var texts []string
	if lead := leadsList.FindStringSubmatch(description); lead != nil {
		for _, match := range quoted.FindAllStringSubmatch(lead[2], maxValues) {
			texts = append(texts, match[1]+match[2]+match[3])
		}
	}
	if bare := bareList.FindStringSubmatch(description); texts == nil && bare != nil {
		texts = separator.Split(bare[1], maxValues)
	}
	var values []jsonv.Value
	for i, text := range texts {
		if !shapeOnly.MatchString(text) && slices.Index(texts, text) == i {
			values = append(values, jsonv.NewString(text))
		}
	}
	return values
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

func isProse(field jsonv.Value) bool { return typeOf(field) == domain.Prose }

// unknown reports whether nothing suggested a field's values.
func unknown(field jsonv.Value) bool { return setOf("title word")[field.Get("draw").Str()] }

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
