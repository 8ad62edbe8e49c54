package rollouttest

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/jsonv"
)

func exported(t *testing.T, line string, words ...string) (lines []jsonv.Value) {
	t.Helper()
	for text := range strings.Lines(succeed(t, "export "+line, words...)) {
		lines = append(lines, jsonv.MustParse(text))
	}
	return lines
}

func TestSFTKeepsOnlyWhatEarnedEnough(t *testing.T) {
	const flags = "--scenarios pack:travel --episodes 3 --policy "
	good, bad := play(t, flags+"oracle"), play(t, flags+"idle")
	lines := exported(t, "sft", good, bad)
	for _, line := range lines {
		messages := line.Get("messages").Items()
		if line.Get("reward").Float() != 1 || messages[len(messages)-1].Get("role").Str() != "assistant" {
			t.Errorf("got %.300s", line)
		}
	}
	if all := exported(t, "sft --min-reward 0", good, bad); len(lines) != 3 || len(all) != 6 {
		t.Errorf("kept %d of %d", len(lines), len(all))
	}
	refuse(t, "nothing to export", "export sft", bad)
	refuse(t, "--min-reward", "export sft --min-reward 80", good)
}

func TestSFTMarksGoldenHistoryAndShowsRawFormatsAsTheModelSawThem(t *testing.T) {
	const flags = "--scenarios pack:travel --policy oracle --episodes 1 --tasks 2 --type-mix single=1 --history golden --concurrency 1"
	var weights []string
	line := exported(t, "sft --openai", play(t, flags))[1]
	for _, m := range line.Get("messages").Items() {
		if m.Get("role").Str() == "assistant" {
			weights = append(weights, m.Get("weight").Text())
		}
	}
	if len(line.Members()) != 2 || line.Get("tools").Kind() != jsonv.Array || weights[0] != "0" || weights[len(weights)-1] == "0" {
		t.Errorf("weights %q in %.200s", weights, line)
	}
	line = exported(t, "sft", play(t, flags+" --action-format hermes --fault-rate 1"))[1]
	messages := line.Get("messages").Items()
	for _, m := range messages[int(line.Get("opening").Float()):][:3] {
		if text := m.Get("content").Str(); !strings.Contains(text, "<tool_") || m.Get("role").Str() == "tool" {
			t.Errorf("got %s", m)
		}
	}
}

func TestAPairIsAGroupsBestAgainstItsWorst(t *testing.T) {
	path := play(t, "--scenarios pack:travel --policy random --episodes 20 --group 6")
	rewards := map[int][]float64{}
	for _, e := range episodes(t, path) {
		rewards[e.Start] = append(rewards[e.Start], *e.Reward)
	}
	want := 0
	for _, r := range rewards {
		if slices.Max(r)-slices.Min(r) > 1e-6 {
			want++
		}
	}
	pairs := exported(t, "pairs --min-gap 0", path)
	for _, pair := range pairs {
		r := rewards[int(pair.Get("start").Float())]
		if pair.Get("chosen_reward").Float() < slices.Max(r)-1e-6 || pair.Get("rejected_reward").Float() > slices.Min(r)+1e-6 ||
			pair.At("chosen.0.role").Str() != "assistant" || pair.At("prompt.1.role").Str() != "user" {
			t.Errorf("from %v: %.400s", r, pair)
		}
	}
	if len(pairs) != want {
		t.Errorf("%d pairs, want %d", len(pairs), want)
	}
	refuse(t, "--group 2", "export pairs", play(t, "--scenarios pack:travel --policy oracle --episodes 2 --group 2"))
}

func TestReRenderingGivesWhatThatLevelWouldHaveGiven(t *testing.T) {
	const flags = "--scenarios pack:travel --policy oracle --episodes 1 --type-mix mixed=1 --noise "
	lines := exported(t, "sft --noise all --scenarios pack:travel", play(t, flags+"medium"))
	for i, level := range []string{"clean", "slight", "medium", "heavy", "union"} {
		want := exported(t, "sft", play(t, flags+level))[0]
		for _, key := range []string{"noise", "tools", "messages", "opening"} {
			if !jsonv.Equal(lines[i].Get(key), want.Get(key)) {
				t.Errorf("%s: its %s differs", level, key)
			}
		}
	}
}

func TestExportedScenariosPlayAsThePackDoes(t *testing.T) {
	const flags = " --episodes 5 --seed 7 --split test --tasks 3 --scenarios pack:travel"
	file := temp(t)
	succeed(t, "export scenarios"+flags+" --out", file)
	dialogues := func(all []*run.Episode) (texts []string) {
		for _, e := range all {
			text := e.ScenarioID
			for _, m := range e.Messages {
				text += m.Content
			}
			texts = append(texts, text)
		}
		return slices.Sorted(slices.Values(texts))
	}
	fromFile := play(t, "--policy oracle --scenarios", file)
	if s := score(t, fromFile); s.task != 1 || !slices.Equal(dialogues(episodes(t, fromFile)), dialogues(episodes(t, play(t, "--policy oracle"+flags)))) {
		t.Errorf("the file's dialogues differ from the pack's: %+v", s)
	}

	// A finished episode's log holds all that re-rendering needs.
	rendered := succeed(t, "export sft --noise heavy --scenarios", file, fromFile)
	succeed(t, "export scenarios"+flags+" --tasks 2 --force --out", file)
	if succeed(t, "export sft --noise heavy --scenarios", file, fromFile) != rendered || succeed(t, "export sft --noise heavy", fromFile) != rendered {
		t.Error("the export depends on the scenarios that the server has")
	}
	refuse(t, "scenario_content was", "rollout --policy oracle --scenarios", file, "--out", fromFile)
}

func TestExportNeverOverwritesSilently(t *testing.T) {
	path, out := play(t, "--scenarios pack:travel --policy oracle --episodes 1"), temp(t)
	if err := os.WriteFile(out, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	refuse(t, "--force", "export sft", path, "--out", out)
	refuse(t, "also an input", "export sft --force", path, "--out", path)
	refuse(t, "no such file", "export sft --force", path, path+".gone", "--out", out)
	if got := sortedLines(out); !slices.Equal(got, []string{"mine"}) {
		t.Errorf("the file now holds %.50q", got)
	}
	succeed(t, "export sft --force", path, "--out", out)
	if got := sortedLines(out); !strings.HasPrefix(got[0], `{"version":1`) {
		t.Errorf("the file now holds %.50q", got)
	}
}
