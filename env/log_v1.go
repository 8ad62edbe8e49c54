package env

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/reward/judge"
	"github.com/wildgym/wildgym/scenario"
)

// A version-1 log holds the actions and what the listener, the user and the judge
// said, but no task, tool result or grade. So it needs its scenario unchanged: the
// calls are run again, and the tasks are graded anew. How the dialogue went is
// read from its lines, and never decided by today's director.
type logV1 struct {
	Settings    Settings `json:"settings"`
	Fingerprint string   `json:"fingerprint"`
	Opening     stepV1   `json:"opening"`
	Steps       []stepV1 `json:"steps"`
}

type stepV1 struct {
	Action Message       `json:"action"`
	Limit  string        `json:"limit"` // the action was too large to play or to keep
	Heard  *event.Heard  `json:"heard"`
	Lines  []*event.User `json:"lines"` // a response, the next task's opening, or both
	Judged verdictsV1    `json:"judged"`
}

// verdictsV1 stands in for the judge.
type verdictsV1 map[string]judge.Verdict

func (v verdictsV1) Grade(context.Context, []judge.Rubric, []event.Event) (map[string]judge.Verdict, Usage, error) {
	return v, Usage{}, nil
}

// line returns the step's opening line or its response, or nil.
func (s *stepV1) line(opening bool) *event.User {
	for _, line := range s.Lines {
		if line != nil && (line.Move == event.MoveOpen) == opening {
			return line
		}
	}
	return nil
}

// A migration plays a version-1 log into an episode, which then has a record like any other.
type migration struct {
	*Episode
	openingsLeft int // in the log, the one being played included
}

func (g *Engine) restoreV1(data []byte) (*Episode, Replayed, error) {
	var log logV1
	if err := json.Unmarshal(data, &log); err != nil {
		return nil, Replayed{}, unreadable(err)
	}
	e, err := g.prepareV1(&log)
	if err != nil {
		return nil, Replayed{}, err
	}
	m := &migration{Episode: e, openingsLeft: 1}
	for i := range log.Steps {
		if log.Steps[i].line(true) != nil {
			m.openingsLeft++
		}
	}
	if err := m.play(&log); err != nil {
		return nil, Replayed{}, err
	}
	return e.Fork()
}

func (g *Engine) prepareV1(log *logV1) (*Episode, error) {
	s := log.Settings
	sc, err := g.find(&s)
	if err != nil {
		return nil, err
	}
	if log.Fingerprint == "" || log.Fingerprint != sc.Fingerprint && log.Fingerprint != sc.Formerly {
		return nil, fail(ErrMismatch, "%s has changed since the log was written: its fingerprint was %s and is %s",
			s.Scenario, log.Fingerprint, sc.Fingerprint)
	}
	e, err := g.prepare(sc, s)
	if err != nil {
		return nil, err
	}
	if e.persona, err = e.drawPersona(); err != nil {
		// The log has only the persona's name. Its lines need no more, and new ones get another's manner.
		if e.persona, err = g.Users.Persona("", e.random("persona").Uint64()); err != nil {
			return nil, err
		}
	}
	options := e.noiseOptions()
	options.Released = true
	if e.view, err = noise.New(sc.Tools, options); err != nil {
		return nil, fail(ErrInvalid, "%w", err)
	}
	return e, nil
}

func (m *migration) diverged(what string) error {
	return fail(ErrMismatch, "the log does not replay: at step %d %s", len(m.steps), what)
}

func (m *migration) play(log *logV1) error {
	t := &turn{ctx: context.Background()}
	if err := m.playHistory(t); err != nil {
		return err
	}
	if log.Opening.line(true) == nil {
		return m.diverged("it lacks the user's line")
	}
	m.open(t, log.Opening.line(true))
	m.opening = t.entries
	for i := range log.Steps {
		if m.ended {
			return m.diverged("the episode ends, but the log goes on")
		}
		old := &log.Steps[i]
		t := &turn{ctx: context.Background(), models: models{judge: old.Judged}, unbounded: true}
		if err := m.playStep(t, old, i == len(log.Steps)-1); err != nil {
			return err
		}
		m.finishStep(t)
	}
	return nil
}

