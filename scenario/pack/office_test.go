package pack_test

import (
	"fmt"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/pack"
)

func TestAnOfficeEmailMustNameItsTicketInTheSubjectOrTheBody(t *testing.T) {
	o := pack.Options{Split: "hard", Tasks: 1, TypeMix: map[string]float64{"parallel": 1}}
	sc := generate(t, must(pack.Builtin("office")), o)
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
			must(episode.Step(t.Context(), a))
		}
		if grade := must(episode.Close(t.Context())).Grades[0]; grade.Success != c.passes {
			t.Errorf("%+v: success is %v: %v", c, grade.Success, grade.Reasons)
		}
	}
}
