package phrase

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
)

// value is a value as the user types it.
func (v *Voice) value(f *domain.Field, x jsonv.Value) string {
	if x.Kind() == jsonv.Array {
		items := make([]string, len(x.Items()))
		for i, item := range x.Items() {
			items[i] = v.value(f, item)
		}
		return list(items)
	}
	if known := f.Words[x.Text()]; len(known) > 0 {
		return seed.Pick(v.Rand, known)
	}
	switch f.Type {
	case domain.Date:
		day, _ := time.Parse(time.DateOnly, x.Str())
		return v.day(day)
	case domain.DateTime:
		moment, _ := time.Parse(domain.DateTimeLayout, x.Str())
		return v.day(moment.Truncate(24*time.Hour)) + " at " + v.clock(moment) + " UTC"
	case domain.Time:
		moment, _ := time.Parse(domain.TimeLayout, x.Str())
		return v.clock(moment)
	case domain.Prose:
		return `"` + x.Str() + `"`
	case domain.Text:
		// Without quotes, nobody could tell where a phrase in lower case ends.
		if text := x.Str(); strings.Count(text, " ") > 1 && f.Draw == "" && strings.ToLower(text[1:]) == text[1:] {
			return `"` + text + `"`
		}
	}
	return v.Plain(f, x)
}

// Plain is a value in its most ordinary spelling.
func (v *Voice) Plain(f *domain.Field, x jsonv.Value) string {
	if x.Kind() == jsonv.Array {
		items := make([]string, len(x.Items()))
		for i, item := range x.Items() {
			items[i] = v.Plain(f, item)
		}
		return list(items)
	}
	switch {
	case f.Type == domain.Money:
		return v.money(x.Float())
	case f.Type == domain.Boolean && x.Bool():
		return "on"
	case f.Type == domain.Boolean:
		return "off"
	case f.Type == domain.Enum && f.Unit == "":
		return Choice(x)
	case f.Type == domain.Date:
		day, _ := time.Parse(time.DateOnly, x.Str())
		return day.Format("January 2, 2006")
	case f.Type == domain.DateTime:
		moment, _ := time.Parse(domain.DateTimeLayout, x.Str())
		return moment.Format("January 2, 2006 at 15:04")
	case f.Unit == "%" || strings.HasPrefix(f.Unit, "°"):
		return x.Text() + f.Unit
	case f.Unit == "people" && x.Text() == "1":
		return "1 person"
	case x.Text() == "1" && len(f.Unit) > 3:
		return "1 " + strings.TrimSuffix(f.Unit, "s")
	}
	if f.Numeric() && f.Pattern == "" && x.IsInt() && x.Float() >= 10000 && (f.Unit != "" || f.Most != nil) {
		return words(grouped(x.Text()), f.Unit)
	}
	return words(x.Text(), f.Unit)
}

// Choice is an enum's value without its underscores.
func Choice(x jsonv.Value) string {
	text := x.Text()
	if strings.Contains(text, "_") || len(text) > 4 && text == strings.ToUpper(text) && !strings.ContainsAny(text, "0123456789") {
		return domain.Spaced(text)
	}
	return text
}

func (v *Voice) money(amount float64) string {
	digits := grouped(strings.TrimSuffix(strconv.FormatFloat(math.Abs(amount), 'f', 2, 64), ".00"))
	if amount < 0 {
		return "-" + v.Currency + digits
	}
	return v.Currency + digits
}

// grouped puts commas between the thousands.
func grouped(digits string) string {
	whole, _, _ := strings.Cut(digits, ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

var nearDays = map[int]string{-1: "yesterday", 0: "today", 1: "tomorrow"}

func (v *Voice) day(day time.Time) string {
	ahead := int(day.Sub(v.Today).Hours() / 24)
	switch {
	case nearDays[ahead] != "" && v.chance(0.85):
		return nearDays[ahead]
	case ahead > 1 && ahead < 7 && day.Weekday() > v.Today.Weekday() && v.Today.Weekday() != time.Sunday && v.chance(0.5):
		return "this " + day.Weekday().String()
	case ahead < -120 || ahead > 120:
		return day.Format(v.of("January 2, 2006", "Jan 2, 2006", time.DateOnly, "2 January 2006"))
	case v.chance(0.2):
		return day.Format("January ") + ordinalNumber(day.Day())
	}
	return day.Format(v.of("January 2", "Jan 2", "January 2", "2 January", "Jan 2"))
}

func ordinalNumber(n int) string {
	suffix := "th"
	if n%10 >= 1 && n%10 <= 3 && n/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[n%10-1]
	}
	return fmt.Sprint(n, suffix)
}

func (v *Voice) clock(t time.Time) string {
	if t.Minute() == 0 {
		return t.Format(v.of("3pm", "3 pm", "15:04", "3 PM"))
	}
	return t.Format(v.of("3:04pm", "3:04 pm", "15:04", "3:04 PM"))
}

// attach puts a value into one of its field's phrases, or into a plain one.
func (v *Voice) attach(f *domain.Field, value string) string {
	if len(f.Phrase) > 0 {
		return smooth(seed.Pick(v.Rand, f.Phrase), value)
	}
	called := v.called(f)
	switch {
	case f.Type == domain.Boolean && f.Words != nil:
		return "as " + value
	case f.Type == domain.Boolean:
		return words("with", called, "turned", value)
	case strings.HasPrefix(value, "th") || strings.HasPrefix(value, "my ") || value == "it" || f.To != nil:
		if strings.Contains(value, called) {
			return "for " + value
		}
		return words("with", value, "as the", called)
	case f.Numeric() && f.Unit != "" && strings.Contains(called, f.Unit):
		return "with " + value
	case f.Numeric() || f.Dated() || f.Type == domain.Time:
		return words("with", article(called), "of", value)
	}
	return fill(v.of("with {} {}", "with the {} {}"), called, value)
}

// smooth fills a phrase, and drops the preposition that "tomorrow" does not take.
func smooth(phrase, value string) string {
	first, _, _ := strings.Cut(value, " ")
	bare := slices.Contains([]string{"today", "tomorrow", "yesterday"}, first) ||
		first == "this" && strings.Contains(value, "day") || value == "that day" || value == "that same day"
	if bare {
		phrase = strings.TrimPrefix(strings.Replace(" "+phrase, " on {}", " {}", 1), " ")
	}
	return fill(phrase, value)
}

func (v *Voice) called(f *domain.Field) string { return seed.Pick(v.Rand, f.Called) }
