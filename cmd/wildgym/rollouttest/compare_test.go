package rollouttest

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/report/reporttest"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
)

func TestCompareFindsThePolicyThatKnowsOnlyTheScriptsWords(t *testing.T) {
	knows := map[string]string{"brittle": "Will it rain in Porto", "robust": "Porto"}
	models := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		model, last := r.Body.Get("model").Str(), r.Messages[len(r.Messages)-1]
		switch {
		case model == "voice" && !strings.Contains(last.Content, "Gist: "):
			return llmtest.Response{Content: "same"}
		case model == "voice":
			return llmtest.Response{Content: "Any rain coming to Porto on Saturday?"}
		case last.Role == "tool":
			return llmtest.Response{Content: "There will be showers."}
		case strings.Contains(last.Content, knows[model]):
			return llmtest.Response{ToolCalls: []llm.ToolCall{{Name: "get_forecast", Arguments: `{"city":"Porto","date":"2026-03-14"}`}}}
		}
		return llmtest.Response{Content: "No idea."}
	})
	dir := t.TempDir()
	weather, _ := filepath.Abs("../../../examples/scenarios/weather.yaml")
	line := "compare --json --policy llm:brittle,llm:robust --user-model voice --user-url " + models.URL + " --policy-url " + models.URL
	first := succeed(t, line, "--scenarios", weather, "--out", dir)
	reporttest.Want(t, jsonv.MustParse(first), map[string]string{
		"shared_settings.listener.0": "rules", "pairs.0.confounds": "[]", "pairs.0.b.settings.user.0": "live (voice)",
		"pairs.0.subsets.all.lost": "2", "pairs.0.flips.1.repeat": "1", "pairs.1.flips": "[]", "rankings.all.b.0": "llm (robust)",
	})

	calls := len(models.Requests())
	if again := succeed(t, line, "--scenarios", weather, "--out", dir); again != first || len(models.Requests()) > calls {
		t.Error("the same command played again")
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*.jsonl"))
	if succeed(t, "compare --json", files...) != first {
		t.Error("the finished runs compare otherwise")
	}
	if a, b := episodes(t, files[0])[0], episodes(t, files[1])[0]; a.Settings.VoiceSeed == b.Settings.VoiceSeed {
		t.Error("the repeats have one voice seed")
	}
}

func TestRescoringGivesWhatPlayingUnderThoseWeightsOrCostsGives(t *testing.T) {
	const flags = "--scenarios pack:travel --policy random --episodes 40"
	path := play(t, flags)
	reward := func(line, path string) float64 {
		return jsonv.MustParse(succeed(t, line, path)).Get("mean_reward").Float()
	}
	for _, other := range []string{" --weights path=3,subgoals=1", " --costs needless_question=0,extra_call=0.5"} {
		before, rescored, played := reward("report --json", path), reward("report --json"+other, path), reward("report --json", play(t, flags+other))
		if rescored == before || math.Abs(rescored-played) > 1e-9 {
			t.Errorf("with%s, %v was re-scored to %v, and played as %v", other, before, rescored, played)
		}
	}
}

func TestARunOfTheFirstReleaseTakesOtherWeightsButNoCosts(t *testing.T) {
	const path = "../../../clients/tools/run/testdata/v1.jsonl"
	if got := jsonv.MustParse(succeed(t, "report --json --weights path=1", path)).Get("mean_reward").Float(); got != 1 {
		t.Errorf("re-scored to %v", got)
	}
	if _, log, err := try(t, "report --costs padding=0", path); err == nil || !strings.Contains(log, "did not count conduct") {
		t.Error(log, err)
	}
}
