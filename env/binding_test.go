package env_test

import (
	"errors"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
)

type binderFunc func(int, scenario.Past) (*scenario.Task, error)

func (f binderFunc) Bind(position int, past scenario.Past) (*scenario.Task, error) {
	return f(position, past)
}

// boundDesk serves "desk" with a binder. Its first task shows things, its second
// asks about the first of those that the agent showed, and its third is impossible.
func boundDesk() (engine *env.Engine, pasts map[int]scenario.Past) {
	engine, pasts = engineOf(usersim.Config{}, "testdata/desk.yaml"), map[int]scenario.Past{}
	entry, _ := engine.Catalog.Find("desk")
	tasks := entry.Scenario.Tasks
	entry.Scenario.Binder = binderFunc(func(position int, past scenario.Past) (*scenario.Task, error) {
		pasts[position] = past
		task := tasks[position]
		switch position {
		case 0:
			task.Things = []scenario.Thing{{ID: "D-1"}, {ID: "D-2"}}
		case 1:
			shown := past.Tasks[0].Shown
			if len(shown) == 0 {
				return nil, errors.New("nothing was shown")
			}
			task = map[string]scenario.Task{"D-1": tasks[1], "D-2": tasks[2]}[shown[0]]
			task.Line = "Who sits at the first of those?"
		case 2:
			return nil, nil
		}
		return &task, nil
	})
	return engine, pasts
}

func TestATaskIsBoundToWhatTheAgentShowed(t *testing.T) {
	engine, pasts := boundDesk()
	g := begin(t, engine, desk).call("assign_desk", `{"desk_id":"D-1","person_name":"Lindqvist"}`)
	g.say("D-2 was taken. Lindqvist has desk D-1.")
	if g.seen() != "Who sits at the first of those?" || len(pasts[1].Conversation) != 2 {
		t.Fatalf("the user said %q, on %+v", g.seen(), pasts[1])
	}

	// The log holds the task as it was bound, so restoring binds nothing.
	clear(pasts)
	e, _, err := engine.Restore(g.Log(), "")
	if err != nil || len(pasts) > 0 {
		t.Fatalf("%v, with %d tasks bound again", err, len(pasts))
	}
	restored := (&game{Episode: e, t: t}).call("get_desk", `{"desk_id":"D-2"}`).say("Okafor does.")
	if grades := restored.last.Grades; len(grades) != 2 || !grades[0].Success || grades[1].Status != reward.Blocked {
		t.Errorf("grades %+v", grades)
	}
	if past := pasts[3].Tasks; past[1].Task.Line != g.seen() || !past[1].Success || past[2].Task != nil {
		t.Errorf("the last task opened on %+v", past)
	}
	if wrong := g.call("get_desk", `{"desk_id":"D-1"}`).say("Lindqvist does."); wrong.last.Grades[0].Success {
		t.Error("the task was graded as it was planned, and not as it was bound")
	}
	if entry, _ := engine.Catalog.Find("desk"); entry.Scenario.Tasks[1].Line != "Who sits at D-1 now?" {
		t.Error("binding changed the scenario that episodes share")
	}
}

func TestGoldenHistoryBindsNothing(t *testing.T) {
	engine, pasts := boundDesk()
	if g := begin(t, engine, env.Settings{Task: new(1)}); g.seen() != "Who sits at D-1 now?" || len(pasts) > 0 {
		t.Errorf("the user said %q", g.seen())
	}
}

func TestABindersErrorIsOurFailure(t *testing.T) {
	engine, _ := boundDesk()
	g := begin(t, engine, desk)
	if _, err := g.Step(t.Context(), env.Message{Content: "Sorry, I cannot do that."}); !errors.Is(err, env.ErrGivenUp) || g.close().Failure == "" {
		t.Errorf("got %v", err)
	}
}
