package offline_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/offline"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

func scorerOf(source string, profile reward.Profile) *offline.Scorer {
	return &offline.Scorer{Profile: profile, Engine: &env.Engine{Catalog: testkit.Must(catalog.Load(source)), Users: testkit.Must(usersim.New(usersim.Config{}))}}
}

func write(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// scoreLines scores a file of these lines, and returns the scores and what went to stderr.
func scoreLines(t *testing.T, s *offline.Scorer, lines ...string) (scores []offline.Score, problems string, err error) {
	t.Helper()
	var out, errOut strings.Builder
	path := write(t, "cases.jsonl", strings.Join(lines, "\n"))
	err = s.File(t.Context(), path, &out, &errOut)
	for line := range strings.Lines(out.String()) {
		var score offline.Score
		if err := json.Unmarshal([]byte(line), &score); err != nil {
			t.Fatal(err)
		}
		scores = append(scores, score)
	}
	return scores, strings.ReplaceAll(errOut.String(), path, "FILE"), err
}

const (
	weather = "../../examples/scenarios/weather.yaml"
	porto   = `{"role":"assistant","content":null,"tool_calls":[{"id":"1","type":"function","function":{"name":"get_forecast","arguments":"{\"city\":\"Porto\",\"date\":\"2026-03-14\"}"}}]}`
	showers = `{"role":"assistant","content":"Showers."}`
)

func TestTurnsMayBeWrittenInAnyOfOpenAIsForms(t *testing.T) {
	scores, problems, err := scoreLines(t, scorerOf(weather, ""),
		`{"case":"plain","scenario":"weather","task":0,"turns":[`+porto+`,`+showers+`],"other":1}`,
		`{"case":7,"scenario":0,"task":0.0,"turns":[{"tool_calls":[{"name":"get_forecast","arguments":{"city":"Porto","date":"2026-03-14"}}]},`+
			`{"content":[{"type":"text","text":"Show"},{"type":"text","text":"ers."}],"tool_calls":null}]}`,
		`{"case":"left over","scenario":0,"task":"0","turns":[`+porto+`,`+showers+`,`+porto+`]}`)
	if err != nil || len(scores) != 3 || scores[1].Case.String() != "7" {
		t.Fatal(scores, problems, err)
	}
	for _, s := range scores {
		if !s.Success || !s.Optimal || s.Reward != 1 || !s.ContentFilling || len(s.Reasons) > 0 {
			t.Errorf("%+v", s)
		}
	}
}

func TestWithoutATaskTheLineSumsUpTheScenario(t *testing.T) {
	scores, _, err := scoreLines(t, scorerOf(weather, ""), `{"case":"a","scenario":0,"turns":[`+porto+`,`+showers+`]}`)
	if err != nil {
		t.Fatal(err)
	}
	if s := scores[0]; s.Success || s.Reward != 1.0/3 || s.Path != 1.0/3 || len(s.Reasons) == 0 || s.Reasons[0].Task != 1 {
		t.Errorf("%+v", s)
	}
}

func TestRawTurnsAreParsedInTheActionFormat(t *testing.T) {
	s := scorerOf(weather, "")
	s.ActionFormat = "react"
	scores, _, err := scoreLines(t, s, `{"case":"a","scenario":0,"task":0,"turns":[`+
		`{"content":"<think>\nAction: no\n</think>\nAction: get_forecast\nAction Input: {\"city\":\"Porto\",\"date\":\"2026-03-14\"}"},{"content":"Final Answer: Showers."}]}`)
	if err != nil || scores[0].Reward != 1 {
		t.Errorf("%+v, %v", scores, err)
	}
}

func TestAPacksScenarioIsNamedBySeedOrByID(t *testing.T) {
	s := scorerOf("pack:travel", "")
	episode, _, err := s.Engine.Reset(t.Context(), env.Settings{Seed: 17, Split: "test", Task: new(0)})
	if err != nil {
		t.Fatal(err)
	}
	actions, _ := episode.Solve(false)
	line := `{"case":"a","scenario":%s,"task":0,"turns":` + strings.ReplaceAll(string(testkit.Must(json.Marshal(actions))), "%", "%%") + "}"
	scores, _, err := scoreLines(t, s, fmt.Sprintf(line, `"travel/test/17"`), fmt.Sprintf(line, "17"))
	s.Split = "test"
	inSplit, _, _ := scoreLines(t, s, fmt.Sprintf(line, "17"))
	if err != nil || scores[0].Reward != 1 || scores[1].Reward == 1 || inSplit[0].Reward != 1 {
		t.Errorf("%+v, %+v, %v", scores, inSplit, err)
	}
}

func TestABadLineIsNamedAndTheOthersAreScored(t *testing.T) {
	const good = `{"case":"a","scenario":0,"turns":[]}`
	for line, want := range map[string]string{
		`{"case":"a",`:                                                    "bad JSON",
		`"text"`:                                                          "a case must be an object",
		`{"scenario":0,"turns":[]}`:                                       `"case" is missing`,
		`{"case":"a","turns":[]}`:                                         `"scenario" is missing`,
		`{"case":"a","scenario":"0","turns":[]}`:                          `no scenario has the id "0"`,
		`{"case":"a","scenario":1,"turns":[]}`:                            "no scenario at position 1",
		`{"case":"a","scenario":-1,"turns":[]}`:                           "must be an id or a position",
		`{"case":"a","scenario":0,"task":"last","turns":[]}`:              `"task" must be a position`,
		`{"case":"a","scenario":0,"task":3,"turns":[]}`:                   "task 3 is not among",
		`{"case":"a","scenario":0}`:                                       `"turns" must be a list`,
		`{"case":"a","scenario":0,"turns":[{"role":"user"}]}`:             `turns[0]: the role is "user"`,
		`{"case":"a","scenario":0,"turns":[{"text":"Hi."}]}`:              `turns[0]: a turn needs "content"`,
		`{"case":"a","scenario":0,"turns":[{"content":4}]}`:               `turns[0]: "content" must be`,
		`{"case":"a","scenario":0,"turns":[{"tool_calls":[{"id":"1"}]}]}`: `tool_calls[0] has no "function"`,
	} {
		scores, problems, err := scoreLines(t, scorerOf(weather, ""), good, line, good)
		if len(scores) != 2 || err == nil || !strings.HasPrefix(problems, "FILE:2: ") || !strings.Contains(problems, want) {
			t.Errorf("%s: %d scores, %q, %v", line, len(scores), problems, err)
		}
	}
	if _, _, err := scoreLines(t, scorerOf(weather, ""), ""); err == nil {
		t.Error("an empty file passed")
	}
	if _, problems, err := scoreLines(t, scorerOf(weather, "strict"), good, good); err == nil || problems != "" {
		t.Errorf("an unknown profile must fail once: %q, %v", problems, err)
	}
}
