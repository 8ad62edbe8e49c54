package run

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"

	"github.com/gofrs/flock"
)

// lock makes this process the only writer of a run, until unlock or its own end.
// The lock is on a hidden file beside the run, because the run's own file may be
// replaced, and because a lock on Windows also keeps readers out.
func lock(path string) (unlock func(), err error) {
	folder, name := filepath.Split(path)
	held := flock.New(folder+"."+name+".lock", flock.SetPermissions(0o666))
	unlock = func() {
		os.Remove(held.Path())
		held.Close()
	}
	for {
		got, err := held.TryLock()
		if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) {
			return unlock, nil // some cluster file systems have no locks
		} else if err != nil {
			return nil, err
		} else if !got {
			return nil, errors.New("another process is writing this run")
		}
		locked, err := held.Stat()
		if err != nil {
			held.Close()
			return nil, err
		}
		if present, _ := os.Stat(held.Path()); os.SameFile(locked, present) {
			return unlock, nil
		}
		held.Close() // the writer before us removed the file that we opened
	}
}
