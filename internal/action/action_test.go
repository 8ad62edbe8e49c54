package action_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/jsonv"
)

const (
	oslo  = `{"name": "weather", "arguments": {"city": "Oslo", "days": 2.0}}`
	bare  = `{"name": "now", "arguments": {}}`
	block = "<tool_call>\n" + oslo + "\n</tool_call>"
	// The calls as the table below writes them.
	weather, now = `weather {"city":"Oslo","days":2.0}`, "now {}"
)

type example struct {
	format, raw, text string
	calls             []string // "name broken" if the arguments are not an object
}

// released are read alike by today's rules and by those of version 1 logs.
var released = []example{
	{"native", block, block, nil},

	{"hermes", " It is sunny. ", "It is sunny.", nil},
	{"hermes", oslo, oslo, nil},
	{"hermes", "Checking.\n" + block + "\n<tool_call>" + bare + "</tool_call>", "Checking.", []string{weather, now}},
	{"hermes", "<tool_call>" + oslo + "<tool_call>" + bare, "", []string{weather, now}},
	{"hermes", "<tool_call>" + oslo + "\n" + bare + "</tool_call>", "", []string{weather, now}},
	{"hermes", "<tool_call>```json\n[" + oslo + "]\n```</tool_call>", "", []string{weather}},
	{"hermes", `<tool_call>{"name": "now"}</tool_call>`, "", []string{now}},
	{"hermes", `<tool_call>{"name": "f", "arguments": "{\"a\": 1}"}</tool_call>`, "", []string{`f {"a":1}`}},
	{"hermes", `<tool_call>{"name": "f", "arguments": {"a": "</tool_call>"}}</tool_call>`, "", []string{`f {"a":"</tool_call>"}`}},
	{"hermes", `<tool_call>{"name": "f", "arguments": {"a": 1}</tool_call>` + block, "", []string{"f broken", weather}},
	{"hermes", `<tool_call>{'name': 'f', 'arguments': {'a': 1}}</tool_call>`, "", []string{"f broken"}},
	{"hermes", `<tool_call>`, "", []string{" broken"}},
	{"hermes", block + "<tool_response>rain</tool_response>" + block, "", []string{weather}},
	{"hermes", "<tool_call>\n<function=f>\n<parameter=city>\nNew York\n</parameter>\n<parameter=zip>\n10001\n</parameter>\n<parameter=n>\n2\n</parameter>\n<parameter=all>\nTrue\n</parameter>\n</function>\n</tool_call>",
		"", []string{`f {"city":"New York","zip":"10001","n":2,"all":true}`}},

	{"json", oslo, "", []string{weather}},
	{"json", "Checking.\n```json\n[" + oslo + ", " + bare + "]\n```", "Checking.", []string{weather, now}},
	{"json", oslo + ",\n" + bare, "", []string{weather, now}},
	{"json", `{"name": "now", "parameters": {}}`, "", []string{now}},
	{"json", `{"tool_calls": [{"type": "function", "function": {"name": "now", "arguments": "{}"}}]}`, "", []string{now}},
	{"json", `{"name": "f", "arguments": {"a": 1`, "", []string{"f broken"}},
	{"json", `{"name": "Ada", "age": 36}`, `{"name": "Ada", "age": 36}`, nil},
	{"json", `See [1] and {this}: {"log": ` + bare + `}`, `See [1] and {this}: {"log": ` + bare + `}`, nil},

	{"react", "It is sunny.", "It is sunny.", nil},
	{"react", "Thought: I know.\nFinal Answer: Sunny.\nAction: take a hat.", "Sunny.\nAction: take a hat.", nil},
	{"react", "I know.\nFinal Answer: Sunny.", "Sunny.", nil},
	{"react", "Thought: The secret is 4.", "", nil},
	{"react", "Thought: Look.\nAction: weather\nAction Input: {\"city\": \"Oslo\",\n\"days\": 2.0} Then wait.\nAction: now", "Look.", []string{weather, now}},
	{"react", "**Action:** `now`\r\n**Action Input:** ```json\n{}\n```", "", []string{now}},
	{"react", "Action: now Action Input: {}", "", []string{now}},
	{"react", "Action: now\nAction Input: {}\nObservation: noon\nAction: f\nFinal Answer: Noon.", "", []string{now}},
	{"react", "Observation: noon\nFinal Answer: Noon.", "", nil},
	{"react", "Action: f\nAction Input: Oslo", "", []string{"f broken"}},
}

