// Package script runs the Starlark behind stateful tools and packs. The language
// that scripts see is public (docs/packs.md); this Go API is the server's own.
package script

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/textfile"
)

var dialect = syntax.FileOptions{Set: true, While: true, TopLevelControl: true, Recursion: true}

// Loader runs the files of one folder, each at most once.
type Loader struct {
	read        func(name string) (string, error)
	label       string // the folder, as messages name it
	predeclared starlark.StringDict
	modules     map[string]starlark.StringDict // nil while a file is running
	sources     map[string]string
	tools       []*tool
}

// NewLoader reads files from the root of fsys. Messages call that folder label.
// Scripts see extra beside the standard names.
func NewLoader(fsys fs.FS, label string, extra starlark.StringDict) *Loader {
	return newLoader(func(name string) (string, error) {
		data, err := fs.ReadFile(fsys, name)
		return string(data), err
	}, label, extra)
}

func newLoader(read func(string) (string, error), label string, extra starlark.StringDict) *Loader {
	l := &Loader{
		read: read, label: label, predeclared: maps.Clone(library),
		modules: map[string]starlark.StringDict{}, sources: map[string]string{},
	}
	l.predeclared["tool"] = starlark.NewBuiltin("tool", l.declare)
	maps.Copy(l.predeclared, extra)
	return l
}

// Dir is a folder on disk for NewLoader. It gives files in UTF-8, however they were saved.
type Dir string

// Open implements fs.FS.
func (d Dir) Open(name string) (fs.File, error) { return os.DirFS(string(d)).Open(name) }

// ReadFile implements fs.ReadFileFS.
func (d Dir) ReadFile(name string) ([]byte, error) {
	text, err := textfile.Read(filepath.Join(string(d), name))
	if fault, ok := errors.AsType[*textfile.Error](err); ok && fault.Line == 0 {
		err = fault.Err // the loader names the file
	} else if ok {
		err = fmt.Errorf("line %d: %w", fault.Line, fault.Err)
	}
	return []byte(text), err
}

// Sources returns the text of every file that has been run, by name.
func (l *Loader) Sources() map[string]string { return maps.Clone(l.sources) }

// Exec runs a file and returns its frozen globals. A JSON file has one, "data".
func (l *Loader) Exec(name string) (starlark.StringDict, error) {
	if globals, ok := l.modules[name]; ok {
		if globals == nil {
			return nil, errors.New("files load each other in a cycle")
		}
		return globals, nil
	}
	if strings.ContainsAny(name, `/\`) || !fs.ValidPath(name) {
		return nil, fmt.Errorf("%q is not the name of a file in the same folder", name)
	}
	file := path.Join(l.label, name)
	text, err := l.read(name)
	if err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	l.modules[name], l.sources[name] = nil, text
	globals, err := l.run(file, text)
	if err != nil {
		return nil, err
	}
	globals.Freeze()
	l.modules[name] = globals
	return globals, nil
}

func (l *Loader) run(file, text string) (starlark.StringDict, error) {
	if path.Ext(file) == ".json" {
		v, err := jsonv.Parse(text)
		if bad, ok := errors.AsType[*jsonv.SyntaxError](err); ok {
			return nil, fmt.Errorf("%s:%d: %s", file, 1+strings.Count(text[:bad.Offset], "\n"), bad.Cause)
		}
		return starlark.StringDict{"data": FromJSON(v)}, err
	}
	thread := newThread()
	thread.Load = func(_ *starlark.Thread, name string) (starlark.StringDict, error) { return l.Exec(name) }
	var globals starlark.StringDict
	err := thread.run(context.Background(), func() (err error) {
		globals, err = starlark.ExecFileOptions(&dialect, &thread.Thread, file, text, l.predeclared)
		return err
	})
	return globals, err
}

// WithoutComments returns a script's text less its comments and its kind of line
// end, so that a hash of it changes only with the code. Other text stays as it is.
func WithoutComments(source string) string {
	source = strings.ReplaceAll(source, "\r\n", "\n")
	file, err := dialect.Parse("", source, syntax.RetainComments)
	if err != nil {
		return source
	}
	lines := strings.SplitAfter(source, "\n")
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil || n.Comments() == nil {
			return true
		}
		for _, c := range slices.Concat(n.Comments().Before, n.Comments().Suffix, n.Comments().After) {
			line := &lines[c.Start.Line-1]
			code := strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(*line, "\n"), c.Text), " \t")
			if *line = code; code != "" {
				*line += "\n"
			}
		}
		return true
	})
	return strings.Join(lines, "")
}
