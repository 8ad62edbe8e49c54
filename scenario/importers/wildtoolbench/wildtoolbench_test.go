package wildtoolbench_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/importers/wildtoolbench"
	"github.com/wildgym/wildgym/scenario/internal/sourcetest"
)

const (
	tool = `{"type": "function", "function": {"name": "book", "description": "Books.", "parameters": {"type": "object", "required": ["gone"], "properties": {
  "city": {"type": "string", "description": "The name of the city, such as Rome."}, "type": {"type": "string", "enum": ["float"]},
  "startDate": {"type": "string"}, "prices": {"type": "array", "items": {"type": "float"}}}}}}`
	record = `{"id": "r", "env_info": "2024-07-11 22:11:58 Thursday", "tools": [` + tool + `,` + tool + `],
"tasks": ["I am Ada. Book Oslo.", "Another one, in my name."], "task_types": ["Single-Tool", "Clarify"], "turn_subtypes": ["Partial Information"],
"answer_list": [[
 {"action": {"name": "book", "arguments": {"city": "Oslo", "type": "suite"}}, "observation": "好", "dependency_list": []},
 {"action": {"name": "prepare_to_answer"}, "observation": "Oslo costs 1,200.50 for 1 night.", "dependency_list": [0]}], [
 {"action": {"name": "ask_user_for_required_parameters"}, "observation": "And when?", "user_input": "July 20.", "dependency_list": [1]},
 {"action": {"name": "ask_user_for_required_parameters"}, "observation": "Where and when?", "user_input": "Bergen.", "dependency_list": []},
 {"action": {"name": "book", "arguments": {"city": "Bergen", "startDate": "2024-07-20", "prices": [1200.5, 1], "guest": "Ada"}}, "observation": [1], "dependency_list": [0]},
 {"action": {"name": "prepare_to_answer"}, "observation": "Done.", "dependency_list": [2]}]]}`
)

func load(t *testing.T, content string) *scenario.Scenario {
	return sourcetest.Load(t, sourcetest.File(t, "f.json", content))[0]
}

func TestRepliesComeInTheOrderOfTheirQuestions(t *testing.T) {
	sc := load(t, record)
	if got := fmt.Sprint(sc.Tasks[1].Replies); got != "[{reply-1 Bergen. <nil> [] [city] true false} {reply-0 July 20. <nil> [] [startDate] false false}]" {
		t.Error(got)
	}
	if sc.History != scenario.GoldenHistory || sc.Tasks[0].Intent != "" || sc.Tasks[1].Intent != scenario.Partial {
		t.Errorf("%+v", sc)
	}
}

func TestAFactIsAGoldenValueThatTheUserSaysOrHasSeen(t *testing.T) {
	var got []string
	for _, task := range load(t, record).Tasks {
		for _, f := range task.Facts {
			got = append(got, fmt.Sprint(f.Value, " ", f.Mode, " (", f.About, ") ", f.Cues))
		}
	}
	// "suite" is never said, and the 1 of "1 night" is chance. The first line must keep "Ada" for the second task.
	want := []string{
		"Oslo stated (the name of the city) [city where]", "Ada stated (the guest) [guest]",
		"Bergen withheld (the name of the city) [city where]", "2024-07-20 withheld (the start date) [start date when]",
		"1200.5 implied (the prices) [prices]", "Ada implied (the guest) [guest]",
	}
	if !slices.Equal(got, want) {
		t.Error(strings.Join(got, "\n"))
	}
}

func TestToolsAreMadeAcceptableToAPIServers(t *testing.T) {
	tools := load(t, record).Tools.List()
	properties := tools[0].Parameters.Get("properties")
	if len(tools) != 1 || tools[0].Description != "Books." || properties.At("prices.items.type").Str() != "number" || properties.At("type.enum.0").Str() != "float" {
		t.Error(tools)
	}
}

func TestEnglishKeysBeatBareOnes(t *testing.T) {
	english := regexp.MustCompile(`"(env_info|tools|tasks|task_types|turn_subtypes|answer_list)":`).ReplaceAllString(record, `"$1": ["中文"], "english_$1":`)
	if load(t, english).Fingerprint != load(t, record).Fingerprint {
		t.Error("the two copies differ")
	}
}

func TestABadRecordIsNamedByLineAndPlace(t *testing.T) {
	good := strings.ReplaceAll(record, "\n", "")
	for _, c := range [][3]string{
		{`"dependency_list": [1]`, `"dependency_list": [2]`, `answer_list[1]: node "0" is in a cycle`},
		{`"dependency_list": [1]`, `"dependency_list": [9]`, `answer_list[1][0].dependency_list: unknown node "9"`},
		{`"dependency_list": [1]`, `"dependency_list": ["x"]`, `answer_list[1][0].dependency_list[0]: expected a whole number, not "x"`},
		{`"book", "arguments"`, `"cook", "arguments"`, `answer_list[0][0].action.name: unknown tool "cook"`},
		{`"Bergen.",`, `"",`, "answer_list[1][1]: a question needs the user_input"},
		{`"Clarify"`, `"Ask"`, `task_types[1]: unknown task type "Ask"`},
		{`, "Clarify"`, ``, "tasks: 2 tasks need as many task_types"},
		{`"answer_list"`, `"answers"`, `a WildToolBench record needs "answer_list"`},
	} {
		content := good + "\n\n" + strings.Replace(good, c[0], c[1], 1)
		sourcetest.Refused(t, sourcetest.File(t, "f.jsonl", content), "f.jsonl:3: "+c[2])
	}
}

func TestEveryPublishedToolLoads(t *testing.T) {
	var listed, kept int
	for _, list := range sourcetest.Records(t, sourcetest.Public(t, "wildtoolbench/tools_en.jsonl")) {
		tools, err := wildtoolbench.Tools(list)
		if err != nil || strings.Contains(fmt.Sprint(tools), `"type":"float"`) {
			t.Fatal(err, tools)
		}
		listed, kept = listed+len(list.Items()), kept+len(tools)
		// Each list must also pass the checks that a record's tools get.
		load(t, strings.Replace(record, `"tools": [`, `"tools": `+strings.TrimSuffix(list.String(), "]")+",", 1))
	}
	if listed != 1248 || kept != 1244 {
		t.Errorf("%d tools, %d without repeats", listed, kept)
	}
}

func TestThePublishedDialoguesShowEachImpliedFactBeforeItIsNeeded(t *testing.T) {
	modes := map[scenario.Mode]int{}
	for _, sc := range sourcetest.Load(t, sourcetest.Public(t, "wildtoolbench/sample.jsonl")) {
		var sure []string // what is said whatever words a live voice picks
		for _, task := range sc.Tasks {
			for _, f := range task.Facts {
				if modes[f.Mode]++; f.Mode == scenario.Implied && !slices.ContainsFunc(sure, func(s string) bool { return mention.In(s, f.Value) }) {
					t.Errorf("%s: %q may not have been shown", sc.ID, f.Value)
				}
			}
			for _, f := range task.Facts {
				if f.Mode != scenario.Implied {
					sure = append(sure, f.Value)
				}
			}
			for _, n := range task.Golden[0] {
				sure = append(sure, n.Text)
			}
		}
		sourcetest.RoundTrip(t, sc)
	}
	if len(modes) != 3 {
		t.Errorf("facts by mode: %v", modes)
	}
}

func FuzzRecord(f *testing.F) { sourcetest.Fuzz(f, "f.json", record) }
