// Package rollout plays a plan of episodes against a server, into a run file that
// it can resume. It is the server's own, not a public API.
package rollout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/seed"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// maxEpisodes bounds the bitmap of finished episodes, at 256 MiB.
const maxEpisodes = 1 << 31

// Plan says which episodes a run has. Equal plans give equal starts.
type Plan struct {
	// Scenarios are ids on the server, or sources for Expand; none means all.
	Scenarios []string
	// Expand, if set, returns the ids in a source that is not itself an id.
	Expand func(source string) ([]string, error)
	// Settings are common to all episodes, but for scenario, seed, noise and task.
	Settings *pb.Settings
	// Noise lists the levels that the starts take in turn.
	Noise []string
	// Paired plays each dialogue, with one seed, clean and at every level of Noise.
	// With no levels it takes them all. Episodes then counts dialogues.
	Paired bool
	// Starts, if any, are played in place of starts drawn from Scenarios and Seed. Each is
	// played at every level of Noise, or at its own. Settings fills in what one leaves out.
	Starts []Start
	// Given names the fields of Settings that override those of Starts.
	Given []string
	// Members plays each of Starts as its own member, in place of a whole Group.
	Members bool
	// Episodes is the number of starts. With 0, each scenario has one at each
	// level, and each pack has 100.
	Episodes int
	Group    int // rollouts from each start
	Seed     uint64
	Shard    Shard
	// Tuning is whatever else shapes the episodes, such as a model's temperature.
	// A run is resumed only if it is the same.
	Tuning map[string]any
}

func (p *Plan) check() error {
	switch {
	case p.Episodes < 0 || p.Episodes > maxEpisodes:
		return fmt.Errorf("--episodes must be from 1 to %d, not %d", maxEpisodes, p.Episodes)
	case p.Group < 1 || p.Group > maxEpisodes:
		return fmt.Errorf("--group must be from 1 to %d, not %d", maxEpisodes, p.Group)
	case p.Settings.VoiceSeed > seed.MaxExact:
		return fmt.Errorf("--voice-seed must be at most %d", seed.MaxExact)
	case len(p.Noise) > 0 && len(p.Settings.NoiseMix) > 0:
		return errors.New("give --noise or --noise-mix, not both")
	case p.Paired && len(p.Settings.NoiseMix) > 0:
		return errors.New("--paired plays every level, so give the levels with --noise, not --noise-mix")
	case len(p.Starts) > 0 && (p.Episodes > 0 || p.Seed > 0):
		return errors.New("--episodes and --seed draw starts, and these are listed: give one or the other")
	}
	return nil
}

// allLevels are the levels of noise, in RoTBench's order.
var allLevels = []string{"clean", "slight", "medium", "heavy", "union"}

// noiseLevels returns the levels to play. The level "" is left to the settings.
func (p *Plan) noiseLevels() []string {
	switch {
	case p.Paired && len(p.Noise) == 0:
		return allLevels
	case p.Paired:
		levels := []string{"clean"}
		for _, level := range p.Noise {
			if !slices.Contains(levels, level) {
				levels = append(levels, level)
			}
		}
		return levels
	case len(p.Noise) > 0:
		return p.Noise
	case len(p.Settings.NoiseMix) > 0 || len(p.Starts) > 0:
		return []string{""}
	}
	return []string{"clean"}
}

// Shard is the part of a run whose starts leave Index when divided by Count. The
// zero Shard is the whole run. It is a flag value, written I/N.
type Shard struct{ Index, Count int }

func (s Shard) has(start int) bool { return start%cmp.Or(s.Count, 1) == s.Index }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, cmp.Or(s.Count, 1)) }

// Type names the value in help texts.
func (*Shard) Type() string { return "I/N" }

// Set reads I/N.
func (s *Shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	i, errI := strconv.Atoi(index)
	n, errN := strconv.Atoi(count)
	if errI != nil || errN != nil || i < 0 || i >= n {
		return errors.New("write it as I/N, with I from 0 to N-1: the first of four is 0/4")
	}
	*s = Shard{i, n}
	return nil
}
