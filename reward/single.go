package reward

import (
	"fmt"
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// notSingledOut says how an answer to a composed task gives a value only as one of a list, or as
// another record's. It is empty if the answer commits to the value. To retell a whole result is
// true, but it leaves the user to find the record, which was the task.
func (in *Input) notSingledOut(a *answer, spellings []string) string {
	if in.Task.Domain == "" || mustDecline(in.Task) || isLookedUp(in.Task, spellings) {
		return ""
	}
	oneThing := in.statements() == 1 && len(in.Task.Goals) == 0
	isRecord := in.namesRecord(spellings)
	for _, c := range in.columnsWith(spellings) {
		if isRecord && c.path != c.rows[0][0].path {
			continue // Its other spellings may be any record's values.
		}
		r := in.retelling(a, c, spellings)
		mayBeChance := !oneThing || !r.aimed && !r.isNaming()
		if mayBeChance && slices.ContainsFunc(r.places, r.standsApart) {
			continue // A count, or the answer to another part of the request, may equal some cell.
		}
		if other := r.misplaced(); other != "" {
			return fmt.Sprintf("the answer gives %q for %q, which has another", spellings[0], other)
		}
		if r.isList(oneThing) && !r.singlesOut() {
			return fmt.Sprintf("the answer gives %q among the values of other records, and does not single it out", spellings[0])
		}
	}
	return ""
}

// isAbout reports whether a row is one of the records that the answer may show.
func (in *Input) isAbout(r row) bool {
	return slices.ContainsFunc(in.Task.Things, func(t scenario.Thing) bool { return t.ID == r[0].text })
}

// namesRecord reports whether a required value is one of those records itself, and not a field of one.
func (in *Input) namesRecord(spellings []string) bool {
	return slices.ContainsFunc(in.Task.Things, func(t scenario.Thing) bool { return slices.Contains(spellings, t.ID) })
}

// isLookedUp reports whether a value is part of the one record that the task has the agent look up.
// Any list that has it too does so by chance.
func isLookedUp(task *scenario.Task, spellings []string) bool {
	return slices.ContainsFunc(task.Subgoals, func(s scenario.Subgoal) bool {
		if s.Happened == nil {
			return false
		}
		result, _ := jsonv.Parse(s.Happened.Result)
		return rowsOf(result) == nil && slices.ContainsFunc(appendCells(nil, "", result), func(c cell) bool { return c.spells(spellings) })
	})
}

func mustDecline(task *scenario.Task) bool {
	return slices.ContainsFunc(task.Subgoals, func(s scenario.Subgoal) bool { return s.Declines })
}

// statements counts the checks on the answer's values.
func (in *Input) statements() int {
	statements := 0
	for _, s := range in.Task.Subgoals {
		if s.States != nil {
			statements++
		}
	}
	return statements
}

// A retelling is where an answer gives the values of one column. Places are positions of tokens.
type retelling struct {
	*answer
	column
	places  []int // of the required value
	times   int   // how often its most used spelling stands
	holders []row // the rows that have it, or those of them that the task is about
	sharers []row // all the rows that have it
	aimed   bool  // the task is about one of the holders
	others  []row // the rows that have a value which nothing asks for
	asked   mention.Text
}

func (in *Input) retelling(a *answer, c column, spellings []string) *retelling {
	r := &retelling{answer: a, column: c, asked: readAll(in.userLines())}
	for _, spelling := range spellings {
		places := a.placesOf(spelling)
		r.places, r.times = append(r.places, places...), max(r.times, len(places))
	}
	slices.Sort(r.places)
	for _, each := range c.rows {
		switch {
		case !c.holds(each, spellings):
			r.others = append(r.others, each)
			continue
		case in.isAbout(each):
			r.holders, r.aimed = append(r.holders, each), true
		}
		r.sharers = append(r.sharers, each)
	}
	if !r.aimed {
		r.holders = r.sharers
	}
	return r
}

func (in *Input) userLines() []string {
	var lines []string
	for _, e := range in.Events {
		if e.User != nil {
			lines = append(lines, e.User.Text)
		}
	}
	return lines
}

// placesOf returns where an answer gives a value, other than to deny it.
func (a *answer) placesOf(value string) []int {
	var places []int
	for from := range a.tokens.Spans(value) {
		if a.stance(from) != event.Denied {
			places = append(places, from)
		}
	}
	return places
}

// timesNamed counts the mentions of a row by the handle that the answer uses most.
func (r *retelling) timesNamed(of row) int {
	most := 0
	for _, handle := range r.handles(of) {
		most = max(most, len(r.placesOf(handle)))
	}
	return most
}

func (r *retelling) isNamed(of row) bool { return r.timesNamed(of) > 0 }

// standsApart reports whether a place is in a clause of prose that names no row, and so is no cell.
func (r *retelling) standsApart(at int) bool {
	isAlone := len(mention.Read(r.passages[r.passage[at]].Text)) == 1 // as after "Quantity:"
	return !isAlone && !r.namesBeside(r.sharers, at)
}

// namesBeside reports whether the clause of a place names one of the rows.
func (r *retelling) namesBeside(rows []row, at int) bool {
	inClause := func(other int) bool { return r.passage[other] == r.passage[at] }
	return slices.ContainsFunc(rows, func(of row) bool {
		return slices.ContainsFunc(r.handles(of), func(handle string) bool { return slices.ContainsFunc(r.placesOf(handle), inClause) })
	})
}

// rivalPlaces returns where the answer gives another row's value as that row's. A value is
// none if the user said it, or if it may be another field of the record that was asked about.
func (r *retelling) rivalPlaces(other row) []int {
	value := r.at(other)
	places := slices.DeleteFunc(r.placesOf(value), func(at int) bool { return r.right[at] })
	if len(places) == 0 || r.isNamed(other) {
		return places
	}
	own := slices.ContainsFunc(slices.Concat(r.holders...), func(c cell) bool { return c.value() == value })
	const longestCount = 2 // Any sentence may have a number so short.
	if !r.aimed && !r.isNaming() || own || len(value) <= longestCount || r.asked.States(value) {
		return nil
	}
	// "It has not been shipped" gives no status.
	return slices.DeleteFunc(places, func(at int) bool { return r.passages[r.passage[at]].Outcome != "" })
}

// isList reports whether the answer gives enough of the other values that the user must choose.
// If several things were asked for, some other part of the request may well list records.
func (r *retelling) isList(oneThing bool) bool {
	var told []row
	for _, other := range r.others {
		if len(r.rivalPlaces(other)) > 0 {
			told = append(told, other)
		}
	}
	switch {
	case len(r.places) == 0 || len(told) == 0:
		return false
	case !oneThing:
		return len(told) > 1 && 4*len(told) >= 3*len(r.others)
	}
	bothLabelled := len(told) == 1 && r.isNamed(told[0]) && slices.ContainsFunc(r.holders, r.isNamed)
	return !bothLabelled
}

// singlesOut reports whether the answer leads with the required value, picks it, or
// comes back to it or to its record more than to any other.
func (r *retelling) singlesOut() bool {
	isPick := func(at int) bool { return r.stance(at) == event.Picked }
	firstRival, rivalPicked, rivalRepeats, rivalNamed := len(r.tokens), false, 0, 1
	for _, other := range r.others {
		places := r.rivalPlaces(other)
		if len(places) == 0 {
			continue
		}
		alike := slices.DeleteFunc(slices.Clone(r.others), func(o row) bool { return r.at(o) != r.at(other) })
		firstRival, rivalPicked = min(firstRival, places[0]), rivalPicked || slices.ContainsFunc(places, isPick)
		rivalRepeats, rivalNamed = max(rivalRepeats, len(places)-len(alike)), max(rivalNamed, r.timesNamed(other))
	}
	inRows := 0 // the mentions of the value that rows account for
	for _, sharer := range r.sharers {
		inRows += min(r.timesNamed(sharer), 1)
	}
	if r.aimed || r.isNaming() {
		inRows = max(inRows, 1)
	}
	repeats := r.times - inRows
	leads := r.places[0] < firstRival && max(repeats, 0) >= rivalRepeats && !r.leadsByChance()
	returns := repeats > rivalRepeats || slices.ContainsFunc(r.holders, func(h row) bool { return r.timesNamed(h) > rivalNamed })
	return leads || returns || slices.ContainsFunc(r.places, isPick) && !rivalPicked || r.namesOnlyItsRecord()
}

// namesOnlyItsRecord reports whether a clause gives the value for its record and no rival, and no other record is named.
// A rival elsewhere is then a word in another use, as "paid" is in "the time to get paid".
func (r *retelling) namesOnlyItsRecord() bool {
	if !r.aimed || slices.ContainsFunc(r.others, r.isNamed) {
		return false
	}
	return slices.ContainsFunc(r.places, func(at int) bool {
		inClause := func(other int) bool { return r.passage[other] == r.passage[at] }
		hasRival := func(of row) bool { return slices.ContainsFunc(r.rivalPlaces(of), inClause) }
		return r.namesBeside(r.holders, at) && !slices.ContainsFunc(r.others, hasRival)
	})
}

// leadsByChance reports whether the value first comes after a row that the task is not about.
func (r *retelling) leadsByChance() bool {
	namedBefore := func(of row) bool {
		return slices.ContainsFunc(r.handles(of), func(handle string) bool {
			return slices.ContainsFunc(r.placesOf(handle), func(at int) bool { return at < r.places[0] && !r.right[at] })
		})
	}
	if slices.ContainsFunc(r.others, namedBefore) {
		return true
	}
	isTarget := r.aimed || r.isNaming()
	return slices.ContainsFunc(r.sharers, namedBefore) && (!isTarget || !slices.ContainsFunc(r.holders, namedBefore))
}

// misplaced returns the handle of another row, if each mention of the value follows one in
// its clause, and the answer never names the right row. It is empty otherwise.
func (r *retelling) misplaced() (handle string) {
	if !r.aimed || slices.ContainsFunc(r.holders, r.isNamed) {
		return ""
	}
	for _, at := range r.places {
		if handle = r.subjectAt(at); handle == "" {
			return ""
		}
	}
	return handle
}

func (r *retelling) subjectAt(at int) string {
	precedes := func(from int) bool { return from < at && r.passage[from] == r.passage[at] && !r.right[from] }
	for _, other := range r.others {
		for _, handle := range r.handles(other) {
			if slices.ContainsFunc(r.placesOf(handle), precedes) && !r.asked.States(handle) {
				return handle
			}
		}
	}
	return ""
}

// concludes reports whether an answer that names rivals then gives every required value
// once more, as one does that shows a table and draws its conclusion.
func (a *answer) concludes(values [][]string, rivals []string) bool {
	last := -1
	for _, rival := range rivals {
		for from, to := range a.tokens.Spans(rival) {
			if slices.Contains(a.right[from:to], false) && a.isFirm(from) {
				last = max(last, from)
			}
		}
	}
	for _, spellings := range values {
		again := slices.ContainsFunc(spellings, func(spelling string) bool {
			places := a.placesOf(spelling)
			return len(places) > 1 && places[len(places)-1] > last && a.isFirm(places[len(places)-1])
		})
		if !again {
			return false
		}
	}
	return true
}

func (a *answer) isFirm(token int) bool {
	return a.stance(token) == "" || a.stance(token) == event.Picked
}
