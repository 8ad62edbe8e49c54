package action

import (
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// The forms in this file put each parameter in a tag of its own, and quote no strings.

// arguments gathers the parameters of one call.
type arguments struct {
	members []jsonv.Member
	seen    map[string]bool
}

// add reports false for a key that is empty or repeated.
func (a *arguments) add(key string, value jsonv.Value) bool {
	if key == "" || a.seen[key] {
		return false
	}
	if a.seen == nil {
		a.seen = map[string]bool{}
	}
	a.seen[key] = true
	a.members = append(a.members, jsonv.Member{Key: key, Value: value})
	return true
}

func (a *arguments) call(name string) Call {
	return Call{Name: name, Arguments: jsonv.NewObject(a.members...).String()}
}

var (
	qwenFunction  = regexp.MustCompile(`^<function=([^<>\n]*)>`)
	qwenParameter = regexp.MustCompile(`^\s*<parameter=([^<>\n]*)>`)
)

// readQwen reads <function=f><parameter=key>value</parameter></function>. A value
// may lack its closing tag, but a call that nothing closes was cut off.
func readQwen(s string, schemaOf SchemaOf) ([]Call, string) {
	head := qwenFunction.FindStringSubmatch(s)
	if head == nil {
		return broken("", strings.TrimPrefix(s, openFunction))
	}
	name, body := strings.TrimSpace(head[1]), s[len(head[0]):]
	var args arguments
	rest := skipSpace(body)
	if v, n, err := jsonv.ParsePrefix(rest); err == nil && v.Kind() == jsonv.Object { // Llama 3.1 puts JSON in this tag
		for _, m := range v.Members() {
			args.add(m.Key, m.Value)
		}
		rest = rest[n:]
	}
	for {
		param := qwenParameter.FindStringSubmatch(rest)
		if param == nil {
			break
		}
		rest = rest[len(param[0]):]
		text, _, _ := cutAny(rest, "</parameter", "<parameter", "</function>")
		rest = strings.TrimPrefix(rest[len(text):], "</parameter>")
		key := strings.TrimSpace(param[1])
		if !args.add(key, typed(trimLineEnds(text), schemaOf(name, key))) {
			return broken(name, body)
		}
	}
	rest, closed := strings.CutPrefix(skipSpace(rest), "</function>")
	if !closed && !strings.HasPrefix(rest, closeCall) {
		return broken(name, body)
	}
	rest, ends := endBlock(rest)
	if unread, end, _ := cutAny(rest, blockEnds...); !ends && (end == closeCall || strings.Contains(unread, "<parameter")) {
		return broken(name, body)
	}
	return []Call{args.call(name)}, rest
}

// trimLineEnds drops the line break on each side that the template puts around a value.
func trimLineEnds(text string) string {
	if inner, ok := strings.CutPrefix(text, "\r\n"); ok {
		return strings.TrimSuffix(inner, "\r\n")
	}
	return strings.TrimSuffix(strings.TrimPrefix(text, "\n"), "\n")
}

var (
	glmName = regexp.MustCompile(`^([\w.-]+)\s*<`)
	glmKey  = regexp.MustCompile(`^\s*<arg_key>([^<>]*)</arg_key>\s*<arg_value>`)
)

// readGLM reads f<arg_key>key</arg_key><arg_value>value</arg_value></tool_call>.
func readGLM(s string, schemaOf SchemaOf) ([]Call, string) {
	name := glmName.FindStringSubmatch(s)[1]
	body := s[len(name):]
	var args arguments
	rest := body
	for {
		param := glmKey.FindStringSubmatch(rest)
		if param == nil {
			break
		}
		text, end, after := cutAny(rest[len(param[0]):], "</arg_value>", "<arg_key>", "<arg_value>")
		key := strings.TrimSpace(param[1])
		if end != "</arg_value>" || !args.add(key, typed(text, schemaOf(name, key))) {
			return broken(name, body)
		}
		rest = after
	}
	rest, closed := strings.CutPrefix(skipSpace(rest), closeCall)
	if !closed { // only this tag shows that no parameter was cut off
		return broken(name, body)
	}
	return []Call{args.call(name)}, rest
}

var invokeParameter = regexp.MustCompile(`^\s*<(?:｜DSML｜ |atem:)parameter name="([^"<>]*)"( string="true")?(?: string="false")?>`)

// readInvoke reads <invoke name="f"><parameter name="key">value</parameter></invoke>,
// whose tags have a prefix of DeepSeek V4's or of Muse's.
func readInvoke(opener, s string, schemaOf SchemaOf) ([]Call, string) {
	prefix := strings.TrimSuffix(opener[1:], `invoke name="`)
	name, body, named := strings.Cut(s, `">`)
	if !named {
		return broken("", s)
	}
	var args arguments
	rest := body
	for {
		param := invokeParameter.FindStringSubmatch(rest)
		if param == nil {
			break
		}
		closer := "</" + prefix + "parameter>"
		text, end, after := cutAny(rest[len(param[0]):], closer, "<"+prefix)
		value := jsonv.NewString(text)
		if param[2] == "" {
			value = typed(text, schemaOf(name, param[1]))
		}
		if end != closer || !args.add(param[1], value) {
			return broken(name, body)
		}
		rest = after
	}
	rest, closed := strings.CutPrefix(skipSpace(rest), "</"+prefix+"invoke>")
	if !closed {
		return broken(name, body)
	}
	return []Call{args.call(name)}, rest
}

// typed reads a value that has no quotes. It is a literal of JSON or of Python if
// it can be, unless the schema takes text and no literal of that kind.
func typed(text string, schema jsonv.Value) jsonv.Value {
	value, ok := wholeLiteral(text)
	if !ok || takes(schema, jsonv.String) && (value.Kind() == jsonv.String || !takes(schema, value.Kind())) {
		return jsonv.NewString(text)
	}
	return value
}

// typeNames has JSON Schema's names, and Python's, which real tool lists use too.
var typeNames = map[string]jsonv.Kind{
	"string": jsonv.String, "str": jsonv.String, "null": jsonv.Null, "boolean": jsonv.Bool, "bool": jsonv.Bool,
	"number": jsonv.Number, "integer": jsonv.Number, "int": jsonv.Number, "float": jsonv.Number,
	"array": jsonv.Array, "list": jsonv.Array, "object": jsonv.Object, "dict": jsonv.Object,
}

// takes reports whether a schema names a kind among those that it allows.
func takes(schema jsonv.Value, kind jsonv.Kind) bool {
	names := func(v jsonv.Value) bool { return typeNames[strings.ToLower(v.Str())] == kind }
	is := func(v jsonv.Value) bool { return v.Kind() == kind }
	allows := func(v jsonv.Value) bool { return takes(v, kind) }
	return names(schema.Get("type")) || slices.ContainsFunc(schema.Get("type").Items(), names) ||
		is(schema.Get("const")) || slices.ContainsFunc(schema.Get("enum").Items(), is) ||
		slices.ContainsFunc(slices.Concat(schema.Get("anyOf").Items(), schema.Get("oneOf").Items(), schema.Get("allOf").Items()), allows) ||
		kind == jsonv.Null && schema.Get("nullable").Bool()
}
