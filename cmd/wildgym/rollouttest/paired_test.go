package rollouttest

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/report/reporttest"
	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/jsonv"
)

func drops(t *testing.T, flags string) []jsonv.Value {
	path := play(t, "--scenarios pack:travel --paired --episodes 24 "+flags)
	return jsonv.MustParse(succeed(t, "report --json", path)).Get("paired_drop").Items()
}

func TestNoiseCostsAProbeThatIsBlindToItExactlyNothing(t *testing.T) {
	levels := drops(t, "--policy patchy")
	if len(levels) != 4 {
		t.Fatalf("got %v, want the four noisy levels", levels)
	}
	for _, level := range levels {
		reporttest.Want(t, level, map[string]string{"dialogues": "24", "tasks": "96"})
		for _, m := range level.Get("measures").Members() {
			clean := m.Value.Get("clean").Float()
			if m.Value.Get("drop").String() != "0" || m.Value.Get("interval").String() != "[0,0]" || clean < 0.2 || clean > 0.95 {
				t.Errorf("%s, %s: %s", level.Get("noise"), m.Key, m.Value)
			}
		}
	}
}

func TestNoiseCostsAProbeThatUsesTheCleanNamesAtTheStageThatItHits(t *testing.T) {
	for target, stage := range map[string]string{"tools": "tool_selection", "parameters": "parameter_identification"} {
		measures := drops(t, "--policy memorised --noise medium --noise-target "+target)[0].Get("measures")
		if measures.At("task_accuracy.clean").Float() != 1 || measures.At(stage+".interval.0").Float() < 0.1 {
			t.Errorf("noise on %s: %s", target, measures)
		}
		if target == "parameters" && measures.At("tool_selection.drop").Float() >= measures.At(stage+".drop").Float() {
			t.Errorf("noise on parameters costs as much in the choice of tools: %s", measures)
		}
	}
}

func TestAProbeThatGoesByPositionFailsUnderNoise(t *testing.T) {
	selection := drops(t, "--policy positional --noise slight --type-mix single=1")[0].At("measures.tool_selection")
	if selection.Get("clean").Float() != 1 || selection.Get("drop").Float() < 0.85 { // chance is 1 in 18
		t.Errorf("got %s", selection)
	}
}

func TestSeparateRunsPairAcrossNoiseAndHistory(t *testing.T) {
	const flags = "--scenarios pack:travel --episodes 6 --policy memorised "
	clean, heavy := play(t, flags), play(t, flags+"--noise heavy")
	compared := jsonv.MustParse(succeed(t, "compare --json", clean, heavy)).At("pairs.0")
	reporttest.Want(t, compared, map[string]string{
		"differences": `["noise"]`, "subsets.all.tasks": "24", "b.name": "memorised, scripted user, noise heavy",
	})
	drop := jsonv.MustParse(succeed(t, "report --json", clean, heavy)).At("paired_drop.0.measures.task_accuracy.drop").Float()
	if drop <= 0 || drop != -compared.At("subsets.all.measures.task_accuracy.difference").Float() {
		t.Errorf("report finds a drop of %v, and compare %s", drop, compared.At("subsets.all.measures.task_accuracy"))
	}
	reporttest.Want(t, jsonv.MustParse(succeed(t, "compare --json", clean, play(t, flags+"--history golden"))), map[string]string{
		"pairs.0.differences": `["history"]`, "pairs.0.subsets.all.tasks": "24", "pairs.0.subsets.all.measures.session_accuracy.dialogues": "6",
	})
	if text := succeed(t, "report", play(t, flags+"--noise clean,heavy")); !strings.Contains(text, "--paired") {
		t.Errorf("no warning of unpaired levels:\n%s", text)
	}
}

