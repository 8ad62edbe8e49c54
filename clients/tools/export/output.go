package export

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// WriteFile has write fill a file, which appears only when it is whole. It replaces
// an existing one only if forced, and never one of the inputs.
func WriteFile(path string, force bool, inputs []string, write func(io.Writer) error) error {
	if err := mayWrite(path, force, inputs); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	partial := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+rand.Text()[:8])
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(partial)
	out := bufio.NewWriterSize(file, 1<<20)
	if err := errors.Join(write(out), out.Flush(), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := mayWrite(path, force, inputs); err != nil { // it may have appeared meanwhile
		return err
	}
	return os.Rename(partial, path)
}

func mayWrite(path string, force bool, inputs []string) error {
	existing, err := os.Lstat(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, existing) {
			return fmt.Errorf("%s is also an input: choose another --out", path)
		}
	}
	if !existing.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file: choose another --out, or leave it out to write to stdout", path)
	} else if !force {
		return fmt.Errorf("%s exists: choose another --out, or give --force to replace it", path)
	}
	return nil
}
