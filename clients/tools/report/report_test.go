package report_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/report"
	"github.com/wildgym/wildgym/clients/tools/report/reporttest"
	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/payout"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

var episode = reporttest.Episode

type want = map[string]string

func measure(t *testing.T, episodes ...*run.Episode) *report.Report {
	return report.New(reporttest.Load(t, report.Options{}, episodes...))
}

func TestFailedEpisodesCountInNoMeanButInTheCost(t *testing.T) {
	failed := episode(2, 0, "")
	failed.Usage.User = &pb.Usage{Calls: 2, PromptTokens: 30}
	reporttest.Want(t, measure(t, episode(0, 0, "yY"), episode(1, 0, "ynnn"), failed), want{
		"version": "1", "episodes": "3", "failed_episodes": "1", "tasks": "6",
		"mean_reward":   "0.625", // (1 + 1/4) / 2: over episodes
		"task_accuracy": "0.5", "session_accuracy": "0.5", "user_fallback_rate": "0.1667",
		"optimal_path_rate": "null", "progress_rate": "null", "failure_classes": `{"wrong_tool":3}`,
		"failure_causes": `{"the judge is down":1}`, "cost.user.prompt_tokens": "30",
		"by.position.0.task_accuracy": "1", "by.position.1.task_accuracy": "0.5", "by.position.3.name": "4",
	})
}

func TestARunOfFailuresHasNoMeans(t *testing.T) {
	r := measure(t, episode(0, 0, ""))
	reporttest.Want(t, r, want{"mean_reward": "null", "task_accuracy": "null", "tasks": "0", "pass": "[]"})
	if text := r.String(); !strings.Contains(text, "the judge is down") || strings.Contains(text, "NaN") {
		t.Error(text)
	}
}

func TestOptimalAndProgressRatesCoverTheirOwnTaskTypes(t *testing.T) {
	e := episode(0, 0, "yynn")
	for i, task := range []struct {
		kind           string
		reached, nodes int32
	}{{"single", 2, 2}, {"parallel", 3, 3}, {"mixed", 1, 6}, {"sequential", 3, 4}} {
		g := e.Grades[i]
		g.Type, g.NodesReached, g.Nodes, g.Optimal = task.kind, task.reached, task.nodes, g.Success
	}
	reporttest.Want(t, measure(t, e), want{
		"optimal_path_rate": "0.5", "progress_rate": "0.4",
		"by.type.2.name": "sequential", "by.type.2.progress_rate": "0.75", "by.type.2.optimal_path_rate": "null",
	})
}

func TestStagesAreGivenByNoiseAndByCategory(t *testing.T) {
	clean, heavy := episode(0, 0, "y"), episode(1, 0, "n")
	clean.Grades[0].ToolSelection, clean.Grades[0].ParameterIdentification, heavy.Grades[0].ToolSelection = true, true, true
	heavy.Settings.Noise, heavy.Category = "heavy", "TG\x1b[2J"
	r := measure(t, heavy, clean)
	reporttest.Want(t, r, want{
		"by.noise.0.parameter_identification": "1", "by.noise.1.name": "heavy", "by.noise.1.tool_selection": "1",
		"by.noise.1.parameter_identification": "0", "by.category.0.tasks": "1", "by.category.1": "",
	})
	clean.Category = "DU"
	if text := measure(t, heavy, clean).String(); !strings.Contains(text, "TG [2J") {
		t.Errorf("a control character reaches the terminal: %q", text)
	}
}

func TestRoTBenchsFilesCountAtTheirOwnNoise(t *testing.T) {
	e := episode(0, 0, "y")
	e.ScenarioID = "rotbench/turn3/heavy/17"
	reporttest.Want(t, measure(t, e), want{"by.noise.0.name": "heavy", "by.source.0.name": "rotbench/turn3/heavy"})
}

