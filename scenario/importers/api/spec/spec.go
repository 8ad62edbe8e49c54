// Package spec reads OpenAPI files, function lists and MCP listings into one
// description of an API. It is the server's own, not a public API.
package spec

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// The limits of a description.
const (
	MaxBytes      = 32 << 20
	maxOperations = 20000
	maxName       = 64
)

// API is what a description says, in whatever format it came.
type API struct {
	Title      string
	Format     string // such as "OpenAPI 3.1.0"
	Operations []*Operation
	// Notes say what could not be read.
	Notes []string
}

// Operation is one function, or one method of one path.
type Operation struct {
	// Name is a valid tool name that no other operation has.
	Name string
	// Method and Path are empty for a function. Method is in capitals.
	Method, Path         string
	Summary, Description string
	Tags                 []string
	Deprecated           bool
	// ReadOnly is an MCP server's word that the tool changes nothing.
	ReadOnly bool
	// Input has a property for each parameter of the path and the query, and each of the body.
	Input *Schema
	// Result is nil if the description gives none.
	Result *Schema
	// Problem is why no agent could call it, if there is a reason.
	Problem string
}

// Open reads a description from a JSON, JSON Lines or YAML file.
func Open(path string) (*API, error) {
	records, err := read(path)
	if err != nil {
		return nil, err
	}
	var api *API
	if first := records[0]; !first.Get("openapi").IsZero() || !first.Get("swagger").IsZero() {
		api, err = openAPI(first, filepath.Dir(path))
	} else {
		api, err = functionFile(records)
	}
	if err == nil {
		err = api.finish()
	}
	if err != nil {
		return nil, &textfile.Error{Path: path, Err: err}
	}
	return api, nil
}

// read returns a file's records, of which there is at least one.
func read(path string) ([]jsonv.Value, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > MaxBytes {
		return nil, &textfile.Error{Path: path, Err: fmt.Errorf("larger than the limit of %d MiB", MaxBytes>>20)}
	}
	var records []jsonv.Value
	for doc, err := range source.Docs(path) {
		if err != nil {
			return nil, err
		}
		records = append(records, doc.Value)
	}
	if len(records) == 0 {
		return nil, &textfile.Error{Path: path, Err: errors.New("the file is empty")}
	}
	return records, nil
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// finish gives each operation a name of its own that model servers accept.
func (a *API) finish() error {
	if len(a.Operations) == 0 {
		return errors.New(strings.Join(append([]string{"it describes no operations"}, a.Notes...), "; "))
	}
	if len(a.Operations) > maxOperations {
		return fmt.Errorf("it has %d operations, and the limit is %d", len(a.Operations), maxOperations)
	}
	taken, repeats := map[string]bool{}, map[string]int{}
	for _, op := range a.Operations {
		base := notInName.ReplaceAllString(op.Name, "_")
		if strings.Trim(base, "_") == "" {
			base = "tool"
		}
		op.Name = base[:min(len(base), maxName)]
		for stem := base[:min(len(base), maxName-6)]; taken[op.Name]; {
			repeats[stem]++
			op.Name = fmt.Sprintf("%s_%d", stem, repeats[stem]+1)
		}
		taken[op.Name] = true
	}
	slices.Sort(a.Notes)
	a.Notes = slices.Compact(a.Notes)
	return nil
}
