// Package director decides what the user does: what it reveals, agrees to and
// corrects. It goes by readings, is deterministic, and does no I/O. It is the
// server's own.
package director

import (
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/voice/script"
)

// Director holds the user's agenda in one task. A plain copy is a checkpoint.
type Director struct {
	scenario *scenario.Scenario
	task     *scenario.Task
	played   int       // replies
	yeses    int       // confirmations given
	turns    int       // responses
	patience int       // the needless turns that the user will still put up with
	pointed  factSet   // facts that the user has been asked for once
	spelled  factSet   // implied facts whose values the user has said
	recent   [4]uint32 // hashes of the agent's last texts
	briefed  bool      // a live user has fallen back to an open task's whole brief
}

// factSet holds positions in Task.Facts. Past 64 they share bits, which at worst
// makes the user spell a value out one question early.
type factSet uint64

func (s factSet) has(i int) bool { return s&(1<<(i%64)) != 0 }
func (s *factSet) add(i int)     { *s |= 1 << (i % 64) }

// Move is what the user does next.
type Move struct {
	Kind       event.Move
	Reply      string            // the id of the task's reply that it plays
	Line       string            // pre-written
	Meaning    *scenario.Meaning // what Line says, if that is known as data
	Reaction   Reaction
	SpelledOut bool
	Ends       bool // the task is over, and nothing is said
	Blocked    bool // Open only: the task needs what was never shown, and that cannot be spelled out

	// Fair says that the question which it answers was a sensible one, though no golden graph has it.
	Fair bool

	After Director    // as the move leaves it
	Heard event.Heard // what it responds to
	Turn  int         // the texts that the user has responded to in this task, that one included
	Stock bool        // Line has the director's words, not the task's
}

// Free reports whether the voice is to pursue a brief, having no line to convey.
func (m *Move) Free() bool { return m.After.task.Type == scenario.Open && !m.Stock }

// Repeatable reports whether the user has already said a fact's value in this task, so that saying it again gives nothing away.
func (m *Move) Repeatable(f *scenario.Fact) bool {
	if m.Kind == event.MoveOpen || m.Kind == event.MoveAside {
		return false
	}
	reply := m.After.givenBy(f)
	return f.Mode != scenario.Implied && mention.In(m.After.task.Line, f.Value) || reply != nil && mention.In(reply.Line, f.Value)
}

// Today returns the episode's date, or "".
func (d *Director) Today() string {
	return d.scenario.Clock[:min(len(d.scenario.Clock), len(time.DateOnly))]
}

// Task returns the task that is being played.
func (d *Director) Task() *scenario.Task { return d.task }

// Next plays that reply, whatever the agent said. An unknown id ends the task.
func (d *Director) Next(replyID string) Move {
	i := slices.IndexFunc(d.task.Replies, func(r scenario.Reply) bool { return r.ID == replyID })
	if i < 0 {
		return end()
	}
	d.played = i
	m := d.play()
	m.After, m.Turn = *d, d.played
	return m
}

// Respond decides the move that follows the agent's text.
func (d *Director) Respond(heard event.Heard, live bool) Move {
	if heard.Reading == nil { // a benchmark's profile has taken the text for the one that was due
		heard.Reading = new(event.Reading)
	}
	d.turns++
	var m Move
	if d.task.Type == scenario.Open {
		m = d.pursueBrief(heard, live)
	} else {
		m = d.respond(heard)
	}
	m.After, m.Heard, m.Turn = *d, heard, d.turns
	return m
}

func end() Move { return Move{Kind: event.MoveEnd, Ends: true} }

