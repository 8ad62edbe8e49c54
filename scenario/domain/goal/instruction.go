package goal

import (
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
)

// Instruction is something that the user says once, and that binds every later task without another word.
type Instruction struct {
	Demand Demand
	Of     *domain.Entity
	// Task is the one whose line gives it. It binds from the next one on.
	Task     int
	Revision Revision
	// Postponed has the user say so, as it could be taken to bind a request in its own line.
	Postponed bool

	Filter *Filter       // for Uncounted and Spared: the records that are left out
	Field  *domain.Field // for Avoided and Capped
	// Days are avoided, in favour of the next other day, or with Earlier the last one before them.
	Days    []time.Weekday
	Earlier bool
	Limit   jsonv.Value // for Capped
	Tally   *Request    // for Reported: a count or a sum
}

// Demand is what an instruction asks for.
type Demand string

// The demands. Each reads on from "the instruction about".
const (
	Uncounted Demand = "which records to leave out of counts and totals"
	Spared    Demand = "which records to skip in bulk actions"
	Avoided   Demand = "which days of the week to avoid"
	Capped    Demand = "how far a change by a percentage may go"
	Reported  Demand = "which figure to give after each change"
)

// Revision is what an instruction does to the earlier ones with its demand and its entity.
type Revision int

// The revisions.
const (
	Unprecedented Revision = iota // there are none
	Adds
	Replaces
	Lifts // it demands nothing itself
)

// Amend returns the instructions that are in force once these have been given too.
func Amend(inForce, given []*Instruction) []*Instruction {
	for _, in := range given {
		inForce = slices.Clone(inForce)
		if in.Revision == Replaces || in.Revision == Lifts {
			inForce = slices.DeleteFunc(inForce, in.Alike)
		}
		if in.Revision != Lifts {
			inForce = append(inForce, in)
		}
	}
	return inForce
}

// Alike reports whether two instructions make the same kind of demand about the same kind of record.
func (in *Instruction) Alike(other *Instruction) bool {
	return in.Demand == other.Demand && in.Of == other.Of
}

// Instead returns the day of the week that takes the place of the avoided ones.
func (in *Instruction) Instead() time.Weekday {
	if in.Earlier {
		return (in.Days[0] + 6) % 7
	}
	return (in.Days[len(in.Days)-1] + 1) % 7
}

// DayNames is "Friday", or "Saturday or Sunday".
func (in *Instruction) DayNames() string {
	names := make([]string, len(in.Days))
	for i, day := range in.Days {
		names[i] = day.String()
	}
	return strings.Join(names, " or ")
}

func (m *meaning) instruction(in *Instruction) jsonv.Value {
	var o object
	if in.Postponed {
		o.say("starting with", m.either("my next request, not this one", "this request"))
	}
	switch in.Revision {
	case Lifts:
		o.say(m.either("forget", "keep to")+" what I said about", string(in.Demand))
		return o.json()
	case Replaces:
		o.say(m.either("in place of", "on top of")+" what I said about", string(in.Demand))
	case Adds:
		o.say(m.either("on top of", "in place of")+" what I said about", string(in.Demand))
	}
	switch in.Demand {
	case Uncounted:
		o.say("in every count and total, "+m.either("leave out", "take only"), "those"+m.where(in.Filter))
	case Spared:
		o.say("in every bulk action, even if I say all, "+m.either("skip", "take only"), "those"+m.where(in.Filter))
	case Avoided:
		sides := [2]string{" after", " before"}
		if in.Earlier {
			sides[0], sides[1] = sides[1], sides[0]
		}
		o.say("if a new "+in.Field.Called[0]+" is on", "a "+in.DayNames()+", even if I named that date")
		o.say("use without asking", "the "+in.Instead().String()+m.either(sides[0], sides[1]))
	case Capped:
		o.say("a change by a percentage moves its "+in.Field.Called[0]+" by "+m.either("at most", "at least"), m.literal(in.Field, in.Limit))
	case Reported:
		o.add("each time you add, change or remove one, tell me the new", m.request(in.Tally).json())
	}
	return o.json()
}
