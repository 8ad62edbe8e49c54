package domain

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// readCSV reads an entity's records from a table whose first row names their fields.
func readCSV(path string, e *Entity) ([]source.Doc, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = delimiter(text), -1
	reader.TrimLeadingSpace = reader.Comma != '\t'
	var columns []*Field
	var rows []source.Doc
	for len(rows) <= maxRecords {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, &textfile.Error{Path: path, Err: err}
		}
		row := source.Doc{Path: path}
		row.Line, _ = reader.FieldPos(0)
		switch joined := strings.TrimSpace(strings.Join(cells, "")); {
		case joined == "", columns == nil && strings.HasPrefix(joined, "sep="):
		case columns == nil:
			columns, err = columnsOf(cells, e)
		case totalsRow.MatchString(strings.Join(cells, "\t")):
			err = errors.New("this looks like a row of totals; remove it")
		default:
			row.Value, err = recordOf(cells, columns, reader.Comma)
			rows = append(rows, row)
		}
		if err != nil {
			return nil, &textfile.Error{Path: path, Line: row.Line, Err: err}
		}
	}
	return rows, nil
}

// delimiter is the first comma, semicolon or tab, since a field's name holds none.
func delimiter(text string) rune {
	header, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if at := strings.IndexAny(header, ",;\t"); at >= 0 {
		return rune(header[at])
	}
	return ','
}

// columnsOf returns the field that each cell of a header names, or nil for an empty cell.
func columnsOf(header []string, e *Entity) ([]*Field, error) {
	fields := append([]*Field{e.Key}, e.Fields...)
	bare := func(name string) string { return strings.ReplaceAll(Spaced(name), " ", "") }
	columns := make([]*Field, len(header))
	for i, cell := range header {
		f := find(fields, func(f *Field) bool { return bare(cell) == bare(f.Name) || bare(cell) == bare(f.Path) })
		switch {
		case bare(cell) == "":
		case f == nil:
			return nil, fmt.Errorf("the first row must name fields, and %s has no field %.60q; add the field, or remove that column or row", e.Name, cell)
		case slices.Contains(columns, f):
			return nil, fmt.Errorf("the column %q is given twice", cell)
		}
		columns[i] = f
	}
	return columns, nil
}

var (
	// totalsRow is a label, and then only numbers and empty cells.
	totalsRow    = regexp.MustCompile(`(?i)^\s*(grand )?(totals?|sum):?(\t[\d., -]*)+$`)
	decimalComma = regexp.MustCompile(`^-?\d+,\d+$`)
	// thousands is a number that is 1,000 times as large in one country as in another.
	thousands = regexp.MustCompile(`^-?[1-9]\d{0,2}[.,]\d{3}$`)
)

// recordOf reads a row. An empty cell is null, and a list's items have | between them.
func recordOf(cells []string, columns []*Field, delimiter rune) (jsonv.Value, error) {
	record := jsonv.NewObject()
	for i := range max(len(cells), len(columns)) {
		cell := ""
		if i < len(cells) {
			cell = strings.TrimSpace(strings.ReplaceAll(cells[i], "\u00a0", " "))
		}
		if i >= len(columns) || columns[i] == nil {
			if cell != "" {
				return record, fmt.Errorf("%.60q is in a column with no name; put a value that holds %q in quotes", cell, delimiter)
			}
			continue
		}
		f, value := columns[i], jsonv.NewString(cell)
		switch {
		case cell == "":
			value = jsonv.NewNull()
		case f.List:
			var items []jsonv.Value
			for item := range strings.SplitSeq(cell, "|") {
				items = append(items, jsonv.NewString(item))
			}
			value = jsonv.NewArray(items...)
		case f.Numeric() && thousands.MatchString(cell) && (delimiter == ';' || f.Type == Integer || strings.Contains(cell, ",")):
			return record, fmt.Errorf("%s: %q may be thousands or a fraction; write it with no separator, or with one more decimal", f.Name, cell)
		case f.Numeric() && decimalComma.MatchString(cell):
			value = jsonv.NewString(strings.Replace(cell, ",", ".", 1))
		}
		record = record.With(f.Name, value)
	}
	return record, nil
}
