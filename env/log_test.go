package env_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/internal/testkit"
)

func TestRestoreRebuildsALiveEpisodeWithNoLLM(t *testing.T) {
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		return llmtest.Response{Content: "Hi, please give desk D-1 to Lindqvist" + strings.Repeat("!", r.N%3)}
	})
	live := newEngine(model.Client())
	s := env.Settings{Scenario: "desk", Noise: "union", Seed: 5, ReadBack: "off"}
	g := begin(t, live, s)
	if twin := begin(t, live, s); !strings.HasPrefix(g.seen(), "Hi") || twin.seen() != g.seen() || len(model.Requests()) != 1 {
		t.Errorf("a group opened with %q and %q, in %d calls", g.seen(), twin.seen(), len(model.Requests()))
	}
	g.solve(2)
	calls := len(model.Requests())
	fork, past, err := live.Restore(g.Log(), "")
	if err != nil || len(model.Requests()) != calls {
		t.Fatalf("%v, with %d more LLM calls", err, len(model.Requests())-calls)
	}
	if diff := cmp.Diff(g.messages, past.Start.Messages) + cmp.Diff(g.rewards, past.StepRewards) + cmp.Diff(g.Log(), fork.Log()); diff != "" {
		t.Error(diff)
	}
	if testkit.Must(fork.Close(t.Context())).Reward != 0.5 || g.solve(2).close().Reward != 1 {
		t.Error("the fork and its original are not independent")
	}
}

func TestRerenderingEqualsPlayingAtThatLevel(t *testing.T) {
	for seed := range uint64(10) {
		s := env.Settings{Scenario: "desk", Noise: "heavy", Seed: seed, Distractors: 2, ActionFormat: []string{"native", "react"}[seed%2]}
		log := begin(t, scripted, s).solve(4).Log()
		for _, s.Noise = range noise.Levels {
			g := begin(t, scripted, s).solve(4)
			_, past, err := scripted.Restore(log, s.Noise)
			if diff := cmp.Diff(g.messages, past.Start.Messages); err != nil || diff != "" || past.Start.ToolsJSON != g.start.ToolsJSON {
				t.Fatalf("%+v: %v\n%s", s, err, diff)
			}
		}
	}
}

func TestRerenderingReadsUntypedArgumentsByTheNamesThatTheyWereWrittenIn(t *testing.T) {
	g := begin(t, scripted, env.Settings{Scenario: "desk", ActionFormat: "hermes"})
	g.say("<tool_call><function=assign_desk><parameter=desk_id>D-1</parameter><parameter=person_name>47</parameter></function></tool_call>")
	for _, level := range noise.Levels {
		_, past, err := scripted.Restore(g.Log(), level)
		if messages := past.Start.Messages; err != nil || messages[len(messages)-1].Content != g.seen() {
			t.Errorf("%s: %v, %v", level, err, messages)
		}
	}
}

func TestACorrectedTypoCannotBeRerenderedAsClean(t *testing.T) {
	g := begin(t, scripted, env.Settings{Scenario: "weather", Noise: "slight", NoiseTarget: "tools"})
	g.call("get_forecast", `{"city":"Porto","date":"2026-03-14"}`)
	if reasons := fmt.Sprint(g.close().Grades[0].Reasons); !strings.Contains(reasons, "noise_corrected") {
		t.Errorf("reasons %s", reasons)
	}
	if _, _, err := scripted.Restore(g.Log(), "clean"); !errors.Is(err, env.ErrMismatch) {
		t.Errorf("got %v", err)
	}
}

func TestRestoreRefusesAForeignLog(t *testing.T) {
	log, old := begin(t, scripted, desk).solve(1).Log(), string(testkit.Must(os.ReadFile("testdata/desk-v1.log")))
	for want, c := range map[string]struct {
		log   string
		cause error
	}{
		"cannot be read":     {log[:len(log)/2], env.ErrInvalid},
		"log cannot be read": {log[:len(log)-40] + log[len(log)-32:], env.ErrInvalid},
		"no episode log":     {"{}", env.ErrInvalid},
		"upgrade":            {strings.Replace(log, `"wildgym_log":2`, `"wildgym_log":3`, 1), env.ErrInvalid},
		"has changed since":  {strings.Replace(old, `"fingerprint":"`, `"fingerprint":"0`, 1), env.ErrMismatch},
		"does not replay":    {strings.Replace(old, `"heard"`, `"herd"`, 1), env.ErrMismatch},
	} {
		if _, _, err := scripted.Restore(c.log, ""); !errors.Is(err, c.cause) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
}

// The file was written by the first release, under union noise with faults and
// distractors. It must never be rewritten.
func TestAVersion1LogStillRestores(t *testing.T) {
	_, past, err := scripted.Restore(string(testkit.Must(os.ReadFile("testdata/desk-v1.log"))), "")
	if err != nil || !past.Terminated || len(past.Grades) != 4 {
		t.Fatalf("%v, %+v", err, past)
	}
	for _, g := range past.Grades {
		if g.Reward != 1 {
			t.Errorf("task %d: %+v", g.Index, g.Grade)
		}
	}
}
