package page_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/compare"
	"github.com/wildgym/wildgym/clients/tools/page"
	"github.com/wildgym/wildgym/clients/tools/report"
	"github.com/wildgym/wildgym/clients/tools/report/reporttest"
	"github.com/wildgym/wildgym/clients/tools/run"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

const hostile = `</script><img src=x onerror="document.title='taken'"><!--`

// hostileEpisode has markup wherever a model, a user or a scenario's author can put text.
func hostileEpisode(start int, letters string) *run.Episode {
	e := reporttest.Episode(start, 0, letters)
	e.Category, e.Models.Policy, e.Settings.Persona, e.Messages = hostile, hostile, hostile, []run.Message{{Role: "user", Content: hostile}}
	g := e.Grades[0]
	g.Reasons, g.Verdicts = []*pb.Reason{{Kind: hostile, Detail: hostile}}, []*pb.SubgoalVerdict{{Description: hostile, Verdict: "missed"}}
	e.SetTraces([]*pb.Trace{{
		Events: []*pb.Event{
			{Kind: "user", Text: hostile, User: &pb.UserTurn{Move: "open", Voice: "retried", Rejections: []string{hostile}}},
			{Kind: "call", Tool: hostile, Arguments: hostile, Text: hostile, Node: "b"},
			{Kind: "text", Text: hostile, Heard: "answer"},
		},
		Golden:  []*pb.Node{{Id: "a", Kind: "ask"}, {Id: "b", Kind: "call", Tool: "book", After: []string{"a"}, Reached: true}},
		Changes: []*pb.Change{{Table: "orders", Id: hostile, Before: `{"same":1,"id":1}`, After: `{"same":1,"id":9007199254740993}`}},
	}})
	return e
}

// write returns the path of a report on one run, or of a comparison of two.
func write(t testing.TB, runs ...[]*run.Episode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	p, err := page.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer p.Discard()
	var loaded []*report.Run
	for _, episodes := range runs {
		loaded = append(loaded, reporttest.Load(t, report.Options{Keep: p.Add}, episodes...))
	}
	var c *compare.Comparison
	if len(runs) == 1 {
		err = p.FinishReport(report.New(loaded[0]), []string{hostile})
	} else if c, err = compare.New(loaded...); err == nil {
		err = p.FinishComparison(c)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAPageHoldsNoTextOfTheRunAsMarkupAndNoAddress(t *testing.T) {
	text, err := os.ReadFile(write(t, []*run.Episode{hostileEpisode(0, "n")}))
	for _, unwanted := range []string{"onerror", "http:", "https:", "innerHTML"} {
		if err != nil || strings.Contains(string(text), unwanted) {
			t.Errorf("the page has %q (%v)", unwanted, err)
		}
	}
}

func TestAPageReplacesOnlyAPageAndOnlyOnceItIsFinished(t *testing.T) {
	if _, err := page.Create(reporttest.Write(t, hostileEpisode(0, "n"))); err == nil || !strings.Contains(err.Error(), "left as it is") {
		t.Errorf("over a run: %v", err)
	}
	path := write(t, []*run.Episode{hostileEpisode(0, "n")})
	before, _ := os.ReadFile(path)
	p, err := page.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	p.Discard()
	after, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 || string(after) != string(before) {
		t.Errorf("a discarded page changed the folder: %v", files)
	}
}