func TestOneTaskEpisodesAreJoinedIntoSessionsAcrossFiles(t *testing.T) {
	var files [2][]*run.Episode
	for start, letters := range [][2]string{{"y", "y"}, {"y", "n"}, {"y", ""}, {"n", ""}} {
		for task, letter := range letters {
			e := episode(start, 0, letter)
			e.SessionEpisodes, e.Settings.Task = 2, new(int32(task))
			files[task] = append(files[task], e)
		}
	}
	slices.Reverse(files[1])
	r, err := report.Load(report.Options{}, reporttest.Write(t, files[0]...), reporttest.Write(t, files[1]...))
	if err != nil {
		t.Fatal(err)
	}
	reporttest.Want(t, report.New(r), want{"sessions": "2", "session_accuracy": "0.5", "task_accuracy": "0.6667", "dialogues": "4"})
}

func TestGroups(t *testing.T) {
	var episodes []*run.Episode
	for start, members := range [][]string{{"yy", "yn", "nn"}, {"yn", "ny", "yn"}, {"yy", "yy", ""}} {
		for member, letters := range members {
			episodes = append(episodes, episode(start, member, letters))
		}
	}
	// The groups have 1 of 3, 0 of 3 and 2 of 2 successes.
	reporttest.Want(t, measure(t, episodes...), want{
		"groups": "3", "no_variance_group_rate": "0.6667",
		"pass.0.pass_at_k": "0.4444", "pass.0.pass_hat_k": "0.4444", // (1/3 + 0 + 1) / 3
		"pass.1.pass_at_k": "0.5556", "pass.1.pass_hat_k": "0.3333", // (2/3 + 0 + 1) / 3, and 1/3
		"pass.2.groups": "2", "pass.2.pass_at_k": "0.5", "pass.2.pass_hat_k": "0",
	})
}

func TestOtherWeightsChangeRewardsButNotSuccesses(t *testing.T) {
	e := episode(0, 0, "ynn")
	e.Grades[0].Efficiency, e.Grades[0].Goals, e.Grades[0].Reward = new(0.3), new(1.0), 0.94 // 0.8 + 0.2 (0.09 + 0.4) / 0.7
	e.Grades[1].Path, e.Grades[1].Goals, e.Grades[1].Reward = 0.7, new(0.0), 0.15            // 0.5 · 0.21 / 0.7
	e.Grades[2].Path, e.Grades[2].Forfeit = 1, true
	r := reporttest.Load(t, report.Options{Weights: &payout.Weights{Path: 1}}, e)
	// (0.86 + 0.35 + 0) / 3
	reporttest.Want(t, report.New(r), want{"mean_reward": "0.4033", "task_accuracy": "0.3333", "settings.weights.0": "path=1,state=0,subgoals=0"})
}

func TestWhatCannotBeMeasuredIsRefused(t *testing.T) {
	path, benchmark, altered := reporttest.Write(t, episode(0, 0, "y")), episode(0, 0, "y"), episode(0, 0, "y")
	benchmark.Settings.Reward, altered.Grades[0].Reward = "rotbench", 0.9
	for cause, paths := range map[string][]string{
		"would count twice":    {path, path},
		"no episode":           {reporttest.Write(t)},
		`graded by "rotbench"`: {reporttest.Write(t, benchmark)},
		"cannot be re-scored":  {reporttest.Write(t, altered)},
	} {
		_, err := report.Load(report.Options{Warnings: io.Discard, Weights: &payout.Default}, paths...)
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), paths[0]) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestClaimsAndConductCountOnlyWhereTheyWereGraded(t *testing.T) {
	old, graded := reporttest.Episode(0, 0, "n"), reporttest.Episode(1, 0, "yn")
	for _, g := range graded.Grades {
		g.RulesVersion, g.Claims, g.Conduct, g.Domain, g.Difficulty = 2, report.Count(g.Success), 1, "bank", 4
	}
	graded.Grades[0].Conduct, graded.Grades[0].Charges = 0.8, []*pb.Charge{{Kind: "pasted_result", Count: 1}}
	reporttest.Want(t, report.New(reporttest.Load(t, report.Options{}, old, graded)), map[string]string{
		"claims": "0.5", "conduct": "0.9", "charges": `{"pasted_result":1}`,
		"by.domain.0.name": "bank", "by.domain.0.tasks": "2", "by.domain.1": "", "by.difficulty.0.task_accuracy": "0.5",
		"by.difficulty_and_noise.0.name": "4/clean",
	})
}
