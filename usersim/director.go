package usersim

import (
	"hash/fnv"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/listen"
)

// Director holds the user's agenda in one task. It is deterministic and does no
// I/O, and a plain copy is a checkpoint.
type Director struct {
	task     *scenario.Task
	played   int       // replies
	yeses    int       // confirmations given
	turns    int       // responses
	patience int       // the needless turns that the user will still put up with
	pointed  factSet   // facts that the user has been asked for once
	spelled  factSet   // implied facts whose values the user has said
	recent   [4]uint32 // hashes of the agent's last texts
}

// factSet holds positions in Task.Facts. Past 64 they share bits, which at worst
// makes the user spell a value out one question early.
type factSet uint64

func (s factSet) has(i int) bool { return s&(1<<(i%64)) != 0 }
func (s *factSet) add(i int)     { *s |= 1 << (i % 64) }

// Move is what the user does next.
type Move struct {
	Kind       event.Move
	Reply      string // the id of the task's reply that it plays
	Line       string // pre-written
	SpelledOut bool
	Ends       bool // the task is over, and nothing is said
	Blocked    bool // Open only: the task needs what was never shown, and that cannot be spelled out

	after Director  // as the move leaves it
	heard event.Act // what it responds to
	stock bool      // Line has the director's words, not the task's
}

const (
	// maxOpenTurns ends an open task whatever is said. Retail's longest need under half.
	maxOpenTurns = 40
	// lookBack is how much of the conversation is read for a value in another spelling.
	lookBack = 256 << 10
)

// Past is how an earlier task went.
type Past uint8

// The pasts of a task. The user never spoke of one that was skipped.
const (
	Succeeded Past = iota
	Failed
	Skipped
)

// Open starts task i. On own history, past has one entry for each earlier task.
// On golden history it is empty, and nothing is spelled out.
func Open(sc *scenario.Scenario, i, patience int, conversation []event.Line, past []Past) (Director, Move) {
	t := &sc.Tasks[i]
	d := Director{task: t, patience: patience}
	m := Move{Kind: event.MoveOpen, Line: t.Line}
	// "And in Rome?" means something else once the task before it is gone, even if Rome was named.
	adrift := t.Intent == scenario.LongRange && slices.Contains(past, Skipped) ||
		t.Intent != "" && len(past) > 0 && past[len(past)-1] == Skipped
	var unseen []int
	for j := range t.Facts {
		f := &t.Facts[j]
		if len(past) == 0 || f.Mode != scenario.Implied {
			continue
		}
		failed := f.ShownIn != nil && *f.ShownIn >= 0 && *f.ShownIn < len(past) && past[*f.ShownIn] != Succeeded
		if adrift || failed || !shown(conversation, f.Value) {
			unseen = append(unseen, j)
			d.spelled.add(j)
		}
	}
	switch {
	case unseen == nil && !adrift:
	case t.SpelledLine != "":
		m.Line, m.SpelledOut = t.SpelledLine, true
	case t.Type == scenario.Chat, adrift:
		m.Blocked = true
	default:
		m.Line, m.SpelledOut = t.Line+" To be clear, "+d.spell(unseen)+".", true
	}
	m.after = d
	return d, m
}

func shown(conversation []event.Line, value string) bool {
	budget := lookBack
	for _, line := range slices.Backward(conversation) {
		if budget > 0 || strings.Contains(line.Text, value) {
			if budget -= len(line.Text); mention.In(line.Text, value) {
				return true
			}
		}
	}
	return false
}

// Next plays that reply, whatever the agent said. An unknown id ends the task.
func (d *Director) Next(replyID string) Move {
	i := slices.IndexFunc(d.task.Replies, func(r scenario.Reply) bool { return r.ID == replyID })
	if i < 0 {
		return end()
	}
	d.played = i
	m := d.play()
	m.after = *d
	return m
}

// Respond decides the move that follows the agent's text.
func (d *Director) Respond(heard event.Heard, text string, live bool) Move {
	var m Move
	if d.turns++; d.task.Type == scenario.Open {
		m = d.pursue(heard, clip(text), live)
	} else {
		m = d.respond(heard, clip(text))
	}
	m.after, m.heard = *d, heard.Act
	return m
}