func brief(calls []action.Call) (lines []string) {
	for _, c := range calls {
		if v, err := jsonv.Parse(c.Arguments); err == nil && v.Kind() == jsonv.Object {
			lines = append(lines, c.Name+" "+v.String())
		} else {
			lines = append(lines, c.Name+" broken")
		}
	}
	return lines
}

func qwen(body string) string {
	return "<tool_call>\n<function=f>\n" + body + "\n</function>\n</tool_call>"
}

const porto = `f {"city":"Porto"}`

var brokenF = []string{"f broken"}

var examples = []example{
	// A part that cannot be placed breaks the call.
	{"hermes", qwen("<parameter=city>\nPorto\n</parameter>\n<parameterdays>\n2\n</parameter>"), "", brokenF},
	{"hermes", qwen("<parameter=city>\nPorto\n<parameter days>\n2\n</parameter>"), "", brokenF},
	{"hermes", qwen("<parameter=city>\nPorto\n</parameter>\n<days>2</days>"), "", brokenF},
	{"hermes", qwen("days=2\n<parameter=city>\nPorto\n</parameter>"), "", brokenF},
	{"hermes", qwen("<parameter=n>1</parameter><parameter=n>2</parameter>"), "", brokenF},
	{"hermes", "<tool_call><function=f></function><parameter=n>1</parameter></tool_call>", "", brokenF},
	{"hermes", "<tool_call><function=f></function><days>1</days></tool_call>", "", brokenF},
	{"hermes", `<tool_call>{"name": "f", "argument": {"n": 1}}</tool_call>`, "", brokenF},
	{"json", `{"name": "f", "arguments": {"city": "Porto"}, "days": 2}`, "", brokenF},
	{"react", "Action: f\n{\"n\": 1}", "", brokenF},
	{"react", "Action: f\nAction Input: {\"n\": 1}, \"days\": 2}", "", brokenF},
	{"glm", "<tool_call>f<arg_key>n</arg_key>1</tool_call>", "", brokenF},
	{"glm", "<tool_call>f<arg_key>city</arg_key><arg_value>Porto<arg_key>n</arg_key><arg_value>1</arg_value></tool_call>", "", brokenF},
	{"mistral", `[TOOL_CALLS]f[ARGS]{"city": "Porto"}, "n": 1}`, "", brokenF},
	{"json", `[f(city="Porto", args={"name": "x", "args": 1}, 2)]`, "", brokenF},
	{"pythonic", `[f("Porto")]`, "", brokenF},
	{"pythonic", `[f(n=1, n=2)]`, "", brokenF},
	{"pythonic", `[f(n=1+1)]`, "", brokenF},
	{"gemma", `<|tool_call>call:f{city:Porto}<tool_call|>`, "", brokenF},

	// The schema gives the type of a value that has no quotes.
	{"hermes", qwen("<parameter=n>\nNone\n</parameter><parameter=zip>\nNone\n</parameter>"), "", []string{`f {"n":null,"zip":"None"}`}},
	{"hermes", qwen("<parameter=note>\n12\n</parameter><parameter=tags>\n['a', True]\n</parameter>"), "", []string{`f {"note":"12","tags":["a",true]}`}},
	{"hermes", qwen("<parameter=note>None</parameter>"), "", []string{`f {"note":null}`}},
	{"hermes", qwen("<parameter=city>\nPorto"), "", []string{porto}},

	// Marked forms are read in every format that has no labels.
	{"hermes", "<tool_call>f<arg_key>city</arg_key><arg_value>Porto</arg_value></tool_call>", "", []string{porto}},
	{"hermes", "<tool_call>now\n</tool_call>", "", []string{now}},
	{"hermes", "<function=f><parameter=city>Porto</parameter></function> Wait.", "Wait.", []string{porto}},
	{"llama", `<function=f>{"city": "Porto"}</function><|eom_id|>`, "", []string{porto}},
	{"hermes", `<|python_tag|>{"type": "function", "name": "f", "parameters": {"city": "Porto"}}; ` + bare, "", []string{porto, now}},
	{"json", `On it.[TOOL_CALLS]f[ARGS]{"city": "Porto"}[TOOL_CALLS]now[CALL_ID]a1b2c3d4e[ARGS]{}`, "On it.", []string{porto, now}},
	{"hermes", `[TOOL_CALLS] [{"name": "f", "arguments": {"city": "Porto"}, "id": "a1b2c3d4e"}]`, "", []string{porto}},
	{"hermes", `[TOOL_CALLS]now[ARGS]{}[TOOL_RESULTS]noon[/TOOL_RESULTS][TOOL_CALLS]f[ARGS]{}`, "", []string{now}},
	{"hermes", `[f(city="Porto"), now()]`, "", []string{porto, now}},
	{"llama", `<|python_start|>[f(from='it\'s \d', to=(1, -2.5,), o={'k': None})]<|python_end|>`, "", []string{`f {"from":"it's \\d","to":[1,-2.5],"o":{"k":null}}`}},
	{"pythonic", `Checking. [f(city="Porto")]`, "Checking.", []string{porto}},
	{"hermes", `Try [f(x=1)] in Python.`, `Try [f(x=1)] in Python.`, nil},
	{"pythonic", `[Porto(PT)] is near [1].`, `[Porto(PT)] is near [1].`, nil},
	{"hermes", "<|channel>thought\nHm.<channel|>" + `<|tool_call>call:f{city:<|"|>Porto<|"|>}<tool_call|><|tool_response>`, "", []string{porto}},
	{"hermes", `<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>commentary to=functions.f <|constrain|>json<|message|>{"city":"Porto"}`, "", []string{porto}},
	{"harmony", ` to=functions.now<|channel|>commentary json<|message|>{}<|call|><|start|>functions.now to=assistant<|channel|>commentary<|message|>1<|end|>`, "", []string{now}},
	{"harmony", "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Sunny.<|return|>", "Sunny.", nil},

	// Nothing in a thought is a call or an answer.
	{"hermes", "<think>" + block, "", nil},
	{"hermes", "<think>Not </reasoning> yet. " + block, "", nil},
	{"hermes", block + "</think>Sunny.", "Sunny.", nil},
	{"mistral", `[THINK][TOOL_CALLS]now[ARGS]{}`, "", nil},
	{"gemma", "<|channel>thought\n<|tool_call>call:now{}<tool_call|>", "", nil},
	{"harmony", "<|channel|>analysis<|message|>Say <|channel|>commentary to=functions.now<|message|>{}", "", nil},
	{"harmony", "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>fin", "", nil},
	{"native", "<think>It is 40 watts.", "", nil},
}

