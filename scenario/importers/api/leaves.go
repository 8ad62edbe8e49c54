package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

// A leaf is a plain value, or a list of them, somewhere in an object.
type leaf struct {
	// Schema is that of one value, even in a list.
	*spec.Schema
	path     string          // dotted
	about    string          // its description
	beside   []spec.Property // the properties of its object, with itself
	list     bool
	required bool
	// forced means that it is optional in an object that is required and would else be empty.
	forced bool
	// opaque means that it is no plain value after all, so nobody can draw it.
	opaque bool
	// to is the entity of which it is a whole record.
	to *entity
}

// steps returns the leaf's path without the envelopes around it.
func (l leaf) steps() []string {
	steps := strings.Split(l.path, ".")
	for len(steps) > 1 && envelopes[spaced(steps[0])] {
		steps = steps[1:]
	}
	return steps
}

// words is the leaf's name as people would say it.
func (l leaf) words() string { return spaced(strings.Join(l.steps(), " ")) }

const (
	maxLeaves     = 120
	maxInner      = 10
	optionalDepth = 2
	requiredDepth = 4
)

// A walker lists the leaves of a schema.
type walker struct {
	input   bool               // it leaves out what only the server writes
	whole   map[string]*entity // by the names of their schemas; it does not go into these
	leaves  []leaf
	steps   int
	assumed bool // it is in an envelope that the schema calls optional
}

func (w *walker) walk(s *spec.Schema, prefix string, required bool) {
	depth := strings.Count(prefix, ".") + 1
	properties := slices.DeleteFunc(slices.Clone(s.Properties()), func(p spec.Property) bool { return w.skips(p) })
	for _, p := range properties {
		if w.steps > maxLeaves && depth > 1 {
			return
		}
		// In an optional object, a value cannot be sent without those that are required beside it.
		crowded := slices.ContainsFunc(properties, func(q spec.Property) bool { return q.Required && q.Name != p.Name })
		l := leaf{Schema: p.Schema, path: prefix + p.Name, about: p.Description(), beside: properties, required: required && p.Required}
		l.forced = l.required && w.assumed
		// A body's envelope is needed, whether or not the schema says so.
		if w.input && depth == 1 && !p.Required && p.Type() == "object" && setOf("data input body")[spaced(p.Name)] {
			w.assumed = true
			w.walk(p.Schema, p.Name+".", true)
			w.assumed = false
			continue
		}
		if w.steps++; w.input && !required && crowded || w.steps > maxLeaves && (!l.required || !w.input) {
			continue
		}
		if l.list = p.Type() == "array"; l.list {
			l.Schema = p.Items()
			l.about = cmp.Or(l.about, l.Description())
		}
		nested := l.Type() == "object"
		if nested && !envelopes[spaced(p.Name)] && !w.wraps(p, properties) {
			l.to = w.whole[l.Name]
		}
		limit := optionalDepth
		if w.input && l.required || envelopes[spaced(p.Name)] {
			limit = requiredDepth
		}
		unnamable := strings.ContainsAny(p.Name, ".{}") || len(wordsOf(p.Name)) == 0
		// A large object would use up the steps that the properties after it need.
		large := len(l.Properties()) > maxInner && !envelopes[spaced(p.Name)] && (!w.input || !l.required)
		if nested && l.to == nil && !l.list && !unnamable && !large && depth < limit && w.enter(l) {
			continue
		}
		l.opaque = unnamable || nested && l.to == nil || l.Type() == "array" || l.holdsFile()
		w.leaves = append(w.leaves, l)
	}
}

func (w *walker) skips(p spec.Property) bool {
	if w.input {
		return p.Get("readOnly").Bool()
	}
	return p.Get("writeOnly").Bool() || p.Get("deprecated").Bool()
}

// wraps reports whether a property is the record that an input carries, as in {"pet": {...}}.
func (w *walker) wraps(p spec.Property, all []spec.Property) bool {
	other := func(q spec.Property) bool { return q.Name != p.Name && !idWords[lastWord(spaced(q.Name))] }
	return w.input && !slices.ContainsFunc(all, other)
}

