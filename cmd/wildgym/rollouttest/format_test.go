package rollouttest

import (
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// The fixture was written by the first release. Never regenerate it: users have such files.
func TestAVersion1RunOpensAndItsLogsRestore(t *testing.T) {
	const fixture, scenario = "../../../clients/tools/run/testdata/v1.jsonl", "../../../clients/tools/run/testdata/v1-scenario.yaml"
	stored := episodes(t, fixture)
	if s := score(t, fixture); s != (scores{episodes: 2, reward: 1, task: 1, session: 1}) {
		t.Fatalf("%+v", s)
	}
	traces, err := stored[1].DecodeTraces()
	if err != nil || traces[0].Events[1].Tool != "get_forecast" || stored[1].Settings.Noise != "heavy" {
		t.Errorf("traces %v, %v", traces, err)
	}
	replayed, read := exported(t, "sft --noise clean,heavy --scenarios", scenario, fixture), exported(t, "sft", fixture)
	if len(replayed) != 4 || !jsonv.Equal(replayed[0], read[0]) || !jsonv.Equal(replayed[3], read[1]) {
		t.Errorf("the logs give %v, and the lines hold %v", replayed, read)
	}
}