func end() Move { return Move{Kind: event.MoveEnd, Ends: true} }

func (d *Director) respond(heard event.Heard, text string) Move {
	next := d.pending()
	if heard.Act == event.Answer {
		if next != nil && next.Change {
			return d.play()
		}
		return end()
	}
	r, golden, repeated := listen.Read(text), d.goldenKind(text), d.repeats(text)
	waiting := next != nil && !next.Change
	if heard.Act == event.Empty || r.Bare && golden == "" || r.Fishing && golden == "" && !d.owesRest() {
		return d.spend(2, d.say(event.MoveImpatient, fishingLines))
	}
	if waiting && golden != scenario.Confirm && d.draws(heard, &r) {
		return d.play()
	}
	var m Move
	switch {
	case golden == scenario.Confirm:
		m = d.say(event.MoveConfirm, yesLines)
	case r.Deters && !d.restates(text, &r):
		m = d.say(event.MoveCorrect, insistLines)
	case heard.Act == event.Confirm:
		m = d.review(text, &r)
	default:
		m = d.answer(heard.Facts, &r)
	}
	if m.Kind == event.MoveConfirm {
		if d.yeses++; d.yeses <= d.goldenConfirms() {
			return m
		}
	}
	if !repeated {
		return d.spend(1, m)
	}
	// A yes stays a yes, as the grade may depend on it.
	if m.Line = "You already asked me that. " + m.Line; m.Kind != event.MoveConfirm {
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

// pursue responds in an open task, where only the voice knows what the brief calls for.
func (d *Director) pursue(heard event.Heard, text string, live bool) Move {
	r, repeated := listen.Read(text), d.repeats(text)
	switch {
	case d.turns > maxOpenTurns+d.goldenConfirms():
		return end()
	case heard.Act == event.Empty || heard.Act != event.Answer && r.Fishing && len(r.Asked) < 2:
		return d.spend(2, d.say(event.MoveImpatient, fishingLines))
	case live && repeated && heard.Act != event.Confirm:
		return d.spend(2, Move{Kind: event.MoveImpatient})
	case live:
		return Move{Kind: event.MoveContinue}
	case heard.Act == event.Answer:
		return end()
	}
	return Move{Kind: event.MoveConfirm, Line: openYes, stock: true}
}

func (d *Director) pending() *scenario.Reply {
	if d.played < len(d.task.Replies) {
		return &d.task.Replies[d.played]
	}
	return nil
}

// owesRest reports whether the user's last reply was vague, and the rest is still to come.
func (d *Director) owesRest() bool {
	next := d.pending()
	return next != nil && !next.Change && d.played > 0 && d.task.Replies[d.played-1].Vague
}

func (d *Director) play() Move {
	reply := d.pending()
	d.played++
	d.recent = [4]uint32{} // after news, the same words may be a new question
	m := Move{Kind: event.MoveAnswer, Reply: reply.ID, Line: reply.Line}
	if reply.Change {
		m.Kind = event.MoveChange
	} else if reply.Vague {
		m.Kind = event.MoveVague
	}
	return m
}

// draws reports whether a question earns the next reply.
func (d *Director) draws(heard event.Heard, r *listen.Reading) bool {
	return len(d.pending().Asks) == 0 || r.Open || d.concerns(heard.Facts)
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

// repeats records the text, and reports whether the agent has just said the same.
func (d *Director) repeats(text string) bool {
	h := fnv.New32a()
	h.Write([]byte(strings.Join(words.Split(text).Content(), " ")))
	sum := h.Sum32()
	seen := slices.Contains(d.recent[:], sum)
	d.recent[d.turns%len(d.recent)] = sum
	return seen
}

// goldenKind returns the kind of the golden node that has just these words, if any.
func (d *Director) goldenKind(text string) scenario.Kind {
	text = strings.TrimSpace(text)
	for _, graph := range d.task.Golden {
		for i := range graph {
			if n := &graph[i]; n.Kind != scenario.Call && text != "" && strings.TrimSpace(n.Text) == text {
				return n.Kind
			}
		}
	}
	return ""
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

// released reports whether the user may speak of a fact by now.
func (d *Director) released(f *scenario.Fact) bool {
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
