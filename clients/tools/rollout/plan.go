// Package rollout plays a plan of episodes against a server, into a run file that
// it can resume. It is the server's own, not a public API.
package rollout

import (
	"cmp"
	"errors"
	"fmt"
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
	}
	return nil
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
