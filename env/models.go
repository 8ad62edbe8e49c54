package env

import (
	"context"
	"errors"
	"strconv"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/reward/judge"
	"github.com/wildgym/wildgym/usersim"
	"github.com/wildgym/wildgym/usersim/director"
)

// models are the only parts of an episode that may wait on an LLM. Each returns
// its usage even when it fails.
type models struct {
	readers readers
	voice   voice
	judge   rubricJudge // nil leaves rubrics unjudged
}

type readers interface {
	Reader(useModel bool) reader.Reader
}

type voice interface {
	Speak(ctx context.Context, speech usersim.Speech) (event.User, Usage, error)
}

type rubricJudge interface {
	Grade(ctx context.Context, rubrics []judge.Rubric, events []event.Event) (map[string]judge.Verdict, Usage, error)
}

func (g *Engine) newTurn(ctx context.Context) *turn {
	t := &turn{ctx: ctx, models: models{readers: g.Users, voice: g.Users}}
	if g.Judge != nil {
		t.judge = g.Judge
	}
	return t
}

// checkModel refuses settings that need a model which the server lacks.
func (e *Episode) checkModel() error {
	s := &e.settings
	if s.User == liveUser && e.engine.Users.Model() == "" {
		return fail(ErrMismatch, "a live user needs a model: start the server with --user-model")
	}
	if s.Listener == modelListener && e.engine.Users.ReaderModel() == "" {
		return fail(ErrMismatch, "a model listener needs a model: start the server with --reader-model or --user-model")
	}
	return nil
}

// spend adds to a role's usage.
func (e *Episode) spend(role string, usage Usage) {
	if usage == (Usage{}) {
		return
	}
	if e.usage == nil {
		e.usage = map[string]Usage{}
	}
	usage.Add(e.usage[role])
	e.usage[role] = usage
}

// listen has a text read, and returns how the user takes it.
func (e *Episode) listen(t *turn, text string) (event.Heard, error) {
	request := e.task.director.ReaderRequest(text, e.conversation, e.task.events)
	done := t.awaitModel(e.settings.Listener == modelListener)
	reading, usage, err := t.readers.Reader(e.settings.Listener == modelListener).Read(t.ctx, request)
	done()
	e.spend("listener", usage)
	if err != nil {
		return event.Heard{}, outage(t.ctx, "reader", err)
	}
	return e.task.director.Hear(&reading, e.acted()), nil
}

// speak has the user put a move into words, and returns the move that it turned out to be.
func (e *Episode) speak(t *turn, move director.Move) (event.Move, error) {
	speech := usersim.Speech{
		Move: move, Persona: e.persona, Conversation: e.conversation,
		Seed: seed.New(e.random("voice").Uint64()+e.settings.VoiceSeed, strconv.Itoa(len(e.conversation))).Uint64(),
		Live: e.settings.User == liveUser, GiveUp: e.settings.OnReject == giveUp,
		Language: e.settings.language(), ReadBack: e.settings.ReadBack == modelReadBack,
	}
	done := t.awaitModel(speech.Live)
	line, usage, err := t.voice.Speak(t.ctx, speech)
	done()
	e.spend("user", usage)
	switch {
	case errors.Is(err, usersim.ErrRejected):
		return "", fail(ErrGivenUp, "%w", err)
	case err != nil:
		return "", outage(t.ctx, "user", err)
	}
	e.apply(t, entry{User: &line})
	e.task.director.Said(&line)
	return line.Move, nil
}

func (e *Episode) consultJudge(t *turn) (map[string]judge.Verdict, error) {
	if t.judge == nil || !e.protocol.judged {
		return nil, nil
	}
	rubrics := reward.Rubrics(e.currentTask())
	if len(rubrics) == 0 {
		return nil, nil
	}
	done := t.awaitModel(true)
	verdicts, usage, err := t.judge.Grade(t.ctx, rubrics, e.task.events)
	done()
	e.spend("judge", usage)
	if err != nil {
		return nil, outage(t.ctx, "judge", err)
	}
	return verdicts, nil
}
