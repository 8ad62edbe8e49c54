// Package atomicfile writes files that appear whole or not at all. It is the
// server's own, not a public API.
//
// It stands in for github.com/google/renameio, which does not build on Windows.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// File is written under a hidden name beside its path, until Commit.
// Writes are buffered, and Commit reports the first error of any of them.
type File struct {
	*bufio.Writer
	path    string
	partial *os.File
}

// Create starts a file, and makes its folder if need be. The caller must defer Discard.
// A file that is replaced passes on its permissions.
func Create(path string) (*File, error) {
	folder, name := filepath.Split(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	mode := os.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		mode = old.Mode().Perm()
	}
	hidden := folder + "." + name + "." + rand.Text()[:8] + ".partial"
	partial, err := os.OpenFile(hidden, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	return &File{bufio.NewWriterSize(partial, 64<<10), path, partial}, nil
}

// Commit puts the file on disk and moves it to its path.
func (f *File) Commit() error {
	return f.finish(errors.Join(f.Flush(), f.partial.Sync()))
}

func (f *File) finish(writeErr error) error {
	if err := errors.Join(writeErr, f.partial.Close()); err != nil {
		return fmt.Errorf("writing %s: %w", f.path, err)
	}
	return os.Rename(f.partial.Name(), f.path)
}

// Discard removes an unfinished file. It leaves a committed one alone.
func (f *File) Discard() {
	f.partial.Close()
	os.Remove(f.partial.Name())
}

// WriteUnsynced writes a whole file without waiting for the disk. A power cut can
// leave it damaged, so it suits only what can be made again, such as a cache.
func WriteUnsynced(path string, data []byte) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	_, err = f.partial.Write(data)
	return f.finish(err)
}
