package action

import (
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

const fence = "```"

// argumentKeys are the keys under which models put a call's arguments.
var argumentKeys = []string{"arguments", "parameters", "args"}

// envelopeKeys are those that a call may have beside its arguments. Any other may be a misplaced parameter.
var envelopeKeys = []string{"name", "id", "type", "index"}

var (
	// callStart finds what is plainly meant as a call, even if it turns out not to be JSON.
	callStart      = regexp.MustCompile(`^\[?\s*\{\s*["']name["']\s*:\s*["'][^"'\n]*["']\s*,?\s*["'](?:arguments|parameters|args)["']`)
	namePattern    = regexp.MustCompile(`["']?name["']?\s*:\s*["']([^"'\n]*)["']`)
	argumentsStart = regexp.MustCompile(`["']?(?:arguments|parameters|args)["']?\s*:\s*`)
	openFence      = regexp.MustCompile("```[a-z_]*\\s*$")
)

// parseJSON finds calls among prose. JSON that is no call stays in the text.
func parseJSON(raw string) (string, []Call) {
	// Each failed parse may read to the end, so their number is bounded.
	const maxFailures = 64
	var text strings.Builder
	var calls []Call
	from := 0
	for at, failures := 0, 0; failures < maxFailures; {
		i := strings.IndexAny(raw[at:], "{[")
		if i < 0 {
			break
		}
		at += i
		v, n, err := jsonv.ParsePrefix(raw[at:])
		found := callsIn(v, false)
		if err != nil {
			if !callStart.MatchString(raw[at:]) {
				if at++; n > 64 {
					failures++
				}
				continue
			}
			body, _, _ := strings.Cut(raw[at:], fence)
			found, n = []Call{salvage(body)}, len(body)
		}
		if found != nil {
			before := raw[from:at]
			if len(calls) > 0 {
				before = strings.TrimLeft(before, ",; \r\n")
			}
			text.WriteString(before)
			calls, from = append(calls, found...), at+n
		}
		at += n
	}
	if calls == nil {
		return strings.TrimSpace(raw), nil
	}
	return withoutFences(text.String() + raw[from:]), calls
}

// withoutFences drops the fences that taking calls out has left empty.
func withoutFences(text string) string {
	text = emptyFence.ReplaceAllString(text, "")
	if strings.Count(text, fence) == 1 {
		text = openFence.ReplaceAllString(text, "")
	}
	return strings.TrimSpace(text)
}

var emptyFence = regexp.MustCompile("```[a-z_]*\\s*```")

// callsIn reads a call, a list of calls, or either in OpenAI's wrapping. Unless
// the context makes it sure, a name without arguments is data: {"name": "Ada"}.
func callsIn(v jsonv.Value, sure bool) []Call {
	if list := v.Get("tool_calls"); list.Kind() == jsonv.Array {
		v, sure = list, true
	}
	items := v.Items()
	if v.Kind() == jsonv.Object {
		items = []jsonv.Value{v}
	}
	var calls []Call
	for _, item := range items {
		c, ok := callIn(item, sure)
		if !ok {
			return nil
		}
		calls = append(calls, c)
	}
	return calls
}

func callIn(v jsonv.Value, sure bool) (Call, bool) {
	if f := v.Get("function"); f.Kind() == jsonv.Object {
		v = f
	}
	if v.Get("name").Kind() != jsonv.String || (!sure && !v.Get("description").IsZero()) {
		return Call{}, false // with a description it is a tool's definition, quoted
	}
	c := Call{Name: v.Get("name").Str(), Arguments: "{}"}
	i := slices.IndexFunc(argumentKeys, func(key string) bool { return !v.Get(key).IsZero() })
	for _, m := range v.Members() {
		if !slices.Contains(envelopeKeys, m.Key) && (i < 0 || m.Key != argumentKeys[i]) {
			c.stray = v.String()
			break
		}
	}
	if i < 0 {
		return c, sure
	}
	if args := v.Get(argumentKeys[i]); args.Kind() != jsonv.Null {
		c.Arguments = args.Text()
	}
	return c, true
}

// salvage reads what it can of a call that is not JSON. Its arguments never
// parse, since a reward must not pass a call that a real parser would refuse.
func salvage(body string) Call {
	body = strings.TrimSpace(body)
	c := Call{Arguments: body}
	if m := namePattern.FindStringSubmatch(body); m != nil {
		c.Name = m[1]
	}
	if at := argumentsStart.FindStringIndex(body); at != nil {
		c.Arguments = body[at[1]:]
	}
	if c.Arguments == "" || isJSONObject(c.Arguments) {
		c.Arguments = "{" + c.Arguments
	}
	return c
}

// unfence takes a code fence off the start of s.
func unfence(s string) string {
	s = strings.TrimSpace(s)
	if rest, ok := strings.CutPrefix(s, fence); ok {
		return strings.TrimSpace(strings.TrimPrefix(rest, "json"))
	}
	return s
}
