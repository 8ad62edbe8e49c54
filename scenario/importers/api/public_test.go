package api_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/scenario/importers/api"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

func publicData(t *testing.T, name string) string {
	t.Helper()
	folder := os.Getenv("WILDGYM_PUBLIC_DATA")
	if folder == "" {
		t.Skip("WILDGYM_PUBLIC_DATA is not set")
	}
	return filepath.Join(folder, name)
}

// With WILDGYM_SEEDS set it tries every list, and else one in sixteen.
func TestWildToolBenchsListsGiveDialogues(t *testing.T) {
	text, err := os.ReadFile(publicData(t, "wildtoolbench/tools_en.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	lists, playable, tools := 0, 0, 0
	for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n") {
		if i%16 != 0 && os.Getenv("WILDGYM_SEEDS") == "" {
			continue
		}
		lists++
		description, err := spec.Open(write(t, "tools.json", line))
		if err != nil {
			t.Fatal(err)
		}
		draft, err := api.Import(description, api.Options{})
		if err != nil {
			t.Logf("list %d: %v", i, err)
			continue
		}
		loaded, trial, err := draft.Settle("tools.yaml")
		if err != nil {
			t.Logf("list %d: %v", i, err)
			continue
		}
		playable, tools = playable+1, tools+len(loaded.Tools)-len(trial.Unused)
	}
	t.Logf("%d of %d lists give dialogues, whose tasks call %d tools", playable, lists, tools)
	if playable*10 < lists*9 {
		t.Error("that is under nine in ten")
	}
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
