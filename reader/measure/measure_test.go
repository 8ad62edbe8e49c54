package measure_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/measure"
)

func TestTheRulesKeepTheirScoreOnEnglish(t *testing.T) {
	samples, err := measure.Labelled("tune")
	if err != nil {
		t.Fatal(err)
	}
	report, err := measure.Run(t.Context(), english.Rules{}, samples, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range report.Rows {
		if score := row.Scores["en"]; score.Of == 0 || 100*score.Right < 65*score.Of {
			t.Errorf("%s: %d of %d", row.Check, score.Right, score.Of)
		}
	}
	if len(report.Misses) == 0 {
		t.Error("the rules cannot read Chinese, so some check must fail")
	}
}

func TestAFileOfOtherRecordsIsRefusedByLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "turns.jsonl")
	if err := os.WriteFile(path, []byte(`{"dialogue":"1","text":"When?","acts":["REQUEST"]}`+"\n"+`{"text":"Hi"}`+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := measure.DialogueActs(path, "report"); err == nil || !strings.Contains(err.Error(), "turns.jsonl:2") {
		t.Error(err)
	}
}
