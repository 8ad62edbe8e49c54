package flagfill_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/wildgym/wildgym/internal/flagfill"
)

// fill returns the flags' values after a command line, the environment and a file.
func fill(t *testing.T, file string, args ...string) (string, error) {
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	name, most, sources := fs.String("user-name", "default", ""), fs.Int("most", 0, ""), fs.StringArray("source", nil, "")
	path := filepath.Join(t.TempDir(), "settings.yaml")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil || fs.Parse(args) != nil {
		t.Fatal(err, args)
	}
	err := flagfill.FromEnvironment(fs, "FILL")
	if err == nil {
		err = flagfill.FromFile(fs, path)
	}
	return fmt.Sprint(*name, " ", *most, " ", *sources), err
}

func TestAFlagBeatsTheEnvironmentWhichBeatsTheFile(t *testing.T) {
	const file = "version: 1\nuser-name: file\nmost: 3\nsource: [a, 'b,c']\n"
	check := func(want, file string, args ...string) {
		t.Helper()
		if got, err := fill(t, file, args...); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	check("default 0 []", "# nothing\n")
	check("file 3 [a b,c]", file)
	check("json 0 [a]", "\uFEFF{\"user-name\": \"json\",\r\n\"source\": \"a\"}")
	t.Setenv("FILL_USER_NAME", "one,two")
	t.Setenv("FILL_SOURCE", "pack:x,y")
	t.Setenv("FILL_MOST", "")
	check("one,two 3 [pack:x y]", file)
	check("flag 3 [z]", file, "--user-name=flag", "--source=z")
}

func TestABadSettingIsRefusedWithItsPlace(t *testing.T) {
	for file, want := range map[string]string{
		"most: 1\nmoost: 2":      "settings.yaml:2: this command has no flag --moost",
		"most: many":             `settings.yaml:1: invalid argument "many"`,
		"most: 1\nmost: 2":       "settings.yaml:2: most is given twice",
		"most: [1, 2]":           "settings.yaml:1: most needs one plain value",
		"user-name:":             "settings.yaml:1: user-name needs one plain value",
		"version: 2":             "reads version 1",
		"- most":                 `want lines of "flag-name: value"`,
		"most: 1\n---\nmost: 2":  "more than one document",
		"most: 1\n  user-name:x": `invalid argument "1 user-name:x"`,
	} {
		if _, err := fill(t, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
	t.Setenv("FILL_MOST", "many")
	if _, err := fill(t, ""); err == nil || !strings.Contains(err.Error(), "$FILL_MOST") {
		t.Error(err)
	}
}
