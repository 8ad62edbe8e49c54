// Package source holds what the readers of scenario files share: documents that
// know their lines, a decoder that names the place of each fault, tools and
// fingerprints. It is the server's own, not a public API.
package source

import (
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/textfile"
)

// Doc is one record of a file.
type Doc struct {
	Value    jsonv.Value
	Path     string
	Line     int
	Position int // among the file's records, from 0

	lines func() map[string]int // by place
}

// Docs yields the records of a JSON, JSON Lines or YAML file. It goes on after a
// bad record where it can.
func Docs(path string) iter.Seq2[Doc, error] {
	return func(yield func(Doc, error) bool) {
		ext := strings.ToLower(filepath.Ext(path))
		if ext == ".yaml" || ext == ".yml" {
			yamlDocs(path, yield)
			return
		}
		position := 0
		for r, err := range textfile.Records(path) {
			startsWrong := position == 0 && err == nil && !strings.HasPrefix(r.Text, "{") && !strings.HasPrefix(r.Text, "[")
			if startsWrong && !strings.Contains(ext, "json") {
				yamlDocs(path, yield)
				return
			}
			d := Doc{Path: path, Line: r.Line, Position: position, lines: sync.OnceValue(func() map[string]int { return jsonLines(r) })}
			if err == nil {
				d.Value, err = r.Parse()
			}
			// After a comment or a fence at the top, every line of indented JSON would be a fault.
			if position++; !yield(d, err) || startsWrong && err != nil {
				return
			}
		}
	}
}

// jsonLines finds the places of an indented record by reading it as YAML, of
// which JSON is nearly a subset. Where that fails, faults get the record's line.
func jsonLines(r textfile.Record) map[string]int {
	var root yaml.Node
	if !strings.Contains(r.Text, "\n") || yaml.Unmarshal([]byte(r.Text), &root) != nil || len(root.Content) == 0 {
		return nil
	}
	return linesOf(root.Content[0], r.Line-1)
}

// Origin names the record for messages.
func (d Doc) Origin() string { return fmt.Sprintf("%s:%d", d.Path, d.Line) }

// Stem is the file's name without folder and extension.
func (d Doc) Stem() string { return strings.TrimSuffix(filepath.Base(d.Path), filepath.Ext(d.Path)) }

// Refuse joins faults into one error, a line each, with the file and the line
// nearest to each place. It returns nil if there are none.
func (d Doc) Refuse(faults Faults) error {
	var errs []error
	for _, f := range faults {
		errs = append(errs, &textfile.Error{Path: d.Path, Line: d.LineOf(f.Place), Err: f})
	}
	return errors.Join(errs...)
}

// LineOf returns the line nearest to a place.
func (d Doc) LineOf(place string) int {
	for d.lines != nil && place != "" {
		if line, ok := d.lines()[place]; ok {
			return line
		}
		place = place[:max(0, strings.LastIndexAny(place, ".["))]
	}
	return d.Line
}

// Fault is something wrong at a place in a record, such as "tasks[0].line".
type Fault struct{ Place, Cause string }

func (f Fault) Error() string {
	if f.Place == "" {
		return f.Cause
	}
	return f.Place + ": " + f.Cause
}

// Faults collects all that is wrong, so that one run reports it all.
type Faults []Fault

// Add records a fault.
func (fs *Faults) Add(place, format string, args ...any) {
	*fs = append(*fs, Fault{place, fmt.Sprintf(format, args...)})
}

// Key returns the place of an object's member.
func Key(place, key string) string {
	if place == "" {
		return key
	}
	return place + "." + key
}

// Item returns the place of a list's item.
func Item(place string, i int) string { return fmt.Sprintf("%s[%d]", place, i) }

// Within reports whether place is outer, or lies inside it.
func Within(place, outer string) bool {
	rest, ok := strings.CutPrefix(place, outer)
	return ok && (rest == "" || outer == "" || rest[0] == '.' || rest[0] == '[')
}

// Only reads a file that holds one object.
func Only(path string) (Doc, error) {
	var only Doc
	for doc, err := range Docs(path) {
		if err != nil {
			return Doc{}, err
		}
		if doc.Position > 0 || doc.Value.Kind() != jsonv.Object {
			return Doc{}, doc.Refuse(Faults{{Cause: "expected the file to hold one object"}})
		}
		only = doc
	}
	if only.Value.IsZero() {
		return Doc{}, &textfile.Error{Path: path, Err: errors.New("the file is empty")}
	}
	return only, nil
}
