package rollouttest

import (
	"path/filepath"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"
)

func TestAnotherProcessPlaysADomainAlike(t *testing.T) {
	for _, policy := range []string{"oracle", "random"} {
		flags := "--scenarios pack:wild --difficulty 5 --episodes 8 --concurrency 1 --policy " + policy
		first, second := episodes(t, play(t, flags)), episodes(t, play(t, flags))
		for i, a := range first {
			if diff := gocmp.Diff([]any{a.Messages, a.Grades}, []any{second[i].Messages, second[i].Grades}, protocmp.Transform()); diff != "" {
				t.Errorf("%s, %s:\n%s", policy, a.ScenarioID, diff)
			}
			if g := a.Grades[0]; g.Domain == "" || g.Difficulty != 5 {
				t.Errorf("%s is graded as %q at difficulty %d", a.ScenarioID, g.Domain, g.Difficulty)
			}
		}
	}
}

func TestAStarterDomainValidatesAndItsExportPlays(t *testing.T) {
	dir := t.TempDir()
	file, exported := filepath.Join(dir, "mine.yaml"), filepath.Join(dir, "mine.jsonl")
	succeed(t, "domain init", file)
	refuse(t, "exists", "domain init", file)
	if shown := succeed(t, "domain show --results --difficulty 1 --episodes 1", file); strings.Count(shown, "  result ") != 4 {
		t.Errorf("four single calls were shown as\n%s", shown)
	}
	succeed(t, "validate --seeds 3", file)
	succeed(t, "export scenarios --episodes 5 --difficulty 4 --out", exported, "--scenarios", file)
	if s := score(t, play(t, "--policy oracle --scenarios", exported)); s.episodes != 5 || s.reward != 1 {
		t.Errorf("the export: %+v", s)
	}
}

func TestSourcesMixByWeight(t *testing.T) {
	composed := 0
	for _, e := range episodes(t, play(t, "--policy oracle --episodes 80 --tasks 1 --difficulty 2 --scenarios mix:pack:bank=3,pack:travel=1")) {
		if e.Grades[0].Domain == "bank" {
			composed++
		}
	}
	if composed < 48 || composed > 72 {
		t.Errorf("%d of 80 dialogues are the bank's, which has three quarters of the weight", composed)
	}
	refuse(t, "a weight above zero", "domain show mix:pack:bank")
	refuse(t, "from 1 to 5", "rollout --policy oracle --scenarios pack:bank --difficulty 6 --out", temp(t))
}
