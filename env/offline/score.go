package offline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
)

// Scorer grades given assistant messages against the scripted user.
type Scorer struct {
	Engine       *env.Engine
	Profile      reward.Profile
	ActionFormat string
	Costs        payout.Costs
	// Split, Tasks and Difficulty say which scenario a pack's seed stands for.
	Split      string
	Tasks      int
	Difficulty int
}

// Score is one line of output. Its JSON is a file format. Over several tasks, a
// verdict is true if it is of each, a share is their mean and a count their sum.
type Score struct {
	Case    jsonv.Value `json:"case"`
	Success bool        `json:"success"`
	Optimal bool        `json:"optimal"`
	Reward  float64     `json:"reward"`
	Path    float64     `json:"path"`
	State   float64     `json:"state"`
	// Subgoals is 1 where there are none, as State is.
	Subgoals float64 `json:"subgoals"`
	// Claims is the share of tasks with no false claim.
	Claims     float64 `json:"claims"`
	Conduct    float64 `json:"conduct"`
	ToolErrors int     `json:"tool_errors"`

	ToolSelection           bool `json:"tool_selection"`
	ParameterIdentification bool `json:"parameter_identification"`
	ContentFilling          bool `json:"content_filling"`

	Unverified bool     `json:"unverified"`
	Reasons    []Reason `json:"reasons"`
}

// Reason is one miss, and the task that it was in.
type Reason struct {
	Task int `json:"task"`
	reward.Reason
}

// File writes one line to out for each case in the file. It names each bad case
// on problems and goes on, and fails at the end if there was one.
func (s *Scorer) File(ctx context.Context, path string, out, problems io.Writer) error {
	if err := s.check(); err != nil {
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	scored, bad := 0, 0
	for record, err := range textfile.Records(path) {
		var score Score
		if err == nil {
			score, err = s.record(ctx, record)
		}
		place, _ := errors.AsType[*textfile.Error](err)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			if err := encoder.Encode(score); err != nil {
				return err
			}
			scored++
		case errors.Is(err, env.ErrUnavailable), place != nil && place.Line == 0:
			return err // every further case would fail in the same way
		default:
			fmt.Fprintln(problems, err)
			bad++
		}
	}
	switch {
	case bad > 0:
		return fmt.Errorf("%s: %d of %d cases could not be scored", path, bad, scored+bad)
	case scored == 0:
		return fmt.Errorf("%s: the file has no cases", path)
	}
	return nil
}

// check refuses, once, options that would fail every case.
func (s *Scorer) check() error {
	if !slices.Contains([]reward.Profile{"", reward.Hybrid, reward.WildToolBench, reward.RoTBench}, s.Profile) {
		return fmt.Errorf("unknown reward profile %q: choose from hybrid, wildtoolbench, rotbench", s.Profile)
	}
	if s.ActionFormat != "" && !slices.Contains(action.Formats, s.ActionFormat) {
		return fmt.Errorf("unknown action format %q: choose from %s", s.ActionFormat, strings.Join(action.Formats, ", "))
	}
	return nil
}

func (s *Scorer) record(ctx context.Context, r textfile.Record) (Score, error) {
	v, err := r.Parse()
	if err != nil {
		return Score{}, err
	}
	score, err := s.Case(ctx, v)
	if err != nil {
		return Score{}, &textfile.Error{Path: r.Path, Line: r.Line, Err: err}
	}
	return score, nil
}

// Case grades one line of a cases file.
func (s *Scorer) Case(ctx context.Context, line jsonv.Value) (Score, error) {
	c, err := readCase(line)
	if err != nil {
		return Score{}, err
	}
	settings := scripted(c.task)
	settings.Reward, settings.ActionFormat, settings.Split, settings.Tasks = s.Profile, s.ActionFormat, s.Split, s.Tasks
	settings.Difficulty = s.Difficulty
	settings.Costs = s.Costs
	if err := s.locate(c.scenario, &settings); err != nil {
		return Score{}, err
	}
	episode, _, err := s.Engine.Reset(ctx, settings)
	if err != nil {
		return Score{}, err
	}
	for _, turn := range c.turns {
		outcome, err := episode.Step(ctx, turn)
		if err != nil {
			return Score{}, err
		}
		if outcome.Terminated || outcome.Truncated {
			break
		}
	}
	summary, err := episode.Close(ctx)
	if err != nil {
		return Score{}, err
	}
	return sumUp(c.name, summary), nil
}

