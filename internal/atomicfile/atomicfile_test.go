package atomicfile_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/wildgym/wildgym/internal/atomicfile"
)

func TestAFileChangesOnlyOnCommit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "f")
	if err := atomicfile.WriteUnsynced(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(path, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"old", "new"} {
		f, err := atomicfile.Create(path)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = f.WriteString("new")
		if want == "new" {
			err = f.Commit()
		}
		f.Discard()
		got, _ := os.ReadFile(path)
		files, _ := os.ReadDir(filepath.Dir(path))
		info, _ := os.Stat(path)
		if err != nil || string(got) != want || len(files) != 1 || info.Mode().Perm() != 0o600 {
			t.Errorf("got %q with mode %v among %v, %v; want %q alone", got, info.Mode(), files, err, want)
		}
	}
}
