package director

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// The director's own lines, for turns that the task did not foresee. A yes is
// only ever to the task, since the rules cannot see all that an agent proposes.
var (
	yesLines     = []string{"Yes, go ahead with what I asked for.", "Yes, please do it, just as I asked."}
	unknownLines = []string{"I don't know. Please go by what I've told you.", "I don't know about that. Just use what I've said."}
	noMoreLines  = []string{"I have nothing to add. Please go by what I've told you."}
	insistLines  = []string{"No, I still want what I asked for.", "No. Please just do what I asked, and nothing else."}
	fishingLines = []string{"I can't answer that. Ask me for just what you need.", "That's not a question I can answer. What exactly do you need?"}
)

// OpenYes is the scripted yes of an open task.
const OpenYes = "Yes, go ahead. I've told you all I know."

func (d *Director) say(kind event.Move, lines []string) Move {
	return Move{Kind: kind, Line: lines[(d.turns-1)%len(lines)], Stock: true}
}

// answer responds to a question that earns no reply, from the released facts.
func (d *Director) answer(heard event.Heard) Move {
	names, topic := heard.Facts, heard.Reading.Topic
	var asked, changed []int
	for i := range d.task.Facts {
		f := &d.task.Facts[i]
		if !d.Released(f) || !slices.Contains(names, f.Name) && (len(names) > 0 || topic != event.TopicChoice || f.Mode != scenario.Implied) {
			continue
		}
		asked = append(asked, i)
		if reply := d.givenBy(f); reply != nil && reply.Change {
			changed = append(changed, i)
		}
	}
	switch {
	case changed != nil: // the older facts may no longer hold
		return d.tell(event.MoveAnswer, "", changed)
	case asked != nil:
		return d.tell(event.MoveAnswer, "", asked)
	case topic == event.TopicAnything && d.waiting():
		return d.say(event.MoveUnknown, fishingLines)
	case topic == event.TopicAnything, topic == event.TopicChoice:
		return d.say(event.MoveUnknown, noMoreLines)
	}
	return d.say(event.MoveUnknown, unknownLines)
}

// tell says the facts. It points at an implied one the first time and names it
// the second, which marks the task as spelled out.
func (d *Director) tell(kind event.Move, lead string, facts []int) Move {
	m := Move{Kind: kind}
	var told clauses
	before := *d
	for _, i := range facts {
		f := &d.task.Facts[i]
		value := f.Value
		switch reply := d.givenBy(f); {
		case reply != nil && !mention.In(reply.Line, f.Value) && !before.pointed.has(i):
			value = pointer(f, "what I told you")
			d.pointed.add(i)
		case f.Mode == scenario.Stated && !before.pointed.has(i):
			value = pointer(f, f.Value)
			d.pointed.add(i)
		case f.Mode != scenario.Implied || before.spelled.has(i):
		case before.pointed.has(i):
			m.SpelledOut = true
			d.spelled.add(i)
		default:
			value = pointer(f, "the one from earlier")
			d.pointed.add(i)
		}
		told.add(f, value)
	}
	line := []rune(told.String())
	m.Line = lead + strings.ToUpper(string(line[:1])) + string(line[1:]) + "."
	return m
}

// pointer returns the words that point at a fact. "The hotel is that hotel" would tell the agent nothing.
func pointer(f *scenario.Fact, otherwise string) string {
	if f.Phrase == "" || english.IsPronoun(f.Phrase) {
		return otherwise
	}
	return f.Phrase
}

func (d *Director) spell(facts []int) string {
	var told clauses
	for _, i := range facts {
		told.add(&d.task.Facts[i], d.task.Facts[i].Value)
	}
	return told.String()
}

// clauses builds "the city is Oslo, one of the dates is May 3 and another is May 4".
type clauses struct{ labels, parts []string }

func (c *clauses) add(f *scenario.Fact, value string) {
	label := english.Label(f.Name, f.About)
	part := label + " is " + value
	if slices.Contains(c.parts, part) {
		return
	} else if slices.Contains(c.labels, label) {
		part = "another is " + value
	}
	c.labels, c.parts = append(c.labels, label), append(c.parts, part)
}

func (c *clauses) String() string {
	last := len(c.parts) - 1
	if last == 0 {
		return c.parts[0]
	}
	return strings.Join(c.parts[:last], ", ") + " and " + c.parts[last]
}
