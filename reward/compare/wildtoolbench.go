package compare

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// WildToolBench applies that benchmark's rules: the arguments are the golden
// ones exactly, or pass the schema and are equal but for similar strings.
func WildToolBench(want, got, schema jsonv.Value) bool {
	return sameTyped(want, got, func(w, g string) bool { return w == g }) ||
		sameTyped(want, got, similar) && conforms(got, schema)
}

func sameTyped(want, got jsonv.Value, sameString func(w, g string) bool) bool {
	if want.Kind() != got.Kind() || want.IsInt() != got.IsInt() {
		return false
	}
	switch want.Kind() {
	case jsonv.String:
		return sameString(want.Str(), got.Str())
	case jsonv.Array:
		return slices.EqualFunc(want.Items(), got.Items(), func(w, g jsonv.Value) bool { return sameTyped(w, g, sameString) })
	case jsonv.Object:
		return len(want.Members()) == len(got.Members()) && !slices.ContainsFunc(want.Members(), func(m jsonv.Member) bool {
			return !sameTyped(m.Value, got.Get(m.Key), sameString)
		})
	}
	return jsonv.Equal(want, got)
}

// conforms checks only the keywords that the benchmark does. A full validator
// would also apply ranges and patterns, and fail calls that it passes.
func conforms(v, schema jsonv.Value) bool {
	if options := schema.Get("anyOf").Items(); options != nil {
		return slices.ContainsFunc(options, func(option jsonv.Value) bool { return conforms(v, option) })
	}
	if enum := schema.Get("enum"); !hasType(v, schema.Get("type").Str()) || !enum.IsZero() && !among(v, enum.Items()) {
		return false
	}
	for _, name := range schema.Get("required").Items() {
		if v.Kind() == jsonv.Object && v.Get(name.Str()).IsZero() {
			return false
		}
	}
	for _, m := range v.Members() {
		property := schema.Get("properties").Get(m.Key)
		if property.IsZero() && !schema.Get("additionalProperties").Bool() || !property.IsZero() && !conforms(m.Value, property) {
			return false
		}
	}
	items := schema.Get("items")
	return items.IsZero() || !slices.ContainsFunc(v.Items(), func(item jsonv.Value) bool { return !conforms(item, items) })
}

func hasType(v jsonv.Value, name string) bool {
	switch name {
	case "integer":
		return v.IsInt()
	case "float":
		return v.Kind() == jsonv.Number
	case "null", "boolean", "number", "string", "array", "object":
		return v.Kind().String() == name
	}
	return true
}

func similar(golden, text string) bool {
	squeeze := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), "")) }
	if squeeze(golden) == squeeze(text) {
		return true
	}
	if want, got := []rune(golden), []rune(text); len(want) < 10 {
		// The lengths alone bound the ratio, which spares a long text the search.
		if len(got) > 2*len(want) || 2*float64(matchingRunes(got, want))/float64(len(want)+len(got)) < 0.8 {
			return false
		}
	}
	return rougeL(golden, text) >= 0.7
}

// matchingRunes is Ratcliff-Obershelp's count: the earliest longest common run,
// and the same again on each side of it.
func matchingRunes(a, b []rune) int {
	var atA, atB, longest int
	for i := range a {
		for j := range b {
			n := 0
			for i+n < len(a) && j+n < len(b) && a[i+n] == b[j+n] {
				n++
			}
			if n > longest {
				atA, atB, longest = i, j, n
			}
		}
	}
	if longest == 0 {
		return 0
	}
	return longest + matchingRunes(a[:atA], b[:atB]) + matchingRunes(a[atA+longest:], b[atB+longest:])
}

func rougeL(golden, text string) float64 {
	want, wantWords := sentences(golden)
	got, gotWords := sentences(text)
	if wantWords == 0 || gotWords == 0 {
		return 0
	}
	overlap := map[string]bool{}
	for _, x := range want {
		for _, y := range got {
			for _, w := range commonSubsequence(x, y, func(a, b string) bool { return a == b }) {
				overlap[w] = true
			}
		}
	}
	precision, recall := float64(len(overlap))/float64(gotWords), float64(len(overlap))/float64(wantWords)
	return 2 * (precision * recall / (precision + recall + 1e-8))
}

// sentences splits at every full stop, and counts the distinct words.
func sentences(text string) (split [][]string, distinct int) {
	seen := map[string]bool{}
	for sentence := range strings.FieldsFuncSeq(spaceHan(text), func(r rune) bool { return r == '.' }) {
		// As in the benchmark, a sentence of white space is one empty word.
		ws := strings.Split(strings.Join(strings.Fields(sentence), " "), " ")
		for _, w := range ws {
			seen[w] = true
		}
		split = append(split, ws)
	}
	return split, len(seen)
}

// spaceHan makes each Chinese character a word.
func spaceHan(text string) string {
	isHan := func(r rune) bool { return r >= 0x4e00 && r <= 0x9fa5 }
	if !strings.ContainsFunc(text, isHan) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if isHan(r) {
			b.WriteString(" " + string(r) + " ")
		} else {
			b.WriteRune(r)
		}
	}
	return strings.TrimSpace(b.String())
}
