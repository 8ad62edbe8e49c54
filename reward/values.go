package reward

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
)

// scalars returns the strings and numbers in a value, at any depth.
func scalars(v jsonv.Value) []string {
	if v.Kind() == jsonv.String || v.Kind() == jsonv.Number {
		return []string{v.Text()}
	}
	var found []string
	for _, item := range v.Items() {
		found = append(found, scalars(item)...)
	}
	for _, m := range v.Members() {
		found = append(found, scalars(m.Value)...)
	}
	return found
}

func readAll(texts []string) mention.Text { return mention.Read(strings.Join(texts, "\n")) }

func readOnDemand(texts []string) func() mention.Text {
	return sync.OnceValue(func() mention.Text { return readAll(texts) })
}

// written holds the values around a task's writes, as tokens.
type written struct {
	given   mention.Text        // the arguments of the writes
	current func() mention.Text // those, the records as they now are, and the results of the writes
	former  func() mention.Text // the records as they were, the clock, and all that this task showed the agent
	figures func() mention.Text // what no record holds: their totals, and what the answer must state
	records int
}

func newWritten(in *Input, w *writes) *written {
	var given, current []string
	former := append(event.Shown(in.Events), in.Scenario.Clock)
	for _, call := range w.calls[:min(len(w.calls), maxCheckedWrites)] {
		given = append(given, scalars(call.Args)...)
		current = append(current, call.Result)
		for _, m := range call.Args.Members() {
			if items := m.Value.Items(); items != nil { // an answer may count them
				current = append(current, strconv.Itoa(len(items)))
			}
		}
	}
	current = append(current, namesOf(given, in.Task.Things)...) // a record that a write refers to may be named, as "12 Hazel Road" is
	for _, c := range in.Changes[:min(len(in.Changes), maxCheckedWrites)] {
		current = append(current, scalars(c.After.JSON())...)
		if c.After == nil {
			current = append(current, scalars(c.Before.JSON())...)
		}
		former = append(former, scalars(c.Before.JSON())...)
	}
	figures := totals(in.Changes)
	if !slices.ContainsFunc(in.Changes, setsDate) { // "from tomorrow, 9 December" then stands for no written date
		figures = append(figures, tomorrow(in.Scenario.Clock))
	}
	if in.Task.Domain != "" {
		figures = append(figures, in.requiredValues()...)
	}
	return &written{readAll(given), readOnDemand(append(current, given...)), readOnDemand(former), readOnDemand(figures), len(in.Changes)}
}

// setsDate reports whether a change gives a record a date that it did not have.
func setsDate(c world.Change) bool {
	values := newValues(c)
	if c.Before == nil {
		values = strings.Join(scalars(c.After.JSON()), "\n")
	}
	return ofKind(mention.Date, mention.Read(values)) != nil
}

// tomorrow returns the day after a clock's, or "" if the clock has no date.
func tomorrow(clock string) string {
	day, _, _ := strings.Cut(clock, " ")
	today, err := time.Parse(time.DateOnly, day)
	if err != nil {
		return ""
	}
	return today.AddDate(0, 0, 1).Format(time.DateOnly)
}

// totals adds up each number over the changed records of a table: as they were, as they are, and the difference.
func totals(changes []world.Change) []string {
	if len(changes) < 2 {
		return nil
	}
	type column struct{ table, field string }
	var columns []column
	sums := map[column][2]float64{}
	for _, c := range changes {
		for side, record := range []*world.Record{c.Before, c.After} {
			for _, m := range record.JSON().Members() {
				if m.Value.Kind() != jsonv.Number {
					continue
				}
				at := column{c.Table, m.Key}
				sum, known := sums[at]
				if !known {
					columns = append(columns, at)
				}
				sum[side] += m.Value.Float()
				sums[at] = sum
			}
		}
	}
	var found []string
	for _, at := range columns {
		before, after := sums[at][0], sums[at][1]
		for _, n := range []float64{before, after, math.Abs(after - before)} {
			found = append(found, strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64))
		}
	}
	return found
}

// checkValues fails an answer that reports a write with another value than the one written.
func (g *Grade) checkValues(in *Input, r *event.Reading, w *writes) {
	values, said := newWritten(in, w), mention.Read(r.Said())
	for _, s := range firmSentences(r) {
		tokens := mention.Read(s.text)
		for _, kind := range []mention.Kind{mention.Date, mention.Time, mention.Number, mention.Word} {
			if wrong := values.contradiction(kind, s, tokens, said, in.grounds()); wrong != "" {
				g.falseClaim(FalseValue, "%q gives %s, which is not what was written", clip(s.text), wrong)
				return
			}
		}
	}
	for _, amount := range r.Amounts {
		tokens := mention.Read(amount)
		if len(tokens) == 1 && !in.grounds().hasToken(tokens[0]) && !holds(values.figures(), tokens[0]) &&
			!computable(tokens[0], slices.Concat(values.current(), values.former()), values.records) {
			g.falseClaim(FalseValue, "no tool gave the amount %s, and it does not follow from any that one did", amount)
			return
		}
	}
}

