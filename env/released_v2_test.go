package env_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/usersim"
)

const v2 = "../testdata/v2"

// logged returns a log's settings, and each line of its record, as plain JSON values.
func logged(log string) []any {
	var file struct {
		Settings any
		Record   []byte
	}
	if err := json.Unmarshal([]byte(log), &file); err != nil {
		panic(err)
	}
	unpacker := testkit.Must(zstd.NewReader(bytes.NewReader(file.Record)))
	defer unpacker.Close()
	all := []any{file.Settings}
	for line := range bytes.Lines(testkit.Must(io.ReadAll(unpacker))) {
		var value any
		if err := json.Unmarshal(line, &value); err != nil {
			panic(err)
		}
		all = append(all, value)
	}
	return all
}

func TestVersion2LogsRestoreWithAllThatTheyHoldAndPlayOn(t *testing.T) {
	model := llmtest.New(t, func(llmtest.Request) llmtest.Response { return llmtest.Response{} })
	engine := engineOf(usersim.Config{LLM: model.Client()}, "pack:wild", "pack:travel",
		filepath.Join(v2, "nursery.yaml"), filepath.Join(v2, "tickets.yaml"), filepath.Join(v2, "exported.jsonl"))
	snapshots := readSnapshots(t, filepath.Join(v2, "snapshots.jsonl.gz"))
	if len(snapshots) < 11 {
		t.Fatalf("only %d snapshots", len(snapshots))
	}
	for i, want := range snapshots {
		e, past, err := engine.Restore(want.Log, "")
		ended := want.Terminated || want.Truncated
		composed := strings.Contains(want.Log, `"scenario":"pack:`) && !strings.Contains(want.Log, `"scenario":"pack:travel"`)
		if composed && !ended && errors.Is(err, env.ErrMismatch) {
			continue // A later composer may make another dialogue of the seed, and then says so.
		}
		if err != nil {
			t.Errorf("snapshot %d: %v", i, err)
			continue
		}
		if diff := diffSnapshots(want, snapshotOf(want.Log, past)); diff != "" || past.Regraded {
			t.Errorf("snapshot %d: regraded %v\n%s", i, past.Regraded, diff)
		}
		// Reading skips a key that it does not know, so a renamed field shows only when the log is written again.
		if fault := testkit.Lacks(logged(e.Log()), logged(want.Log)); fault != "" {
			t.Errorf("snapshot %d, logged again: %s", i, fault)
		}
		if sum := playOn(t, e, ended); len(sum.Grades) != past.Start.PlannedTasks {
			t.Errorf("snapshot %d played on to %+v", i, sum)
		}
	}
}

// The binder of an edited domain finishes the tasks of another dialogue, which point at a past that this one never had.
func TestASnapshotOfADomainPlaysOnOnlyIfItsSeedGivesTheSameTasks(t *testing.T) {
	edited := func(old, replacement string) *env.Engine {
		path := filepath.Join(t.TempDir(), "nursery.yaml")
		text := strings.Replace(string(testkit.Must(os.ReadFile(filepath.Join(v2, "nursery.yaml")))), old, replacement, 1)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return engineOf(usersim.Config{}, path)
	}
	here := edited("", "")
	reworded, recomposed := edited("Orders one plant.", "Orders a plant."), edited("least: cheapest, most: most expensive", "quiet: true")
	refused := 0
	for n := range uint64(6) {
		log := begin(t, here, env.Settings{Seed: n}).Log()
		if _, _, err := reworded.Restore(log, ""); err != nil {
			t.Errorf("seed %d: %v", n, err)
		}
		_, _, err := recomposed.Restore(log, "")
		if errors.Is(err, env.ErrMismatch) && strings.Contains(err.Error(), "other tasks") {
			refused++
		}
	}
	if refused == 0 {
		t.Error("no snapshot was refused for its tasks")
	}
}
