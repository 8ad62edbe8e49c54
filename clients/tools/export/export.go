// Package export turns runs into training data. Its output formats are public
// (docs/run-format.md); this Go API is the server's own.
package export

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"

	wildgym "github.com/wildgym/wildgym/clients/go"
	"github.com/wildgym/wildgym/clients/tools/run"
)

// Version is the format of the lines that are written.
const Version = 1

// Exporter writes one kind of data from a stream of episodes.
type Exporter struct {
	Out io.Writer
	// MinReward is the least that an SFT episode, or a pair's chosen one, must earn.
	MinReward float64
	// OnlySuccess demands of those that every task is a success.
	OnlySuccess bool
	// ForOpenAI and ForTRL give lines the form that those trainers take as it is.
	ForOpenAI, ForTRL bool
	// Levels, if any, are the noise levels at which to re-render each trajectory,
	// on a Client that has the run's scenarios.
	Levels []string
	Client *wildgym.Client

	counts Counts
}

// Counts say what became of the episodes.
type Counts struct {
	Read, Failed, Written int
	// Diverged counts re-renderings left out because they go otherwise at their level.
	Diverged int
}

// source says where a line came from, and at which noise level it is shown.
type source struct {
	Version    int    `json:"version"`
	Run        string `json:"run"`
	Start      int    `json:"start"`
	Task       int    `json:"task"`
	ScenarioID string `json:"scenario_id"`
	Noise      string `json:"noise"`
}

func sourceOf(e *run.Episode) source {
	return source{Version, e.Run, e.Start, e.Task(), e.ScenarioID, e.Settings.Noise}
}

// score is a reward that is written with a point, so that loaders see a float.
type score float64

func (s score) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "%.6f", float64(s)), nil }

// each calls f with every episode that has a reward.
func (x *Exporter) each(ctx context.Context, episodes iter.Seq2[*run.Episode, error], f func(*run.Episode) error) error {
	for e, err := range episodes {
		if err != nil {
			return err
		} else if ctx.Err() != nil {
			return ctx.Err()
		}
		if x.counts.Read++; e.Failed() {
			x.counts.Failed++
		} else if err := f(e); err != nil {
			return err
		}
	}
	return nil
}

func (x *Exporter) write(line any) error {
	x.counts.Written++
	enc := json.NewEncoder(x.Out)
	enc.SetEscapeHTML(false)
	return enc.Encode(line)
}