// scripted returns the settings for one task on golden history, or else for all on their own.
func scripted(task *int) env.Settings {
	s := env.Settings{User: "scripted", Listener: "rules", History: scenario.OwnHistory}
	if task != nil {
		s.History, s.Task = scenario.GoldenHistory, task
	}
	return s
}

// locate reads "scenario": an id, a position in the source, or a seed if the source is one pack.
func (s *Scorer) locate(v jsonv.Value, settings *env.Settings) error {
	entries := s.Engine.Catalog.Entries()
	n, isNumber := whole(v, 64)
	switch {
	case v.Str() != "":
		return s.locateID(v.Str(), settings)
	case v.IsZero():
		return errors.New(`"scenario" is missing`)
	case !isNumber:
		return fmt.Errorf(`"scenario" must be an id or a position, from 0, not %.40s`, v)
	case len(entries) == 1 && entries[0].Pack != nil:
		settings.Scenario, settings.Seed = entries[0].ID, n
	case n >= uint64(len(entries)):
		return fmt.Errorf("there is no scenario at position %d: the last is at %d", n, len(entries)-1)
	case entries[n].Pack != nil:
		return fmt.Errorf("position %d is the pack %s: give it as the only source, and a number is its seed", n, entries[n].ID)
	default:
		settings.Scenario = entries[n].ID
	}
	return nil
}

// locateID also knows the ids of a pack's scenarios, such as "travel/test/17".
func (s *Scorer) locateID(id string, settings *env.Settings) error {
	if _, ok := s.Engine.Catalog.Find(id); ok {
		settings.Scenario = id
		return nil
	}
	parts := strings.Split(id, "/")
	for _, entry := range s.Engine.Catalog.Entries() {
		if entry.Pack == nil || len(parts) != 3 || parts[0] != entry.Pack.Name() {
			continue
		}
		if seed, err := strconv.ParseUint(parts[2], 10, 64); err == nil {
			settings.Scenario, settings.Split, settings.Seed = entry.ID, parts[1], seed
			return nil
		}
	}
	return fmt.Errorf("no scenario has the id %.80q (a position or a seed is a number, without quotes)", id)
}

func sumUp(name jsonv.Value, summary env.Summary) Score {
	s := Score{
		Case: name, Reward: summary.Reward, Reasons: []Reason{},
		Success: true, Optimal: true, ToolSelection: true, ParameterIdentification: true, ContentFilling: true,
	}
	withSubgoals := 0
	for _, g := range summary.Grades {
		s.Success, s.Optimal, s.Unverified = s.Success && g.Success, s.Optimal && g.Optimal, s.Unverified || g.Unverified
		s.Path, s.State, s.ToolErrors = s.Path+g.Path, s.State+g.State, s.ToolErrors+g.ToolErrors
		s.Conduct += g.Conduct
		if !g.FalseClaim {
			s.Claims++
		}
		if g.Subgoals != nil {
			s.Subgoals += *g.Subgoals
			withSubgoals++
		}
		s.ToolSelection = s.ToolSelection && g.ToolSelection
		s.ParameterIdentification = s.ParameterIdentification && g.ParameterIdentification
		s.ContentFilling = s.ContentFilling && g.ContentFilling
		for _, r := range g.Reasons {
			s.Reasons = append(s.Reasons, Reason{g.Index, r})
		}
	}
	tasks := float64(len(summary.Grades))
	s.Path, s.State, s.Claims, s.Conduct = s.Path/tasks, s.State/tasks, s.Claims/tasks, s.Conduct/tasks
	if s.Subgoals /= float64(max(1, withSubgoals)); withSubgoals == 0 {
		s.Subgoals = 1
	}
	return s
}
