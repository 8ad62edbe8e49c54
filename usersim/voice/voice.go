// Package voice puts the director's moves into words: the pre-written ones, or a
// model's, which code and read-back then check. It is the server's own, but the
// format of its prompts is public.
package voice

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/prompt"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/usersim/director"
)

// ErrRejected means that every try was rejected, and Speech.GiveUp was set.
var ErrRejected = errors.New("every try of the live user was rejected")

// Speech is a move to be put into words.
type Speech struct {
	Move         director.Move
	Persona      *director.Persona
	Conversation []event.Line
	Seed         uint64
	Language     Language
	Live         bool
	ReadBack     bool // without it, only code checks a live line
	GiveUp       bool // rather than fall back to the pre-written line
}

const (
	tries = 3
	// retryTemperature keeps a retry from repeating a line that was rejected at temperature 0.
	retryTemperature = 0.5
)

// Voice is safe for concurrent use.
type Voice struct {
	llm         *llm.Client // or nil
	readBack    *reader.ReadBack
	draft, open *prompt.Prompt
	move        *prompt.Prompt // nil if the user's own prompt for drafts is to serve for every line
}

// New returns a voice that uses the user's own prompts, where own has them.
func New(client *llm.Client, readBack *reader.ReadBack, own map[string]*prompt.Prompt) *Voice {
	v := &Voice{llm: client, readBack: readBack, draft: choosePrompt(own, draftPrompt), open: choosePrompt(own, openPrompt)}
	if own[draftPrompt] == nil || own[movePrompt] != nil {
		v.move = choosePrompt(own, movePrompt)
	}
	return v
}

// Speak says the move. A line whose Move is event.MoveEnd ends the task, silently
// if it has no text. An error other than ErrRejected means that an LLM is down.
func (v *Voice) Speak(ctx context.Context, sp Speech) (event.User, llm.Usage, error) {
	var usage llm.Usage
	m := &sp.Move
	user := event.User{Text: m.Line, Move: m.Kind, Reply: m.Reply, Voice: event.Scripted, SpelledOut: m.SpelledOut, Fair: m.Fair}
	if !sp.Live || v.llm == nil || m.Ends || m.Blocked {
		return user, usage, nil
	}
	scripted := fallback(&sp)
	for try := range tries {
		a := v.newAttempt(&sp, &scripted, try, user.Rejections)
		if a == nil {
			break
		}
		result, err := v.try(ctx, a, &usage)
		if err != nil {
			return event.User{}, usage, err
		}
		if result.reason != "" {
			user.Rejections = append(user.Rejections, result.reason)
			continue
		}
		user.Text, user.Move, user.Voice, user.Unread = result.text, result.kind, a.voice, !sp.ReadBack
		user.Lifts = result.lifts
		return user, usage, nil
	}
	// Each try in an open task has seen the agent's words, which may be why it failed.
	derailed := m.Free() && m.Turn > 0 && !sp.Language.Foreign()
	if sp.GiveUp && !scripted.Ends && !derailed {
		return event.User{}, usage, fmt.Errorf("%w: %s", ErrRejected, strings.Join(user.Rejections, "; "))
	}
	if sp.Language.Foreign() && !scripted.Ends {
		user.Rejections = append(user.Rejections, "the fallback is the pre-written line, which is not in "+sp.Language.name)
	}
	user.Text, user.Move, user.Voice = scripted.Line, scripted.Kind, event.Fallback
	return user, usage, nil
}

// A result is a line and the move that it makes, or why it is rejected.
type result struct {
	text   string
	kind   event.Move
	lifts  []string
	reason string
}

// try has the model write a line, and checks it. It adds its calls to usage.
func (v *Voice) try(ctx context.Context, a *attempt, usage *llm.Usage) (result, error) {
	messages, err := a.prompt.Render(a.data)
	if err != nil {
		return result{reason: "the prompt could not be used: " + err.Error()}, nil //nolint:nilerr // the agent's text may be the cause
	}
	req := llm.Request{
		Messages:  messages,
		Seed:      new(seed.New(a.speech.Seed, "voice", strconv.Itoa(a.number)).Uint64() >> 33), // some servers take only 31 bits
		MaxTokens: 256 + len(a.move.Line)/2,
		Share:     a.move.Turn == 0, // a group's episodes open alike
	}
	if a.number > 0 {
		req.Temperature = new(retryTemperature)
	}
	reply, err := v.llm.Chat(ctx, req)
	usage.Add(reply.Usage)
	if err != nil {
		return a.failed(err)
	}
	if reply.CutOff {
		return result{reason: "it was cut off"}, nil
	}
	return v.judge(ctx, a, reply.Content, usage)
}

// failed turns an error that the agent's text may have caused into a rejection, so that the agent keeps its grade.
func (a *attempt) failed(err error) (result, error) {
	switch {
	case errors.Is(err, reader.ErrUnusable):
		return result{reason: err.Error()}, nil
	case errors.Is(err, llm.ErrContextFull):
		return result{reason: llm.ErrContextFull.Error()}, nil
	case errors.Is(err, llm.ErrRefused) && len(a.data.Conversation) > 0:
		return result{reason: llm.ErrRefused.Error()}, nil
	}
	return result{}, err
}

// fallback returns what the scripted user would do. In an open task, that starts with the whole brief.
func fallback(sp *Speech) director.Move {
	m := sp.Move
	if !m.Free() || m.Kind == event.MoveOpen {
		return m
	}
	return m.After.Scripted(m.Heard)
}
