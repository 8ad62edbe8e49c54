package director

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/voice/script"
)

// lookBack is how much of the conversation is searched for a value in another spelling.
const lookBack = 256 << 10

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
	d := Director{scenario: sc, task: t, patience: patience}
	m := Move{Kind: event.MoveOpen, Line: t.Line, Meaning: t.Meaning}
	// "And in Rome?" means something else once the task before it is gone, even if Rome was named.
	contextLost := t.PointsAtNothing || t.Intent == scenario.LongRange && slices.Contains(past, Skipped) ||
		t.Intent != "" && len(past) > 0 && past[len(past)-1] == Skipped
	var unseen script.Facts
	for j := range t.Facts {
		f := &t.Facts[j]
		if len(past) == 0 || f.Mode != scenario.Implied {
			continue
		}
		failed := f.ShownIn != nil && *f.ShownIn >= 0 && *f.ShownIn < len(past) && past[*f.ShownIn] != Succeeded
		// A domain's binder has settled what a pointer means, whether or not the value was ever written.
		if contextLost || failed || t.Domain == "" && !shown(conversation, f.Value) {
			unseen.Add(f, f.Value, t.Line)
			d.spelled.add(j)
		}
	}
	switch {
	case unseen == nil && !contextLost:
	case t.SpelledLine != "":
		m.Line, m.Meaning, m.SpelledOut = t.SpelledLine, nil, true
	case t.Type == scenario.Chat, contextLost:
		m.Blocked = true
	default:
		m.Line, m.Meaning, m.SpelledOut = script.Spelled(t.Line, unseen), nil, true
	}
	m.After = d
	return d, m
}

func shown(conversation []event.Line, value string) bool {
	budget := lookBack
	for _, line := range slices.Backward(conversation) {
		if budget > 0 || strings.Contains(line.Text, value) {
			read := llm.Clip(line.Text, reader.MaxBytes) // nobody reads the middle of a huge text
			if budget -= len(read); mention.In(read, value) {
				return true
			}
		}
	}
	return false
}