// enter adds the leaves of an object, and reports whether it has any.
func (w *walker) enter(l leaf) bool {
	from := len(w.leaves)
	w.walk(l.Schema, l.path+".", l.required)
	inner := w.leaves[from:]
	if w.input && l.required && !slices.ContainsFunc(inner, func(l leaf) bool { return l.required }) {
		if !force(inner) {
			w.leaves = w.leaves[:from]
		}
	}
	return len(w.leaves) > from
}

// force chooses what fills a required object that requires nothing, and reports whether anything can.
// Two values with no default belong together, as a latitude and a longitude do. Of more, the first will do.
func force(inner []leaf) bool {
	var plain, open []int
	for i, l := range inner {
		if l.opaque || l.Type() == "boolean" || idWords[lastWord(l.words())] {
			continue
		}
		plain = append(plain, i)
		if statedDefault(l).IsZero() {
			open = append(open, i)
		}
	}
	chosen := slices.Concat(open, plain)
	if len(open) == 2 && len(plain) == 2 {
		inner[open[1]].forced = true
	}
	if len(chosen) > 0 {
		inner[chosen[0]].forced = true
	}
	return len(chosen) > 0
}

// inputLeaves has the end of a span after its start, which is the order that the composer expects.
func inputLeaves(s *spec.Schema, whole map[string]*entity) []leaf {
	w := walker{input: true, whole: whole}
	w.walk(s, "", true)
	var ends []leaf
	rest := slices.DeleteFunc(w.leaves, func(l leaf) bool {
		isEnd := endWords.any(wordsOf(l.words())) && !momentField("", l).IsZero()
		if isEnd {
			ends = append(ends, l)
		}
		return isEnd
	})
	return append(rest, ends...)
}

func resultLeaves(s *spec.Schema, whole map[string]*entity) []leaf {
	w := walker{whole: whole}
	w.walk(s, "", true)
	return w.leaves
}

// A shape is how a result holds its records.
type shape struct {
	record  *spec.Schema // nil if the result is no record, and no list of them
	many    bool
	wrapper string // the dotted key around the record or the list
	total   string
	next    string
}

var (
	listKeys   = setOf("data items results result records content value values entries list hits edges nodes elements rows objects resources")
	recordKeys = setOf("data result item record response value")
	totalKeys  = setOf("total totalcount totalelement totalitem totalresult count totalsize totalrecord")
	nextKeys   = setOf("next nextcursor nextpage nextpagetoken nexttoken nextoffset cursor")
)

// shapeOf finds the records in a result, given what they are called.
func shapeOf(result *spec.Schema, noun string, depth int) shape {
	isRecord := func(s *spec.Schema) bool { return len(s.Properties()) > 0 }
	if result.Type() == "array" && isRecord(result.Items()) {
		return shape{record: result.Items(), many: true}
	}
	if !isRecord(result) {
		return shape{}
	}
	found := shape{record: result}
	if result.Property("id") != nil || depth == 2 {
		return found
	}
	lists := 0
	for _, p := range result.Properties() {
		if p.Type() == "array" {
			lists++
		}
	}
	for _, p := range result.Properties() {
		name := strings.ToLower(strings.Trim(p.Name, "_"))
		named := key(p.Name) == key(noun) || key(p.Name) == key(lastWord(noun)) || name == "embedded"
		sole := lists == 1 && p.Type() == "array" && isPlural(noun) && result.Property("name") == nil
		holds := named || sole || recordKeys[name]
		if !holds && !listKeys[name] || strings.Contains(p.Name, ".") {
			continue
		}
		if inner := shapeOf(p.Schema, noun, depth+1); inner.record != nil && (holds || inner.many) {
			found = shape{record: inner.record, many: inner.many, wrapper: strings.TrimSuffix(p.Name+"."+inner.wrapper, ".")}
			break
		}
	}
	for _, p := range result.Properties() {
		switch {
		case totalKeys[key(p.Name)] && p.Type() == "integer":
			found.total = p.Name
		case nextKeys[key(p.Name)] && p.Type() != "object":
			found.next = p.Name
		}
	}
	return found
}

// holdsFile reports whether a value is a file's content, which no user types.
func (l leaf) holdsFile() bool {
	format := l.Get("format").Str()
	encoded := format == "byte" || strings.Contains(strings.ToLower(firstSentence(l.about)), "base64")
	return l.Type() == "file" || format == "binary" || encoded && !strings.Contains(l.about, "URL")
}
