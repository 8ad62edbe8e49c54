package compose

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/llm"
	english "github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

const (
	longestList = 8        // the most records that a user counts along
	longestText = 16 << 10 // the most bytes of an answer that a user reads
)

// place returns where a record stood in the list that a task's answer gave, and the list's length.
// The place is 0 if the agent gave another list than the one asked for, or one with no clear order.
func place(was scenario.PastTask, id string) (nth, length int) {
	if !was.Success {
		return 0, 0
	}
	// The first check of a list has the ways to name each of its records.
	listed := was.Task.Subgoals[0].States.Values
	position := func(id string) int {
		return slices.IndexFunc(listed, func(handles []string) bool { return slices.Contains(handles, id) })
	}
	var shown []int
	for _, id := range was.Shown {
		shown = append(shown, position(id))
	}
	if len(listed) > longestList || position(id) < 0 || slices.Contains(shown, -1) {
		return 0, 0
	}
	for _, text := range slices.Backward(was.Texts) {
		order, complete := orderIn(llm.Clip(text, longestText), listed)
		if complete {
			return slices.Index(order, position(id)) + 1, len(listed)
		}
	}
	// A model can read names in another spelling or script.
	if len(shown) != len(listed) {
		return 0, 0
	}
	return slices.Index(shown, position(id)) + 1, len(listed)
}

// itemMark starts an item of a list, or a row of a table.
var itemMark = regexp.MustCompile(`^\s*(#+ |\*\*)?([-*•] |\d+[.)] |\|)`)

// orderIn returns the positions of the records in the order in which a text lists them, or nil if
// that is not clear. Complete says that the text has them all. A record that is also named before
// or after the list, as in "the cheapest is B", keeps the place that it has in the list.
func orderIn(text string, records [][]string) (order []int, complete bool) {
	whole := english.Read(text)
	handles := make([]string, len(records))
	for i, all := range records {
		found := slices.IndexFunc(all, whole.States)
		if found < 0 {
			return nil, false
		}
		handles[i] = all[found]
	}
	var items []int
	for line := range strings.Lines(text) {
		if mark := itemMark.FindString(line); mark != "" {
			items = append(items, mentionsIn(english.Read(line[len(mark):]), handles)...)
		}
	}
	for _, mentions := range [][]int{items, mentionsIn(whole, handles)} {
		mentions = slices.Compact(mentions)
		if len(mentions) == len(records) && len(slices.Compact(slices.Sorted(slices.Values(mentions)))) == len(records) {
			return mentions, true
		}
	}
	return nil, true
}

// mentionsIn returns the position of the handle for each time that a text has one. "Plaza" does not count inside "Plaza Suites".
func mentionsIn(text english.Text, handles []string) (found []int) {
	type span struct{ from, to, handle int }
	var spans []span
	for i, handle := range handles {
		for from, to := range text.Spans(handle) {
			spans = append(spans, span{from, to, i})
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	end := 0
	for _, s := range spans {
		if s.to > end {
			found, end = append(found, s.handle), s.to
		}
	}
	return found
}
