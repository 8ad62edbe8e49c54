package measure_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
	"github.com/wildgym/wildgym/usersim/measure"
)

func run(t *testing.T, source string, config usersim.Config, options measure.Options) (*measure.Report, error) {
	t.Helper()
	sim, err := usersim.New(config)
	if err != nil {
		t.Fatal(err)
	}
	scenarios, err := catalog.Load(source)
	if err != nil {
		t.Fatal(err)
	}
	options.Concurrency = 4
	return measure.Run(t.Context(), sim, scenarios.Entries(), options)
}

// echo is a model that says the draft of a prompt of its user's own.
func echo(r llmtest.Request) llmtest.Response {
	return llmtest.Response{Content: r.Messages[len(r.Messages)-1].Content}
}

func ownPrompt(t *testing.T) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "voice.tmpl"), []byte("--- version 1\n--- system\n{{.Rejections}}\n--- user\n{{.Draft}}"), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func sample(t *testing.T) string {
	dir := os.Getenv("WILDGYM_PUBLIC_DATA")
	if dir == "" {
		t.Skip("WILDGYM_PUBLIC_DATA is not set")
	}
	return filepath.Join(dir, "wildtoolbench", "sample.jsonl")
}

func TestCodePassesEveryScriptedLine(t *testing.T) {
	for name, source := range map[string]func(*testing.T) string{"pack": func(*testing.T) string { return "pack:travel" }, "sample": sample} {
		t.Run(name, func(t *testing.T) {
			report, err := run(t, source(t), usersim.Config{LLM: llmtest.New(t, echo).Client(), PromptDir: ownPrompt(t)}, measure.Options{Turns: 80})
			if err != nil {
				t.Fatal(err)
			}
			if v := report.Voice; v.FirstTryRate != 1 || v.SameAsScript != v.Turns || v.LivePairs != v.ScriptedPairs {
				t.Errorf("got %+v", v)
			}
		})
	}
}

func TestTheReportCountsRetriesFallbacksAndTokens(t *testing.T) {
	const empty = "it is empty"
	for name, tc := range map[string]struct {
		respond      func(llmtest.Request) llmtest.Response
		pass, calls  float64
		rejectedEach int
	}{
		"mute": {func(llmtest.Request) llmtest.Response { return llmtest.Response{} }, 0, 3, 3},
		"second try": {func(r llmtest.Request) llmtest.Response {
			if !strings.Contains(r.Text(), empty) {
				return llmtest.Response{}
			}
			return echo(r)
		}, 1, 2, 1},
	} {
		t.Run(name, func(t *testing.T) {
			var lines bytes.Buffer
			config := usersim.Config{LLM: llmtest.New(t, tc.respond).Client(), PromptDir: ownPrompt(t)}
			report, err := run(t, "pack:travel", config, measure.Options{Turns: 20, Lines: &lines})
			if err != nil {
				t.Fatal(err)
			}
			v := report.Voice
			if v.Turns < 20 || v.FirstTryRate != 0 || v.PassRate != tc.pass || v.FallbackRate != 1-tc.pass ||
				v.PromptPerTurn != tc.calls*llmtest.PromptTokens || v.Rejections[empty] != tc.rejectedEach*v.Turns {
				t.Errorf("got %+v", v)
			}
			var first measure.Turn
			if n := bytes.Count(lines.Bytes(), []byte("\n")); json.NewDecoder(&lines).Decode(&first) != nil || n != v.Turns || first.Text == "" {
				t.Errorf("%d lines for %d turns, the first %+v", n, v.Turns, first)
			}
		})
	}
}

func TestAModelThatIsDownGetsNoFigures(t *testing.T) {
	config := usersim.Config{LLM: llmtest.Script(t, llmtest.Response{Status: 500}).Client()}
	if report, err := run(t, "pack:travel", config, measure.Options{Turns: 5}); err == nil {
		t.Errorf("got %+v", report)
	}
}

func TestTheChecksAreRatedOnLabelledLines(t *testing.T) {
	labelled, err := measure.ReadLabelled("")
	if err != nil {
		t.Fatal(err)
	}
	for verdict, passed := range map[string]int{"same": 15, "differs": 0} {
		config := usersim.Config{LLM: llmtest.Script(t, llmtest.Response{Content: verdict}).Client()}
		report, err := run(t, "pack:travel", config, measure.Options{Labelled: labelled, ReadBack: true})
		if err != nil {
			t.Fatal(err)
		}
		if f := report.Faithfulness; f.Faithful != 15 || f.FaithfulPassed != passed || f.ChangedPassed != passed || len(f.Mistakes) != 15 {
			t.Errorf("%s: got %+v", verdict, f)
		}
	}
}

func TestTheReportRatesTheReaderUnderItsReleasedKey(t *testing.T) {
	sim, err := usersim.New(usersim.Config{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := measure.Run(t.Context(), sim, nil, measure.Options{Concurrency: 1})
	if err != nil {
		t.Fatal(err)
	}
	if rules := report.Listener.Rules; rules.Texts < 100 || rules.Accuracy < 0.85 || rules.Accuracy == 1 {
		t.Errorf("%+v", rules)
	}
}
