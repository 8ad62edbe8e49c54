//go:build unix

package run

import (
	"errors"
	"os"
	"syscall"
)

// lock takes an advisory lock, which ends with the file or the process.
func lock(f *os.File) error {
	err := syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	switch {
	case errors.Is(err, syscall.EWOULDBLOCK):
		return errors.New("another process is writing this run")
	case errors.Is(err, syscall.ENOSYS), errors.Is(err, syscall.ENOTSUP), errors.Is(err, syscall.ENOLCK):
		return nil // some cluster file systems have no locks
	}
	return err
}
