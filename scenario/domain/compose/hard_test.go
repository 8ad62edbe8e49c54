package compose_test

import (
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/compose"
)

// bills is so small that a test can work out for itself what each line asks for.
func bills(t *testing.T) *compose.Generator {
	t.Helper()
	d, err := domain.Parse("d.yaml", `
version: 1
domain: bills
entities:
  bill:
    id: {pattern: "B-####"}
    count: 6
    fields:
      kind: {values: [gas, water, rent, phone], adjective: true}
      amount: {type: money, min: 50, max: 900, step: 5, sums: true}
      date: {type: date, min: 1, max: 30, phrase: "on {}"}
tools:
  list_bills: {search: bill, params: [kind]}
  edit_bill: {update: bill, params: [amount, date]}
`)
	if err != nil {
		t.Fatal(err)
	}
	return compose.New(d.Name, d)
}

// orders are the standing instructions of a dialogue over bills, read from the meanings of its lines.
type orders map[string][]string

// orderPatterns has, by the words that name an instruction's subject, a pattern for what it demands.
var orderPatterns = map[string]*regexp.Regexp{
	"which days":   regexp.MustCompile(`is on":"a ([\w ]+), even if.*"the (\w+) (after|before)"`),
	"how far":      regexp.MustCompile(`by at most":"\$(\d+)"`),
	"leave out":    regexp.MustCompile(`total, leave out":"those \((.*)\)"`),
	"skip in":      regexp.MustCompile(`all, skip":"those \((.*)\)"`),
	"which figure": regexp.MustCompile(`tell me the new":\{"(\w+)"`),
}

func (o orders) hear(task *scenario.Task) {
	for _, m := range task.Meaning.Says.Members() {
		if !strings.Contains(m.Key, "from now on, for any bill") {
			continue
		}
		said := m.Value.String()
		for subject, pattern := range orderPatterns {
			if strings.Contains(m.Value.Get("forget what I said about").Str()+m.Value.Get("in place of what I said about").Str(), subject) {
				delete(o, subject)
			}
			if found := pattern.FindStringSubmatch(said); found != nil {
				o[subject] = append(o[subject], found[1:]...)
			}
		}
	}
}

// fits reports whether a bill meets one of the conditions, each as in "kind: gas" or "amount: over $50".
func fits(bill jsonv.Value, conditions []string, today time.Time) bool {
	return slices.ContainsFunc(conditions, func(condition string) bool {
		field, want, _ := strings.Cut(condition, ": ")
		way, bound, _ := strings.Cut(want, " ")
		switch field {
		case "amount":
			return bill.Get(field).Float() > number(bound) == (way == "over")
		case "date":
			return bill.Get(field).Str() > dayCalled(bound, today) == (way == "after")
		}
		return bill.Get(field).Str() == want
	})
}

func dayCalled(name string, today time.Time) string {
	for ahead := -1; ahead < 300; ahead++ {
		day := today.AddDate(0, 0, ahead)
		near := map[int]string{-1: "yesterday", 0: "today", 1: "tomorrow"}[ahead]
		if name == near || strings.HasPrefix(name+",", day.Format("January 2,")) || ahead > 0 && name == "this "+day.Weekday().String() {
			return day.Format(time.DateOnly)
		}
	}
	return ""
}

func number(text string) float64 {
	n, _ := strconv.ParseFloat(strings.Trim(strings.ReplaceAll(text, ",", ""), "$%"), 64)
	return n
}

// movedDate and changedAmount work out a new value from the words for it. They return nothing for a value that is given outright.
func (o orders) movedDate(old, how string) jsonv.Value {
	day, _ := time.Parse(time.DateOnly, old)
	words := strings.Fields(how)
	switch {
	case strings.Contains(how, "business days"):
		for left := number(words[0]); left > 0; {
			day = day.AddDate(0, 0, 1)
			if day.Weekday().String()[0] != 'S' {
				left--
			}
		}
	case strings.Contains(how, "days later"):
		day = day.AddDate(0, 0, int(number(words[0])))
	case strings.HasPrefix(how, "the first"):
		for day = day.AddDate(0, 0, 1); day.Weekday().String() != words[2]; {
			day = day.AddDate(0, 0, 1)
		}
	default:
		return jsonv.Value{}
	}
	if avoid := o["which days"]; avoid != nil && strings.Contains(avoid[0], day.Weekday().String()) {
		for day.Weekday().String() != avoid[1] {
			day = day.AddDate(0, 0, map[string]int{"after": 1, "before": -1}[avoid[2]])
		}
	}
	return jsonv.NewString(day.Format(time.DateOnly))
}

