package domain

import (
	"errors"
	"reflect"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// Is reports whether a record of a file is meant as a domain.
func Is(record jsonv.Value) bool {
	has := func(key string) bool { return !record.Get(key).IsZero() }
	return !has("tasks") && (has("entities") || has("domain") && has("tools"))
}

// Open loads the domain in a file. Its error lists every fault, each with its line.
func Open(path string) (*Domain, error) {
	doc, err := source.Only(path)
	if err != nil {
		return nil, err
	}
	return Import(doc)
}

// Parse is Open for YAML in hand. Messages call it path, and files of records are found beside that.
func Parse(path, text string) (*Domain, error) {
	for doc, err := range source.YAML(path, text) {
		if err != nil {
			return nil, err
		}
		return Import(doc)
	}
	return nil, &textfile.Error{Path: path, Err: errors.New("the file is empty")}
}

// Import is Open for a record that has been read.
func Import(doc source.Doc) (*Domain, error) {
	if version := doc.Value.Get("version"); version.Float() > Version {
		var faults source.Faults
		faults.Add("version", "the domain has version %s, and this wildgym reads up to %d; upgrade wildgym", version, Version)
		return nil, doc.Refuse(faults)
	}
	d := &Domain{Origin: doc.Path}
	decoder := source.Decoder{Strict: true, Expand: expand}
	decoder.Decode("", doc.Value, d)
	c := checker{Domain: d, Faults: decoder.Faults, lineOf: doc.LineOf}
	if len(c.Faults) == 0 {
		c.check()
	}
	if err := doc.Refuse(c.Faults); err != nil {
		return nil, err
	}
	d.Source = doc.Value
	for _, e := range d.Entities {
		entities := d.Source.Get("entities")
		if written := entities.Get(e.Name); written.Get("records").Kind() == jsonv.String {
			d.Source = d.Source.With("entities", entities.With(e.Name, written.With("records", e.Records)))
		}
	}
	d.Fingerprint = source.Digest(d.Source)
	return d, nil
}

// shorthands names the key that a bare value, and the key that a bare list, stands for.
var shorthands = map[reflect.Type]struct{ value, list string }{
	reflect.TypeFor[Field]():     {"type", "values"},
	reflect.TypeFor[Param]():     {"field", "values"},
	reflect.TypeFor[Condition](): {"is", "is"},
	reflect.TypeFor[ID]():        {"pattern", "pattern"},
	reflect.TypeFor[Question]():  {"answer", "answer"},
}

func expand(t reflect.Type, v jsonv.Value) jsonv.Value {
	short, ok := shorthands[t]
	switch {
	case !ok || v.Kind() == jsonv.Object:
		return v
	case v.Kind() == jsonv.Array:
		return jsonv.NewObject(jsonv.Member{Key: short.list, Value: v})
	}
	return jsonv.NewObject(jsonv.Member{Key: short.value, Value: v})
}
