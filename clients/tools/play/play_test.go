package play_test

import (
	"strings"
	"testing"

	wildgym "github.com/wildgym/wildgym/clients/go"
	"github.com/wildgym/wildgym/clients/tools/play"
	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/testkit"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/server"
	"github.com/wildgym/wildgym/usersim"
)

func run(t *testing.T, scenario, input string) (string, error) {
	engine := &env.Engine{Catalog: testkit.Must(catalog.Load("testdata/parcels.yaml")), Users: testkit.Must(usersim.New(usersim.Config{}))}
	config := server.Config{Engine: engine, Limits: server.DefaultLimits}
	s, listener := testkit.Must(server.New(config)), testkit.Must(config.Listen("127.0.0.1:0"))
	go s.Serve(t.Context(), listener) //nolint:errcheck // the client would fail
	defer s.Stop()
	client := testkit.Must(wildgym.Dial(listener.Addr().String()))
	defer client.Disconnect()
	var out strings.Builder
	err := play.Run(t.Context(), client, &pb.Settings{Scenario: scenario}, strings.NewReader(input), &out, true)
	return out.String(), err
}

func TestAPersonPlaysAndSeesTheGrade(t *testing.T) {
	const calls = `/call track {"code": "PX-1"} /call track{"code": "PX-2"}` + "\n"
	for name, tc := range map[string]struct {
		input string
		want  []string
	}{
		"the golden route": {
			"What are the codes?\r\n" + calls + "Bergen and Oslo.",
			[]string{"track(code, language?)", "user: PX-1 and PX-2.", "tool: In Bergen.", "tool: In [2JOslo.", "Task 1 (clarify) succeeded", "Episode reward: 1.00"},
		},
		"slips cost nothing": {
			"\n/help\n/tools track\n/tools trak\n/call\n/call track {code}\n/call track PX-1\nWhat are the codes?\n" + calls + "Bergen and Oslo.\n",
			[]string{`code: {"type":"string"}`, `no tool "trak"`, "needs a tool's name", "are not JSON", "in braces", "Episode reward: 1.00"},
		},
		"a failure has reasons": {"Done.\n", []string{"Task 1 (clarify) failed", "missed_question: "}},
		"quit":                  {"What are the codes?\n/quit\n" + calls, []string{"Task 1 (clarify) truncated", "Episode reward: 0."}},
		"no input":              {"", []string{"Episode reward: 0.00"}},
	} {
		t.Run(name, func(t *testing.T) {
			out, err := run(t, "parcels", tc.input)
			for _, want := range tc.want {
				if err != nil || !strings.Contains(out, want) || strings.Contains(out, "\x1b") {
					t.Fatalf("want %q, got %v and:\n%s", want, err, out)
				}
			}
		})
	}
}

func TestAnUnknownScenarioIsNamed(t *testing.T) {
	if _, err := run(t, "letters", ""); err == nil || !strings.Contains(err.Error(), "letters") {
		t.Errorf("got %v", err)
	}
}