func (o orders) changedAmount(old float64, how string) jsonv.Value {
	if !strings.Contains(how, "%") {
		return jsonv.Value{}
	}
	change := old * number(strings.Fields(how)[0]) / 100
	if limit := o["how far"]; limit != nil {
		change = min(change, number(limit[0]))
	}
	if strings.Contains(how, "less") {
		change = -change
	}
	return jsonv.NewFloat(math.Round(old + change))
}

func TestTheHardestTasksDemandWhatTheirLinesAndEarlierOnesSay(t *testing.T) {
	g, checked := bills(t), map[string]int{}
	for n := range uint64(seeds(25)) {
		sc := generate(t, g, scenario.Options{Seed: n, Difficulty: 5})
		start, state, o := world.NewState(sc.State), world.NewState(sc.State), orders{}
		today, _ := time.Parse(time.DateOnly, sc.Clock[:10])
		for _, task := range sc.Tasks {
			says := task.Meaning.Says
			alone := !strings.Contains(task.Template, "+")
			for _, goal := range task.Goals {
				old := state.Get(goal.Table, goal.ID).JSON()
				field := goal.Fields.Members()[0]
				how := says.Get("new " + field.Key).Str()
				want, kind := o.changedAmount(old.Get("amount").Float(), how), "percentage"
				if strings.HasPrefix(how, "what each had") {
					want, kind = start.Get(goal.Table, goal.ID).JSON().Get(field.Key), "restored value"
				} else if field.Key == "date" {
					want, kind = o.movedDate(old.Get("date").Str(), how), "date"
				}
				if !alone || want.IsZero() {
					continue
				}
				checked[kind]++
				if !jsonv.Equal(want, field.Value) || fits(old, o["skip in"], today) {
					t.Errorf("%s: %q under %v wants %s of %s, not %s", sc.ID, task.Line, o, goal.Fields, old, want)
				}
			}
			if err := sc.Rehearse(slices.Clone(task.Golden[0]), state); err != nil {
				t.Fatal(err)
			}
			if figure := o["which figure"]; figure != nil && task.Goals != nil {
				checked["figure"]++
				want := 0.0
				for bill := range state.All(task.Goals[0].Table) {
					if !fits(bill.Value, o["leave out"], today) {
						want += map[string]float64{"count": 1, "total": bill.Value.Get("amount").Float()}[figure[0]]
					}
				}
				if got := task.Subgoals[len(task.Subgoals)-1].States.Values[0][0]; number(got) != want {
					t.Errorf("%s: after %q under %v the figure is %v, not %s", sc.ID, task.Line, o, want, got)
				}
			}
			o.hear(&task)
			for subject := range o {
				checked[subject]++
			}
		}
	}
	if len(checked) < 4+len(orderPatterns) || slices.Min(slices.Collect(maps.Values(checked))) < 10 {
		t.Errorf("too little was checked: %v", checked)
	}
}

func TestAnInstructionBindsAfterAFailureButNotIfItWasNeverGiven(t *testing.T) {
	g, freed := bills(t), 0
	for n := range uint64(10) {
		sc := generate(t, g, scenario.Options{Seed: n, Difficulty: 5, Tasks: 4})
		state := world.NewState(sc.State)
		var failed []scenario.PastTask
		for i := range 3 {
			failed = append(failed, scenario.PastTask{Task: &sc.Tasks[i]})
			if err := sc.Rehearse(slices.Clone(sc.Tasks[i].Golden[0]), state); err != nil {
				t.Fatal(err)
			}
		}
		asPlanned := func(past []scenario.PastTask) bool {
			task, err := sc.Binder.Bind(3, scenario.Past{State: state, Tasks: past})
			if err != nil {
				t.Fatal(err)
			}
			return task != nil && reflect.DeepEqual(task.Goals, sc.Tasks[3].Goals) && reflect.DeepEqual(task.Subgoals, sc.Tasks[3].Subgoals)
		}
		if !asPlanned(failed) {
			t.Errorf("%s: failing the earlier tasks changed what the last one demands", sc.ID)
		}
		if !asPlanned(make([]scenario.PastTask, 3)) {
			freed++
		}
	}
	if freed < 5 {
		t.Errorf("only %d of 10 last tasks rest on what the earlier lines said", freed)
	}
}
