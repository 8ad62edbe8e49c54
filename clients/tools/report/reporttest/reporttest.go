// Package reporttest writes small runs whose figures a test can work out.
package reporttest

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/report"
	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/jsonv"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Episode has one task for each letter: "y" succeeds and earns 1, "n" fails with a
// wrong tool and earns 0. In capitals, the user's line fell back. With no letters
// the episode failed on our side.
func Episode(start, member int, letters string) *run.Episode {
	id := fmt.Sprint("s", start)
	e := &run.Episode{
		Start: start, Member: member, GroupSize: member + 1, SessionEpisodes: 1, ScenarioID: id, Policy: "p",
		Settings: &pb.Settings{Scenario: id, Noise: "clean", User: "scripted", Listener: "rules", Reward: "hybrid", History: "own"},
	}
	if letters == "" {
		e.Failure = "the judge is down"
		return e
	}
	sum := 0.0
	for i, letter := range letters {
		g := &pb.Grade{Task: int32(i), Type: "single", Status: "finished", Success: letter == 'y' || letter == 'Y', UserTurns: 1}
		g.Reward, g.UserFallbacks = report.Count(g.Success), int32(report.Count(letter < 'a'))
		if !g.Success {
			g.Reasons = []*pb.Reason{{Kind: "wrong_tool"}, {Kind: "wrong_tool"}}
		}
		e.Grades, sum = append(e.Grades, g), sum+g.Reward
	}
	e.Reward = new(sum / float64(len(letters)))
	return e
}

// Write writes a run and returns its path.
func Write(t testing.TB, episodes ...*run.Episode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "run.jsonl")
	w, err := run.Open(path, map[string]any{}, nil)
	for _, e := range episodes {
		if err == nil {
			err = w.Write(e)
		}
	}
	if err != nil || w.Close() != nil {
		t.Fatal("writing a run:", err)
	}
	return path
}

// Load writes a run and reads it back.
func Load(t testing.TB, options report.Options, episodes ...*run.Episode) *report.Run {
	t.Helper()
	options.Warnings = io.Discard
	r, err := report.Load(options, Write(t, episodes...))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Want checks JSON at dotted paths, with numbers to four decimals.
func Want(t testing.TB, value any, want map[string]string) {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	tree := jsonv.MustParse(string(text))
	for path, expected := range want {
		got := tree.At(path)
		if got.Kind() == jsonv.Number {
			got = jsonv.NewNumber(fmt.Sprint(math.Round(got.Float()*1e4) / 1e4))
		}
		if got.Text() != expected {
			t.Errorf("%s is %s, want %s", path, got, expected)
		}
	}
}
