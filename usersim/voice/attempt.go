package voice

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/prompt"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/director"
	"github.com/wildgym/wildgym/usersim/linecheck"
)

// The voice sees no more of the conversation than this, so a turn's cost is bounded.
const (
	maxLines     = 24
	maxLineBytes = 2000
	// Old lines go this many at a time, so that most prompts start as the one before did.
	linesDropped = 8
)

// An attempt is one try at a line: what the model is told, and what code then checks.
type attempt struct {
	speech *Speech
	move   *director.Move
	number int
	voice  event.Voice // of its line, if that passes
	prompt *prompt.Prompt
	data   promptData
	check  linecheck.Check
}

// newAttempt returns nil if there is nothing left to say.
//
// The last try only rewords what the scripted user would say, and sees nothing of the
// chat. So an agent cannot make it fail, and escape its grade, with text that derails a model.
func (v *Voice) newAttempt(sp *Speech, scripted *director.Move, number int, rejections []string) *attempt {
	a := &attempt{speech: sp, move: &sp.Move, number: number, voice: event.Live, prompt: v.draft}
	a.data = promptData{Style: sp.Persona.Style, Language: sp.Language.name, Today: sp.Move.After.Today(), Move: string(sp.Move.Kind)}
	if number > 0 {
		a.voice = event.Retried
	}
	// An open task's scripted user is a poor one, so it is reworded only where it cannot be said as it is.
	pursues := sp.Move.Free() && !sp.Language.Foreign()
	if number == tries-1 && !pursues {
		if scripted.Ends {
			return nil
		}
		if sp.Move.Free() {
			a.voice = event.Fallback
		}
		a.move, a.data.Move = scripted, string(scripted.Kind)
		a.convey(nil)
		return a
	}
	a.data.Conversation, a.data.Rejections = recent(sp.Conversation), rejections
	switch {
	case sp.Move.Free():
		a.prompt = v.open
		a.pursue()
	case sp.Move.Meaning != nil && v.move != nil:
		a.prompt = v.move
		a.convey(sp.Move.Meaning)
	default:
		a.convey(nil)
	}
	a.direct()
	return a
}

func recent(conversation []event.Line) []event.Line {
	over := max(len(conversation)-maxLines, 0)
	start := (over + linesDropped - 1) / linesDropped * linesDropped
	lines := slices.Clone(conversation[start:])
	for i := range lines {
		lines[i].Text = llm.Clip(lines[i].Text, maxLineBytes)
	}
	return lines
}

func joined(lines []event.Line) string {
	var all strings.Builder
	for _, line := range lines {
		all.WriteString(line.Text + "\n")
	}
	return all.String()
}

// pursue sets the attempt up for an open task.
func (a *attempt) pursue() {
	task := a.move.After.Task()
	a.data.Brief = cmp.Or(task.Brief, task.Line)
	a.check = linecheck.Check{Source: a.data.Brief, Known: joined(a.data.Conversation), Counts: true, Foreign: a.speech.Language.Foreign()}
}

// convey sets the attempt up to say a move: from its meaning, or with none from its pre-written line.
func (a *attempt) convey(meaning *scenario.Meaning) {
	m := a.move
	a.check = linecheck.Check{Source: m.Line, Foreign: a.speech.Language.Foreign()}
	given := m.Line
	if meaning == nil {
		a.data.Draft = m.Line
	} else {
		a.data.Meaning, given = meaning.Says, prompt.Outline(meaning.Says)
		a.check.Known = given
	}
	var values []string
	allowed := mention.Read(m.Line + "\n" + given)
	for _, fact := range m.After.Task().Facts {
		values = append(values, fact.Value)
		if m.Repeatable(&fact) {
			a.check.Known += "\n" + fact.Value
		} else if !allowed.States(fact.Value) {
			a.check.Hidden = append(a.check.Hidden, fact.Value)
		}
	}
	if chat := a.data.Conversation; m.Kind == event.MoveCorrect && len(chat) > 0 { // "Not the 15th."
		a.check.Known += "\n" + chat[len(chat)-1].Text
	}
	for _, value := range linecheck.Values(m.Line, values) {
		if !mention.In(given, value.Text) {
			continue
		}
		a.check.Keep = append(a.check.Keep, value)
		if value.Verbatim || !a.check.Foreign && meaning == nil {
			a.data.Keep = append(a.data.Keep, value.Text)
		}
	}
}
