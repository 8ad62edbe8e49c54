// Package sourcetest helps the tests of the scenario readers.
package sourcetest

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/scenario/internal/source"
	"github.com/wildgym/wildgym/scenario/native"
)

// Public returns a path in the public data, or skips the test.
func Public(t testing.TB, path string) string {
	t.Helper()
	root := os.Getenv("WILDGYM_PUBLIC_DATA")
	if root == "" {
		t.Skip("set WILDGYM_PUBLIC_DATA to the folder of public benchmarks")
	}
	return filepath.Join(root, path)
}

// Folder writes files, given as name and content in turn, and returns their folder.
func Folder(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// File writes one file and returns its path.
func File(t testing.TB, name, content string) string {
	t.Helper()
	return filepath.Join(Folder(t, name, content), name)
}

// Load returns the scenarios of a source that must load.
func Load(t testing.TB, src string) []*scenario.Scenario {
	t.Helper()
	c, err := catalog.Load(src)
	if err != nil {
		t.Fatal(err)
	}
	var all []*scenario.Scenario
	for _, e := range c.Entries() {
		all = append(all, e.Scenario)
	}
	return all
}

// Refused checks that a source fails to load with exactly one line for each of
// want, which that line must contain.
func Refused(t testing.TB, src string, want ...string) {
	t.Helper()
	_, err := catalog.Load(src)
	if err == nil {
		t.Fatalf("it loads, but should be refused with %q", want)
	}
	lines := strings.Split(err.Error(), "\n")
	ok := len(lines) == len(want)
	for i := 0; ok && i < len(want); i++ {
		ok = strings.Contains(lines[i], want[i])
	}
	if !ok {
		t.Errorf("got:\n%v\nwant lines with:\n%s", err, strings.Join(want, "\n"))
	}
}

// Records returns the values of a JSON Lines file.
func Records(t testing.TB, path string) []jsonv.Value {
	t.Helper()
	var all []jsonv.Value
	for r, err := range textfile.Records(path) {
		var v jsonv.Value
		if err == nil {
			v, err = r.Parse()
		}
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, v)
	}
	return all
}

// Fuzz checks that no content under this file name panics, and that whatever loads
// survives export. siblings are further files of the folder, as for Folder.
func Fuzz(f *testing.F, name, seed string, siblings ...string) {
	f.Add(seed)
	dir := Folder(f, append(siblings, name, seed)...)
	if doc, _ := source.Only(filepath.Join(dir, name)); !doc.Value.IsZero() {
		for _, mutant := range mutants(doc.Value) {
			f.Add(mutant.String())
		}
	}
	f.Fuzz(func(t *testing.T, content string) {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if c, err := catalog.Load(path); err == nil {
			RoundTrip(t, c.Entries()[0].Scenario)
		} else if content == seed {
			t.Fatal(err)
		}
	})
}

// mutants returns v with each of its parts in turn left out, or of another type.
// Random bytes seldom get that far into a reader.
func mutants(v jsonv.Value) []jsonv.Value {
	all := []jsonv.Value{{}, jsonv.NewInt(-1), jsonv.MustParse("[{}]")}
	for _, m := range v.Members() {
		for _, mutant := range mutants(m.Value) {
			all = append(all, v.With(m.Key, mutant))
		}
	}
	for i, item := range v.Items() {
		for _, mutant := range mutants(item) {
			items := slices.Clone(v.Items())
			items[i] = mutant
			all = append(all, jsonv.NewArray(items...))
		}
	}
	return all
}

// RoundTrip checks that a scenario, exported and loaded again, exports the same.
func RoundTrip(t testing.TB, sc *scenario.Scenario) *scenario.Scenario {
	t.Helper()
	first, err := native.Marshal(sc)
	if err != nil {
		t.Fatal(err)
	}
	again := Load(t, File(t, "export.jsonl", string(first)))[0]
	if second, err := native.Marshal(again); err != nil || !bytes.Equal(first, second) {
		t.Fatalf("%s changed on the way (%v):\n%s", sc.ID, err, cmp.Diff(string(first), string(second)))
	}
	return again
}
