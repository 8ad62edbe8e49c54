package domain

import (
	"cmp"
	"path/filepath"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

const defaultCount = 12

// records leaves an entity's Records as a list of objects whose values are in their stored form.
func (c *checker) records(place string, e *Entity) {
	place += ".records"
	rows := e.Records.Items()
	switch e.Records.Kind() {
	case jsonv.String:
		var err error
		c.Files = append(c.Files, filepath.Join(filepath.Dir(c.Origin), e.Records.Str()))
		if rows, err = readRecords(filepath.Join(filepath.Dir(c.Origin), e.Records.Str())); err != nil {
			c.Add(place, "%v", err)
		}
	case jsonv.Array, jsonv.Absent, jsonv.Null:
	default:
		c.Add(place, "expected a list of records, or the name of a file")
	}
	if len(rows) > maxRecords {
		c.Add(place, "there are %d records, and the limit is %d", len(rows), maxRecords)
		return
	}
	stored, ids := make([]jsonv.Value, len(rows)), map[string]bool{}
	for i, row := range rows {
		stored[i] = c.record(source.Item(place, i), row, e)
		if id := stored[i].Get(e.Key.Name); !Missing(id) && ids[id.Text()] {
			c.Add(source.Item(place, i), "the id %s is given twice", id)
		} else {
			ids[id.Text()] = true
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

func readRecords(path string) ([]jsonv.Value, error) {
	var rows []jsonv.Value
	for doc, err := range source.Docs(path) {
		if err != nil {
			return nil, err
		}
		if rows = append(rows, doc.Value); len(rows) > maxRecords {
			break
		}
	}
	return rows, nil
}
