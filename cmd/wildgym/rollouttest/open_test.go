package rollouttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/llm/llmtest"
)

func TestTheOracleWaitsForALiveUsersYesInAnOpenTask(t *testing.T) {
	data := os.Getenv("WILDGYM_PUBLIC_DATA")
	if data == "" {
		t.Skip("WILDGYM_PUBLIC_DATA is not set")
	}
	// This user meets the first proposal with a question.
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		switch chat := r.Messages[len(r.Messages)-1].Content; {
		case strings.Contains(chat, "all that I can do"):
			return llmtest.Response{Content: "Bye. [END]"}
		case strings.Count(chat, "Shall I go ahead?") > 1:
			return llmtest.Response{Content: "Yes."}
		}
		return llmtest.Response{Content: "How long will it take?"}
	})
	flags := "--policy oracle --episodes 3 --listener rules --read-back off --user-model m --user-url " + model.URL + " --scenarios"
	for _, e := range episodes(t, play(t, flags, filepath.Join(data, "tau2-retail"))) {
		if !e.Grades[0].Success {
			t.Errorf("got %v", e.Grades[0])
		}
	}
}
