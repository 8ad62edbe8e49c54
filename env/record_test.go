package env_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

func engineOf(users usersim.Config, sources ...string) *env.Engine {
	return &env.Engine{Catalog: testkit.Must(catalog.Load(sources...)), Users: testkit.Must(usersim.New(users))}
}

// deepDiff compares every field, so it shows one that a log fails to keep.
func deepDiff(want, got any, more ...cmp.Option) string {
	return cmp.Diff(want, got, cmp.Options(more), cmpopts.EquateEmpty(), cmpopts.IgnoreFields(world.Record{}, "Cache"),
		cmp.Comparer(func(a, b jsonv.Value) bool { return a.Kind() == b.Kind() && a.String() == b.String() }))
}

// onlyForPlay ignores what the log of a finished episode leaves out.
var onlyForPlay = cmp.Options{cmpopts.IgnoreFields(scenario.Node{}, "Result"), cmpopts.IgnoreFields(scenario.Task{}, "Detour")}

// sloppy returns a seeded agent that follows the oracle, and slips now and then.
func sloppy(r *seed.Rand) func(*game) env.Message {
	slips := []env.Message{
		{Content: "Done."}, {Content: "Which one do you mean?"}, {Content: "Shall I go ahead?"}, {}, calling("nope", "{}"),
	}
	var plan []env.Message
	return func(g *game) env.Message {
		if len(plan) == 0 || len(g.last.Grades) > 0 {
			plan, _ = g.Solve(false)
		}
		next := plan[0]
		switch slip := r.IntN(12); {
		case slip == 0 && len(next.ToolCalls) > 0:
			return calling(next.ToolCalls[0].Name, `{"stray":1}`)
		case slip <= 2:
			return seed.Pick(r, slips)
		}
		plan = plan[1:]
		return next
	}
}

func TestARestoredOrForkedEpisodeGoesOnExactlyAsItsOriginal(t *testing.T) {
	engine := engineOf(usersim.Config{}, "pack:travel", "pack:wild", "pack:office", "pack:bank")
	entries := engine.Catalog.Entries()
	for n := range uint64(20) {
		r := seed.New(n, "twins")
		s := env.Settings{
			Scenario: entries[int(n)%len(entries)].ID, Seed: n, Noise: seed.Pick(r, noise.Levels), Distractors: r.IntN(3),
			FaultRate: seed.Pick(r, []float64{0, 0.3}), ActionFormat: seed.Pick(r, action.Formats), MaxTaskSteps: 8,
		}
		if n%5 == 0 {
			s.Task = new(2)
		}
		g, agent := begin(t, engine, s), sloppy(r)
		for range r.IntN(8) {
			if !g.over() {
				g.play(agent(g))
			}
		}
		restored, past, err := engine.Restore(g.Log(), "")
		fork, forkPast, forkErr := g.Fork()
		if err := errors.Join(err, forkErr); err != nil {
			t.Fatalf("%+v: %v", s, err)
		}
		diff := deepDiff(g.messages, past.Start.Messages) + deepDiff(g.rewards, past.StepRewards) + deepDiff(forkPast, past, onlyForPlay)
		for diff == "" && !g.over() {
			next := agent(g)
			g.play(next)
			diff = deepDiff(g.last, testkit.Must(restored.Step(t.Context(), next))) + deepDiff(g.last, testkit.Must(fork.Step(t.Context(), next)))
		}
		if diff != "" || past.Start.ToolsJSON != g.start.ToolsJSON || restored.Log() != g.Log() || fork.Log() != g.Log() {
			t.Fatalf("%+v:\n%s", s, diff)
		}

		// Once it has ended, any server can show it.
		finished, past, err := scripted.Restore(g.Log(), "")
		if err != nil {
			t.Fatalf("%+v: %v", s, err)
		}
		if diff := deepDiff(g.messages, past.Start.Messages) + deepDiff(g.close(), testkit.Must(finished.Close(t.Context())), onlyForPlay); diff != "" {
			t.Fatalf("%+v:\n%s", s, diff)
		}
	}
}

