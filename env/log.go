package env

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/jsonv"
)

const logVersion = 1

// A storedLog is all that it takes to rebuild an episode. Its JSON is a file format.
type storedLog struct {
	Version     int      `json:"wildgym_log"`
	Settings    Settings `json:"settings"`
	Fingerprint string   `json:"fingerprint"`
	Opening     tape     `json:"opening"`
	Steps       []entry  `json:"steps"`
}

type entry struct {
	Action Message `json:"action"`
	Limit  string  `json:"limit,omitempty"` // the action was too large to play or to keep
	tape
}

// Log returns the episode so far, in the form that Restore takes.
func (e *Episode) Log() string {
	text, err := json.Marshal(storedLog{logVersion, e.settings, e.scenario.Fingerprint, e.opening, e.log})
	if err != nil {
		panic(err) // only a number that is not finite could fail, and Reset refuses those
	}
	return string(text)
}

func parseLog(text string) (storedLog, error) {
	var log storedLog
	err := json.Unmarshal([]byte(text), &log)
	switch {
	case log.Version > logVersion:
		return log, fail(ErrInvalid, "the log has version %d, and this wildgym reads up to %d: upgrade it", log.Version, logVersion)
	case err != nil:
		return log, fail(ErrInvalid, "the log cannot be read: %w", err)
	case log.Version < 1:
		return log, fail(ErrInvalid, `this is no episode log: it lacks "wildgym_log"`)
	}
	return log, nil
}

// Restore replays a log into a new episode, with no LLM call. With a noise
// level, it plays the same calls under that level's names.
func (g *Engine) Restore(text, noiseLevel string) (*Episode, Replayed, error) {
	log, err := parseLog(text)
	if err != nil {
		return nil, Replayed{}, err
	}
	s := log.Settings
	sc, err := g.find(&s)
	if err != nil {
		return nil, Replayed{}, err
	}
	if sc.Fingerprint != log.Fingerprint {
		return nil, Replayed{}, fail(ErrMismatch, "%s has changed since the log was written: its fingerprint was %s and is %s",
			s.Scenario, log.Fingerprint, sc.Fingerprint)
	}
	s.Noise = cmp.Or(noiseLevel, s.Noise)
	e, err := g.prepare(sc, s)
	if err != nil {
		return nil, Replayed{}, err
	}
	past, err := e.replay(log)
	if err != nil {
		return nil, Replayed{}, err
	}
	return e, past, nil
}

func (e *Episode) replay(log storedLog) (past Replayed, err error) {
	var written *noise.View // the names that the log is in, if they are not the episode's
	if log.Settings.Noise != e.settings.Noise {
		if written, err = e.newView(log.Settings.Noise); err != nil {
			return past, fail(ErrInvalid, "%w", err)
		}
	}
	ctx := context.Background()
	if past.Start, err = e.start(&turn{ctx: ctx, replay: &log.Opening}); err != nil {
		return past, err
	}
	for _, played := range log.Steps {
		if e.ended {
			return past, e.diverged("the episode ends, but the log goes on")
		}
		if written != nil {
			if played.Action, err = e.translate(played.Action, written); err != nil {
				return past, err
			}
		}
		t := &turn{ctx: ctx, replay: &played.tape}
		out, err := e.step(t, entry{Action: played.Action, Limit: played.Limit})
		if err != nil {
			return past, err
		}
		if len(t.tape.Lines) != len(played.Lines) {
			return past, e.diverged("the user no longer speaks")
		}
		said := played.Action
		if said.Role = "assistant"; out.Action != nil && len(said.ToolCalls) > 0 {
			said = *out.Action // with the ids that its results carry
		}
		past.Start.Messages = append(append(past.Start.Messages, said), out.Messages...)
		past.StepRewards = append(past.StepRewards, out.Reward)
		past.Terminated, past.Truncated = out.Terminated, out.Truncated
	}
	past.Grades = e.results
	return past, nil
}

// translate rewrites an action's calls from the names of another view into the episode's.
func (e *Episode) translate(a Message, from *noise.View) (Message, error) {
	read := a
	if len(a.ToolCalls) == 0 {
		if read, _ = e.read(a, from); len(read.ToolCalls) == 0 {
			return a, nil
		}
	}
	read.Role, read.ToolCalls = "", slices.Clone(read.ToolCalls)
	for i := range read.ToolCalls {
		c := &read.ToolCalls[i]
		args, _ := e.arguments(c.Arguments)
		was, _ := from.Inbound(c.Name, args)
		if was.Tool != "" {
			renamed := e.outbound(c.ID, was.Tool, was.Args)
			if c.Name = renamed.Name; !args.IsZero() {
				c.Arguments = renamed.Arguments
			}
		}
		args, _ = e.arguments(c.Arguments)
		now, _ := e.view.Inbound(c.Name, args)
		if now.Tool != was.Tool || (now.Problem == "") != (was.Problem == "") || was.Problem == "" && !jsonv.Equal(now.Args, was.Args) {
			return a, fail(ErrMismatch, "step %d has a mistake in names that would be none under %s noise, so it cannot be re-rendered",
				len(e.log)+1, e.settings.Noise)
		}
	}
	if len(a.ToolCalls) == 0 {
		return e.written(read), nil
	}
	return read, nil
}
