package env_test

import (
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

func TestEpisodesShareAGeneratedScenarioExactlyWhenTheirOptionsAreEqual(t *testing.T) {
	g := &env.Engine{Catalog: testkit.Must(catalog.Load("pack:travel")), Users: testkit.Must(usersim.New(usersim.Config{}))}
	firstTask := func(s env.Settings) *scenario.Task {
		e, _, err := g.Reset(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		return testkit.Must(e.Close(t.Context())).Grades[0].Task
	}
	seen := map[*scenario.Task]bool{}
	for _, s := range []env.Settings{
		{}, {Seed: 1}, {Split: "test"}, {Tasks: 2},
		{TypeMix: map[string]float64{"single": 1}}, {TypeMix: map[string]float64{"chat": 1}}, {IntentMix: map[string]float64{"none": 1}},
	} {
		task := firstTask(s)
		if s.Noise = "heavy"; seen[task] || firstTask(s) != task {
			t.Errorf("%+v: shared with other options: %v", s, seen[task])
		}
		seen[task] = true
	}
}

func TestAGeneratedDialogueStartsFromItsID(t *testing.T) {
	g := &env.Engine{Catalog: testkit.Must(catalog.Load("pack:travel")), Users: testkit.Must(usersim.New(usersim.Config{}))}
	byID, bySeed := begin(t, g, env.Settings{Scenario: "travel/test/7"}), begin(t, g, env.Settings{Split: "test", Seed: 7})
	if byID.start.ScenarioID != "travel/test/7" || byID.Log() != bySeed.Log() {
		t.Errorf("%+v differs from %+v", byID.start.Settings, bySeed.start.Settings)
	}
}