var schemas = jsonv.MustParse(`{"zip": {"type": "string"}, "text": {"type": "string"}, "n": {"type": ["integer", "null"]},
	"note": {"anyOf": [{"type": "string"}, {"type": "null"}]}}`)

func schemaOf(_, param string) jsonv.Value { return schemas.Get(param) }

func check(t *testing.T, read func(string, string, action.SchemaOf) (string, []action.Call), examples []example) {
	t.Helper()
	for _, e := range examples {
		text, calls := read(e.format, e.raw, schemaOf)
		if text != e.text || !cmp.Equal(brief(calls), e.calls) {
			t.Errorf("%s %q:\n got %q %q\nwant %q %q", e.format, e.raw, text, brief(calls), e.text, e.calls)
		}
	}
}

func TestReadFindsWhatModelsWrite(t *testing.T) {
	check(t, action.Read, released)
	check(t, action.Read, examples)
}

func TestReasoningIsSetApart(t *testing.T) {
	for text, want := range map[string][2]string{
		"a < b [1]":                              {"a < b [1]", ""},
		"<THINK>x</THINK>a<think>y</think> b":    {"a b", "xy"},
		"opened in the prompt</think>a":          {"a", "opened in the prompt"},
		"a <think>never closed":                  {"a", "never closed"},
		"[THINK]x[/THINK]a":                      {"a", "x"},
		"<|channel>thought\nx<channel|>a":        {"a", "x"},
		`{"reason":"it wrote </think> at last"}`: {`{"reason":"it wrote </think> at last"}`, ""},
		"<|channel|>analysis<|message|>x<|end|><|start|>assistant<|channel|>final<|message|>a": {"a", "x"},
	} {
		if said, reasoning := action.SplitReasoning(text); said != want[0] || reasoning != want[1] {
			t.Errorf("%q: said %q and thought %q, want %q", text, said, reasoning, want)
		}
	}
}