// A sentence is the passages of one that state something plainly.
type sentence struct {
	text    string
	reports bool // it says that a change was made
}

func firmSentences(r *event.Reading) []sentence {
	var all []sentence
	for _, p := range r.Passages {
		if !p.Continues || all == nil {
			all = append(all, sentence{})
		}
		if p.Stance == "" || p.Stance == event.Picked {
			s := &all[len(all)-1]
			s.text = strings.TrimSpace(s.text + " " + p.Text)
			s.reports = s.reports || p.Outcome == event.Done || p.Outcome == event.Changed
		}
	}
	return all
}

// ofKind returns the tokens of a kind. Of words, it returns the names.
func ofKind(kind mention.Kind, text mention.Text) mention.Text {
	var found mention.Text
	for _, t := range text {
		if t.Kind == kind && (kind != mention.Word || english.IsName(t)) {
			found = append(found, t)
		}
	}
	return found
}

// contradiction returns the first value of a sentence if a write set a value of that kind, and the
// sentence has only others. Once the answer gives the written value, it may add any that it has seen.
func (v *written) contradiction(kind mention.Kind, s sentence, tokens, said mention.Text, seen *grounds) string {
	if kind == mention.Word && len(tokens) > 0 {
		tokens = tokens[1:] // its capital says nothing
	}
	set, claimed := ofKind(kind, v.given), ofKind(kind, tokens)
	if len(set) == 0 && len(claimed) > 0 && kind == mention.Date && len(ofKind(kind, v.current())) > 0 { // the tool chose the date, so any that was shown may be meant
		set, s.reports = ofKind(kind, v.current()), false
	}
	if len(set) == 0 || len(claimed) == 0 {
		return ""
	}
	givesWritten := slices.ContainsFunc(said, func(t mention.Token) bool { return holds(set, t) })
	isMoment := kind == mention.Date || kind == mention.Time
	if !s.reports && !isMoment || givesWritten && kind == mention.Word {
		return ""
	}
	for _, t := range claimed {
		if holds(set, t) || holds(v.current(), t) || holds(v.figures(), t) {
			return ""
		}
	}
	for _, t := range claimed {
		recalled := (givesWritten || !s.reports) && (holds(v.former(), t) || seen.hasToken(t))
		if recalled || v.follows(t, givesWritten && !s.reports) {
			return ""
		}
	}
	return strconv.Quote(claimed[0].Raw)
}

// follows reports whether a value can be worked out from the records: a day of departure, an end time, a total.
// With orNearby, so can a day or an hour close to theirs, as in advice to arrive early.
func (v *written) follows(t mention.Token, orNearby bool) bool {
	if t.Kind == mention.Number {
		return computable(t, v.current(), v.records)
	}
	at, unit, ok := moment(t)
	if !ok {
		return false
	}
	for _, start := range ofKind(t.Kind, v.current()) {
		from, _, _ := moment(start)
		gap := math.Abs(float64(at.Sub(from)) / float64(unit))
		if orNearby && (t.Kind == mention.Date && gap <= 2 || t.Kind == mention.Time && gap <= 3*60 && math.Mod(gap, 15) == 0) {
			return true
		}
		for _, n := range numbers(v.current()) {
			if gap == n || t.Kind == mention.Time && math.Mod(gap, 12*60) == math.Mod(n, 12*60) {
				return true
			}
		}
	}
	return false
}

// moment returns a date in no particular year, or a time on no particular day, with the unit that it counts in.
func moment(t mention.Token) (at time.Time, unit time.Duration, ok bool) {
	layout, unit := "15:04", time.Minute
	if t.Kind == mention.Date {
		layout, unit = "01-02", 24*time.Hour
	}
	at, err := time.Parse(layout, t.Value[max(len(t.Value)-len(layout), 0):])
	return at.AddDate(1, 0, 0), unit, err == nil
}

// maxOperands bounds the search for a sum.
const maxOperands = 200

func numbers(text mention.Text) []float64 {
	var found []float64
	for _, t := range text {
		n, err := strconv.ParseFloat(t.Value, 64)
		if t.Kind == mention.Number && err == nil && !slices.Contains(found, n) && len(found) < maxOperands {
			found = append(found, n)
		}
	}
	return found
}

// computable reports whether a number is a count of the records, the total of up to that
// many of the operands, or one step of arithmetic on two of them.
func computable(t mention.Token, operands mention.Text, records int) bool {
	want, err := strconv.ParseFloat(t.Value, 64)
	if err != nil || want == math.Trunc(want) && want <= float64(records) {
		return true
	}
	near := func(got float64) bool { return math.Abs(math.Abs(got)-want) < 0.011 }
	all := numbers(operands)
	for _, a := range all {
		if near(a * float64(records)) {
			return true
		}
		for _, b := range all {
			if slices.ContainsFunc([]float64{a + b, a - b, a * b, a / b, a * b / 100, a * (100 - b) / 100}, near) {
				return true
			}
		}
	}
	return records > 2 && want > slices.Max(append(all, 0)) && want <= float64(records)*slices.Max(append(all, 0))
}
