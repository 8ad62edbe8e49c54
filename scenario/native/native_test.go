package native_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/internal/sourcetest"
	"github.com/wildgym/wildgym/scenario/native"
	"github.com/wildgym/wildgym/scenario/pack"
)

func example(t testing.TB, name string) string {
	data, err := os.ReadFile("../../examples/scenarios/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func load(t *testing.T, content string) *scenario.Scenario {
	t.Helper()
	return sourcetest.Load(t, sourcetest.File(t, "f.yaml", content))[0]
}

const (
	recorded = "version: 1\ntools: [{name: a}, {type: function, function: {name: b, strict: true}}]\ntasks:\n"
	stateful = `version: 1
script: |
  def put(db, table, n): return db.put(table, "x", {"n": n}) if n > 0 else refuse("Too small.")
  tool(put, "Puts.", table = param.string(), n = param.integer())
tasks:
`
)

func TestWhatIsLeftOutIsFilledIn(t *testing.T) {
	sc := sourcetest.Load(t, "../../examples/scenarios/library.yaml")[0]
	task := sc.Tasks[0]
	var nodes []string
	for _, n := range task.Golden[0] {
		nodes = append(nodes, fmt.Sprint(n.ID, "/", n.Kind, n.After, n.Reply))
	}
	if got := strings.Join(nodes, " "); got != "ask/ask[]reply-1 find_books/call[] place_hold/call[ask find_books] answer/answer[]" {
		t.Error(got)
	}
	if got := fmt.Sprint(task.Goals, sc.Tasks[1].Goals); got != `[{holds  {"book_id":"B-101","patron":"P-17","branch":"Hillside"} map[] false}] [{holds H-7  map[] true}]` {
		t.Error(got)
	}
	if task.Facts[0].Mode != scenario.Stated || task.Facts[1].Mode != scenario.Withheld {
		t.Error(task.Facts)
	}
}

func TestAnAnswerThatIsLeftOutStatesWhatTheSubgoalsWant(t *testing.T) {
	sc := load(t, recorded+"- {type: chat, line: Hi., subgoals: [{states: {values: [42, [Rome, Roma]]}}]}")
	if got := sc.Tasks[0].Golden[0][0].Text; got != "It is 42. It is Rome." {
		t.Error(got)
	}
}

func TestATasksTypeFollowsFromItsFirstGraph(t *testing.T) {
	const a, b = "{tool: a, result: 1}", "{tool: b, after: a, result: 1}"
	for want, task := range map[scenario.Type]string{
		"single": "golden: [" + a + "]", "parallel": "golden: [[" + a + "," + a + "], [" + a + "]]",
		"sequential": "golden: [" + a + "," + b + "]", "mixed": "golden: [" + a + "," + b + "," + b + "]",
		"chat": "golden: [{text: Hello.}]", "clarify": "replies: [{line: This.}], golden: [{kind: ask}]", "open": "brief: Chat., golden: [" + a + "]",
	} {
		if got := load(t, recorded+"- {line: Hi., "+task+"}").Tasks[0].Type; got != want {
			t.Errorf("%s: got %s, want %s", task, got, want)
		}
	}
}

func TestDerivedGoalsStartFromEarlierTasksAndSpareWhatMayChange(t *testing.T) {
	sc := load(t, stateful+`
- {line: A., golden: [{tool: put, args: {table: t, n: 1}}], goals: []}
- {line: B., golden: [{tool: put, args: {table: t, n: 2}}, {tool: put, args: {table: log, n: 1}}], may_change: log}`)
	for _, sc := range []*scenario.Scenario{sc, sourcetest.RoundTrip(t, sc)} {
		if got := fmt.Sprint(sc.Tasks[0].Goals, sc.Tasks[1].Goals); got != `[] [{t x {"n":2} map[] false}]` {
			t.Error(got)
		}
	}
}

func TestAFromRuleFillsItsArgumentOrIsRefused(t *testing.T) {
	const task = "- {line: A., golden: [{tool: a, result: [{id: 7}]}, {tool: b, result: ok, rules: {id: {match: from, node: a, path: %s}}}]}"
	if got := load(t, recorded+fmt.Sprintf(task, "0.id")).Tasks[0].Golden[0][1]; got.Args.String() != `{"id":7}` || got.After[0] != "a" {
		t.Error(got)
	}
	sourcetest.Refused(t, sourcetest.File(t, "f.yaml", recorded+fmt.Sprintf(task, "id")), `golden[1].rules.id: the result of "a" has nothing at "id"`)
}

func TestAPacksScenariosSurviveExport(t *testing.T) {
	for _, name := range pack.BuiltinNames() {
		p, err := pack.Builtin(name)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(8) {
			sc, err := p.Generate(pack.Options{Seed: seed, Tasks: 12})
			if err != nil {
				t.Fatal(err)
			}
			sourcetest.RoundTrip(t, sc)
		}
	}
}

func TestYAMLValuesStayAsTheyAreWritten(t *testing.T) {
	sc := load(t, recorded+`
- line: 12
  golden:
  - {tool: a, result: &r {z: 1, a: 2}, args: {z: 123456789012345678901234567890, day: 2026-03-14, at: 12:30, zip: 02134,
      phone: +15550100, price: 1.50, country: NO, quoted: "7", none: ~, 5: true, more: {<<: *r, a: 3}}}`)
	const want = `{"z":123456789012345678901234567890,"day":"2026-03-14","at":"12:30","zip":"02134",` +
		`"phone":"+15550100","price":1.50,"country":"NO","quoted":"7","none":null,"5":true,"more":{"z":1,"a":3}}`
	if got := sourcetest.RoundTrip(t, sc).Tasks[0]; got.Golden[0][0].Args.String() != want || got.Line != "12" {
		t.Error(got.Line, got.Golden[0][0].Args)
	}
}

func TestEveryFaultIsReportedAtOnceWithItsLine(t *testing.T) {
	sourcetest.Refused(t, sourcetest.File(t, "f.yaml", recorded+`- line: Hi.
  intent: hidden
  facts: [{name: f, value: v, mode: withheld}]
  replies: [{line: A., gives: g}]
  golden:
  - {tool: c, result: 1, optional: maybe}
  - {tool: a, result: 1, after: nothing, rules: {x: tolerance}}
  - {reply: gone, txt: Which}
  subgoals:
  - {declines: true, judge: Is kind.}
  - {order: {first: {}, then: {tools: z}}}
- line: Again.
  goals: [{table: t, fields: {a: 1}}]
  golden: [{tool: a, after: b}, {tool: b, after: a, result: 1}]
- line: [a]`),
		`f.yaml:9: tasks[0].golden[0].optional: expected true or false, not "maybe"`,
		"f.yaml:11: tasks[0].golden[2].txt: unknown key; the keys here are id, kind, after,",
		`f.yaml:18: tasks[2].line: expected text, not ["a"]`,
		`f.yaml:5: tasks[0].intent: "hidden" is not one of partial, coreference, long_range`,
		`f.yaml:6: tasks[0].facts[0]: "f" is withheld, but no reply gives it`,
		`f.yaml:7: tasks[0].replies[0].gives: unknown fact "g"`,
		`f.yaml:9: tasks[0].golden[0].tool: unknown tool "c"`,
		`f.yaml:10: tasks[0].golden[1].after: unknown node "nothing"`,
		"f.yaml:10: tasks[0].golden[1].rules.x: tolerance needs a positive within",
		`f.yaml:10: tasks[0].golden[1].rules.x: a has no parameter "x"`,
		`f.yaml:11: tasks[0].golden[2].reply: unknown reply "gone"`,
		"f.yaml:13: tasks[0].subgoals[0]: a subgoal needs exactly one of",
		"f.yaml:14: tasks[0].subgoals[1].order.first: needs exactly one of tools, reply, yes and write",
		`f.yaml:14: tasks[0].subgoals[1].order.then.tools: unknown tool "z"`,
		"f.yaml:17: tasks[1].golden[0]: a call needs a recorded result",
		`f.yaml:17: tasks[1].golden: node "a" is in a cycle`,
		"f.yaml:16: tasks[1].goals: goals need a script",
		"f.yaml:18: tasks[2].golden: missing",
	)
}

func TestBadFilesAreRefusedWithTheirCause(t *testing.T) {
	const chat = "- {type: chat, line: Hi.}\n"
	bomb := "a0: &a0 " + strings.Repeat("x", 1000) + "\n"
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i+1, i+1, i, i)
	}
	deep := strings.Repeat("[", 100) + "%s" + strings.Repeat("]", 100)
	for content, want := range map[string]string{
		"version: 2\ntasks: {new: thing}":                                        "f.yaml:1: version: this wildgym reads scenarios up to version 1, not 2",
		"tasks:\n" + chat:                                                        `version: a scenario needs "version: 1"`,
		recorded + chat + "version: 1":                                           `f.yaml:5: the key "version" is given twice`,
		recorded + "- line: a: b":                                                "f.yaml:4: bad YAML: mapping values are not allowed",
		recorded + "- line: !important thing":                                    "f.yaml:4: !important \"thing\" has no JSON form",
		recorded + chat + "state: {}":                                            "f.yaml:5: state: a state needs a script",
		stateful + chat + "state: {t: [1]}":                                      `f.yaml:7: state: table "t" must be an object`,
		stateful + chat + "state: db.json":                                       "db.json: no such file",
		stateful + chat + "tools: [{name: get}]":                                 `tools[0]: the script declares no tool "get"`,
		"version: 1\nscript: gone.star\ntasks:\n" + chat:                         "gone.star: no such file",
		"version: 1\nscript: |\n  x = y\ntasks:\n" + chat:                        "f.yaml:2: script: tools.star:1:5: undefined: y",
		stateful + "- {line: A., golden: [{tool: put, args: {table: t, n: 0}}]}": `f.yaml:6: tasks[0].golden: golden call "put" to put is refused: Too small.`,
		recorded + "- {line: A., replies: [{id: x, line: X}, {id: y, line: Y}], golden: [{reply: y}, {reply: x}]}": `"x" is drawn out of turn`,
		"tasks:\n\t- line: A.":       "indent with spaces, not tabs",
		"version:\u00a01\ntasks: []": "no-break space",
		"```yaml\nversion: 1\n```":   "remove the ``` fence",
		"a: &a [*a]":                 "f.yaml:1: the alias *a must stand for a value that is complete before it",
		bomb:                         "aliases stand for more than the limit of 256 MiB",
		fmt.Sprintf("a: &a "+deep+"\nb: "+deep, "1", "*a"): "f.yaml:2: nested deeper than the limit of 128",
	} {
		sourcetest.Refused(t, sourcetest.File(t, "f.yaml", content), want)
	}
}

