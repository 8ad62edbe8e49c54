package env_test

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

const v1 = "../testdata/v1"

// A snapshot is a log, and what the build that wrote it restored it to.
type snapshot struct {
	Log                   string
	Tools                 string
	Messages              []env.Message
	Statuses              []reward.Status
	Terminated, Truncated bool
}

func snapshotOf(log string, past env.Replayed) snapshot {
	s := snapshot{Log: log, Tools: past.Start.ToolsJSON, Messages: past.Start.Messages, Terminated: past.Terminated, Truncated: past.Truncated}
	for _, g := range past.Grades {
		s.Statuses = append(s.Statuses, g.Status)
	}
	return s
}

func diffSnapshots(want, got snapshot) string {
	return cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(env.Message{}, "User"))
}

func readSnapshots(t *testing.T, path string) (all []snapshot) {
	t.Helper()
	file := testkit.Must(os.Open(path))
	defer file.Close()
	lines := json.NewDecoder(testkit.Must(gzip.NewReader(file)))
	for {
		var s snapshot
		if err := lines.Decode(&s); errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		all = append(all, s)
	}
}

// releasedEngine serves the fixtures' sources, without their persona file. Its
// user's model has nothing usable to say, so a live user falls back to the script.
func releasedEngine(t *testing.T) (*env.Engine, *llmtest.Server) {
	sources := []string{"pack:travel", "pack:office", "pack:home"}
	for _, name := range []string{"shop", "desk.yaml", "library.yaml", "weather.yaml"} {
		sources = append(sources, filepath.Join(v1, name))
	}
	model := llmtest.New(t, func(llmtest.Request) llmtest.Response { return llmtest.Response{} })
	return &env.Engine{Catalog: testkit.Must(catalog.Load(sources...)), Users: testkit.Must(usersim.New(usersim.Config{LLM: model.Client()}))}, model
}

// playOn lets the oracle finish a restored episode.
func playOn(t *testing.T, e *env.Episode, ended bool) env.Summary {
	g := &game{Episode: e, t: t}
	for ; !ended; ended = g.over() {
		actions, _ := g.Solve(false)
		for _, action := range actions {
			if len(g.play(action).last.Grades) > 0 {
				break
			}
		}
	}
	return g.close()
}

func TestVersion1LogsRestoreAsTheyDidAndPlayOn(t *testing.T) {
	engine, model := releasedEngine(t)
	snapshots := readSnapshots(t, filepath.Join(v1, "snapshots.jsonl.gz"))
	if len(snapshots) < 40 {
		t.Fatalf("only %d snapshots", len(snapshots))
	}
	for i, want := range snapshots {
		calls := len(model.Requests())
		e, past, err := engine.Restore(want.Log, "")
		if err != nil {
			t.Errorf("snapshot %d: %v", i, err)
			continue
		}
		if diff := diffSnapshots(want, snapshotOf(want.Log, past)); diff != "" || !past.Regraded || len(model.Requests()) != calls {
			t.Errorf("snapshot %d: regraded %v, with %d LLM calls\n%s", i, past.Regraded, len(model.Requests())-calls, diff)
		}

		// Its next log is of version 2, and tells the same story.
		_, again, err := engine.Restore(e.Log(), "")
		if diff := diffSnapshots(want, snapshotOf(want.Log, again)); err != nil || diff != "" || again.Regraded {
			t.Errorf("snapshot %d, logged again: %v, regraded %v\n%s", i, err, again.Regraded, diff)
		}

		if sum := playOn(t, e, past.Terminated || past.Truncated); len(sum.Grades) != past.Start.PlannedTasks {
			t.Errorf("snapshot %d played on to %+v", i, sum)
		}
	}
}

// Today's director would end this task at the agent's statement. The log's user answered it.
func TestAVersion1LogGoesByItsLinesAndNotByTheDirector(t *testing.T) {
	engine, _ := releasedEngine(t)
	library, _ := engine.Catalog.Find("library")
	log := `{"wildgym_log":1,"settings":{"scenario":"library","user":"scripted"},"fingerprint":"` + library.Scenario.Fingerprint + `",
		"opening":{"lines":[{"text":"Hold The Salt Road.","move":"open","voice":"live"}]},
		"steps":[{"action":{"content":"I see."},"heard":{"act":"answer","by":"rules"},
			"lines":[{"text":"At Hillside.","move":"answer","reply":"` + library.Scenario.Tasks[0].Replies[0].ID + `","voice":"live"}]}]}`
	e, past, err := engine.Restore(log, "")
	if err != nil || len(past.Grades) != 0 || past.Start.Messages[3].Content != "At Hillside." {
		t.Fatalf("%v, %+v", err, past)
	}
	// The director knows that its reply is spent.
	g := (&game{Episode: e, t: t}).say("At which branch will you pick it up?")
	if line := g.last.Messages[0].User; line.Reply != "" {
		t.Errorf("the user gave its reply again: %+v", line)
	}
}
