// Package bench measures a wildgym server that runs in a process of its own. It is
// the server's own; what is public is `wildgym bench` and the keys of its JSON.
package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// cpuTick is the resolution, in seconds, of a process's CPU clock.
const cpuTick = 0.01

// Parts names the groups of measures.
var Parts = []string{"speed", "memory", "latency", "scale"}

// Config says what to measure.
type Config struct {
	Executable string   // a wildgym binary
	Scenarios  []string // for speed and memory; the others use a scenario of their own
	Parts      []string
	Time       time.Duration // about how long each measure lasts
	Live       int           // episodes to hold for memory
	Waiting    int           // episodes to keep waiting for latency
	Stderr     io.Writer
}

// Result holds the figures. Those of a part that was not run are absent.
type Result struct {
	Version   int      `json:"version"`
	Scenarios []string `json:"scenarios"`
	Cores     int      `json:"cores"`

	StepVsEcho     float64 `json:"step_vs_echo,omitzero"`
	ToolSteps      int     `json:"tool_steps,omitzero"`
	StepsPerSecond float64 `json:"tool_steps_per_second,omitzero"`
	EchoPerSecond  float64 `json:"echo_calls_per_second,omitzero"`
	StepCPUMicros  float64 `json:"tool_step_cpu_us,omitzero"`
	EchoCPUMicros  float64 `json:"echo_cpu_us,omitzero"`

	EpisodesPerCPUSecond float64 `json:"episodes_per_cpu_second,omitzero"`
	Episodes             int     `json:"episodes,omitzero"`
	StepsPerEpisode      float64 `json:"steps_per_episode,omitzero"`
	MeanReward           float64 `json:"mean_reward,omitzero"`

	BytesPerLiveEpisode float64 `json:"bytes_per_live_episode,omitzero"`
	LiveEpisodes        int     `json:"live_episodes,omitzero"`
	ResidentBytes       float64 `json:"resident_bytes,omitzero"`

	AddedP99Millis  float64 `json:"user_turn_added_p99_ms,omitzero"`
	AddedP50Millis  float64 `json:"user_turn_added_p50_ms,omitzero"`
	WaitingEpisodes int     `json:"waiting_episodes,omitzero"`
	UserTurns       int     `json:"user_turns,omitzero"`

	TenfoldStateCost     float64 `json:"step_cost_10x_state,omitzero"`
	TenfoldHistoryCost   float64 `json:"step_cost_10x_history,omitzero"`
	BatchedStepCPUMicros float64 `json:"batched_step_cpu_us,omitzero"`
}

// Run takes the measures one after another.
func Run(ctx context.Context, c Config) (*Result, error) {
	for _, part := range c.Parts {
		if !slices.Contains(Parts, part) {
			return nil, fmt.Errorf("--only %q: choose from %s", part, strings.Join(Parts, ", "))
		}
	}
	if c.Time <= 0 || c.Live < 1 || c.Waiting < 1 {
		return nil, errors.New("--time, --live and --waiting must be above 0")
	}
	dir, err := os.MkdirTemp("", "wildgym-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	r := &Result{Version: 1, Scenarios: c.Scenarios, Cores: runtime.GOMAXPROCS(0)}
	for _, part := range c.Parts {
		fmt.Fprintln(c.Stderr, "measuring", part)
		switch part {
		case "speed":
			err = r.measureSpeed(ctx, c)
		case "memory":
			err = r.measureMemory(ctx, c)
		case "latency":
			err = r.measureLatency(ctx, c, dir)
		case "scale":
			err = r.measureScale(ctx, c, dir)
		}
		if err != nil {
			return nil, fmt.Errorf("measuring %s: %w", part, err)
		}
	}
	return r, nil
}

func (r *Result) measureSpeed(ctx context.Context, c Config) error {
	var scripts []script
	err := c.withServer(ctx, c.Scenarios, nil, func(s *server) (err error) {
		scripts, err = s.record(ctx, c.Time/2)
		return err
	})
	if err != nil {
		return err
	}
	return c.withServer(ctx, c.Scenarios, nil, func(s *server) error {
		if err := s.warm(ctx); err != nil {
			return err
		}
		if err := r.measureEpisodes(ctx, s, scripts); err != nil {
			return err
		}
		return r.measureSteps(ctx, c, s, scripts)
	})
}

// Print writes the figures as a table.
func (r *Result) Print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s, on %d cores that client and server share\n", strings.Join(r.Scenarios, ", "), r.Cores)
	if r.ToolSteps > 0 {
		fmt.Fprintf(w, "tool steps over echo calls\t%.2f\t%.0f against %.0f a second; %.0f against %.0f µs of server CPU\n",
			r.StepVsEcho, r.StepsPerSecond, r.EchoPerSecond, r.StepCPUMicros, r.EchoCPUMicros)
		fmt.Fprintf(w, "episodes a second of server CPU\t%.0f\t%d episodes of %.1f steps, mean reward %.3f\n", r.EpisodesPerCPUSecond, r.Episodes, r.StepsPerEpisode, r.MeanReward)
	}
	if r.LiveEpisodes > 0 {
		fmt.Fprintf(w, "memory for a live episode\t%.1f KiB\t%d half-played episodes; the process takes %.0f MiB\n", r.BytesPerLiveEpisode/(1<<10), r.LiveEpisodes, r.ResidentBytes/(1<<20))
	}
	if r.UserTurns > 0 {
		fmt.Fprintf(w, "added to a user turn, p99\t%.1f ms\tmedian %.1f ms; %d episodes waiting on a 1 s model\n", r.AddedP99Millis, r.AddedP50Millis, r.WaitingEpisodes)
	}
	if r.BatchedStepCPUMicros > 0 {
		fmt.Fprintf(w, "step cost with 10 times the state\t%.2f\t10,000 records against 1,000, where a batched step takes %.0f µs\n", r.TenfoldStateCost, r.BatchedStepCPUMicros)
		fmt.Fprintf(w, "step cost with 10 times the history\t%.2f\t100 earlier steps against 10\n", r.TenfoldHistoryCost)
	}
	return w.Flush()
}
