package rotbench_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/internal/sourcetest"
)

const record = `{"id": "x", "scenario": "IR", "conversations": [
{"from": "system", "value": "Call as {a: b}. Tools:\n[{\"name\": \"finish\", \"description\": \"Finds a team.\", \"parameters\": {\"type\": \"object\", \"properties\": {\"q\": {}, \"n\": {}}, \"required\": [\"q\"]}}, {\"name\": \"finish\", \"description\": \"Finds a driver.\", \"parameters\": {\"type\": \"object\", \"properties\": {\"q\": {}, \"age\": {}}, \"required\": [\"q\", \"age\"]}}, {\"name\": \"ksa\"}, {\"name\": \"end\"}]\nGo."},
{"from": "user", "value": "Who won?\nBegin!\n"},
{"from": "assistant", "value": "Thought: Unclear.\nAction: ksa\nAction Input: {\"question\": \"When?\"}"},
{"from": "user", "value": "2019"},
{"from": "assistant", "value": [
 "Thought:\nAction: finish\nAction Input: {\"q\": \"2019\", \"n\": \"None\"}",
 "Thought:\nAction: finish\nAction Input: {\"n\": \"None\", \"q\": \"2019\"}",
 "Thought:\nAction: end\nAction Input: {\"answer\": \"Nobody.\"}"]}]}`

func TestARecordIsOneStepWithAGraphForEachAnswer(t *testing.T) {
	sc := sourcetest.Load(t, sourcetest.File(t, "heavy.json", "["+record+","+record+"]"))[1]
	task := sc.Tasks[0]
	if sc.ID != "rotbench/turn2/heavy/1" || sc.Category != "IR" || task.Line != "Who won?" || !task.OneStep || len(task.Golden) != 2 {
		t.Fatalf("%+v", sc)
	}
	if got := fmt.Sprint(task.Prelude); got != `[{Unclear. ksa {"question":"When?"} 2019 }]` {
		t.Error(got)
	}
	// An ordinary tool that noise has named "finish" does not take any value.
	ordinary, finishing := task.Golden[0][0].Rules, task.Golden[1][0].Rules
	if ordinary["q"].Match != "" || ordinary["n"].Match != "any" || finishing["answer"].Match != "any" {
		t.Error(ordinary, finishing)
	}
	if sc.Tools.Get("ksa").Role != world.AsksUser || sc.Tools.Get("end").Role != world.Finishes || sc.Tools.Get("finish").Role != "" {
		t.Error(sc.Tools.List())
	}
}

func TestToolsOfOneNameBecomeOneThatTakesTheCallsOfBoth(t *testing.T) {
	tools := sourcetest.Load(t, sourcetest.File(t, "f.json", record))[0].Tools.List()
	if got := fmt.Sprint(len(tools), tools[0].Description, tools[0].Parameters); got != "3Finds a team.\nOr: Finds a driver."+
		`{"type":"object","properties":{"q":{},"n":{},"age":{}},"required":["q"]}` {
		t.Error(got)
	}
}

func TestABadRecordIsNamedByLineAndPlace(t *testing.T) {
	for _, c := range [][3]string{
		{"Action: end", "Action: stop", `f.json:9: conversations[4].value[2]: unknown tool "stop"`},
		{`\"When?\"}`, `When?}`, "f.json:4: conversations[2].value: the Action Input is bad JSON"},
		{`"system"`, `"human"`, `f.json:2: conversations[0].from: expected system, not "human"`},
		{`Tools:\n[{`, `Tools:\n{`, "f.json:2: conversations[0].value: the system text holds no JSON array of tools"},
	} {
		sourcetest.Refused(t, sourcetest.File(t, "f.json", strings.Replace(record, c[0], c[1], 1)), c[2])
	}
}

func TestAllTenPublishedFilesLoadTogether(t *testing.T) {
	byTurns := map[int]int{}
	for _, sc := range sourcetest.Load(t, sourcetest.Public(t, "rotbench")) {
		byTurns[len(sc.Tasks[0].Prelude)]++
	}
	if got := fmt.Sprint(byTurns); got != "map[0:840 2:560]" {
		t.Errorf("records by played turns: %s", got)
	}
}

func FuzzRecord(f *testing.F) { sourcetest.Fuzz(f, "f.json", record) }
