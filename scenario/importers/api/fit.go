package api

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// samples draws some values of a field that depends on no other.
func samples(field jsonv.Value) []jsonv.Value {
	var f domain.Field
	new(source.Decoder).Decode("", field.With("list", jsonv.Value{}), &f)
	if len(f.Values) >= 8 {
		return f.Values
	}
	r, drawn := seed.New(0, "samples"), slices.Clone(f.Values)
	for range 40 {
		drawn = append(drawn, backend.Scope{}.Draw(r, &f))
	}
	return drawn
}

// broken returns the keywords of a schema that refuse one of these values.
func broken(s *spec.Schema, values []jsonv.Value) []string {
	length := func(v jsonv.Value) float64 { return float64(utf8.RuneCountInString(v.Text())) }
	pattern, err := regexp.Compile(s.Get("pattern").Str())
	refusals := map[string]func(v jsonv.Value, limit float64) bool{
		"minLength": func(v jsonv.Value, limit float64) bool { return length(v) < limit },
		"maxLength": func(v jsonv.Value, limit float64) bool { return length(v) > limit },
		"minimum":   func(v jsonv.Value, limit float64) bool { return v.Float() < limit },
		"maximum":   func(v jsonv.Value, limit float64) bool { return v.Float() > limit },
		"pattern":   func(v jsonv.Value, _ float64) bool { return err != nil || !pattern.MatchString(v.Text()) },
	}
	var keywords []string
	for keyword, refuses := range refusals {
		limit := s.Get(keyword)
		if !limit.IsZero() && slices.ContainsFunc(values, func(v jsonv.Value) bool { return refuses(v, limit.Float()) }) {
			keywords = append(keywords, keyword)
		}
	}
	slices.Sort(keywords)
	return keywords
}

// patternFor returns a pattern of the domain format whose texts match a regular expression, or "".
func patternFor(expression string) string {
	const longest = 120
	tree, err := syntax.Parse(expression, syntax.Perl)
	if err != nil || len(expression) > longest {
		return ""
	}
	pattern := spell(tree)
	if len(pattern) > longest || !strings.ContainsAny(pattern, "#?") {
		return ""
	}
	return pattern
}

func spell(re *syntax.Regexp) string {
	has := func(low, high rune) bool {
		for i := 0; i < len(re.Rune); i += 2 {
			if re.Rune[i] <= low && high <= re.Rune[i+1] {
				return true
			}
		}
		return false
	}
	switch re.Op {
	case syntax.OpLiteral:
		return strings.Map(withoutMarks, string(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "?"
	case syntax.OpCharClass:
		switch {
		case has('0', '9'):
			return "#"
		case has('A', 'Z'):
			return "?"
		case len(re.Rune) > 0:
			return strings.Map(withoutMarks, string(re.Rune[len(re.Rune)-1]))
		}
	case syntax.OpCapture, syntax.OpAlternate:
		return spell(re.Sub[0])
	case syntax.OpPlus, syntax.OpStar:
		if re.Sub[0].Op == syntax.OpCapture || re.Sub[0].Op == syntax.OpConcat {
			return spell(re.Sub[0])
		}
		return clip(strings.Repeat(spell(re.Sub[0]), 5), 200)
	case syntax.OpRepeat:
		return clip(strings.Repeat(spell(re.Sub[0]), max(re.Min, min(re.Max, 6))), 200)
	case syntax.OpConcat:
		var all strings.Builder
		for _, part := range re.Sub {
			all.WriteString(spell(part))
		}
		return all.String()
	}
	return ""
}

// withoutMarks drops the characters that mean something in a pattern or a template.
func withoutMarks(r rune) rune {
	if strings.ContainsRune("#?{}|", r) {
		return -1
	}
	return r
}