// editedShop returns a copy of the fixtures' pack, with pairs of old and new text replaced.
func editedShop(t *testing.T, oldNew ...string) string {
	dir := filepath.Join(t.TempDir(), "shop")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	edits := 0
	for _, name := range []string{"pack.star", "tools.star"} {
		text := string(testkit.Must(os.ReadFile(filepath.Join(v1, "shop", name))))
		for i := 0; i < len(oldNew); i += 2 {
			edits += min(strings.Count(text, oldNew[i]), 1)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(strings.NewReplacer(oldNew...).Replace(text)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if edits < len(oldNew)/2 {
		t.Fatalf("the pack lacks some of %q", oldNew)
	}
	return dir
}

func TestASnapshotPlaysOnAfterItsPackIsRewordedAndWithoutItsPersonaFile(t *testing.T) {
	here := engineOf(usersim.Config{PersonaFile: filepath.Join(v1, "personas.yaml")}, editedShop(t))
	there := engineOf(usersim.Config{}, editedShop(t,
		`say = ["`, `say = ["Quick one. `, `follow = ["`, `follow = ["So. `, "a certain day", "some day",
		"You work for a plant shop.", "You sell plants.", "List the plants on sale.", "Show what is for sale.", "The plant's name.", "Its name.",
	))
	reworded := 0
	for n := range uint64(8) {
		s := env.Settings{Seed: n, Noise: "union", Persona: "mine"}
		g := begin(t, here, s).solve(1)
		if begin(t, there, env.Settings{Seed: n}).seen() != g.start.Messages[1].Content {
			reworded++
		}
		e, past, err := there.Restore(g.Log(), "")
		if err != nil {
			t.Fatal(err)
		}
		moved := (&game{Episode: e, t: t, messages: past.Start.Messages}).solve(3)
		if diff := deepDiff(g.solve(3).messages, moved.messages); diff != "" || past.Start.ToolsJSON != g.start.ToolsJSON || moved.close().Reward != 1 {
			t.Errorf("seed %d earned %v\n%s", n, moved.close().Reward, diff)
		}
	}
	if reworded == 0 {
		t.Error("the edit changed no opening")
	}
}

func TestASnapshotDoesNotPlayOnInAnotherWorld(t *testing.T) {
	s := env.Settings{TypeMix: map[string]float64{"single": 1}}
	log := begin(t, engineOf(usersim.Config{}, editedShop(t)), s).solve(1).Log()
	for want, edit := range map[string][]string{
		"starting state":   {"range(21, 60)", "range(22, 61)"},
		"other parameters": {`enum = ["sun", "shade"]`, `enum = ["sun", "shade", "any"]`},
		"other results":    {`return (db.find("plants", name = name) or refuse("We do not sell %s." % name))[0]`, `return dict(db.find("plants", name = name)[0], tax = 2)`},
	} {
		_, _, err := engineOf(usersim.Config{}, editedShop(t, edit...)).Restore(log, "")
		if !errors.Is(err, env.ErrMismatch) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
	if _, _, err := scripted.Restore(log, ""); !errors.Is(err, env.ErrNotFound) {
		t.Errorf("with no such pack: got %v", err)
	}
}

func TestStoredGradesSurviveAChangeOfTheRewardRules(t *testing.T) {
	g := begin(t, scripted, env.Settings{Scenario: "desk", Noise: "heavy"}).solve(2)
	later := newEngine(nil)
	later.SetRewardRules(func(in reward.Input) reward.Grade {
		grade := reward.Score(in)
		grade.RulesVersion, grade.Reward = reward.Version+1, grade.Reward/2
		return grade
	})
	for _, level := range []string{"", "clean"} {
		e, past, err := later.Restore(g.Log(), level)
		if diff := cmp.Diff(g.rewards, past.StepRewards); err != nil || diff != "" || past.Regraded {
			t.Fatalf("%v, regraded %v\n%s", err, past.Regraded, diff)
		}
		type graded struct {
			Reward  float64
			Version int
		}
		var got []graded
		for _, grade := range (&game{Episode: e, t: t}).solve(2).close().Grades {
			got = append(got, graded{grade.Reward, grade.RulesVersion})
		}
		before, after := graded{1, reward.Version}, graded{0.5, reward.Version + 1}
		if diff := cmp.Diff([]graded{before, before, after, after}, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestALogNamesItsBuild(t *testing.T) {
	g := begin(t, scripted, desk).solve(1)
	var log struct{ Build string }
	if err := json.Unmarshal([]byte(g.Log()), &log); err != nil || log.Build == "" || g.last.Grades[0].Build != log.Build {
		t.Errorf("%v: the log has %q, and its grade %q", err, log.Build, g.last.Grades[0].Build)
	}
}
