package domain

import (
	"path/filepath"
	"strings"

	"github.com/wildgym/wildgym/internal/script"
)

// script compiles a tool's Starlark.
func (c *checker) script(place string, t *Tool) {
	signature := []string{"db", "args"}
	switch t.Op {
	case Lookup, Script:
	case Action:
		signature = append(signature, "record")
	default:
		c.Add(place, "a script goes with lookup, with action or alone, and not with %s", t.Op)
		return
	}
	tables := map[string]string{}
	for _, e := range c.Entities {
		tables[e.Name] = e.Table
	}
	file, line := c.Origin, c.lineOf(place)+1 // A block of text starts below its key.
	if strings.HasPrefix(strings.ToLower(filepath.Ext(file)), ".json") {
		file, line = file+": "+place, 1 // JSON has the whole script on one line.
	}
	run, err := script.Compile(file, line, t.Script, "run", tables)
	switch {
	case err != nil:
		c.Add(place, "%v", err)
	case run.Parameters() != len(signature):
		c.Add(place, "expected def run(%s)", strings.Join(signature, ", "))
	default:
		t.Code = run
	}
}
