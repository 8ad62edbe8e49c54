package reward

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english/mention"
)

// A row is one record of a list that a tool returned.
type row []cell

// A cell is a string or a number of a row, under a path that skips list positions.
type cell struct{ path, text string }

// A column is one field of a list of records.
type column struct {
	rows []row
	path string
}

// results returns the tools' results that the agent has seen, in this task and before it.
func (in *Input) results() []string {
	var texts []string
	for _, e := range in.Events {
		if e.Call != nil && e.Call.Problem == "" {
			texts = append(texts, e.Call.Result)
		}
	}
	if in.Earlier != nil {
		texts = slices.AppendSeq(texts, in.Earlier)
	}
	return slices.DeleteFunc(texts, func(text string) bool { return !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") })
}

// maxCheckedLists keeps the grade of an agent that searches without end quick.
const maxCheckedLists = 16

// columnsWith returns the columns, of the lists that the agent has seen, that hold a value in one of its spellings.
func (in *Input) columnsWith(spellings []string) []column {
	var columns []column
	parsed := 0
	for _, text := range in.results() {
		holdsValue := slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(text, spelling) })
		if !holdsValue || !strings.Contains(text, "},") || parsed == maxCheckedLists {
			continue
		}
		parsed++
		result, _ := jsonv.Parse(text)
		rows := rowsOf(result)
		var paths []string
		for _, c := range slices.Concat(rows...) {
			if c.spells(spellings) && !slices.Contains(paths, c.path) {
				paths, columns = append(paths, c.path), append(columns, column{rows, c.path})
			}
		}
	}
	return columns
}

// mayBeTotal reports whether a number is of a size that some rows of one column could add up to.
// The rows may have come in several pages.
func (in *Input) mayBeTotal(t mention.Token) bool {
	largest, total := map[string]float64{}, map[string]float64{}
	for _, text := range in.results() {
		result, _ := jsonv.Parse(text)
		for _, c := range slices.Concat(rowsOf(result)...) {
			number, _ := strconv.ParseFloat(c.text, 64)
			largest[c.path] = max(largest[c.path], number)
			total[c.path] += number
		}
	}
	want, _ := strconv.ParseFloat(t.Value, 64)
	for path := range total {
		if largest[path] < want && want <= total[path] {
			return true
		}
	}
	return false
}

// rowsOf returns the first list of records in a result.
func rowsOf(result jsonv.Value) []row {
	var rows []row
	for _, item := range result.Items() {
		if cells := appendCells(make(row, 0, len(item.Members())), "", item); item.Kind() == jsonv.Object && len(cells) > 0 {
			rows = append(rows, cells)
		}
	}
	for _, m := range result.Members() {
		if rows == nil {
			rows = rowsOf(m.Value)
		}
	}
	return rows
}

func appendCells(cells row, path string, v jsonv.Value) row {
	if v.Kind() == jsonv.String || v.Kind() == jsonv.Number {
		return append(cells, cell{path, v.Text()})
	}
	for _, item := range v.Items() {
		cells = appendCells(cells, path, item)
	}
	for _, m := range v.Members() {
		cells = appendCells(cells, path+"."+m.Key, m.Value)
	}
	return cells
}

// value returns what an answer would give of the cell, which for a date with a time is the date.
func (c cell) value() string {
	const dateBytes = len("2026-03-14")
	if len(c.text) > dateBytes && c.text[dateBytes] == 'T' && c.text[4] == '-' {
		return c.text[:dateBytes]
	}
	return c.text
}

func (c cell) spells(spellings []string) bool { return slices.Contains(spellings, c.value()) }

// at returns a row's value in the column, or "".
func (c column) at(r row) string {
	i := slices.IndexFunc(r, func(cell cell) bool { return cell.path == c.path })
	if i < 0 {
		return ""
	}
	return r[i].value()
}

// holds reports whether a row has a value in the column.
func (c column) holds(r row, spellings []string) bool {
	return slices.ContainsFunc(r, func(cell cell) bool { return cell.path == c.path && cell.spells(spellings) })
}

// handles returns what tells a row from the others, apart from the column itself: its id, which
// comes first, and any name or code that only it has.
func (c column) handles(r row) []string {
	var handles []string
	for i, own := range r {
		if own.path != c.path && (i == 0 || c.names(r, own)) {
			handles = append(handles, own.text)
		}
	}
	return handles
}

// names reports whether a cell of a row is a name or a code that no other row has.
func (c column) names(r row, own cell) bool {
	shared := slices.ContainsFunc(c.rows, func(other row) bool { return other[0] != r[0] && slices.Contains(other, own) })
	if shared || !isTelling(own.text) {
		return false
	}
	kind := mention.Read(own.text)[0].Kind
	return kind == mention.Word || kind == mention.Identifier
}

// isNaming reports whether the column holds the rows' names or codes, which no answer gives by chance.
func (c column) isNaming() bool { return c.names(c.rows[0], cell{c.path, c.at(c.rows[0])}) }