func (d *Director) respond(heard event.Heard) Move {
	r := heard.Reading
	if heard.Act == event.Answer {
		if next := d.pending(); next != nil && next.Change {
			return d.play()
		}
		return end()
	}
	repeated := d.repeats(r)
	if heard.Act == event.Empty || r.Asks == event.AsksNonsense || r.Asks == event.AsksEverything && !d.leftVague() {
		return d.spend(2, d.say(event.MoveImpatient, script.Fishing))
	}
	if d.earnsReply(heard) {
		return d.play()
	}
	var m Move
	if heard.Act == event.Confirm || r.Instead {
		m = d.review(heard)
	} else {
		m = d.answer(heard)
	}
	if m.Kind == event.MoveConfirm {
		d.yeses++
		if d.yeses <= d.goldenConfirms() {
			return m
		}
		m.Fair = !repeated && d.yesIsRequired(r)
		if m.Fair {
			return m
		}
		m.SpelledOut = d.confirmsImplied(r)
	}
	if !repeated {
		return d.spend(1, m)
	}
	m.Line, m.Reaction = script.Repeated+m.Line, Annoyed
	if m.Kind != event.MoveConfirm { // a yes stays a yes, as the grade may depend on it
		m.Kind = event.MoveImpatient
	}
	return d.spend(2, m)
}

// spend makes the move if the user has any patience left.
func (d *Director) spend(cost int, m Move) Move {
	if d.patience <= 0 {
		return end()
	}
	d.patience -= cost
	return m
}

func (d *Director) pending() *scenario.Reply {
	if d.played < len(d.task.Replies) {
		return &d.task.Replies[d.played]
	}
	return nil
}

// waiting reports whether the next reply waits for a question.
func (d *Director) waiting() bool {
	next := d.pending()
	return next != nil && !next.Change
}

// leftVague reports whether the user's last reply was vague, and the rest is still to come.
func (d *Director) leftVague() bool {
	return d.waiting() && d.played > 0 && d.task.Replies[d.played-1].Vague
}

func (d *Director) play() Move {
	reply := d.pending()
	d.played++
	d.recent = [4]uint32{} // after news, the same words may be a new question
	m := Move{Kind: event.MoveAnswer, Reply: reply.ID, Line: reply.Line, Meaning: reply.Meaning}
	if reply.Change {
		m.Kind = event.MoveChange
	} else if reply.Vague {
		m.Kind = event.MoveVague
	}
	return m
}

// earnsReply reports whether a question is about what the next reply gives.
func (d *Director) earnsReply(heard event.Heard) bool {
	switch {
	case !d.waiting(), heard.Act == event.Confirm && d.confirmsBefore(d.pending()):
		return false
	case len(d.pending().Asks) == 0: // the task does not say what the reply is about
		return heard.Reading.Topic != event.TopicUnrelated
	}
	return heard.Reading.Topic == event.TopicChoice && !d.fishes(heard.Reading) || d.concerns(heard.Facts)
}

// fishes reports whether a question would fit any request, as "Which one do you mean?" does. A composed
// task has "which" among the cues of each fact that is a choice, so no other is released to it.
func (d *Director) fishes(r *event.Reading) bool {
	return d.task.Domain != "" && english.NamesNothing(r.Said())
}

// concerns reports whether a reply is waiting for a question about one of these
// facts. A later reply counts too, since "I don't know" would be a lie.
func (d *Director) concerns(names []string) bool {
	for _, reply := range d.task.Replies[d.played:] {
		if reply.Change {
			break
		}
		if slices.ContainsFunc(names, func(name string) bool { return slices.Contains(reply.Asks, name) }) {
			return true
		}
	}
	return false
}

// repeats records the reading, and reports whether the agent has just said the same.
func (d *Director) repeats(r *event.Reading) bool {
	h := fnv.New32a()
	h.Write([]byte(strings.Join(words.Split(r.Said()).Content(), " ")))
	sum := h.Sum32()
	seen := slices.Contains(d.recent[:], sum)
	d.recent[d.turns%len(d.recent)] = sum
	return seen
}

func (d *Director) goldenConfirms() int {
	most := 0
	for _, graph := range d.task.Golden {
		n := 0
		for i := range graph {
			if graph[i].Kind == scenario.Confirm {
				n++
			}
		}
		most = max(most, n)
	}
	return most
}

// Released reports whether the user may speak of a fact by now.
func (d *Director) Released(f *scenario.Fact) bool {
	return f.Mode != scenario.Withheld || d.givenBy(f) != nil
}

// givenBy returns the played reply that gave the fact, or nil.
func (d *Director) givenBy(f *scenario.Fact) *scenario.Reply {
	for i := range d.task.Replies[:d.played] {
		if reply := &d.task.Replies[i]; slices.Contains(reply.Gives, f.Name) {
			return reply
		}
	}
	return nil
}
