// Package native reads and writes wildgym's own scenario files. The format is
// public (docs/scenarios.md); this Go API is the server's own.
package native

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// Version is the newest version of the format.
const Version = 1

// file is a scenario as it is stored.
type file struct {
	Version int `json:"version"`
	scenario.Scenario
	ToolList  jsonv.Value `json:"tools,omitzero"`
	Script    jsonv.Value `json:"script,omitzero"`
	StateSpec jsonv.Value `json:"state,omitzero"`
	// Domains and World stand in for a script, in a scenario that was composed.
	Domains []jsonv.Value `json:"domains,omitempty"`
	World   string        `json:"world,omitempty"`
}

// Is reports whether a record is meant as a native scenario, even a faulty one.
func Is(record jsonv.Value) bool {
	has := func(key string) bool { return !record.Get(key).IsZero() }
	return has("tasks") || has("version") && (has("tools") || has("script") || has("task"))
}

// Reader imports scenarios. Those of one Reader share equal scripts and states.
// The zero value is ready to use.
type Reader struct {
	scripts map[string]*program
	states  map[string]*state
	domains map[string]*domain.Domain
	// Files lists the scripts and states that scenarios have named.
	Files []string
}

// Import reads one scenario, fills in what it leaves out, and refuses it with
// every fault that Check finds or that its golden calls run into.
func (r *Reader) Import(doc source.Doc) (*scenario.Scenario, error) {
	d := &source.Decoder{Strict: true, Expand: expand}
	var f file
	if doc.Value.Kind() != jsonv.Object {
		d.Faults.Add("", "expected an object, not %s", doc.Value.Kind())
		return nil, doc.Refuse(d.Faults)
	}
	switch d.Decode("version", doc.Value.Get("version"), &f.Version); {
	case len(d.Faults) > 0:
	case f.Version > Version:
		d.Faults.Add("version", "this wildgym reads scenarios up to version %d, not %d; upgrade it", Version, f.Version)
		return nil, doc.Refuse(d.Faults)
	case f.Version < 1:
		d.Faults.Add("version", "a scenario needs \"version: %d\"", Version)
	}
	d.Decode("", doc.Value.With("version", jsonv.Value{}), &f)
	sc := &f.Scenario
	if sc.Origin = doc.Origin(); sc.ID == "" {
		if sc.ID = doc.Stem(); doc.Position > 0 {
			sc.ID = fmt.Sprintf("%s-%d", sc.ID, doc.Position+1)
		}
	}
	misread := len(d.Faults)
	tools := r.attach(&f, doc.Path, d)
	if len(d.Faults) == misread { // without its tools, every call would be a fault
		for i := range sc.Tasks {
			complete(&sc.Tasks[i])
		}
		d.Faults = append(d.Faults, unexplained(source.Check(sc), d.Faults)...)
	}
	if len(d.Faults) == 0 {
		d.Faults = rehearse(sc)
	}
	if len(d.Faults) > 0 {
		return nil, doc.Refuse(asWritten(d.Faults, doc.Value))
	}
	sc.Fingerprint = source.Fingerprint(sc, tools)
	return sc, nil
}

// unexplained drops the faults at places that could not be read in the first place.
func unexplained(faults, misread source.Faults) source.Faults {
	return slices.DeleteFunc(faults, func(f source.Fault) bool {
		return slices.ContainsFunc(misread, func(m source.Fault) bool { return source.Within(f.Place, m.Place) })
	})
}

// Check reports every structural fault of a scenario, each with its origin and place.
func Check(sc *scenario.Scenario) []error {
	origin := sc.Origin
	if origin == "" {
		origin = sc.ID
	}
	var errs []error
	for _, f := range source.Check(sc) {
		errs = append(errs, fmt.Errorf("%s: %w", origin, f))
	}
	return errs
}

// Marshal returns a scenario as one line of JSON, with no line ending, that holds
// its script and state too.
func Marshal(sc *scenario.Scenario) ([]byte, error) {
	// Goals that are left out would be derived on loading, so an empty list is written.
	type task struct {
		scenario.Task
		Goals []scenario.Goal `json:"goals"`
	}
	var out struct {
		file
		ToolList []world.Tool `json:"tools"`
		Tasks    []task       `json:"tasks"`
	}
	out.Version, out.Scenario, out.ToolList = Version, *sc, append([]world.Tool{}, sc.Tools.List()...)
	for _, t := range sc.Tasks {
		out.Tasks = append(out.Tasks, task{t, append([]scenario.Goal{}, t.Goals...)})
	}
	if runner, composed := sc.Runner.(*backend.Runner); composed {
		out.saveDomains(runner)
	} else if sc.Runner != nil {
		withSources, ok := sc.Runner.(interface{ Sources() map[string]string })
		if !ok {
			return nil, errors.New("only tools written in Starlark can be saved")
		}
		entry, sources := defaultEntry, withSources.Sources()
		if p, ok := sc.Runner.(*program); ok {
			entry = p.entry
		}
		if _, ok := sources[entry]; !ok {
			return nil, fmt.Errorf("the script has no %s", entry)
		}
		for _, name := range append([]string{entry}, slices.Sorted(maps.Keys(sources))...) {
			out.Script = out.Script.With(name, jsonv.NewString(sources[name]))
		}
		if sc.State != nil {
			out.StateSpec = sc.State.Value()
		}
	}
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(out)
	return bytes.TrimSuffix(line.Bytes(), []byte("\n")), err
}

// expand writes out the shorthands that depend on a value's shape.
func expand(t reflect.Type, v jsonv.Value) jsonv.Value {
	switch {
	case t == reflect.TypeFor[[]scenario.Graph]() && isOneGraph(v):
		return jsonv.NewArray(v)
	case t == reflect.TypeFor[scenario.Rule]() && v.Kind() == jsonv.String:
		return jsonv.NewObject(jsonv.Member{Key: "match", Value: v})
	}
	return v
}

func isOneGraph(golden jsonv.Value) bool { return golden.At("0").Kind() == jsonv.Object }