func (m *migration) playStep(t *turn, old *stepV1, last bool) error {
	m.beginStep(t, Message{Content: old.Action.Content, ToolCalls: old.Action.ToolCalls})
	if old.Limit != "" {
		return m.truncate(t, old.Limit)
	}
	read := m.read(old.Action, action.ReadReleased)
	if len(read.ToolCalls) > maxCallsPerStep {
		return m.truncate(t, "max_calls_per_step")
	}
	over, err := m.carryOut(t, read, func(t *turn, text string) (bool, error) { return m.playText(t, text, old) })
	switch opening := old.line(true); {
	case err != nil:
		return err
	case opening != nil:
		return m.moveOn(t, opening)
	case !last:
		return nil // the next step shows that the task went on
	case over:
		return m.moveOn(t, nil)
	}
	if limit := m.stepLimit(); limit != "" {
		return m.truncate(t, limit)
	}
	return nil
}

// playText applies the agent's text and the user's response. Having none ended the task.
func (m *migration) playText(t *turn, words string, old *stepV1) (over bool, err error) {
	text := unheard(words)
	if text.Text != "" && m.listens() {
		if old.Heard == nil {
			return false, m.diverged("it lacks the listener's verdict")
		}
		// The log's verdict stands. The reward also needs a reading, which the rules make with no model.
		text.Heard = *old.Heard
		text.Heard.Reading = new(english.Read(m.task.director.ReaderRequest(text.Text, m.conversation, m.task.events)))
	}
	m.adopt(t, entry{Text: text})
	if text.Heard.Act == event.Empty {
		return m.answerEmpty(t), nil
	}
	response := old.line(false)
	if response == nil {
		return true, nil
	}
	m.adopt(t, entry{User: response})
	return response.Move == event.MoveEnd, nil
}

func (m *migration) adopt(t *turn, en entry) {
	m.apply(t, en)
	m.tellDirector(en)
}

func (m *migration) open(t *turn, line *event.User) {
	m.adopt(t, entry{Opens: true})
	m.adopt(t, entry{User: line})
	m.applyPrelude(t)
	m.openingsLeft--
}

// moveOn ends the current task, and opens the one that the line belongs to. With
// no line, a limit had ended the episode, or every task left was blocked.
func (m *migration) moveOn(t *turn, line *event.User) error {
	if err := m.endTask(t, reward.Finished); err != nil {
		return err
	}
	for m.task.index < m.end {
		if limit := m.stepLimit(); line == nil && limit != "" {
			return m.truncate(t, limit)
		}
		if line != nil && m.isOpenedBy(line) {
			m.open(t, line)
			return nil
		}
		if err := m.endTask(t, reward.Blocked); err != nil {
			return err
		}
	}
	if line != nil {
		return m.diverged("the user opens a task, but none is left")
	}
	return nil
}

// isOpenedBy reports whether the line opens the current task, or the task was
// blocked and the line opens a later one. The log does not number its tasks.
func (m *migration) isOpenedBy(line *event.User) bool {
	task := m.currentTask()
	switch {
	case m.openingsLeft >= m.end-m.task.index:
		return true
	case !m.tools.fits(m.Episode):
		return false
	case task.Type != scenario.Open && (line.Voice == event.Scripted || line.Voice == event.Fallback):
		return line.Text == task.SpelledLine || strings.HasPrefix(line.Text, task.Line)
	}
	return task.SpelledLine != "" || !m.wasUnsayable(task)
}

// wasUnsayable is the first release's rule for blocking a task that has no spelled-out
// line: it leans on a task that was blocked, or it is chat about something never shown.
func (m *migration) wasUnsayable(task *scenario.Task) bool {
	blocked := func(r *Result) bool { return r.Status == reward.Blocked }
	if task.Intent == scenario.LongRange && slices.ContainsFunc(m.results, blocked) ||
		task.Intent != "" && blocked(m.results[len(m.results)-1]) {
		return true
	}
	return task.Type == scenario.Chat && slices.ContainsFunc(task.Facts, func(f scenario.Fact) bool {
		failed := f.ShownIn != nil && *f.ShownIn < len(m.results) && !m.results[*f.ShownIn].Success
		said := slices.ContainsFunc(m.conversation, func(l event.Line) bool { return mention.In(l.Text, f.Value) })
		return f.Mode == scenario.Implied && (failed || !said)
	})
}
