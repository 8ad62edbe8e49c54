package phrase

import (
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// AsIn spells values for the meaning of a line that this voice has worded. It draws nothing.
func (v *Voice) AsIn(line string) goal.Speller {
	return func(f *domain.Field, x jsonv.Value) string { return v.told(line, f, x) }
}

func (v *Voice) told(line string, f *domain.Field, x jsonv.Value) string {
	if x.Kind() == jsonv.Array {
		items := make([]string, len(x.Items()))
		for i, item := range x.Items() {
			items[i] = v.told(line, f, item)
		}
		return list(items)
	}
	if known := f.Words[x.Text()]; len(known) > 0 {
		return known[0]
	}
	switch f.Type {
	case domain.Date:
		day, _ := time.Parse(time.DateOnly, x.Str())
		return v.toldDay(line, day)
	case domain.DateTime:
		moment, _ := time.Parse(domain.DateTimeLayout, x.Str())
		return v.toldDay(line, moment.Truncate(24*time.Hour)) + moment.Format(" at 15:04") + " UTC"
	case domain.Prose, domain.Text:
		return v.value(f, x)
	}
	return v.Plain(f, x)
}

// toldDay gives no date for a day that the line leaves the agent to work out.
func (v *Voice) toldDay(line string, day time.Time) string {
	ahead := int(day.Sub(v.Today).Hours() / 24)
	near := nearDays[ahead]
	if ahead > 1 && ahead < 7 {
		near = "this " + day.Weekday().String()
	}
	switch {
	case near != "" && strings.Contains(strings.ToLower(line), strings.ToLower(near)):
		return near
	case ahead < -120 || ahead > 120:
		return day.Format("January 2, 2006")
	}
	return day.Format("January 2")
}
