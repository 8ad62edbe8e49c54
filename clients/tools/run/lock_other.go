//go:build !unix

package run

import (
	"errors"
	"os"
)

func lock(*os.File) error { return errors.New("writing a run needs Linux, macOS or WSL") }
