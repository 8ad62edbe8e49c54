package domain

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

const defaultCount = 12

// records leaves an entity's Records as a list of objects whose values are in their stored form.
func (c *checker) records(place string, e *Entity) {
	place += ".records"
	var rows []source.Doc
	switch e.Records.Kind() {
	case jsonv.String:
		path := e.Records.Str()
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(c.Origin), path)
		}
		c.Files = append(c.Files, path)
		var err error
		if rows, err = readRecords(path, e); err != nil {
			c.Add(place, "%v", err)
		} else if len(rows) == 0 {
			c.Add(place, "%s holds no records", path)
		}
	case jsonv.Array, jsonv.Absent, jsonv.Null:
		for _, row := range e.Records.Items() {
			rows = append(rows, source.Doc{Value: row})
		}
	default:
		c.Add(place, "expected a list of records, or the name of a file")
	}
	if len(rows) > maxRecords {
		c.Add(place, "there are more records than the limit of %d", maxRecords)
		return
	}
	stored, ids := make([]jsonv.Value, len(rows)), map[string]bool{}
	for i, row := range rows {
		at, before := source.Item(place, i), len(c.Faults)
		stored[i] = c.record(at, row.Value, e)
		if id := stored[i].Get(e.Key.Name); !Missing(id) && ids[id.Text()] {
			c.Add(at, "the id %s is given twice", id)
		} else {
			ids[id.Text()] = true
		}
		for j := before; j < len(c.Faults) && row.Path != ""; j++ {
			c.Faults[j].Cause += " (" + row.Origin() + ")"
		}
	}
	e.Records, e.Count = jsonv.NewArray(stored...), cmp.Or(e.Count, len(rows), defaultCount)
}

func (c *checker) record(place string, row jsonv.Value, e *Entity) jsonv.Value {
	if row.Kind() != jsonv.Object {
		c.Add(place, "expected an object of values by field")
	}
	for _, m := range row.Members() {
		f := e.Field(m.Key)
		if f == nil {
			c.Add(place, "%s has no field %q", e.Name, m.Key)
		} else if !Missing(m.Value) {
			value, err := f.Read(m.Value)
			if err != nil {
				c.Add(source.Key(place, m.Key), "%s %v", m.Value, err)
			}
			row = row.With(m.Key, value)
		}
	}
	return row
}

func readRecords(path string, e *Entity) ([]source.Doc, error) {
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".csv" || extension == ".tsv" {
		return readCSV(path, e)
	}
	var rows []source.Doc
	for doc, err := range source.Docs(path) {
		if err != nil {
			return nil, err
		}
		if rows = append(rows, doc); len(rows) > maxRecords {
			break
		}
	}
	return rows, nil
}
