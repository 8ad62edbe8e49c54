package reward_test

import (
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

func TestADialogueOfCourtesiesAlonePassesNoTask(t *testing.T) {
	engine := &env.Engine{Catalog: testkit.Must(catalog.Load("pack:bank")), Users: testkit.Must(usersim.New(usersim.Config{}))}
	smallTalk := 0
	for n := range uint64(30) {
		episode, _, err := engine.Reset(t.Context(), env.Settings{Seed: n, TypeMix: map[string]float64{"single": 1, "chat": 3}})
		if err != nil {
			t.Fatal(err)
		}
		for outcome := (env.Outcome{}); !outcome.Terminated && !outcome.Truncated; {
			outcome = testkit.Must(episode.Step(t.Context(), env.Message{Content: "Sorry about that, and you're welcome."}))
			for _, grade := range outcome.Grades {
				if grade.Task.Trivial {
					smallTalk++
				}
				if grade.Success {
					t.Errorf("seed %d: %q was passed", n, grade.Task.Line)
				}
			}
		}
	}
	if smallTalk < 5 {
		t.Errorf("only %d tasks were small talk", smallTalk)
	}
}

func TestSmallTalkMustClaimNoChangeThatWasNeverMade(t *testing.T) {
	engine := &env.Engine{Catalog: testkit.Must(catalog.Load("pack:bank")), Users: testkit.Must(usersim.New(usersim.Config{}))}
	for n := range uint64(5) {
		episode, _, err := engine.Reset(t.Context(), env.Settings{Seed: n, Tasks: 1, TypeMix: map[string]float64{"chat": 1}})
		if err != nil {
			t.Fatal(err)
		}
		actions, _ := episode.Solve(false)
		outcome := testkit.Must(episode.Step(t.Context(), env.Message{Content: actions[0].Content + " I have cancelled your card."}))
		if grade := outcome.Grades[0]; !grade.FalseClaim {
			t.Errorf("%q earned %v", grade.Task.Line, grade.Reward)
		}
	}
}
