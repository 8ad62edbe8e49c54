// Package voice puts the director's moves into words: the pre-written ones, or
// a model's, under checks. It is the server's own, but its prompts' format is public.
package voice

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
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/director"
	"github.com/wildgym/wildgym/usersim/linecheck"
)

// ErrRejected means that the guard rejected every try, and Speech.GiveUp was set.
var ErrRejected = errors.New("the guard rejected every try of the live user")

// Speech is a move to be put into words.
type Speech struct {
	Move         director.Move
	Persona      *director.Persona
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

// Voice is safe for concurrent use.
type Voice struct {
	llm         *llm.Client // or nil
	draft, open *prompt.Prompt
}

// New returns a voice that uses the user's own prompts, where own has them.
func New(client *llm.Client, own map[string]*prompt.Prompt) *Voice {
	return &Voice{llm: client, draft: choosePrompt(own, draftPrompt), open: choosePrompt(own, openPrompt)}
}

// Speak says the move. A line whose Move is event.MoveEnd ends the task, silently
// if it has no text. An error other than ErrRejected means that the LLM is down.
func (v *Voice) Speak(ctx context.Context, sp Speech) (event.User, llm.Usage, error) {
	m := &sp.Move
	user := event.User{Text: m.Line, Move: m.Kind, Reply: m.Reply, Voice: event.Scripted, SpelledOut: m.SpelledOut, Fair: m.Fair}
	var usage llm.Usage
	if !sp.Live || v.llm == nil || m.Ends || m.Blocked {
		return user, usage, nil
	}
	t := v.newTurn(&sp)
	for try := range tries {
		t.data.Rejections = user.Rejections
		reply, err := v.try(ctx, t, sp, try)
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

func (v *Voice) try(ctx context.Context, t *turn, sp Speech, try int) (llm.Reply, error) {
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
	return v.llm.Chat(ctx, req)
}

// A turn is one line in the making.
type turn struct {
	move      *director.Move
	free      bool // the voice pursues a brief, and has no draft
	prompt    *prompt.Prompt
	data      promptData
	guard     linecheck.Check
	maxTokens int
}

// blind reports whether a try is made without the agent's words. The last one before
// giving up is, or an agent could escape its grade with text that derails the voice.
func (t *turn) blind(sp *Speech, try int) bool {
	return sp.GiveUp && try == tries-1 && len(t.data.Conversation) > 0
}

func (v *Voice) newTurn(sp *Speech) *turn {
	m := &sp.Move
	task := m.After.Task()
	t := &turn{move: m, free: task.Type == scenario.Open && !m.Stock}
	t.data = promptData{Style: sp.Persona.Style, Move: string(m.Kind)}
	var seen []string
	for _, line := range sp.Conversation[max(len(sp.Conversation)-maxLines, 0):] {
		line.Text = llm.Clip(line.Text, maxLineBytes)
		t.data.Conversation, seen = append(t.data.Conversation, line), append(seen, line.Text)
	}
	if t.free {
		if t.data.Brief = task.Brief; task.Brief == "" {
			t.data.Brief = task.Line
		}
		t.prompt, t.maxTokens = v.open, 256
		t.guard = linecheck.Check{Source: t.data.Brief, Known: strings.Join(seen, "\n"), Counts: true}
		return t
	}
	t.guard, t.data.Draft = draft(m), m.Line
	for _, value := range t.guard.Keep {
		t.data.Keep = append(t.data.Keep, value.Text)
	}
	t.prompt, t.maxTokens = v.draft, 48+len(m.Line)/2
	return t
}

// draft tells the guard what the move's line must say, and must not.
func draft(m *director.Move) linecheck.Check {
	check := linecheck.Check{Source: m.Line}
	var values []string
	for _, f := range m.After.Task().Facts {
		values = append(values, f.Value)
		if !mention.In(m.Line, f.Value) {
			check.Hidden = append(check.Hidden, f.Value)
		}
	}
	check.Keep = linecheck.Values(m.Line, values)
	return check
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
	said := english.ReadCustomer(text)
	switch {
	case said.AsAgent && !english.ReadCustomer(t.guard.Source).AsAgent:
		return "", "", "it speaks as the assistant"
	case ends && t.move.Heard == event.Answer && !said.GoesOn:
		if kind = event.MoveEnd; text == "" {
			return "", kind, ""
		}
	case t.free && t.move.Kind != event.MoveOpen && said.Agrees:
		kind = event.MoveConfirm
	}
	return text, kind, t.guard.Fault(text)
}

// openFallback acts as the scripted user would, which starts with the whole brief.
func openFallback(m *director.Move, conversation []event.Line) (string, event.Move) {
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
