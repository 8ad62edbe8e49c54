package action_test

import (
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

var examples = []struct {
	format, raw, text string
	calls             []string // "name broken" if the arguments are not an object
}{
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

func TestParseReadsWhatModelsWrite(t *testing.T) {
	for _, e := range examples {
		text, calls := action.ParseFor(e.format, e.raw, func(_, param string) bool { return param == "zip" })
		if text != e.text || !cmp.Equal(brief(calls), e.calls) {
			t.Errorf("%s %q:\n got %q %q\nwant %q %q", e.format, e.raw, text, brief(calls), e.text, e.calls)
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

// Whatever calls Parse finds in any text, Render writes so that Parse finds them again.
func FuzzRenderAndParseRoundTrip(f *testing.F) {
	for _, e := range examples {
		f.Add(e.raw)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		for _, format := range action.Formats[1:] {
			_, calls := action.Parse(format, raw)
			if !utf8.ValidString(raw) {
				continue
			}
			calls = append(calls, action.Call{Name: "say", Arguments: jsonv.NewObject().With("text", jsonv.NewString(raw)).String()})
			rendered := action.Render(format, "One moment.", calls)
			if text, again := action.Parse(format, rendered); text != "One moment." || !cmp.Equal(brief(again), brief(calls)) {
				t.Errorf("%s: %q was written as %q and read as %q %q", format, brief(calls), rendered, text, brief(again))
			}
		}
		if text, calls := action.Parse("react", action.Render("react", raw, nil)); text != strings.TrimSpace(raw) || calls != nil {
			t.Errorf("the answer %q was read as %q %q", raw, text, calls)
		}
	})
}

// A megabyte of openers must cost about as much as a megabyte of prose.
func BenchmarkParseAMegabyte(b *testing.B) {
	for _, unit := range []string{"words ", "{", "[", `["`, "<tool_call>", `<tool_call>{"a":"`, "<tool_call>[", "Action:\n", `{"name":"a","args":` + "```"} {
		raw := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				for _, format := range action.Formats {
					action.Parse(format, raw)
				}
			}
		})
	}
}