func TestCheckNamesTheOriginAndThePlace(t *testing.T) {
	sc := load(t, example(t, "weather.yaml"))
	if errs := native.Check(sc); errs != nil {
		t.Fatal(errs)
	}
	sc.Tasks[1].Golden[0][1].Tool = "x"
	if errs := native.Check(sc); len(errs) != 1 || !strings.HasSuffix(errs[0].Error(), `f.yaml:2: tasks[1].golden[0][1].tool: unknown tool "x"`) {
		t.Error(errs)
	}
}

func TestAnExportCarriesItsScriptAndState(t *testing.T) {
	again := sourcetest.RoundTrip(t, sourcetest.Load(t, "../../examples/scenarios/library.yaml")[0])
	got, err := again.Runner.Run("find_books", jsonv.MustParse(`{"title": "bees"}`), world.NewState(again.State), "")
	if !strings.Contains(got, "B-102") {
		t.Error(got, err)
	}
}

func TestAFingerprintFollowsContentAndNotPathOrEncoding(t *testing.T) {
	yaml, star := example(t, "library.yaml"), example(t, "library.star")
	fingerprint := func(name, yaml, star string) string {
		return sourcetest.Load(t, sourcetest.Folder(t, name, yaml, "library.star", star))[0].Fingerprint
	}
	windows := func(s string) string {
		s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
		return s
	}
	plain := fingerprint("a.yaml", yaml, star)
	if fingerprint("b.yml", windows("# A comment.\n"+yaml), windows(star)) != plain {
		t.Error("it depends on how the files were saved")
	}
	for _, word := range []string{"Winter", "desk", "no such hold", "other one"} { // state, policy, script, task
		if fingerprint("a.yaml", strings.Replace(yaml, word, "x", 1), strings.Replace(star, word, "x", 1)) == plain {
			t.Errorf("it misses a change of %q", word)
		}
	}
}

func TestOneFileMayHoldSeveralScenarios(t *testing.T) {
	const one = `{"version": 1, "tasks": [{"type": "chat", "line": "Hi."}]}`
	for name, content := range map[string]string{
		"f.jsonl": one + "\n" + one, "f.json": "[" + one + "," + one + "]", "f.yaml": one + "\n---\n" + one + "\n---\n", "f.txt": "- " + one + "\n- " + one,
	} {
		if all := sourcetest.Load(t, sourcetest.File(t, name, content)); len(all) != 2 || all[0].ID != "f" || all[1].ID != "f-2" {
			t.Errorf("%s: %v", name, all)
		}
	}
}

func FuzzRecordedYAML(f *testing.F) { sourcetest.Fuzz(f, "f.yaml", example(f, "weather.yaml")) }

func FuzzStatefulYAML(f *testing.F) {
	sourcetest.Fuzz(f, "f.yaml", example(f, "library.yaml"), "library.star", example(f, "library.star"))
}