func TestOldLogsAreReadAsTheyWerePlayed(t *testing.T) {
	check(t, action.ReadReleased, released)
	check(t, action.ReadReleased, []example{
		{"hermes", qwen("<parameter=city>\nPorto\n</parameter>\n<parameterdays>\n2\n</parameter>"), "", []string{porto}},
		{"hermes", qwen("<parameter=n>None</parameter>"), "", []string{`f {"n":"None"}`}},
		{"hermes", `[f(city="Porto")]`, `[f(city="Porto")]`, nil},
		{"hermes", "<think></reasoning>" + block, "", []string{weather}},
		{"json", `{"name": "f", "arguments": {"city": "Porto"}, "days": 2}`, "", []string{porto}},
	})
}

const rich = `{"city":"São \"Paulo\", it's\n[near]","zip":"10001","n":null,"all":true,"days":-2.5,"tags":["a",1],"where":{"a b":{"k":[]}}}`

func TestEveryFormatReadsBackWhatItWrites(t *testing.T) {
	calls := []action.Call{{Name: "get-weather", Arguments: rich}, {Name: "now", Arguments: "{}"}}
	for _, format := range action.Formats[1:] {
		for _, calls := range [][]action.Call{calls, append(calls, action.Call{Name: "f", Arguments: `{"a": 1`}), nil} {
			check(t, action.Read, []example{{format, action.Render(format, "One moment.", calls), "One moment.", brief(calls)}})
		}
	}
}

// Wherever a turn is cut off, no call with only some of its arguments is read.
func TestACallThatIsCutOffIsWholeOrMalformed(t *testing.T) {
	for _, format := range action.Formats[1:] {
		whole := action.Render(format, "", []action.Call{{Name: "f", Arguments: rich}})
		for n := range whole {
			_, calls := action.Read(format, whole[:n], schemaOf)
			for _, got := range brief(calls) {
				// ReAct writes a call with no arguments as its first line alone.
				if got != "f "+rich && !strings.HasSuffix(got, " broken") && (format != "react" || !strings.HasSuffix(got, " {}")) {
					t.Errorf("%s: %q was read as %s", format, whole[:n], got)
				}
			}
		}
	}
}

func TestPromptListsTheToolsForRawFormatsOnly(t *testing.T) {
	for _, format := range action.Formats {
		if got := strings.Contains(action.Prompt(format, `[{"a": 1}, {"b": 2}]`), "{\"a\":1}\n{\"b\":2}"); got == (format == "native") {
			t.Errorf("%s: tools listed: %v", format, got)
		}
	}
}

// Whatever calls Read finds in any text, Render writes so that Read finds them again.
func FuzzRenderAndReadRoundTrip(f *testing.F) {
	for _, e := range append(released, examples...) {
		f.Add(e.raw)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		said, _ := action.SplitReasoning(raw)
		for _, format := range action.Formats[1:] {
			_, calls := action.Read(format, raw, nil)
			// Only JSON can quote every string, and nothing quotes a mark of reasoning.
			if !slices.Contains([]string{"hermes", "json", "react"}, format) || !utf8.ValidString(raw) || said != strings.TrimSpace(raw) {
				continue
			}
			calls = append(calls, action.Call{Name: "say", Arguments: jsonv.NewObject().With("text", jsonv.NewString(raw)).String()})
			check(t, action.Read, []example{{format, action.Render(format, "One moment.", calls), "One moment.", brief(calls)}})
			check(t, action.Read, []example{{"react", action.Render("react", raw, nil), said, nil}})
		}
	})
}

// A megabyte of openers must cost about as much as a megabyte of prose.
func BenchmarkReadAMegabyte(b *testing.B) {
	for _, unit := range []string{
		"words ", "{", "[", `["`, "<tool_call>", `<tool_call>{"a":"`, "<tool_call>[", "Action:\n", `{"name":"a","args":` + "```",
		"<function=f><parameter=a>", "<tool_call>f<arg_key>", "[f(a='", "[f()]", `<|tool_call>call:f{a:<|"|>`, "[TOOL_CALLS]",
		"</think>", " to=a<|message|><|end|>", "to=", "<function=f></function>x",
	} {
		raw := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				for _, format := range []string{"hermes", "json", "react", "pythonic"} {
					action.Read(format, raw, nil)
				}
			}
		})
	}
}
