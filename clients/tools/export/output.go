package export

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/wildgym/wildgym/internal/atomicfile"
)

// WriteFile has write fill a file, which appears only when it is whole. It replaces
// an existing one only if forced, and never one of the inputs.
func WriteFile(path string, force bool, inputs []string, write func(io.Writer) error) error {
	if err := mayWrite(path, force, inputs); err != nil {
		return err
	}
	out, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer out.Discard()
	if err := write(out); err != nil {
		return err
	}
	if err := mayWrite(path, force, inputs); err != nil { // it may have appeared meanwhile
		return err
	}
	return out.Commit()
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
