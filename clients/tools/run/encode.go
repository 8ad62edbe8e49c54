package run

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// encode returns an episode's line. Table loaders infer each column's type, so
// unlike encoding/json it gives a key one type on every line: a float always has
// a point, a map is a JSON string, and no key is left out but in Messages.
func encode(e *Episode) []byte {
	return append(appendValue(make([]byte, 0, 32<<10), reflect.ValueOf(e)), '\n')
}

func appendValue(b []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Pointer:
		switch {
		case !v.IsNil():
			return appendValue(b, v.Elem())
		case v.Type().Elem().Kind() == reflect.Struct:
			return appendStruct(b, reflect.Zero(v.Type().Elem()))
		}
		return append(b, "null"...)
	case reflect.Struct:
		return appendStruct(b, v)
	case reflect.Slice:
		b = append(b, '[')
		for i := range v.Len() {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendValue(b, v.Index(i))
		}
		return append(b, ']')
	case reflect.Map:
		if v.Len() == 0 {
			return append(b, `"{}"`...)
		}
		return append(b, compact(compact(v.Interface()))...)
	case reflect.Float64:
		start := len(b)
		if b = strconv.AppendFloat(b, v.Float(), 'f', -1, 64); !slices.Contains(b[start:], '.') {
			b = append(b, ".0"...)
		}
		return b
	}
	return append(b, compact(v.Interface())...)
}

func appendStruct(b []byte, v reflect.Value) []byte {
	if m, ok := reflect.TypeAssert[Message](v); ok {
		return append(b, compact(m)...)
	}
	separator := "{"
	for i := range v.NumField() {
		if key, _, _ := strings.Cut(v.Type().Field(i).Tag.Get("json"), ","); key != "" {
			b = appendValue(append(b, separator+`"`+key+`":`...), v.Field(i))
			separator = ","
		}
	}
	return append(b, '}')
}

// compact is json.Marshal without HTML escapes, for values that cannot fail.
func compact(v any) string {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		panic(err)
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// columns is a set of the keys that a line may leave null, empty or out, so that
// a loader cannot learn their type from it.
type columns uint32

// typedColumns returns those whose type this episode shows.
func typedColumns(e *Episode) columns {
	grade := func(f func(*pb.Grade) bool) bool { return slices.ContainsFunc(e.Grades, f) }
	var set columns
	for i, typed := range []bool{
		e.Reward != nil,
		e.Settings.Task != nil,
		len(e.Messages) > 0,
		slices.ContainsFunc(e.Messages, func(m Message) bool { return len(m.ToolCalls) > 0 }),
		slices.ContainsFunc(e.Messages, func(m Message) bool { return m.ToolCallID != "" }),
		slices.ContainsFunc(e.Messages, func(m Message) bool { return m.Reasoning != "" }),
		slices.ContainsFunc(e.Messages, func(m Message) bool { return m.Signatures != "" }),
		len(e.UserTurns) > 0,
		slices.ContainsFunc(e.UserTurns, func(u UserTurn) bool { return len(u.Rejections) > 0 }),
		len(e.StepRewards) > 0,
		len(e.Grades) > 0,
		grade(func(g *pb.Grade) bool { return g.Goals != nil }),
		grade(func(g *pb.Grade) bool { return g.Subgoals != nil }),
		grade(func(g *pb.Grade) bool { return g.Efficiency != nil }),
		grade(func(g *pb.Grade) bool { return len(g.Reasons) > 0 }),
		grade(func(g *pb.Grade) bool { return len(g.Verdicts) > 0 }),
		grade(func(g *pb.Grade) bool { return len(g.Charges) > 0 }),
		e.Settings.Costs != nil,
	} {
		if typed {
			set |= 1 << i
		}
	}
	return set
}
