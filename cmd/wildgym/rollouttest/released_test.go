package rollouttest

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/llm/llmtest"
)

const v1 = "../../../testdata/v1"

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

// releasedRun unpacks a run of the first release, or its first lines, and returns its path.
func releasedRun(t *testing.T, name string, lines int) string {
	data := unzipped(t, filepath.Join(v1, "runs", name+".jsonl.gz"))
	if lines > 0 {
		data = bytes.Join(bytes.SplitAfter(data, []byte("\n"))[:lines], nil)
	}
	path := temp(t)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// lacks names the first part of an old report that a new one does not have. A new one
// may say more, and its notes may differ.
func lacks(got, want any, at string) string {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if fault := lacks(object[key], value, at+"."+key); fault != "" && key != "files" && key != "notes" {
				return fault
			}
		}
		return ""
	case []any:
		if list, _ := got.([]any); len(list) == len(want) {
			for i := range want {
				if fault := lacks(list[i], want[i], fmt.Sprintf("%s[%d]", at, i)); fault != "" {
					return fault
				}
			}
			return ""
		}
	case float64:
		tolerance := 1e-9
		if strings.Contains(at, "interval") {
			tolerance = 0.001 // the first release approximated Student's t
		}
		if number, ok := got.(float64); ok && math.Abs(number-want) <= tolerance {
			return ""
		}
	default:
		if got == want {
			return ""
		}
	}
	return fmt.Sprintf("%s is %v, and was %v", at, got, want)
}

func TestRunsOfTheFirstReleaseReportAndExportAsTheyDid(t *testing.T) {
	var expected map[string]struct {
		Scenarios string
		Outputs   map[string]any // by command
		Lines     map[string]int // by command
	}
	if err := json.Unmarshal(unzipped(t, filepath.Join(v1, "runs", "expected.json.gz")), &expected); err != nil || len(expected) < 8 {
		t.Fatalf("%d runs: %v", len(expected), err)
	}
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path, source := releasedRun(t, name, 0), want.Scenarios
			if !strings.HasPrefix(source, "pack:") {
				source = filepath.Join(v1, source)
			}
			for line, report := range want.Outputs {
				var got any
				if err := json.Unmarshal([]byte(succeed(t, line, path)), &got); err != nil {
					t.Fatal(err)
				}
				if fault := lacks(got, report, ""); fault != "" {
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
	got, want := episodes(t, path)[0].Messages, episodes(t, releasedRun(t, "cached", 0))[0].Messages
	if len(model.Requests()) > 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("%d calls gave\n%v\nin place of\n%v", len(model.Requests()), got, want)
	}
}

func TestARunOfOtherRewardRulesIsNeverAddedTo(t *testing.T) {
	const line = "rollout --scenarios " + v1 + "/library.yaml --policy random --noise clean,slight --group 4 --max-task-steps 6 --out"
	finished, half := releasedRun(t, "library", 0), releasedRun(t, "library", 3)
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
