package rollouttest

import (
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

func TestOnlySuccessLeavesOutADialogueWithAFailedTask(t *testing.T) {
	path := play(t, "--scenarios pack:travel --policy oracle --episodes 12 --max-steps 10")
	all, want := episodes(t, path), 0
	for _, e := range all {
		if !slices.ContainsFunc(e.Grades, func(g *pb.Grade) bool { return !g.Success }) {
			want++
		}
	}
	if got := len(exported(t, "sft --min-reward 0 --only-success", path)); got != want || want == len(all) {
		t.Errorf("%d lines of %d episodes, want %d", got, len(all), want)
	}
}

func TestAnExportKeepsReasoningAndAlwaysHasJSONForTools(t *testing.T) {
	model := llmtest.Script(t, llmtest.Response{Content: "Done.", Reasoning: "Easy."})
	path := play(t, withModel(model)+oneTask+"--action-format hermes")
	line := exported(t, "sft --trl --min-reward 0", path)[0]
	if line.Get("tools").Str() != "[]" || line.At("completion.0.reasoning_content").Str() != "Easy." {
		t.Errorf("got tools %s and %s", line.Get("tools"), line.Get("completion"))
	}
	if line := exported(t, "sft --openai --min-reward 0", path)[0]; strings.Contains(line.String(), "Easy.") {
		t.Errorf("OpenAI would refuse %s", line)
	}
}

func TestAPairForTRLIsOneMessageAgainstAnother(t *testing.T) {
	pairs := exported(t, "pairs --trl --min-gap 0", play(t, "--scenarios pack:travel --policy random --episodes 8 --group 6"))
	for _, pair := range pairs {
		prompt, chosen, rejected := pair.Get("prompt").Items(), pair.Get("chosen"), pair.Get("rejected")
		if prompt[len(prompt)-1].Get("role").Str() == "assistant" || jsonv.Equal(chosen, rejected) {
			t.Errorf("%s against %s, after %s", chosen, rejected, prompt[len(prompt)-1])
		}
		for _, side := range []jsonv.Value{chosen, rejected} {
			if len(side.Items()) != 1 || side.At("0.role").Str() != "assistant" || side.At("0.tool_calls.0.function.arguments").Kind() == jsonv.String {
				t.Errorf("a side is %s", side)
			}
		}
	}
}
