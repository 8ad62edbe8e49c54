package pack

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/seed"
)

// A wording is one way to say a request: text with {slot} in place of a value,
// or {slot:it} where a pronoun points at one.
type wording struct {
	source string
	parts  []part
	whole  bool // it states every slot
}

// A part is text, then a slot unless slot is -1.
type part struct {
	text    string
	slot    int
	pronoun string
}

func (w *wording) states(slot int) bool {
	return slices.ContainsFunc(w.parts, func(p part) bool { return p.slot == slot && p.pronoun == "" })
}

func (w *wording) pronoun(slot int) string {
	for _, p := range w.parts {
		if p.slot == slot && p.pronoun != "" {
			return p.pronoun
		}
	}
	return ""
}

// fill puts in each slot's words, with a capital where they start a sentence.
func (w *wording) fill(words []string) string {
	var b strings.Builder
	for _, p := range w.parts {
		if p.slot >= 0 && vowelNumber.MatchString(words[p.slot]) && article.MatchString(p.text) {
			p.text = p.text[:len(p.text)-1] + "n "
		}
		if b.WriteString(p.text); p.slot < 0 {
			continue
		}
		word := p.pronoun
		if word == "" {
			word = words[p.slot]
		}
		if so := b.String(); so == "" || strings.HasSuffix(so, ". ") || strings.HasSuffix(so, "? ") {
			word = capital(word)
		}
		b.WriteString(word)
	}
	return b.String()
}

// "A {minutes}-minute call" takes "an" for 80.
var article, vowelNumber = regexp.MustCompile(`(^| )[aA] $`), regexp.MustCompile(`^(8|1[18]\b)`)

func capital(s string) string {
	r, size := utf8.DecodeRuneInString(s)
	if first, _, _ := strings.Cut(s, " "); size == 0 || strings.ContainsAny(first, "@_0123456789") {
		return s // an address or an id keeps its case
	}
	return string(unicode.ToUpper(r)) + s[size:]
}

var placeholder = regexp.MustCompile(`\{([a-z][a-z0-9_]*)(?::([^{}]+))?\}`)

// readWordings parses the wordings, and takes the template's slots from them.
func (t *template) readWordings(say, follow, again, change texts) error {
	for _, group := range []struct {
		name    string
		sources texts
		into    *[]wording
	}{{"say", say, &t.say}, {"change", change, &t.change}, {"follow", follow, &t.follow}, {"again", again, &t.again}} {
		for i, source := range group.sources {
			w, err := t.parse(source, i == 0 && (group.name == "say" || group.name == "change"), group.name == "change")
			if err == nil {
				err = t.checkWording(&w, group.name)
			}
			if err != nil {
				return fmt.Errorf("%s wording %q: %w", group.name, source, err)
			}
			*group.into = append(*group.into, w)
		}
	}
	return nil
}

func (t *template) parse(source string, declares, later bool) (wording, error) {
	w, at := wording{source: source}, 0
	for _, m := range placeholder.FindAllStringSubmatchIndex(source, -1) {
		name := source[m[2]:m[3]]
		if t.slot(name) < 0 && declares {
			t.slots = append(t.slots, &slot{name: name, noun: strings.ReplaceAll(name, "_", " "), later: later})
		}
		p := part{text: source[at:m[0]], slot: t.slot(name)}
		if p.slot < 0 || t.slots[p.slot].later != later {
			return w, fmt.Errorf("{%s} is not a slot here: the first say wording names the request's slots, and the first change wording new ones", name)
		}
		if m[4] >= 0 {
			p.pronoun = source[m[4]:m[5]]
		}
		w.parts, at = append(w.parts, p), m[1]
	}
	w.parts = append(w.parts, part{text: source[at:], slot: -1})
	if slices.ContainsFunc(w.parts, func(p part) bool { return strings.ContainsAny(p.text, "{}") }) {
		return w, errors.New("a slot must be like {city} or {city:there}")
	}
	return w, nil
}

func (t *template) checkWording(w *wording, group string) error {
	w.whole = group == "say" || group == "change"
	for i, s := range t.slots {
		if s.later == (group == "change") && !w.states(i) {
			if w.whole {
				return fmt.Errorf("it lacks {%s}", s.name)
			}
			return nil
		}
	}
	if group == "follow" {
		return errors.New("it leaves nothing out, so it belongs in say or again")
	}
	return nil
}

// text is a value as facts and statements hold it.
func text(v starlark.Value) string {
	if s, ok := starlark.AsString(v); ok {
		return s
	}
	return v.String()
}

// spoken writes a date or a time as a person would. With r, it varies the style.
func spoken(value string, r *seed.Rand) string {
	styles := []string{"January 2", "January 2", "Monday, January 2", "Jan 2"}
	layout := time.DateOnly
	if len(value) == len("15:04") && value[2] == ':' {
		layout, styles = "15:04", []string{"3:04 pm", "3:04 pm", "15:04"}
	} else if len(value) != len(layout) || value[4] != '-' {
		return value
	}
	moment, err := time.Parse(layout, value)
	if err != nil {
		return value
	}
	style := styles[0]
	if r != nil {
		style = seed.Pick(r, styles)
	}
	if style == "15:04" && moment.Hour() < 13 {
		style = styles[0] // "09:00" is clear, but "10:00" might be either
	}
	return strings.Replace(moment.Format(style), ":00 ", " ", 1)
}

func enumerate(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// spell is spell(value): a date, a time or a list, in words.
func spell(_ starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var v starlark.Value
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 1, &v); err != nil {
		return nil, err
	}
	var words []string
	for _, item := range items(v) {
		words = append(words, spoken(text(item), nil))
	}
	return starlark.String(enumerate(words)), nil
}

// money is money(amount): "$12.50", or "$12". Starlark's % has no precision.
func money(_ starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var v starlark.Value
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 1, &v); err != nil {
		return nil, err
	}
	f, ok := starlark.AsFloat(v)
	if !ok {
		return nil, fmt.Errorf("got %s, want a number", v.Type())
	}
	return starlark.String("$" + strings.TrimSuffix(strconv.FormatFloat(f, 'f', 2, 64), ".00")), nil
}
