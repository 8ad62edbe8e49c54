package run

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/textfile"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Read streams the episodes of one or several runs, and ends at the first error.
// A last line that is cut short, as in a run that is going on or was killed, is
// left out with a note to warnings. A mix of reward rules gets a note too.
func Read(warnings io.Writer, paths ...string) iter.Seq2[*Episode, error] {
	return func(yield func(*Episode, error) bool) {
		rules := RulesWatch{Warnings: warnings}
		for _, path := range paths {
			for stored, err := range lines(path) {
				if errors.Is(err, errTorn) && stored.last {
					fmt.Fprintf(warnings, "%v, and is left out; the rollout command that wrote it will finish the run\n", err)
					continue
				}
				if err == nil {
					rules.See(path, stored.episode.RulesVersion)
				}
				if !yield(stored.episode, err) || err != nil {
					return
				}
			}
		}
	}
}

// RulesWatch warns, once, when episodes that different reward rules graded are put together.
type RulesWatch struct {
	Warnings io.Writer

	firstPath string
	first     int
	warned    bool
}

// See notes the version of the rules that graded an episode of this file.
func (w *RulesWatch) See(path string, version int) {
	if w.first == 0 {
		w.firstPath, w.first = path, version
	}
	if version != w.first && !w.warned {
		w.warned = true
		fmt.Fprintf(w.Warnings, "warning: %s has grades by version %d of the reward rules, and %s by version %d: their rewards are not comparable\n",
			w.firstPath, w.first, path, version)
	}
}

// line is a record of a run's file, with its episode if it could be read.
type line struct {
	textfile.Record
	episode *Episode
	last    bool // set only on a line that is cut short
}

// lines streams the lines of one file, and ends at the first error.
func lines(path string) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		var torn line
		var tornErr error
		for record, err := range records(path) {
			if tornErr != nil {
				yield(torn, tornErr)
				return
			}
			e, fault := decode([]byte(record.Text))
			// A cut can fall inside a character, which makes the line no text at all.
			if errors.Is(fault, errTorn) && record.Text != "" {
				torn, tornErr = line{Record: record}, record.Errorf("%w", fault)
				continue
			}
			if err == nil && fault != nil {
				err = record.Errorf("%w", fault)
			}
			if err != nil {
				yield(line{Record: record}, err)
				return
			}
			if !yield(line{Record: record, episode: e}, nil) {
				return
			}
		}
		if tornErr != nil {
			torn.last = true
			yield(torn, tornErr)
		}
	}
}

// records is textfile.Records without the zeros that a machine which loses power
// can leave after what was written.
func records(path string) iter.Seq2[textfile.Record, error] {
	return func(yield func(textfile.Record, error) bool) {
		for record, err := range textfile.Records(path) {
			text := strings.TrimRight(record.Text, "\x00")
			if text != record.Text && errors.Is(err, textfile.ErrNotText) {
				if text == "" {
					continue
				}
				record.Text = text
				err = record.Check()
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

var errTorn = errors.New("the line is cut short")

// linePrefix is how each line that a Writer writes begins.
var linePrefix = fmt.Sprintf(`{"version":%d,"run":"`, Version)

// storedMix is a map that a line holds as a JSON string.
type storedMix map[string]float64

func (m *storedMix) UnmarshalText(text []byte) error {
	return json.Unmarshal(text, (*map[string]float64)(m))
}

func decode(text []byte) (*Episode, error) {
	var line struct {
		Episode
		Settings struct {
			*pb.Settings
			TypeMix   storedMix `json:"type_mix"`
			IntentMix storedMix `json:"intent_mix"`
			NoiseMix  storedMix `json:"noise_mix"`
		} `json:"settings"`
	}
	err := json.Unmarshal(text, &line)
	e, s := &line.Episode, line.Settings
	_, broken := errors.AsType[*json.SyntaxError](err)
	switch {
	case broken && startsAlike(string(text), linePrefix) && endsEarly(text):
		return nil, errTorn
	case broken:
		return nil, fmt.Errorf("not a line of a wildgym run: %w", err)
	case e.Run == "" || e.Version < 1 && err == nil:
		return nil, errors.New(`not a line of a wildgym run: it lacks "version" or "run"`)
	case e.Version > Version:
		return nil, fmt.Errorf("the run has format version %d, and this wildgym reads up to %d: upgrade it", e.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("the line is damaged: %w", err)
	case s.Settings == nil:
		return nil, errors.New(`the line is damaged: it lacks "settings"`)
	}
	e.GradedBy(e.Build, e.RulesVersion)
	e.Settings = s.Settings
	e.Settings.TypeMix, e.Settings.IntentMix, e.Settings.NoiseMix = s.TypeMix, s.IntentMix, s.NoiseMix
	if fault := e.fault(); fault != "" {
		return nil, errors.New("the line is damaged: " + fault)
	}
	return e, nil
}

// fault describes the first thing in a decoded line that its users could trip on.
func (e *Episode) fault() string {
	holed := func(g *pb.Grade) bool {
		return g == nil || slices.Contains(g.Reasons, nil) || slices.Contains(g.Verdicts, nil)
	}
	astray := func(u UserTurn) bool { return u.Message < 0 || u.Message >= len(e.Messages) }
	nobodys := func(m Message) bool { return !slices.Contains([]string{"system", "user", "assistant", "tool"}, m.Role) }
	switch {
	case slices.ContainsFunc(e.Messages, nobodys):
		return `a message's "role" is not system, user, assistant or tool`
	case e.Failed() == (e.Failure == ""):
		return `it must have either a "reward" or a "failure"`
	case e.Start < 0 || e.Member < 0 || e.SessionEpisodes < 1 || e.Settings.GetTask() < 0:
		return `"start", "member", "session_episodes" or its task is out of range`
	case !e.Failed() && len(e.Grades) == 0 || slices.ContainsFunc(e.Grades, holed):
		return `its "grades" are missing or hold a null`
	case e.Opening < 0 || e.Opening > len(e.Messages) || slices.ContainsFunc(e.UserTurns, astray):
		return `"opening" or "user_turns" points outside its "messages"`
	}
	return ""
}

// endsEarly reports whether text is good JSON as far as it goes.
func endsEarly(text []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

func startsAlike(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) }
