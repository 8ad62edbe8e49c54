package rollouttest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
)

func withModel(s *llmtest.Server) string {
	return " --scenarios pack:travel --policy llm --policy-model m --policy-url " + s.URL + " "
}

var done = llmtest.Response{Content: "Done."}

func TestAKilledRunResumesToTheSameEpisodes(t *testing.T) {
	// The model stops answering after some calls, so that each signal lands mid-run.
	var budget atomic.Int64
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		return llmtest.Response{Content: "It is " + r.Body.Get("seed").Text() + ".", Hang: budget.Add(-1) < 0}
	})
	flags, path := withModel(model)+"--episodes 30 --group 2 --concurrency 4"+allLevels, temp(t)
	for _, signal := range []os.Signal{os.Kill, os.Interrupt, os.Kill} {
		budget.Store(50)
		before, cmd := len(sortedLines(path)), command(t, "rollout"+flags, "--out", path)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for end := time.Now().Add(time.Minute); budget.Load() > -4 && time.Now().Before(end); {
			time.Sleep(time.Millisecond)
		}
		refuse(t, "another process is writing", "rollout"+flags, "--out", path)
		if err := cmd.Process.Signal(signal); err != nil || cmd.Wait() == nil {
			t.Fatalf("%v: the run went on (%v)", signal, err)
		}
		lines := sortedLines(path)
		if len(lines) <= before || len(lines) >= 60 {
			t.Fatalf("%v: from %d lines to %d", signal, before, len(lines))
		}
		torn := strings.Join(lines, "")
		if err := os.WriteFile(path, []byte(torn[:len(torn)-100]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	budget.Store(1 << 30)
	succeed(t, "rollout"+flags+" --concurrency 9", "--out", path)
	if got, want := sortedLines(path), sortedLines(play(t, flags)); len(want) != 60 || !slices.Equal(got, want) {
		t.Errorf("the resumed run's %d lines are not the %d of an unbroken one", len(got), len(want))
	}
}

func TestTheShardsOfARunAreTheRun(t *testing.T) {
	const flags = "--scenarios pack:travel --policy random --episodes 7 --group 2 --history golden --tasks 2 --noise clean,heavy"
	var shards []string
	for i := range 3 {
		shards = append(shards, play(t, fmt.Sprintf("%s --shard %d/3", flags, i)))
		for _, e := range episodes(t, shards[i]) {
			if e.Start%3 != i || e.Settings.Noise != []string{"clean", "heavy"}[e.Start%2] || e.SessionEpisodes != 2 {
				t.Errorf("shard %d has start %d at %s, one of %d lines", i, e.Start, e.Settings.Noise, e.SessionEpisodes)
			}
		}
	}
	if whole := sortedLines(play(t, flags)); len(whole) != 28 || !slices.Equal(whole, sortedLines(shards...)) {
		t.Error("the shards differ from the whole")
	}
	refuse(t, "is not in shard 1/3", "rollout "+flags+" --shard 1/3 --out", shards[0])
}

func TestAPacksStartDependsOnlyOnSeedSplitAndNumber(t *testing.T) {
	opening := func(flags string) string {
		e := episodes(t, play(t, "--scenarios pack:travel --shard 2/100 "+flags))[0]
		return e.ScenarioID + e.Messages[e.Opening-1].Content
	}
	want := opening("--policy idle --episodes 3")
	if got := opening("--policy oracle --episodes 50 --group 2" + allLevels); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if opening("--policy idle --seed 1") == want || opening("--policy idle --split test") == want {
		t.Error("the seed or the split changed nothing")
	}
}

func TestAGroupOpensAlikeAndSamplesApart(t *testing.T) {
	model := llmtest.Script(t, done)
	members := episodes(t, play(t, withModel(model)+"--episodes 1 --group 3 --noise-mix slight=1,heavy=1"))
	for _, e := range members {
		if diff := cmp.Diff(members[0].Messages[:e.Opening], e.Messages[:e.Opening]); diff != "" || e.Tools != members[0].Tools {
			t.Errorf("member %d opens otherwise: %s", e.Member, diff)
		}
		if steps := int64(len(e.StepRewards)); e.Usage.Policy.Calls != steps || e.Usage.Policy.PromptTokens != steps*llmtest.PromptTokens {
			t.Errorf("%d steps used %v", steps, e.Usage.Policy)
		}
	}
	seeds := map[string]bool{}
	for _, r := range model.Requests() {
		seeds[r.Body.Get("seed").Text()] = true
	}
	if len(members) != 3 || len(seeds) != len(model.Requests()) {
		t.Errorf("%d members made %d calls with %d seeds", len(members), len(model.Requests()), len(seeds))
	}
}

func TestAModelSeesItsCallsAndTheirResults(t *testing.T) {
	const raw = `<tool_call>{"name":"a","arguments":{}}</tool_call><tool_call>{"name":"b","arguments":{}}</tool_call>`
	second := func(format string, first llmtest.Response) (jsonv.Value, []llm.Message) {
		model := llmtest.Script(t, first, done)
		play(t, withModel(model)+"--episodes 1 --tasks 1 --action-format "+format)
		r := model.Requests()[1]
		return r.Body.Get("tools"), r.Messages
	}
	tools, m := second("native", llmtest.Response{ToolCalls: []llm.ToolCall{{Name: "a", Arguments: "{}"}}})
	if len(tools.Items()) < 12 || len(m) != 4 || m[3].ToolCallID == "" || m[2].ToolCalls[0].ID != m[3].ToolCallID {
		t.Errorf("native: %d tools, %+v", len(tools.Items()), m)
	}
	tools, m = second("hermes", llmtest.Response{Content: raw})
	if !tools.IsZero() || len(m) != 4 || !strings.Contains(m[0].Content, "<tools>") || m[2].Content != raw ||
		m[3].Role != "user" || strings.Count(m[3].Content, "<tool_response>") != 2 {
		t.Errorf("hermes: %+v", m)
	}
}

func TestAFullContextIsAGradedTruncation(t *testing.T) {
	e := episodes(t, play(t, withModel(llmtest.Script(t, done, llmtest.ContextFull))+"--episodes 1"))[0]
	if e.Failed() || !e.Truncated || e.Limit != "policy_context" || len(e.Grades) != 4 || e.Grades[3].Status != "unplayed" {
		t.Errorf("failure %q, limit %q, grades %v", e.Failure, e.Limit, e.Grades)
	}
}

func TestAnOutageIsNeverARewardAndIsPlayedAgain(t *testing.T) {
	var refusals atomic.Int64
	model := llmtest.New(t, func(llmtest.Request) llmtest.Response {
		if refusals.Add(-1) >= 0 {
			return llmtest.Response{Status: 401, Body: `{"error":{"message":"the key has expired"}}`}
		}
		return done
	})
	line, path := "rollout"+withModel(model)+"--episodes 20 --concurrency 1 --out", temp(t)
	refusals.Store(100)
	refuse(t, "stopped: 5 of the last 5 episodes failed", line, path)
	for _, e := range episodes(t, path) {
		if !e.Failed() || len(e.Grades) > 0 || !strings.Contains(e.Failure, "the key has expired") {
			t.Errorf("reward %v, failure %q", e.Reward, e.Failure)
		}
	}
	refusals.Store(2)
	if out := succeed(t, line, path); !strings.Contains(out, "20 of 20 (0 truncated, 2 failed)") || !strings.Contains(out, "of 72)") {
		t.Errorf("the summary is\n%s", out)
	}
	refusals.Store(2)
	refuse(t, "2 of the last 2", line, path)
	succeed(t, line, path)
	if s := score(t, path); s.episodes != 20 || s.failed != 0 {
		t.Errorf("%+v", s)
	}
}

func TestABadCallIsRefusedBeforeAnyFileIsMade(t *testing.T) {
	for flags, want := range map[string]string{
		"--policy best":                     `unknown policy "best"`,
		"--policy llm":                      "--policy-model",
		"--policy-model m":                  "is for --policy llm",
		"--user live":                       "--user-model",
		"--noise clean,loud":                "loud",
		"--noise clean --noise-mix heavy=1": "not both",
		"--weights speed=1":                 `"speed"`,
		"--type-mix chat=-1":                "NAME=WEIGHT",
		"--split dev":                       "dev",
		"--tasks 33":                        "32",
		"--episodes 0":                      "--episodes",
		"--group 0":                         "--group",
		"--concurrency 0":                   "--concurrency",
		"--shard 2/2":                       "0/4",
		"--history mine":                    "mine",
	} {
		path := temp(t)
		refuse(t, want, "rollout --scenarios pack:travel --policy idle "+flags, "--out", path)
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s left a file", flags)
		}
	}
}

func TestARunWithOtherSettingsIsRefused(t *testing.T) {
	flags := withModel(llmtest.Script(t, done)) + "--episodes 2 "
	path := play(t, flags)
	before := sortedLines(path)
	for change, want := range map[string]string{
		"--seed 1": "seed was", "--noise heavy": "noise was", "--tasks 2": "tasks was",
		"--policy-model n": "policy was", "--policy-temperature 0": "policy-temperature was",
	} {
		refuse(t, want, "rollout"+flags+change, "--out", path)
	}
	succeed(t, "rollout"+flags+"--user scripted --noise clean --reward hybrid", "--out", path)
	if !slices.Equal(before, sortedLines(path)) {
		t.Error("the run was changed")
	}
}

func TestWithAServerScenariosPicksAmongItsOwn(t *testing.T) {
	file := temp(t)
	succeed(t, "export scenarios --scenarios pack:travel --episodes 2 --out", file)
	server := " --server " + serve(t, "--scenarios pack:travel --scenarios "+file) + " "
	if got := episodes(t, play(t, server+"--policy idle --scenarios", file)); len(got) != 2 {
		t.Errorf("a file of 2 gave %d episodes", len(got))
	}
	const flags = "--policy spam --episodes 3 --scenarios pack:travel"
	if !slices.Equal(sortedLines(play(t, server+flags)), sortedLines(play(t, flags))) {
		t.Error("a private server plays other episodes")
	}
	refuse(t, "no scenario of the server", "rollout"+server+"--policy idle --scenarios nowhere --out", temp(t))
	refuse(t, "offer-solve", "rollout"+server+"--policy oracle --out", temp(t))
}

func TestARolloutPlaysInTheLanguageThatItIsGiven(t *testing.T) {
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		asked, gist, speaks := strings.Cut(r.Messages[len(r.Messages)-1].Content, "Gist: ")
		if speaks && strings.Contains(asked, "Language: Spanish") {
			return llmtest.Response{Content: "Hola. " + gist}
		}
		return llmtest.Response{Content: "same"}
	})
	weather, _ := filepath.Abs("../../../examples/scenarios/weather.yaml")
	e := episodes(t, play(t, "--policy oracle --language es --user-model m --user-url "+model.URL+" --scenarios", weather))[0]
	if e.Failed() || !strings.HasPrefix(e.Messages[e.UserTurns[0].Message].Content, "Hola") || e.Settings.OnReject != "give_up" {
		t.Errorf("failure %q, settings %v, turns %+v", e.Failure, e.Settings, e.UserTurns)
	}
}
