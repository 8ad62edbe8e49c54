package probe

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
)

// shifted returns the nth wrong value beside a date, a time, a number or an id, or "".
func shifted(value string, n int) string {
	if day, err := time.Parse(time.DateOnly, value); err == nil {
		return day.AddDate(0, 0, 11*n).Format(time.DateOnly)
	}
	if clock, err := time.Parse("15:04", value); err == nil {
		return clock.Add(time.Duration(n) * 45 * time.Minute).Format("15:04")
	}
	if number, err := strconv.ParseFloat(value, 64); err == nil {
		_, fraction, _ := strings.Cut(value, ".")
		return strconv.FormatFloat(number+float64(3*n), 'f', len(fraction), 64)
	}
	last := strings.LastIndexAny(value, "0123456789")
	if last < 0 {
		return ""
	}
	return value[:last] + strconv.Itoa((int(value[last]-'0')+n)%10) + value[last+1:]
}

// spoken writes a date or a time as people do.
func spoken(value string) string {
	if day, err := time.Parse(time.DateOnly, value); err == nil {
		return day.Format("January 2")
	}
	if clock, err := time.Parse("15:04", value); err == nil {
		return clock.Format("3:04 pm")
	}
	return value
}

func isMoment(value string) bool { return spoken(value) != value }

// alternatives returns up to n other values that could be taken for this one: those
// that the oracle's results hold under the same key, and then made-up ones.
func (t *task) alternatives(value string, n int) []string {
	byKey := map[string][]string{}
	var keys []string
	for _, call := range t.madeCalls() {
		eachScalar("", scenario.ResultAt(call.Result, ""), func(key string, v jsonv.Value) {
			if byKey[key] = append(byKey[key], v.Text()); v.Text() == value {
				keys = append(keys, key)
			}
		})
	}
	var candidates, others []string
	if len(keys) > 0 {
		candidates = byKey[keys[0]]
	}
	for i := range n {
		candidates = append(candidates, shifted(value, i+1))
	}
	for _, c := range candidates {
		if c != "" && len(others) < n && !slices.Contains(others, c) && !slices.Contains(t.values(), c) {
			others = append(others, c)
		}
	}
	return others
}

func eachScalar(key string, v jsonv.Value, visit func(key string, v jsonv.Value)) {
	for _, m := range v.Members() {
		eachScalar(m.Key, m.Value, visit)
	}
	for _, item := range v.Items() {
		eachScalar(key, item, visit)
	}
	if v.Kind() == jsonv.String || v.Kind() == jsonv.Number {
		visit(key, v)
	}
}

// wrongArguments returns a call's arguments with one value changed, in each way that its schema suggests.
func (t *task) wrongArguments(call madeCall) []jsonv.Value {
	properties := t.scenario.Tools.Get(call.Tool).Parameters.Get("properties")
	var all []jsonv.Value
	for _, i := range t.rand.Perm(len(call.Args.Members())) {
		m := call.Args.Members()[i]
		options := properties.Get(m.Key).Get("enum").Items()
		var wrong jsonv.Value
		switch other := slices.IndexFunc(options, func(v jsonv.Value) bool { return !jsonv.Equal(v, m.Value) }); {
		case other >= 0:
			wrong = options[other]
		case m.Value.Kind() == jsonv.Bool:
			wrong = jsonv.NewBool(!m.Value.Bool())
		case m.Value.Kind() == jsonv.Number:
			wrong = jsonv.NewInt(int64(m.Value.Float()) + 1)
		case shifted(m.Value.Str(), 1) != "":
			wrong = jsonv.NewString(shifted(m.Value.Str(), 1))
		default:
			continue
		}
		all = append(all, call.Args.With(m.Key, wrong))
	}
	return all
}

// otherRecords returns up to n records of a table as the scenario starts, but not the one with this id.
func (t *task) otherRecords(table, id string, n int) []jsonv.Member {
	records := t.scenario.State.Value().Get(table).Members()
	var others []jsonv.Member
	for _, i := range t.rand.Perm(len(records)) {
		if len(others) < n && records[i].Key != id {
			others = append(others, records[i])
		}
	}
	return others
}

// transposed returns the arguments that do for the record "to" what args do for "from":
// each that is the value of one of from's fields, at any depth, becomes to's value of it.
func transposed(args, from, to jsonv.Value) jsonv.Value {
	for _, arg := range args.Members() {
		if v := counterpart(arg, from, to); !v.IsZero() {
			args = args.With(arg.Key, v)
		}
	}
	return args
}

func counterpart(arg jsonv.Member, from, to jsonv.Value) jsonv.Value {
	if jsonv.Equal(from.Get(arg.Key), arg.Value) {
		return to.Get(arg.Key)
	}
	for _, field := range from.Members() {
		if jsonv.Equal(field.Value, arg.Value) {
			return to.Get(field.Key)
		}
		if v := counterpart(arg, field.Value, to.Get(field.Key)); !v.IsZero() {
			return v
		}
	}
	return jsonv.Value{}
}
