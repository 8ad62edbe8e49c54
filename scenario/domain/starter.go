package domain

import (
	_ "embed"
	"errors"
	"os"
)

//go:embed starter.yaml
var starter string

// Init writes a starter domain to a new file. It overwrites nothing.
func Init(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(starter)
	return errors.Join(err, file.Close())
}
