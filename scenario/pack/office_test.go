package pack_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario/pack"
)

func TestAnOfficeEmailMustNameItsTicketInTheSubjectOrTheBody(t *testing.T) {
	o := pack.Options{Split: "hard", Tasks: 1, TypeMix: map[string]float64{"parallel": 1}}
	sc := generate(t, testkit.Must(pack.Builtin("office")), o)
	if sc.Tasks[0].Template != "escalate" {
		t.Fatalf("the held-out parallel task is %s", sc.Tasks[0].Template)
	}
	ticket := sc.Tasks[0].Golden[0][0].Args.Get("ticket_id").Str()
	for _, c := range []struct {
		subject, body string
		passes        bool
	}{{ticket, "Please look.", true}, {"Urgent", "Please look at " + ticket, true}, {"Urgent", "Please look.", false}} {
		episode, _, err := engine.Play(t.Context(), sc, env.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		actions, _ := episode.Solve(false)
		email := &actions[0].ToolCalls[1]
		email.Arguments = fmt.Sprintf(`{"to":%s,"subject":%q,"body":%q}`, jsonv.MustParse(email.Arguments).Get("to"), c.subject, c.body)
		for _, a := range actions {
			testkit.Must(episode.Step(t.Context(), a))
		}
		if grade := testkit.Must(episode.Close(t.Context())).Grades[0]; grade.Success != c.passes {
			t.Errorf("%+v: success is %v: %v", c, grade.Success, grade.Reasons)
		}
	}
}

func TestEveryAfternoonInTheOfficeMayBeGivenAsABareTime(t *testing.T) {
	p, afternoons := testkit.Must(pack.Builtin("office")), 0
	for seed := range seeds {
		for _, task := range dialogue(t, p, seed).Tasks {
			for _, s := range task.Subgoals {
				if s.States == nil {
					continue
				}
				for _, value := range s.States.Values {
					if v := value[0]; len(v) != len("13:00") || v[2] != ':' || v < "13" || v >= "19" {
						continue
					}
					afternoons++
					if !slices.ContainsFunc(s.States.Values, func(other []string) bool { return other[0] == value[0] && len(other) == 2 }) {
						t.Errorf("%s wants %s, and has no bare spelling of it", task.Template, value[0])
					}
				}
			}
		}
	}
	if afternoons == 0 {
		t.Error("no answer was a time in the afternoon")
	}
}
