// Package flagfill gives the flags that a command line left unset their values
// from the environment, and failing that from a YAML or JSON file. It is the
// server's own; the variables' names and the file's format are public.
package flagfill

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"github.com/wildgym/wildgym/internal/textfile"
)

// FromEnvironment sets --some-flag from PREFIX_SOME_FLAG, unless that is empty. A
// flag that can repeat takes a comma-separated list.
func FromEnvironment(fs *pflag.FlagSet, prefix string) (err error) {
	fs.VisitAll(func(f *pflag.Flag) {
		variable := prefix + "_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		value := os.Getenv(variable)
		if f.Changed || value == "" {
			return
		}
		values := []string{value}
		if repeats(f) {
			values = strings.Split(value, ",")
		}
		for _, v := range values {
			if e := fs.Set(f.Name, v); e != nil {
				err = errors.Join(err, fmt.Errorf("$%s: %w", variable, e))
			}
		}
	})
	return err
}

func repeats(f *pflag.Flag) bool {
	_, ok := f.Value.(pflag.SliceValue)
	return ok
}

// FromFile reads a mapping of flag names to values, or to lists of them.
func FromFile(fs *pflag.FlagSet, path string) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document, extra yaml.Node
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case !errors.Is(decoder.Decode(&extra), io.EOF):
		return fmt.Errorf("%s: there is more than one document", path)
	case document.Content[0].Kind != yaml.MappingNode:
		return fmt.Errorf(`%s: want lines of "flag-name: value"`, path)
	}
	seen := map[string]bool{}
	for pairs := document.Content[0].Content; len(pairs) > 0; pairs = pairs[2:] {
		key := pairs[0]
		err := set(fs, key.Value, pairs[1])
		if seen[key.Value] {
			err = fmt.Errorf("%s is given twice", key.Value)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, key.Line, err)
		}
		seen[key.Value] = true
	}
	return nil
}

func set(fs *pflag.FlagSet, name string, value *yaml.Node) error {
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	f, values := fs.Lookup(name), []*yaml.Node{value}
	switch {
	case name == "version" && value.Value == "1":
		return nil
	case name == "version":
		return fmt.Errorf("the file is of version %q, and this wildgym reads version 1", value.Value)
	case f == nil:
		return fmt.Errorf("this command has no flag --%s", name)
	case f.Changed:
		return nil
	case value.Kind == yaml.SequenceNode && repeats(f):
		values = value.Content
	}
	for _, v := range values {
		if v.Kind != yaml.ScalarNode || v.Tag == "!!null" {
			return fmt.Errorf("%s needs one plain value; put JSON in quotes", name)
		}
		if err := fs.Set(name, v.Value); err != nil {
			return err
		}
	}
	return nil
}
