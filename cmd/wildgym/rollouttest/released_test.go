package rollouttest

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/internal/testkit"
)

const (
	v1 = "../../../testdata/v1"
	v2 = "../../../testdata/v2"
)

func unzipped(t *testing.T, path string) []byte {
	t.Helper()
	packed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// releasedRun unpacks a release's run, or its first lines, and returns its path.
func releasedRun(t *testing.T, release, name string, lines int) string {
	data := unzipped(t, filepath.Join(release, "runs", name+".jsonl.gz"))
	if lines > 0 {
		data = bytes.Join(bytes.SplitAfter(data, []byte("\n"))[:lines], nil)
	}
	path := temp(t)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReleasedRunsReportAndExportAsTheyDid(t *testing.T) {
	t.Run("v1", func(t *testing.T) { checkReleasedRuns(t, v1, 8) })
	t.Run("v2", func(t *testing.T) { checkReleasedRuns(t, v2, 5) })
}

func checkReleasedRuns(t *testing.T, release string, runs int) {
	var expected map[string]struct {
		Scenarios string
		Outputs   map[string]map[string]any // by command
		Lines     map[string]int            // by command
	}
	if err := json.Unmarshal(unzipped(t, filepath.Join(release, "runs", "expected.json.gz")), &expected); err != nil || len(expected) < runs {
		t.Fatalf("%d runs: %v", len(expected), err)
	}
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path, source := releasedRun(t, release, name, 0), want.Scenarios
			if !strings.HasPrefix(source, "pack:") {
				source = filepath.Join(release, source)
			}
			for line, report := range want.Outputs {
				var got any
				if err := json.Unmarshal([]byte(succeed(t, line, path)), &got); err != nil {
					t.Fatal(err)
				}
				delete(report, "files")
				delete(report, "notes") // Their wording may change.
				if fault := testkit.Lacks(got, report); fault != "" {
					t.Errorf("%s: %s", line, fault)
				}
			}
			for line, count := range want.Lines {
				if count == 0 && strings.Contains(line, "--noise") {
					continue // nothing would be re-rendered
				}
				stdout, stderr, _ := try(t, line, "--scenarios", source, path) // to export nothing is an error
				if got := strings.Count(stdout, "\n"); got != count {
					t.Errorf("%s: %d lines, and there were %d: %s", line, got, count, stderr)
				}
			}
		})
	}
}

func TestTheFirstReleasesLLMCacheStillAnswers(t *testing.T) {
	cache := filepath.Join(t.TempDir(), "cache")
	if err := os.CopyFS(cache, os.DirFS(filepath.Join(v1, "llm-cache"))); err != nil {
		t.Fatal(err)
	}
	model := llmtest.New(t, func(llmtest.Request) llmtest.Response { return llmtest.Response{Content: "This was not cached."} })
	path := play(t, "--policy llm --policy-model stand-in-policy --policy-url "+model.URL+" --scenarios "+v1+"/desk.yaml --llm-cache", cache)
	got, want := episodes(t, path)[0].Messages, episodes(t, releasedRun(t, v1, "cached", 0))[0].Messages
	if len(model.Requests()) > 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("%d calls gave\n%v\nin place of\n%v", len(model.Requests()), got, want)
	}
}

func TestARunOfOtherRewardRulesIsNeverAddedTo(t *testing.T) {
	const line = "rollout --scenarios " + v1 + "/library.yaml --policy random --noise clean,slight --group 4 --max-task-steps 6 --out"
	finished, half := releasedRun(t, v1, "library", 0), releasedRun(t, v1, "library", 3)
	succeed(t, line, finished)
	refuse(t, "graded by version 1 of the reward rules", line, half)
	if len(episodes(t, half)) != 3 {
		t.Error("the refused run was changed")
	}

	today := play(t, "--policy idle --scenarios "+v1+"/desk.yaml")
	if _, stderr, err := try(t, "report", finished, today); err != nil || !strings.Contains(stderr, "not comparable") {
		t.Errorf("%v: %s", err, stderr)
	}
	e := episodes(t, today)[0]
	if version := succeed(t, "--version"); !strings.Contains(version, fmt.Sprintf("%s (reward rules %d)", e.Build, e.RulesVersion)) || e.Grades[0].Build != e.Build {
		t.Errorf("--version says %q, and the run %q with rules %d", version, e.Build, e.RulesVersion)
	}
}
