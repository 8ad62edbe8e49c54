package env

import (
	"slices"

	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
)

// rerender returns a copy of the episode under another noise level's names. The
// agent's calls and the errors that name them are reworded, and all else stays.
func (e *Episode) rerender(level string) (*Episode, Replayed, error) {
	target := &Episode{setup: e.setup, progress: progress{scenario: e.scenario}}
	target.settings.Noise = level
	var err error
	if target.view, err = noise.New(e.scenario.Tools, target.noiseOptions()); err != nil {
		return nil, Replayed{}, fail(ErrInvalid, "%w", err)
	}
	steps := slices.Clone(e.steps)
	for i := range steps {
		if !target.rewordStep(&steps[i]) {
			return nil, Replayed{}, fail(ErrMismatch,
				"step %d has a mistake in names that would be none under %s noise, so it cannot be re-rendered", i+1, level)
		}
	}
	return e.copyWith(target.setup, steps)
}

// rewordStep puts a copy of a step that was played under other names into this
// episode's. It reports false if that would change what a call means.
func (e *Episode) rewordStep(s *step) bool {
	read := s.Action
	if s.Parsed != nil {
		read = *s.Parsed
	}
	read.ToolCalls, s.Entries = slices.Clone(read.ToolCalls), slices.Clone(s.Entries)
	next := 0
	for i, en := range s.Entries {
		if en.Call == nil || next == len(read.ToolCalls) {
			continue
		}
		if s.Entries[i].Call = e.rewordCall(&read.ToolCalls[next], en.Call); s.Entries[i].Call == nil {
			return false
		}
		next++
	}
	if s.Parsed != nil {
		s.Action, s.Parsed = e.written(read), &read
	} else {
		s.Action = read
	}
	return true
}

// rewordCall renames a call in place, and returns its outcome in the new names.
// It returns nil if the call would be right in one set of names and wrong in the other.
func (e *Episode) rewordCall(c *ToolCall, played *playedCall) *playedCall {
	was := &played.Event
	if was.Tool != "" {
		renamed := e.outbound(c.ID, was.Tool, was.Args)
		c.Name = renamed.Name
		if was.Problem != event.Malformed {
			c.Arguments = renamed.Arguments
		}
	}
	checked := e.checkNames(*c)
	now := &checked.Event
	switch {
	case now.Tool != was.Tool || reachedTool(now) != reachedTool(was):
		return nil
	case !reachedTool(now):
		return checked
	case !jsonv.Equal(now.Args, was.Args):
		return nil
	}
	reworded := *played
	reworded.Event.Said = c.Name
	e.rewordOrder(&reworded.Event.Trouble)
	switch was.Problem {
	case event.BadName, event.BadType, event.BadValue:
		e.breaksSchema(&reworded.Event)
	case event.Refused:
		reject(&reworded.Event, event.Refused, e.view.Error(was.Tool, played.Refusal))
	}
	return &reworded
}
