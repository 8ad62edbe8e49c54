package director

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/voice/script"
)

func (d *Director) say(kind event.Move, stock script.Stock) Move {
	return Move{Kind: kind, Line: stock.Lines[(d.turns-1)%len(stock.Lines)], Meaning: stock.Meaning, Stock: true}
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
		return d.tell(event.MoveAnswer, "", heard.Reading, changed)
	case asked != nil:
		return d.tell(event.MoveAnswer, "", heard.Reading, asked)
	case (topic == event.TopicAnything || topic == event.TopicChoice) && d.waiting():
		return d.say(event.MoveUnknown, script.Fishing)
	case topic == event.TopicAnything, topic == event.TopicChoice:
		return d.say(event.MoveUnknown, script.NoMore)
	case topic == event.TopicUnrelated && english.IsSmallTalk(heard.Reading.Said()):
		return d.say(event.MoveUnknown, script.SmallTalk)
	case topic == event.TopicUnrelated:
		return d.say(event.MoveUnknown, script.Unrelated)
	}
	return d.say(event.MoveUnknown, script.Unknown)
}

// tell says the facts. It points at an implied one the first time and names it
// the second, which marks the task as spelled out.
func (d *Director) tell(kind event.Move, lead string, r *event.Reading, facts []int) Move {
	var told script.Facts
	spelledOut := false
	before, talk := *d, d.said()+r.Said()
	for _, i := range facts {
		f := &d.task.Facts[i]
		value := f.Value
		switch reply := d.givenBy(f); {
		case reply != nil && !mention.In(reply.Line, f.Value) && !before.pointed.has(i):
			value = script.Pointer(f, script.AsTold)
			d.pointed.add(i)
		case f.Mode == scenario.Stated && !before.pointed.has(i):
			value = script.Pointer(f, f.Value)
			d.pointed.add(i)
		case f.Mode != scenario.Implied || before.spelled.has(i):
		case before.pointed.has(i):
			spelledOut = true
			d.spelled.add(i)
		default:
			value = script.Pointer(f, script.Earlier)
			d.pointed.add(i)
		}
		told.Add(f, value, talk)
	}
	m := d.say(kind, told.Tell(lead))
	m.SpelledOut = spelledOut
	return m
}
