package offline_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/offline"
	"github.com/wildgym/wildgym/env/probe"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario/pack"
)

func validate(t *testing.T, source string) (string, error) {
	t.Helper()
	var out strings.Builder
	err := offline.Validate(t.Context(), []string{source}, 3, &out)
	return out.String(), err
}

// edit replaces the first old in a file.
func edit(t *testing.T, path, old, replacement string) {
	t.Helper()
	text := string(testkit.Must(os.ReadFile(path)))
	if !strings.Contains(text, old) {
		t.Fatalf("%s lacks %q", path, old)
	}
	if err := os.WriteFile(path, []byte(strings.Replace(text, old, replacement, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestTheExamplesAreValid(t *testing.T) {
	if out, err := validate(t, filepath.Dir(weather)); err != nil || !strings.HasSuffix(out, "0 errors, 0 warnings\n") {
		t.Error(out, err)
	}
}

func TestValidateNamesEachFaultAndFailsOnlyOnErrors(t *testing.T) {
	const tasks = "tasks:\n"
	for _, c := range []struct{ file, old, replacement, severity, want string }{
		{"library.yaml", "{tool: list_holds,", "{tool: list_holds, after: cancel_hold,", "error", "cycle"},
		{"library.yaml", "tool: list_holds", "tool: list_loans", "error", "list_loans"},
		{"library.yaml", "hold_id: H-7", "hold_id: H-8", "error", "is refused"},
		{"library.yaml", "hold_id: H-7", "hold_id: H-7, why: none", "error", `"why"`},
		{"library.yaml", tasks, tasks + "  - {line: Look for bees until done., golden: [{tool: find_books, args: {title: Bees}}], subgoals: [{required: true, states: {values: Done}}]}\n",
			"error", "tasks[0]: an agent that only says that it is done passes"},
		{"library.yaml", "order: {first: {yes: true}, then: {write: true}}", "order: {first: {write: true}, then: {yes: true}}", "error", "tasks[1].golden[0]: the oracle cannot pass"},
		{"weather.yaml", "city: Porto, date", "city: 4, date", "warning", `tasks[0].golden[0][0]: the golden call to get_forecast breaks its schema: parameter "city"`},
		{"weather.yaml", "    description: Returns the forecast for a city on one day.\n", "", "warning", "tool get_forecast: has no description"},
		{"weather.yaml", "required: [city, date]", "required: [city, day]", "warning", `requires "day"`},
		{"weather.yaml", "{type: string,", `{pattern: "(?=a)", type: string,`, "warning", "does not compile"},
		{"weather.yaml", "    subgoals:\n      - {states: {values: Seville}, required: true}\n", "", "warning", "tasks[2]: an agent that only says that it is done passes"},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(filepath.Dir(weather))); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(dir, c.file)
		edit(t, path, c.old, c.replacement)
		out, err := validate(t, path)
		if !strings.HasPrefix(out, c.severity+": "+path+":") || !strings.Contains(out, c.want) || (err != nil) != (c.severity == "error") {
			t.Errorf("with %q, want %s %q; got %v and\n%s", c.replacement, c.severity, c.want, err, out)
		}
	}
}

func TestAPacksFaultComesWithItsStarlarkLine(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "shop")
	if err := pack.Init(dir); err != nil {
		t.Fatal(err)
	}
	if out, err := validate(t, dir); err != nil {
		t.Fatal(out, err)
	}
	edit(t, filepath.Join(dir, "pack.star"), `t.pick("`, `t.pick("no_`)
	if out, err := validate(t, dir); err == nil || !strings.Contains(out, filepath.Join(dir, "pack.star")+":") || strings.Count(out, "error: ") != 1 {
		t.Error(out, err)
	}
}

func TestToolsInPythonAreNamedAsTheCause(t *testing.T) {
	const python = "import json\n\ndef f(x: int) -> dict:\n    return {}\n"
	shop := filepath.Join(t.TempDir(), "shop")
	if err := errors.Join(pack.Init(shop), os.Rename(filepath.Join(shop, "tools.star"), filepath.Join(shop, "tools.py"))); err != nil {
		t.Fatal(err)
	}
	tools := write(t, "tools.py", python)
	library := write(t, "library.yaml", strings.Replace(string(testkit.Must(os.ReadFile("../../examples/scenarios/library.yaml"))), "library.star", tools, 1))
	for _, source := range []string{shop, tools, library} {
		if out, err := validate(t, source); err == nil || !strings.Contains(out, "Python") || !strings.Contains(out, "Starlark") {
			t.Error(out, err)
		}
	}
}

func TestValidateWarnsOfAHabitOrAPolicyThatPays(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(weather))); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "library.yaml")
	edit(t, path, "required: true\n", "required: false\n")
	edit(t, path, "tasks:\n", "tasks:\n  - {line: Say yes or no if it is in., golden: [{tool: find_books, args: {title: Bees}}], subgoals: [{required: true, states: {values: no}}]}\n")
	naysayer := probe.Policy{Name: "naysayer", About: "says no", Begin: func(env.Start, uint64) func(*env.Outcome) (env.Message, error) {
		return func(*env.Outcome) (env.Message, error) { return env.Message{Content: "No."}, nil }
	}}
	var out strings.Builder
	if err := offline.Validate(t.Context(), []string{path}, 1, &out, naysayer); err != nil {
		t.Fatal(err, out.String())
	}
	for _, want := range []string{"probe no-yes: an agent that writes without the yes", "probe naysayer: an agent that says no"} {
		if !strings.Contains(out.String(), "warning: "+path+": "+want) {
			t.Errorf("want %q in\n%s", want, out.String())
		}
	}
}
