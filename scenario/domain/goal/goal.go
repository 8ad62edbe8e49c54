// Package goal holds what a user wants in one task: a small typed program over a
// domain, and how much of it the user says. A goal is not changed once its dialogue
// is composed. The package is the server's own, not a public API.
package goal

import (
	"cmp"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
)

// Goal has requests, or else a remark.
type Goal struct {
	Requests []*Request
	Remark   *Remark
	// Afterthought corrects or takes back the one request, once that is reported done.
	Afterthought *Request
	// Standing is a value that the user sets now for the requests to come.
	Standing *Standing
	// Deferred is a request that the user announces now, and wants done only later.
	Deferred *Request
	// Instructions are given, amended or lifted at the end of the line.
	Instructions []*Instruction
}

// Remark is talk that needs no tool.
type Remark struct {
	Mood     Mood
	Question *domain.Question // for Curious
}

// Mood is what a remark does.
type Mood string

// The moods.
const (
	Thankful Mood = "thanks the agent"
	Unhappy  Mood = "complains that the last answer was not what was wanted, and drops the matter"
	Curious  Mood = "asks a general question"
)

// Standing is the value that a tool's parameter is to have from now on.
type Standing struct {
	Tool *domain.Tool
	Arg  *Arg
}

// Kind is what a request asks for.
type Kind string

// The kinds of request.
const (
	Tell    Kind = "tell"    // Fields of one record
	Which   Kind = "which"   // the record that a superlative picks
	List    Kind = "list"    // the records of a set
	Count   Kind = "count"   // their number
	Sum     Kind = "sum"     // the total of a field over them
	Compare Kind = "compare" // how far apart Pick and Other are in a field
	Look    Kind = "look"    // Fields of a look-up's result, or with none, the result
	Do      Kind = "do"      // a write, on each record of Pick if the tool takes one
)

// Request is one thing that is asked for.
type Request struct {
	Kind        Kind
	Pick, Other *Pick
	Fields      []*domain.Field
	Tool        *domain.Tool
	Args        []*Arg
	// If makes it depend on the answer to the goal's first request.
	If *Test
	// Echo is set if it repeats an earlier request but for one part, which is all that the user says.
	Echo *Echo
	// Resumes is set if an earlier task announced it, so that the user only says to go on.
	Resumes *Back
	// Barred says that a rule or the API stands in its way, for some or all of its records.
	Barred bool
	// Former goes by the records as they were when the dialogue began. A count or a
	// sum is the one of that time, and a write puts its one argument's field back.
	Former bool
}

// Derived reports whether it is a write whose one value is worked out for each record.
func (r *Request) Derived() bool {
	return r.Kind == Do && len(r.Args) == 1 && (r.Former || r.Args[0].Shift != nil)
}

// Test compares a value with a bound, or with what it may be.
type Test struct {
	Field *domain.Field
	Match domain.Match
	Value jsonv.Value
	Else  bool // the request is for when the test fails
}

// Echo says which part of a repeated request is new. With none of them set, it is the Pick.
type Echo struct {
	// Task has the request that is repeated. It is ThisTask for the one just before in the same goal.
	Task   int
	Arg    *Arg
	Filter *Filter
	Fields bool
	Tool   bool // another look-up, with the same arguments
	// Marked has the user say whether it is a look-up or a change that is to be repeated.
	Marked bool
}

// ThisTask stands for the goal's own position.
const ThisTask = -1

// Pick selects records. It goes by ID, by Owner, or else by Name, Filters and Best together.
type Pick struct {
	Of   *domain.Entity
	Many bool

	ID      string
	Name    string
	Filters []*Filter
	Best    *Best
	// Except takes out of a set the records that pass any of these.
	Except []*Filter
	// Owner is the record whose field Via refers to this one. With Total it is a
	// set, and this is the record whose part of that set has the highest total.
	Owner      *Pick
	Via, Total *domain.Field
	// Prior means the record that the goal's first request was about, or made.
	Prior bool

	// Means holds the ids of the records that it selected when it was composed.
	Means []string
	// Back is set if the user points at the conversation in place of saying the above.
	Back *Back
	// Loose is set if the user at first says only that, which fits several records.
	Loose *Pick
}

