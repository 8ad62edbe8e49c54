package env

import (
	"errors"
	"strconv"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/reward/judge"
	"github.com/wildgym/wildgym/usersim"
)

// A tape holds the listener's, the voice's and the judge's outputs in one step.
// It holds the accepted outputs, scripted ones too, and not raw completions, so
// that a log still replays after the prompts, the guard or the rules have changed.
type tape struct {
	Heard  *event.Heard             `json:"heard,omitempty"`
	Lines  []*event.User            `json:"lines,omitempty"`
	Judged map[string]judge.Verdict `json:"judged,omitempty"`
}

func (e *Episode) diverged(what string) error {
	return fail(ErrMismatch, "the log does not replay: at step %d %s", len(e.log), what)
}

func (e *Episode) listen(t *turn, text string) (event.Heard, error) {
	if t.replay != nil {
		if t.tape.Heard = t.replay.Heard; t.tape.Heard == nil {
			return event.Heard{}, e.diverged("it lacks the listener's verdict")
		}
		return *t.tape.Heard, nil
	}
	heard, usage, err := e.engine.Users.Listen(t.ctx, &e.task.director, text, e.acted(), e.settings.Listener == modelListener)
	if err != nil {
		return heard, outage(t.ctx, "listener", err)
	}
	e.listener.Add(usage)
	t.tape.Heard = &heard
	return heard, nil
}

func (e *Episode) voice(t *turn, move usersim.Move) (*event.User, error) {
	if t.replay != nil {
		next := len(t.tape.Lines)
		if next >= len(t.replay.Lines) || t.replay.Lines[next] == nil || t.replay.Lines[next].Reply != move.Reply {
			return nil, e.diverged("it lacks the user's line")
		}
		t.tape.Lines = t.replay.Lines[:next+1]
		return t.tape.Lines[next], nil
	}
	speech := usersim.Speech{
		Move: move, Persona: e.persona, Conversation: e.conversation,
		Seed: seed.New(e.random("voice").Uint64()+e.settings.VoiceSeed, strconv.Itoa(len(e.conversation))).Uint64(),
		Live: e.settings.User == liveUser, GiveUp: e.settings.OnReject == giveUp,
	}
	line, usage, err := e.engine.Users.Speak(t.ctx, speech)
	switch {
	case errors.Is(err, usersim.ErrRejected):
		return nil, fail(ErrGivenUp, "%w", err)
	case err != nil:
		return nil, outage(t.ctx, "user", err)
	}
	e.user.Add(usage)
	t.tape.Lines = append(t.tape.Lines, &line)
	return &line, nil
}

func (e *Episode) consultJudge(t *turn) (map[string]judge.Verdict, error) {
	if t.replay != nil {
		t.tape.Judged = t.replay.Judged
		return t.tape.Judged, nil
	}
	if e.engine.Judge == nil || e.settings.Reward != reward.Hybrid {
		return nil, nil
	}
	rubrics := reward.Rubrics(e.currentTask())
	if len(rubrics) == 0 {
		return nil, nil
	}
	verdicts, usage, err := e.engine.Judge.Grade(t.ctx, rubrics, e.task.events)
	if err != nil {
		return nil, outage(t.ctx, "judge", err)
	}
	e.judge.Add(usage)
	t.tape.Judged = verdicts
	return verdicts, nil
}
