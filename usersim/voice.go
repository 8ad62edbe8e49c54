package usersim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/prompt"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/reader/english/words"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/director"
	"github.com/wildgym/wildgym/usersim/linecheck"
)

// ErrRejected means that the guard rejected every try, and Speech.GiveUp was set.
var ErrRejected = errors.New("the guard rejected every try of the live user")

// Speech is a move to be put into words.
type Speech struct {
	Move         Move
	Persona      *Persona
	Conversation []event.Line
	Seed         uint64
	Live, GiveUp bool
}

const (
	tries = 3
	// retryTemperature keeps a retry from repeating a line that was rejected at temperature 0.
	retryTemperature = 0.5
	// The voice sees no more of the conversation than this, so a turn's cost is bounded.
	maxLines     = 24
	maxLineBytes = 2000

	endMark = "[END]"
)

// voiceData is what voice.tmpl and open.tmpl see.
type voiceData struct {
	Style        string
	Move         string
	Conversation []event.Line
	Draft        string
	Keep         []string
	Brief        string
	Rejections   []string
}

// Speak says the move. A line whose Move is event.MoveEnd ends the task, silently
// if it has no text. An error other than ErrRejected means that the LLM is down.
func (s *Sim) Speak(ctx context.Context, sp Speech) (event.User, llm.Usage, error) {
	m := &sp.Move
	user := event.User{Text: m.Line, Move: m.Kind, Reply: m.Reply, Voice: event.Scripted, SpelledOut: m.SpelledOut, Fair: m.Fair}
	var usage llm.Usage
	if !sp.Live || s.llm == nil || m.Ends || m.Blocked {
		return user, usage, nil
	}
	t := s.newTurn(&sp)
	for try := range tries {
		t.data.Rejections = user.Rejections
		reply, err := s.try(ctx, t, sp, try)
		usage.Add(reply.Usage)
		if errors.Is(err, llm.ErrContextFull) || errors.Is(err, errTemplate) {
			// The agent's text may be the cause, so this never gives the episode up.
			user.Rejections, sp.GiveUp = append(user.Rejections, "the prompt could not be used: "+err.Error()), false
			break
		} else if err != nil {
			return event.User{}, usage, err
		}
		text, kind, reason := t.judge(reply)
		if reason == "" && t.free && t.blind(&sp, try) {
			sp.GiveUp = false // the model works, but this line cannot have followed from the chat
			break
		} else if reason == "" {
			if user.Text, user.Move, user.Voice = text, kind, event.Live; try > 0 {
				user.Voice = event.Retried
			}
			return user, usage, nil
		}
		user.Rejections = append(user.Rejections, reason)
	}
	if sp.GiveUp {
		return event.User{}, usage, fmt.Errorf("%w: %s", ErrRejected, strings.Join(user.Rejections, "; "))
	}
	if user.Voice = event.Fallback; t.free {
		user.Text, user.Move = openFallback(m, sp.Conversation)
	}
	return user, usage, nil
}

var errTemplate = errors.New("it failed to render")

func (s *Sim) try(ctx context.Context, t *turn, sp Speech, try int) (llm.Reply, error) {
	data := t.data
	if t.blind(&sp, try) {
		data.Conversation = slices.DeleteFunc(slices.Clone(data.Conversation), func(l event.Line) bool { return !l.FromUser })
	}
	messages, err := t.prompt.Render(data)
	if err != nil {
		return llm.Reply{}, fmt.Errorf("%w: %w", errTemplate, err)
	}
	req := llm.Request{
		Messages:  messages,
		Seed:      new(seed.New(sp.Seed, "voice", strconv.Itoa(try)).Uint64() >> 33), // some servers take only 31 bits
		MaxTokens: t.maxTokens,
		Share:     sp.Move.Kind == event.MoveOpen,
	}
	if try > 0 {
		req.Temperature = new(retryTemperature)
	}
	return s.llm.Chat(ctx, req)
}