// Filter keeps the records whose field matches. No record lies on a bound.
type Filter struct {
	Field *domain.Field
	Match domain.Match
	Value jsonv.Value
	Pick  *Pick // for a ref field: how the user names Value
}

// Joins reports whether a ref field may hold any record of a set. Value then lists their ids.
func (f *Filter) Joins() bool { return f.Pick != nil && f.Pick.Many }

// Best keeps the one record with the lowest or highest value.
type Best struct {
	Field   *domain.Field
	Highest bool
}

// Arg is a value for a parameter.
type Arg struct {
	Param *domain.Param
	Value jsonv.Value
	Pick  *Pick   // for a ref: how the user names it
	From  *Source // set if the user names where the value is found
	Shift *Shift  // set in place of Value, if that follows from each record's own
	// Back is set if the user points at the conversation for it.
	Back *Back
	// Withheld says that the user leaves it out until asked.
	Withheld bool
}

// Source is a field of a record, or of a look-up's result.
type Source struct {
	Pick  *Pick
	Look  *Request
	Field *domain.Field
}

// Back is a pointer at an earlier task.
type Back struct {
	Task int
	Form Form
	// Shown says that it rests on the agent's answer to that task, and not on the user's own words.
	Shown bool
	// Fresh says that the task is the one just before.
	Fresh bool
	// Alone says that nothing else could be meant, so that "the" does as well as "that".
	Alone bool
	// Place counts from 1 in a list of Length records.
	Place, Length int
	Hint          *Filter // for Like
}

// Form is a way to point.
type Form string

// The forms.
const (
	It     Form = "it"     // the only thing that the last task was about
	That   Form = "that"   // the last thing of its kind
	Like   Form = "like"   // the one among those spoken of that fits a hint
	First  Form = "first"  // the first of its kind that the user brought up
	Other  Form = "other"  // of the two that came up, the one that the last task was not about
	Place  Form = "place"  // a place in the agent's list
	Those  Form = "those"  // the last set
	Silent Form = "silent" // not said at all, since the user has settled it
)

// Picks calls f with each of the request's picks, those inside others included.
func (r *Request) Picks(f func(*Pick)) {
	r.Pick.walk(f)
	r.Other.walk(f)
	for _, a := range r.Args {
		a.Pick.walk(f)
		if a.From != nil {
			a.From.Pick.walk(f)
		}
	}
}

func (p *Pick) walk(f func(*Pick)) {
	if p == nil {
		return
	}
	f(p)
	p.Owner.walk(f)
	if p.Loose != nil && p.Filters == nil {
		for _, filter := range p.Loose.Filters {
			filter.Pick.walk(f)
		}
	}
	for _, filter := range p.Filters {
		filter.Pick.walk(f)
	}
	for _, filter := range p.Except {
		filter.Pick.walk(f)
	}
}

// Direct reports whether the pick is a name or an id alone.
func (p *Pick) Direct() bool { return p.ID != "" || p.Name != "" && p.Filters == nil }

// Unsaid reports whether a loose pick says no more than the kind of record.
func (p *Pick) Unsaid() bool { return p.Name == "" && p.Filters == nil }

// Gap is something that the user leaves out until asked: an argument, or which record is meant.
type Gap struct {
	Arg  *Arg
	Pick *Pick
}

// Gaps returns what the request leaves out, in the order in which the user gives it.
func (r *Request) Gaps() []Gap {
	var gaps []Gap
	r.Picks(func(p *Pick) {
		if p.Loose != nil {
			gaps = append(gaps, Gap{Pick: p})
		}
	})
	for _, a := range r.Args {
		if a.Withheld {
			gaps = append(gaps, Gap{Arg: a})
		}
	}
	return gaps
}

// Setting is what the words for a goal depend on, beside the goal.
type Setting struct {
	// Spelled has the user say everything outright, and point at nothing.
	Spelled bool
	// Places replaces each pointer into a list that the agent gave in another order than the golden one.
	Places map[*Back]*Back
}

// Pointer returns how a pick is pointed at in this setting, or nil if it is said outright.
func (s Setting) Pointer(p *Pick) *Back {
	if s.Spelled {
		return nil
	}
	return cmp.Or(s.Places[p.Back], p.Back)
}
