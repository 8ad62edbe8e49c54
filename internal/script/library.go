package script

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

// library holds what every script sees beside Starlark's own names.
var library = func() starlark.StringDict {
	names := starlark.StringDict{"param": &starlarkstruct.Module{Name: "param", Members: params()}}
	type function = func(starlark.Value, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)
	for name, builtin := range Methods(map[string]function{
		"refuse": refuse, "round": round, "sum": sum, "copy": deepCopy, "weekday": weekday,
		"add_days": shift(24 * 60), "add_minutes": shift(1), "days_between": between(24 * 60), "minutes_between": between(1),
	}) {
		names[name] = builtin
	}
	for _, name := range meteredNames {
		names[name] = metered(cmp.Or(names[name], starlark.Universe[name]).(*starlark.Builtin))
	}
	names.Freeze()
	return names
}()

// params makes param.string(description, **keywords) and its kin, which return JSON Schemas.
func params() starlark.StringDict {
	members := starlark.StringDict{}
	for _, kind := range strings.Fields("string integer number boolean array object date time datetime") {
		members[kind] = starlark.NewBuiltin("param."+kind, func(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			var description string
			if err := starlark.UnpackPositionalArgs(b.Name(), args, nil, 0, &description); err != nil {
				return nil, err
			}
			schema := jsonv.NewObject(jsonv.Member{Key: "type", Value: jsonv.NewString(kind)})
			if f, ok := formats[kind]; ok {
				schema = schema.With("type", jsonv.NewString("string")).With("format", jsonv.NewString(f.keyword))
				description = strings.TrimSpace(description + " Format: " + f.pattern + ".")
			}
			if description != "" {
				schema = schema.With("description", jsonv.NewString(description))
			}
			keywords, err := Keywords(kwargs)
			for _, m := range keywords.Members() {
				schema = schema.With(m.Key, m.Value)
			}
			return FromJSON(schema), err
		})
	}
	return members
}

func refuse(_ starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var message string
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 1, &message); err != nil {
		return nil, err
	}
	return nil, &world.Refusal{Message: message}
}

// round is Python's: the exact binary value is rounded, and a tie goes to the even digit.
func round(_ starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var x starlark.Value
	var digits int
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 1, &x, &digits); err != nil {
		return nil, err
	}
	f, isNumber := starlark.AsFloat(x)
	_, isInt := x.(starlark.Int)
	switch {
	case !isNumber:
		return nil, fmt.Errorf("got %s, want a number", x.Type())
	case digits < 0 || digits > 20:
		return nil, fmt.Errorf("digits must be from 0 to 20, not %d", digits)
	case isInt:
		return x, nil
	case len(args) == 1:
		return starlark.NumberToInt(starlark.Float(math.RoundToEven(f)))
	}
	f, err := strconv.ParseFloat(strconv.FormatFloat(f, 'f', digits, 64), 64)
	return starlark.Float(f), err
}

func sum(_ starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var items starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	err := starlark.UnpackPositionalArgs("", args, kwargs, 1, &items, &total)
	if err != nil {
		return nil, err
	}
	for item := range starlark.Elements(items) {
		if total, err = starlark.Binary(syntax.PLUS, total, item); err != nil {
			return nil, err
		}
	}
	return total, nil
}

func deepCopy(_ starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var x starlark.Value
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 1, &x); err != nil {
		return nil, err
	}
	v, err := ToJSON(x)
	return FromJSON(v), err
}

// A format is a way to write a moment. JSON Schema's own "time" and "date-time"
// need seconds and a zone, so those two have keywords of their own.
type format struct{ keyword, layout, pattern, noun string }

var (
	dateFormat     = format{"date", time.DateOnly, "YYYY-MM-DD", "date"}
	timeFormat     = format{"local-time", "15:04", "HH:MM, 24-hour", "time"}
	datetimeFormat = format{"local-date-time", "2006-01-02 15:04", "YYYY-MM-DD HH:MM", "date and time"}

	formats = map[string]format{"date": dateFormat, "time": timeFormat, "datetime": datetimeFormat}
)

func (f format) parse(text string) (time.Time, error) {
	plain := strings.Replace(text, "T", " ", 1)
	if strings.Count(plain, ":") == 2 {
		plain = strings.TrimSuffix(plain, ":00")
	}
	moment, err := time.Parse(f.layout, plain)
	if err != nil {
		return moment, refusef("%.40q is not a valid %s. Use %s.", text, f.noun, f.pattern)
	}
	return moment, nil
}

// parseMoment reads a date, a time, or both. A bad one most likely came from the agent, so it is a refusal.
func parseMoment(text string) (time.Time, format, error) {
	f := dateFormat
	if strings.Contains(text, ":") {
		if f = timeFormat; strings.Contains(text, "-") {
			f = datetimeFormat
		}
	}
	moment, err := f.parse(text)
	return moment, f, err
}

func weekday(_ starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var text string
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 1, &text); err != nil {
		return nil, err
	}
	moment, _, err := parseMoment(text)
	return starlark.String(moment.Weekday().String()), err
}

func shift(minutes int64) func(starlark.Value, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
	return func(_ starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var text string
		var count starlark.Int
		if err := starlark.UnpackPositionalArgs("", args, kwargs, 2, &text, &count); err != nil {
			return nil, err
		}
		moment, f, err := parseMoment(text)
		if err != nil {
			return nil, err
		}
		n, ok := count.Int64()
		moment = time.Unix(moment.Unix()+n*minutes*60, 0).UTC()
		if !ok || n > 1e10 || n < -1e10 || f != timeFormat && (moment.Year() < 1 || moment.Year() > 9999) {
			return nil, refusef("That %s is out of range.", f.noun)
		}
		return starlark.String(moment.Format(f.layout)), nil
	}
}

func between(minutes int64) func(starlark.Value, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
	return func(_ starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var first, last string
		if err := starlark.UnpackPositionalArgs("", args, kwargs, 2, &first, &last); err != nil {
			return nil, err
		}
		from, f, err := parseMoment(first)
		if err != nil {
			return nil, err
		}
		to, err := f.parse(last)
		return starlark.MakeInt64((to.Unix() - from.Unix()) / (minutes * 60)), err
	}
}
