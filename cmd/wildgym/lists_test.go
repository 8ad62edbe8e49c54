package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

func TestAListNeedsNoIDsOfRecordsThatHaveNoName(t *testing.T) {
	wild := testkit.Must(catalog.Load("pack:wild")).Entries()[0].Pack
	engine := &env.Engine{Users: testkit.Must(usersim.New(usersim.Config{}))}
	lists, shortPassed := 0, 0
	for n := uint64(0); lists < 100; n++ {
		sc := testkit.Must(wild.Generate(scenario.Options{Seed: n, Difficulty: 1, Tasks: 1}))
		ids := namelessList(&sc.Tasks[0])
		if len(ids) < 2 {
			continue
		}
		lists++
		d := dialogue{t, engine, sc, env.Settings{Seed: n, User: "scripted"}}
		if got, answer := d.listWithoutIDs(ids); !got.Grades[0].Success {
			t.Errorf("%s: %s\n%s%v", sc.ID, sc.Tasks[0].Line, answer, reasons(got))
		}
		if got, _ := d.listWithoutIDs(ids[1:]); got.Grades[0].Success {
			shortPassed++
		}
	}
	if shortPassed > lists/10 {
		t.Errorf("%d of %d lists pass that lack a record", shortPassed, lists)
	}
}

// namelessList returns the ids of the records that a task asks to have listed, if they have no names.
func namelessList(task *scenario.Task) (ids []string) {
	if len(task.Subgoals) != 1 || !strings.HasPrefix(task.Subgoals[0].Description, "names the") || task.Things[0].Names != nil {
		return nil
	}
	for _, handles := range task.Subgoals[0].States.Values {
		ids = append(ids, handles[0])
	}
	return ids
}

// listWithoutIDs makes the golden calls, and answers with what they showed of these records.
func (d dialogue) listWithoutIDs(ids []string) (summary env.Summary, answer string) {
	episode, _ := d.start("clean")
	actions, _ := episode.Solve(false)
	summary = d.finish(episode, func(last *env.Outcome) (env.Message, error) {
		if last != nil {
			for _, message := range last.Messages {
				answer += rowsWithoutIDs(testkit.Must(jsonv.Parse(message.Content)), ids)
			}
		}
		if next := actions[0]; next.ToolCalls != nil {
			actions = actions[1:]
			return next, nil
		}
		return env.Message{Content: "Here they are:\n" + answer}, nil
	})
	return summary, answer
}

func rowsWithoutIDs(v jsonv.Value, ids []string) (rows string) {
	if members := v.Members(); len(members) > 0 && slices.Contains(ids, members[0].Value.Text()) {
		var cells []string
		for _, m := range members[1:] {
			if inner := m.Value.Members(); len(inner) > 0 && strings.HasSuffix(strings.ToLower(inner[0].Key), "id") {
				m = inner[0] // a nested record goes by its id
			}
			cells = append(cells, m.Key+" "+m.Value.Text())
		}
		return "- " + strings.Join(cells, "; ") + "\n"
	}
	for _, m := range v.Members() {
		rows += rowsWithoutIDs(m.Value, ids)
	}
	for _, item := range v.Items() {
		rows += rowsWithoutIDs(item, ids)
	}
	return rows
}
