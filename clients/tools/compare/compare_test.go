package compare_test

import (
	"strings"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/compare"
	"github.com/wildgym/wildgym/clients/tools/report"
	"github.com/wildgym/wildgym/clients/tools/report/reporttest"
	"github.com/wildgym/wildgym/clients/tools/run"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

type want = map[string]string

// played returns a run with one dialogue for each word, written as for reporttest.Episode.
func played(t *testing.T, policy, user, words string, changes ...func(*run.Episode)) *report.Run {
	var episodes []*run.Episode
	for start, letters := range strings.Split(words, " ") {
		e := reporttest.Episode(start, 0, strings.Trim(letters, "-"))
		e.Policy, e.Settings.User = policy, user
		for _, change := range changes {
			change(e)
		}
		episodes = append(episodes, e)
	}
	return reporttest.Load(t, report.Options{}, episodes...)
}

func compared(t *testing.T, runs ...*report.Run) *compare.Comparison {
	t.Helper()
	c, err := compare.New(runs...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestARunDoesNotDifferFromItself(t *testing.T) {
	r := played(t, "p", "live", "yn yyY nN - y")
	pair := compared(t, r, r).Pairs[0]
	for _, subset := range pair.Subsets {
		for key, d := range subset.Measures {
			if d.Difference != 0 || *d.Interval != [2]float64{} {
				t.Errorf("%s: %+v", key, d)
			}
		}
	}
	reporttest.Want(t, pair, want{"flips": "[]", "confounds": "[]", "subsets.all.tasks": "8", "subsets.untouched.tasks": "6"})
}

func TestDifferencesArePairedWithAndWithoutTouchedTasks(t *testing.T) {
	spell := func(e *run.Episode) {
		if e.Start == 2 {
			e.Grades[0].SpelledOut = true
		}
	}
	c := compared(t, played(t, "p", "scripted", "yy yy nn yy", spell), played(t, "p", "live", "yn Ny yn -"))
	reporttest.Want(t, c, want{"shared_settings.listener.0": "rules", "shared_settings.user": ""})
	reporttest.Want(t, c.Pairs[0], want{
		"confounds": "[]", "a.unpaired_episodes": "1", "b.failed_episodes": "1", "b.user_fallback_rate": "0.1667",
		"subsets.all.lost": "2", "subsets.all.gained": "1",
		"subsets.all.measures.task_accuracy.a": "0.6667", "subsets.all.measures.task_accuracy.b": "0.5",
		// The dialogues change by -1/2, -1/2 and +1/2. All three draws are the last with chance 1/27, over 2.5%.
		"subsets.all.measures.task_accuracy.interval":         "[-0.5,0.5]",
		"subsets.all.measures.session_accuracy.difference":    "-0.6667",
		"subsets.untouched.tasks":                             "4",
		"subsets.untouched.measures.task_accuracy.difference": "-0.25",
		"subsets.untouched.measures.mean_reward.dialogues":    "1",
		"flips.0.scenario_id":                                 "s0", "flips.0.task": "1", "flips.0.failure_classes": `["wrong_tool"]`,
		"flips.1.fell_back_or_spelled_out": "true", "flips.2.gained": "true",
	})
}

func TestRepeatsArePooledAndTheirSpreadIsGiven(t *testing.T) {
	c := compared(t, played(t, "p", "live", "yy yy yy"), played(t, "p", "scripted", "yy yy yy"), played(t, "p", "live", "yn ny -"))
	reporttest.Want(t, c.Pairs[0], want{
		"a.settings.user.0": "scripted", "subsets.all.measures.task_accuracy.b": "0.8",
		"spread.task_accuracy": "[1,0.5]", "spread.task_accuracy_sd": "0.3536", "spread.unstable_task_rate": "0.5",
	})
}

func TestARankingHoldsUnlessTwoPoliciesChangePlaces(t *testing.T) {
	c := compared(t,
		played(t, "weak", "scripted", "yn nn"), played(t, "weak", "live", "yn nn"),
		played(t, "strong", "scripted", "yy nn"), played(t, "strong", "live", "nN nn"))
	reporttest.Want(t, c.Rankings, want{
		"all":             `{"a":["strong","weak"],"b":["weak","strong"],"holds":false,"reversals":[["strong","weak"]]}`,
		"untouched.holds": "false",
	})
	if text := c.String(); !strings.Contains(text, "strong leads weak in A, and trails it in B") {
		t.Error(text)
	}
	tied := compared(t, played(t, "x", "scripted", "y"), played(t, "x", "live", "n"), played(t, "z", "scripted", "y"), played(t, "z", "live", "y"))
	reporttest.Want(t, tied.Rankings, want{"all.holds": "true"})
}

func TestWhateverElseDiffersIsNamed(t *testing.T) {
	other := played(t, "q", "live", "y", func(e *run.Episode) { e.Settings.Listener = "model" })
	other.Plan["scenario_content"], other.Plan["voice_seed"] = []byte(`"changed"`), []byte("1")
	reporttest.Want(t, compared(t, played(t, "p", "scripted", "y"), other).Pairs[0], want{"confounds": `["listener","policy","scenario_content"]`})
}

func TestRunsThatShareDialoguesArePairedWhateverElseDiffers(t *testing.T) {
	a := played(t, "p", "scripted", "yy yy")
	for want, change := range map[string]func(*run.Episode){
		`["noise"]`:        func(e *run.Episode) { e.Settings.Noise = "heavy" },
		`["noise","seed"]`: func(e *run.Episode) { e.Settings.Noise, e.Settings.Seed = "heavy", 9 },
		`["fault_rate"]`:   func(e *run.Episode) { e.Settings.FaultRate = 0.5 },
	} {
		pair := compared(t, a, played(t, "p", "scripted", "yn yy", change)).Pairs[0]
		reporttest.Want(t, pair, map[string]string{"differences": want, "subsets.all.tasks": "4", "subsets.all.lost": "1"})
	}
}

func TestSidesThatHardlyDifferAreWarnedOf(t *testing.T) {
	says := func(lines ...string) func(*run.Episode) {
		return func(e *run.Episode) {
			e.Append(&pb.Message{Role: "user", Content: lines[e.Start], User: &pb.UserTurn{}})
		}
	}
	script := played(t, "p", "scripted", "y y y", says("Book a room.", "Cancel it.", "Thanks!"))
	copied := compared(t, script, played(t, "p", "live", "y y y", says("book a room", "Cancel it.", "Cheers")))
	if !strings.Contains(copied.String(), "hardly differ: 67% of the user's lines") {
		t.Error(copied)
	}
	own := compared(t, script, played(t, "p", "live", "y y y", says("I need a room", "Cancel it.", "Cheers")))
	if strings.Contains(own.String(), "hardly differ") {
		t.Error(own)
	}
	if same := compared(t, script, script).String(); !strings.Contains(same, "No setting differs") || !strings.Contains(same, "100% of the paired episodes") {
		t.Error(same)
	}
}

func TestRunsThatCannotBePairedAreRefused(t *testing.T) {
	r := played(t, "p", "scripted", "y")
	for cause, runs := range map[string][]*report.Run{
		"at least two":          {r},
		"no dialogue in common": {r, played(t, "p", "live", "y", func(e *run.Episode) { e.ScenarioID = "other" })},
		"every episode failed":  {r, played(t, "p", "live", "-")},
		"exactly one":           {r, r, played(t, "p", "live", "y")},
	} {
		if _, err := compare.New(runs...); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestReadBackIsADifferenceOnlyBetweenLiveUsers(t *testing.T) {
	readBack := func(value string) func(*run.Episode) {
		return func(e *run.Episode) { e.Settings.ReadBack = value }
	}
	live := played(t, "p", "live", "y", readBack("model"))
	reporttest.Want(t, compared(t, played(t, "p", "scripted", "y"), live).Pairs[0], want{"differences": `["user"]`})
	reporttest.Want(t, compared(t, played(t, "p", "live", "y", readBack("off")), live).Pairs[0], want{"differences": `["read_back"]`})
}
