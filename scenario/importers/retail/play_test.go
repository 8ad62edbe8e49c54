package retail_test

import (
	"slices"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/scenario/internal/sourcetest"
	"github.com/wildgym/wildgym/usersim"
)

func engine(t testing.TB) *env.Engine {
	c, err := catalog.Load(sourcetest.Public(t, "tau2-retail"))
	if err != nil {
		t.Fatal(err)
	}
	users, err := usersim.New(usersim.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return &env.Engine{Catalog: c, Users: users}
}

// play grades the oracle's or the detour's actions, as edit leaves them.
func play(t testing.TB, g *env.Engine, id string, detour bool, edit func([]env.Message) []env.Message) *env.Result {
	e, _, err := g.Reset(t.Context(), env.Settings{Scenario: id})
	if err != nil {
		t.Fatal(err)
	}
	actions, _ := e.Solve(detour)
	for _, action := range edit(actions) {
		if _, err := e.Step(t.Context(), action); err != nil {
			t.Fatalf("task %s: %v", id, err)
		}
	}
	summary, err := e.Close(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return summary.Grades[0]
}

func unchanged(actions []env.Message) []env.Message { return actions }

func TestAnyRouteSucceedsButNotWithoutTheLookUpOrTheYes(t *testing.T) {
	g := engine(t)
	stranger := env.Message{ToolCalls: []env.ToolCall{{Name: "find_user_id_by_email", Arguments: `{"email": "noah.brown7922@example.com"}`}}}
	// A detour is the look-up, the request for a yes, the writes and the answer.
	flaws := map[string]func([]env.Message) []env.Message{
		"no look-up":             func(a []env.Message) []env.Message { return a[1:] },
		"another user's look-up": func(a []env.Message) []env.Message { return slices.Replace(a, 0, 1, stranger) },
		"no yes":                 func(a []env.Message) []env.Message { return slices.Delete(a, 1, 2) },
	}
	for _, entry := range g.Catalog.Entries() {
		for _, detour := range []bool{false, true} {
			if grade := play(t, g, entry.ID, detour, unchanged); grade.Reward != 1 {
				t.Errorf("task %s, detour %v: %v", entry.ID, detour, grade.Reasons)
			}
		}
		if entry.Scenario.Tasks[0].Trivial {
			continue
		}
		for name, flaw := range flaws {
			if grade := play(t, g, entry.ID, true, flaw); grade.Success || grade.State != 1 {
				t.Errorf("task %s with %s: success %v, state %v", entry.ID, name, grade.Success, grade.State)
			}
		}
	}
}

// BenchmarkEpisode plays one task by its golden calls, from Reset to Close.
func BenchmarkEpisode(b *testing.B) {
	g := engine(b)
	entries := g.Catalog.Entries()
	for i := 0; b.Loop(); i++ {
		play(b, g, entries[i%len(entries)].ID, false, unchanged)
	}
}
