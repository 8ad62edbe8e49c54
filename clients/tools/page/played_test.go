package page_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
)

// These tests look at pages of runs that the real command played.

var build = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-trimpath", "-o", filepath.Join(scratch, "wildgym"), "../../../cmd/wildgym").CombinedOutput()
})

// wildgym runs a command in dir, without the developer's own models and keys.
func wildgym(t *testing.T, dir, line string, words ...string) {
	t.Helper()
	if out, err := build(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	cmd := exec.Command(filepath.Join(scratch, "wildgym"), append(strings.Fields(line), words...)...)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "WILDGYM_") || strings.HasPrefix(v, "OPENAI_")
	})
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
}

func reportOn(t *testing.T, flags string) string {
	dir := t.TempDir()
	wildgym(t, dir, "rollout --out run.jsonl "+flags)
	wildgym(t, dir, "report run.jsonl --html run.html")
	return filepath.Join(dir, "run.html")
}

// Heavy noise swaps the names of tools, so the probe that uses clean names calls the wrong ones.
func TestBrowserLabelsBothNamesInATaskUnderHeavyNoise(t *testing.T) {
	needBrowser(t)
	path := reportOn(t, "--scenarios pack:travel --policy memorised --episodes 12 --tasks 1 --noise heavy --noise-target tools")
	b := open(t, path+"#dialogues?miss=wrong_tool")
	b.shows(".task .renames", "offered as")
	b.unfold("")
	b.shows(".drawers", "clean name: ")

	// The tool list is the witness: it has the names that the agent was sent.
	offeredAs := jsonv.MustParse(b.eval(`Object.fromEntries($$(".tool > code:has(.offered)").map((c) => c.innerText.split(" clean name: ").reverse()))`))
	call := strings.Fields(b.eval(`$(".call:has(.renames) code").innerText`))[0]
	written := strings.Fields(b.eval(`$(".call:has(.renames) details code").innerText`))[0]
	if written == call || offeredAs.Get(call).Str() != written {
		t.Errorf("the agent wrote %s and the card says %s, but the tools are %s", written, call, offeredAs)
	}
	reasons := b.eval(`$$(".reason").map((r) => r.innerText).join(" | ")`)
	if !strings.Contains(reasons, call+" offered as "+written) {
		t.Errorf("the reasons do not give both names of %s: %s", call, reasons)
	}
}

func TestBrowserShowsTheOfferedToolsThePromptsAndTheReading(t *testing.T) {
	needBrowser(t)
	b := open(t, reportOn(t, "--scenarios pack:travel --policy oracle --episodes 1 --type-mix clarify=1 --action-format hermes")+"#dialogues")
	b.shows(".task", "heard as question", "claims\u00a01.00", "conduct\u00a01.00")
	b.unfold("")
	b.shows(".drawers", "search_flights", "required", "system", "format", "<tool_call>")
	b.shows(".task", "asks: fact")
	b.shows(".reading", "?")
	b.want(`/undefined|NaN|\[object/.test(document.body.innerText)`, "false")
}

func TestBrowserChartsAccuracyByNoiseAndThePairedDrop(t *testing.T) {
	needBrowser(t)
	b := open(t, reportOn(t, "--scenarios pack:travel --policy memorised --episodes 8 --paired --noise union"))
	b.shows(".lead", "by noise", "Paired drop from clean", "parameter identification")
	b.want(`$$(".group small").map((label) => label.innerText)`, `["clean","union"]`)
	b.want(`var [clean, noisy] = $$(".level").map((c) => c.offsetHeight / c.parentNode.offsetHeight); clean === 1 && noisy < 0.9`, "true")
}

func TestBrowserShowsAComparisonWithALiveUser(t *testing.T) {
	needBrowser(t)
	const live = "Any rain coming to Porto on Saturday?"
	models := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		last := r.Messages[len(r.Messages)-1]
		switch {
		case r.Body.Get("model").Str() == "voice":
			return llmtest.Response{Content: live}
		case last.Role == "tool":
			return llmtest.Response{Content: "There will be showers."}
		case strings.Contains(last.Content, "Will it rain in Porto"):
			return llmtest.Response{ToolCalls: []llm.ToolCall{{Name: "get_forecast", Arguments: `{"city":"Porto","date":"2026-03-14"}`}}}
		}
		return llmtest.Response{Content: "No idea."}
	})
	dir := t.TempDir()
	weather, _ := filepath.Abs("../../../examples/scenarios/weather.yaml")
	wildgym(t, dir, "compare --policy llm:brittle --user-model voice --read-back off --repeats 1 --out runs --html compare.html",
		"--user-url", models.URL, "--policy-url", models.URL, "--scenarios", weather)
	b := open(t, filepath.Join(dir, "compare.html"))
	b.shows("main", "differ in: user", "1 lost and 0 gained")
	b.eval(`location.hash = "#dialogues?outcome=lost+a+task+in+B"`)
	b.shows(".matching > :first-child", "A: llm (brittle), scripted user", "Will it rain in Porto", "success")
	b.shows(".matching > :last-child", "B: llm (brittle), live (voice) user", live, "failure")
}
