package domain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// The layouts in which moments are stored.
const (
	TimeLayout     = "15:04"
	DateTimeLayout = "2006-01-02T15:04:05Z"
)

var (
	timeLayouts     = []string{TimeLayout, time.TimeOnly}
	dateTimeLayouts = []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, "2006-01-02T15:04", "2006-01-02 15:04", time.DateOnly}
)

// Read returns a value in the one form in which the field stores it, so that equal
// meanings give equal states. Its error completes a sentence about the value.
func (f *Field) Read(v jsonv.Value) (jsonv.Value, error) {
	if !f.List {
		return f.ReadOne(v)
	}
	items := []jsonv.Value{v}
	if v.Kind() == jsonv.Array {
		items = slices.Clone(v.Items())
	}
	for i := range items {
		var err error
		if items[i], err = f.ReadOne(items[i]); err != nil {
			return v, err
		}
	}
	return jsonv.NewArray(items...), nil
}

// ReadOne is Read for a single value, or for one item of a list.
func (f *Field) ReadOne(v jsonv.Value) (jsonv.Value, error) {
	if v.Kind() == jsonv.Array || v.Kind() == jsonv.Object {
		return v, fmt.Errorf("must be a single value, not %s", v.Kind())
	}
	text := strings.TrimSpace(v.Text())
	switch f.Type {
	case Integer, Number, Money:
		return f.readNumber(text)
	case Boolean:
		yes, err := strconv.ParseBool(text)
		if err != nil {
			return v, fmt.Errorf("must be true or false")
		}
		return jsonv.NewBool(yes), nil
	case Enum:
		i := slices.IndexFunc(f.Values, func(w jsonv.Value) bool { return strings.EqualFold(w.Text(), text) })
		if i < 0 {
			return v, fmt.Errorf("must be one of %s", jsonv.NewArray(f.Choices()...))
		}
		return f.Values[i], nil
	case Date:
		return readMoment(text, dateTimeLayouts, time.DateOnly, "a date as YYYY-MM-DD")
	case Time:
		return readMoment(text, timeLayouts, TimeLayout, "a time as HH:MM")
	case DateTime:
		return readMoment(text, dateTimeLayouts, DateTimeLayout, "a date and time as YYYY-MM-DDTHH:MM:SSZ")
	case Ref:
		return f.To.Key.ReadOne(v)
	}
	return jsonv.NewString(text), nil
}

func (f *Field) readNumber(text string) (jsonv.Value, error) {
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || math.IsNaN(n) || math.Abs(n) > 1e15:
		return jsonv.Value{}, fmt.Errorf("must be a number of at most 15 digits")
	case f.Type == Integer && n != math.Trunc(n):
		return jsonv.Value{}, fmt.Errorf("must be a whole number")
	}
	return f.Number(n), nil
}

// Number returns n as the field stores it: money in cents, and other numbers to six places.
func (f *Field) Number(n float64) jsonv.Value {
	scale := 1e6
	switch f.Type {
	case Integer:
		scale = 1
	case Money:
		scale = 100
	}
	rounded := math.Round(n*scale)/scale + 0 // adding zero turns -0 into 0
	return jsonv.NewNumber(strconv.FormatFloat(rounded, 'f', -1, 64))
}

func readMoment(text string, layouts []string, stored, want string) (jsonv.Value, error) {
	if t, err := time.Parse(stored, text); err == nil { // as most are, and each layout that fails costs an error
		return jsonv.NewString(t.Format(stored)), nil
	}
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return jsonv.NewString(t.Format(stored)), nil
		}
	}
	return jsonv.Value{}, fmt.Errorf("must be %s", want)
}

// Choices returns the field's values, each once.
func (f *Field) Choices() []jsonv.Value {
	var choices []jsonv.Value
	for _, v := range f.Values {
		if !slices.ContainsFunc(choices, func(c jsonv.Value) bool { return jsonv.Equal(c, v) }) {
			choices = append(choices, v)
		}
	}
	return choices
}

// Missing reports whether a value is null or absent.
func Missing(v jsonv.Value) bool { return v.IsZero() || v.Kind() == jsonv.Null }

// Same reports whether two stored values are equal, but for the case of text.
func Same(a, b jsonv.Value) bool {
	if a.Kind() == jsonv.String {
		return b.Kind() == jsonv.String && strings.EqualFold(a.Str(), b.Str())
	}
	return jsonv.Equal(a, b)
}

// Compare orders two stored values of one field.
func Compare(a, b jsonv.Value) int {
	if a.Kind() == jsonv.Number {
		return cmp.Compare(a.Float(), b.Float())
	}
	return strings.Compare(a.Text(), b.Text())
}

// Spaced turns a name such as "dueDate" or "DUE_DATE" into "due date".
func Spaced(name string) string {
	var out strings.Builder
	var last rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			out.WriteByte(' ')
		}
		last = r
		if r == '_' || r == '-' || r == '.' {
			r = ' '
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

// Slots returns the names between braces in a template, with "" for {}.
func Slots(template string) []string {
	var names []string
	Fill(template, func(name string) string {
		names = append(names, name)
		return ""
	})
	return names
}

// Fill replaces each {name} of a template. What it puts in is not read again.
func Fill(template string, value func(name string) string) string {
	var out strings.Builder
	for {
		before, rest, opens := strings.Cut(template, "{")
		name, after, closes := strings.Cut(rest, "}")
		if !opens || !closes {
			return out.String() + template
		}
		out.WriteString(before)
		out.WriteString(value(name))
		template = after
	}
}

// IsFormula reports whether an expression is computed, and no literal.
func IsFormula(e Expr) bool {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(e.Str(), "-"), "$")
	return ok && rest != "" && (rest[0] < '0' || rest[0] > '9')
}
