package api

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// object builds an object from keys and values in turn. It leaves out what is absent, false or empty.
func object(pairs ...any) jsonv.Value {
	var members []jsonv.Member
	for i := 0; i < len(pairs); i += 2 {
		if v := value(pairs[i+1]); !v.IsZero() {
			members = append(members, jsonv.Member{Key: pairs[i].(string), Value: v})
		}
	}
	return jsonv.NewObject(members...)
}

func value(x any) jsonv.Value {
	switch x := x.(type) {
	case jsonv.Value:
		if x.Kind() != jsonv.Object || len(x.Members()) > 0 {
			return x
		}
	case string:
		if x != "" {
			return jsonv.NewString(x)
		}
	case bool:
		if x {
			return jsonv.NewBool(true)
		}
	case int:
		return jsonv.NewInt(int64(x))
	case float64:
		return jsonv.NewNumber(strconv.FormatFloat(x, 'f', -1, 64))
	case []jsonv.Value:
		if len(x) > 0 {
			return jsonv.NewArray(x...)
		}
	case []string:
		items := make([]jsonv.Value, len(x))
		for i := range x {
			items[i] = jsonv.NewString(x[i])
		}
		return value(items)
	default:
		panic(fmt.Sprintf("no JSON form for %T", x))
	}
	return jsonv.Value{}
}

// merged returns base with the members of over set.
func merged(base, over jsonv.Value) jsonv.Value {
	for _, m := range over.Members() {
		base = base.With(m.Key, m.Value)
	}
	return base
}

func without(object jsonv.Value, keys ...string) jsonv.Value {
	for _, key := range keys {
		object = object.With(key, jsonv.Value{})
	}
	return object
}

func only(object jsonv.Value, keys ...string) jsonv.Value {
	return jsonv.NewObject(slices.DeleteFunc(slices.Clone(object.Members()), func(m jsonv.Member) bool { return !slices.Contains(keys, m.Key) })...)
}

// embedded reads one of the package's own YAML files.
func embedded(name, text string) jsonv.Value {
	for doc, err := range source.YAML(name, text) {
		if err != nil {
			panic(err)
		}
		return doc.Value
	}
	return jsonv.Value{}
}

// oneLine makes a text of a description safe for a comment or a terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }), " ")
}

// clip cuts a text to about this many bytes.
func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "..."
}

// sentenceEnd also finds the abbreviations whose last dot ends nothing.
var sentenceEnd = regexp.MustCompile(`\b(?:[A-Za-z]\.){2,}|([.!?](?:\s|$)|\n\n)`)

func firstSentence(text string) string {
	text = clip(text, 400)
	for _, span := range sentenceEnd.FindAllStringSubmatchIndex(text, -1) {
		if span[2] >= 0 {
			return oneLine(text[:span[2]])
		}
	}
	return oneLine(text)
}

func firstOf(preferred, otherwise jsonv.Value) jsonv.Value {
	if preferred.IsZero() {
		return otherwise
	}
	return preferred
}

// some lists the first few of many names.
func some(names []string) string {
	const most = 12
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