func save(t *testing.T, text string) string {
	path := temp(t)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// conversations returns what was played, in an order that does not depend on the file's.
func conversations(t *testing.T, path string) (all []string) {
	for _, e := range episodes(t, path) {
		all = append(all, fmt.Sprint(e.ScenarioID, e.Member, e.Task(), e.SessionEpisodes, e.PolicySeed, e.Tools, e.Messages, *e.Reward))
	}
	slices.Sort(all)
	return all
}

func TestFilteredRowsArePlayedAgainExactly(t *testing.T) {
	for _, flags := range []string{
		"--scenarios pack:wild --difficulty 2 --noise heavy",
		"--scenarios pack:office --noise-mix slight=1,heavy=1 --tasks 2 --type-mix single=1,mixed=1 --fault-rate 0.2 --action-format hermes",
		"--scenarios pack:office --history golden --split test --noise union",
	} {
		whole, _ := os.ReadFile(play(t, "--policy random --episodes 3 --group 3 --seed 7 "+flags))
		rows := slices.Collect(strings.Lines(string(whole)))
		filtered := save(t, rows[1]+rows[5]+rows[8])
		again := play(t, "--policy random --starts", filtered)
		if !slices.Equal(conversations(t, again), conversations(t, filtered)) {
			t.Errorf("%s: the rows were played otherwise", flags)
		}
		before, _ := os.ReadFile(again)
		succeed(t, "rollout --policy random --starts", filtered, "--out", again)
		if after, _ := os.ReadFile(again); string(after) != string(before) {
			t.Errorf("%s: resuming changed a finished run", flags)
		}
		refuse(t, "starts was", "rollout --policy random --starts", save(t, rows[0]), "--out", again)
	}
}

func TestFlagsOverrideListedStarts(t *testing.T) {
	rows := play(t, "--scenarios pack:travel --policy idle --episodes 2 --group 2 --paired --noise heavy --fault-rate 0.5")
	again := episodes(t, play(t, "--policy idle --group 3 --noise union --fault-rate 0 --starts", rows))
	unchanged := func(e *run.Episode) bool { return e.Settings.Noise != "union" || e.Settings.FaultRate != 0 }
	if len(again) != 2*3 || slices.ContainsFunc(again, unchanged) {
		t.Errorf("got %d episodes, the first with %v", len(again), again[0].Settings)
	}
}

func TestADialogueIsPlayedAgainFromItsID(t *testing.T) {
	first := play(t, "--scenarios pack:bank --policy random --episodes 1 --split test")
	e := episodes(t, first)[0]
	for _, words := range [][]string{
		{"--scenarios", e.ScenarioID},
		{"--starts", save(t, "\uFEFF"+e.ScenarioID+"\r\n\r\n"+e.ScenarioID)},
		{"--starts", save(t, fmt.Sprintf(`[{"scenario_id": %q}]`, e.ScenarioID))},
		{"--starts", save(t, fmt.Sprintf(`{"scenario": "pack:bank", "split": "test", "seed": %d}`, e.Settings.Seed))},
	} {
		if !slices.Equal(conversations(t, play(t, "--policy random", words...)), conversations(t, first)) {
			t.Errorf("%v was played otherwise", words)
		}
	}
	opening := strings.Fields(e.Messages[e.Opening-1].Content)
	for _, words := range [][]string{{e.ScenarioID}, {"--from", first, "--start", "0"}, {"--from", first, e.ScenarioID}} {
		if screen := strings.Join(strings.Fields(succeed(t, "play", words...)), " "); !strings.Contains(screen, strings.Join(opening, " ")) {
			t.Errorf("play %v opens otherwise:\n%s", words, screen)
		}
	}
	refuse(t, "no row with that start", "play --start 1 --from", first)
}

func TestABadListOfStartsIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "lists no start",
		"nowhere/train/1":       `no scenario "nowhere/train/1"`,
		"pack:home\n{\"a\": 1}": ":2: it names no scenario",
		`{"scenario": "pack:home", "nosie": "heavy"}`:           `unknown field "nosie"`,
		`{"scenario": "pack:home", "task": 9}`:                  "no task 9",
		`{"scenario": "pack:home", "user": "live"}`:             "need a user model",
		`{"settings": {"scenario": "pack:home"}, "member": -1}`: "not a whole number",
	} {
		refuse(t, want, "rollout --policy idle --out", temp(t), "--starts", save(t, text))
	}
}