// A turn is one line in the making.
type turn struct {
	move      *Move
	free      bool // the voice pursues a brief, and has no draft
	prompt    *prompt.Prompt
	data      voiceData
	guard     *linecheck.Guard
	maxTokens int
}

// blind reports whether a try is made without the agent's words. The last one before
// giving up is, or an agent could escape its grade with text that derails the voice.
func (t *turn) blind(sp *Speech, try int) bool {
	return sp.GiveUp && try == tries-1 && len(t.data.Conversation) > 0
}

func (s *Sim) newTurn(sp *Speech) *turn {
	m := &sp.Move
	task := m.After.Task()
	t := &turn{move: m, free: task.Type == scenario.Open && !m.Stock}
	t.data = voiceData{Style: sp.Persona.Style, Move: string(m.Kind)}
	var seen []string
	for _, line := range sp.Conversation[max(len(sp.Conversation)-maxLines, 0):] {
		line.Text = llm.Clip(line.Text, maxLineBytes)
		t.data.Conversation, seen = append(t.data.Conversation, line), append(seen, line.Text)
	}
	if t.free {
		if t.data.Brief = task.Brief; task.Brief == "" {
			t.data.Brief = task.Line
		}
		t.prompt, t.maxTokens = s.prompts[openPrompt], 256
		t.guard = linecheck.ForBrief(t.data.Brief, seen)
		return t
	}
	t.guard = linecheck.ForDraft(draft(m))
	t.data.Draft, t.data.Keep = m.Line, t.guard.Keep()
	t.prompt, t.maxTokens = s.prompts[voicePrompt], 48+len(m.Line)/2
	return t
}

// draft tells the guard what the move's line must say, and must not.
func draft(m *Move) linecheck.Draft {
	d := linecheck.Draft{Line: m.Line, Loose: m.Stock, Yes: m.Kind == event.MoveConfirm, Request: m.Kind == event.MoveOpen}
	for i := range m.After.Task().Facts {
		f := &m.After.Task().Facts[i]
		// The guard sorts these by whether the line has them.
		d.Values = append(d.Values, f.Value)
		if f.Phrase != "" && m.After.Released(f) {
			d.Phrases = append(d.Phrases, f.Phrase)
		}
	}
	return d
}

// judge returns the line and the move that it makes, or why it is rejected.
func (t *turn) judge(reply llm.Reply) (text string, kind event.Move, reason string) {
	if reply.CutOff {
		return "", "", "it was cut off"
	}
	text, kind = reply.Content, t.move.Kind
	ends := t.free && strings.Contains(text, endMark)
	if ends {
		text = strings.ReplaceAll(text, endMark, "")
	}
	text = linecheck.Tidy(text)
	said := words.Split(text)
	if ends && t.move.Heard == event.Answer && !words.HasYes(farewell.Without(said)) && !strings.Contains(text, "?") {
		if kind = event.MoveEnd; text == "" {
			return "", kind, ""
		}
	} else if t.free && t.move.Heard == event.Confirm && words.SaysYes(said) {
		kind = event.MoveConfirm
	}
	return text, kind, t.guard.Check(text)
}

// These agree to nothing that is still to be done.
var farewell = words.NewPhrases(`^ok|okay|alright|perfect|fine, that|it|this|all|everything is all? right|fine|ok|okay|good, sounds|looks good|great`)

// openFallback acts as the scripted user would, which starts with the whole brief.
func openFallback(m *Move, conversation []event.Line) (string, event.Move) {
	brief := event.Line{FromUser: true, Text: m.After.Task().Line}
	thisTask := conversation[max(len(conversation)-2*m.After.Turns(), 0):]
	switch {
	case m.Kind == event.MoveOpen:
		return m.Line, m.Kind
	case !slices.Contains(thisTask, brief):
		return brief.Text, event.MoveContinue
	case m.Heard == event.Answer:
		return "", event.MoveEnd
	}
	return director.OpenYes, event.MoveConfirm
}
