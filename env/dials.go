package env

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
)

// Dials are the settings that make tools misleading or unreliable. All are off by default.
type Dials struct {
	LookAlikes  int     `json:"look_alikes,omitempty"`
	TimeoutRate float64 `json:"timeout_rate,omitempty"`
	OutageRate  float64 `json:"outage_rate,omitempty"`
	DriftRate   float64 `json:"drift_rate,omitempty"`
	PartialRate float64 `json:"partial_rate,omitempty"`
	PlantedRate float64 `json:"planted_rate,omitempty"`
}

func (d Dials) checkDials(p protocol) error {
	names := []string{"timeout_rate", "outage_rate", "drift_rate", "partial_rate", "planted_rate"}
	for i, rate := range []float64{d.TimeoutRate, d.OutageRate, d.DriftRate, d.PartialRate, d.PlantedRate} {
		switch {
		case !(rate >= 0 && rate <= 1):
			return fmt.Errorf("%s %v is not between 0 and 1", names[i], rate)
		case rate > 0 && !p.faults:
			return fmt.Errorf("%s needs the hybrid reward, as a benchmark's rules do not provide for it", names[i])
		}
	}
	return nil
}

// strikes draws whether a dial hits a tool in the current task, and returns a stream for
// the details, or nil. What the agent did before plays no part, so all the rollouts from
// one start meet the same trouble, and Solve can foresee it.
func (e *Episode) strikes(dial string, rate float64, tool string) *seed.Rand {
	if rate == 0 || e.oneStep() {
		return nil
	}
	r := e.random(dial, strconv.Itoa(e.task.index), tool)
	if r.Float() >= rate {
		return nil
	}
	return r
}

// hasSeen reports whether a call to a tool met some trouble in an earlier step of the task.
func (e *Episode) hasSeen(tool string, met func(*event.Trouble) bool) bool {
	return slices.ContainsFunc(e.task.events, func(ev event.Event) bool {
		return ev.Call != nil && ev.Step < len(e.steps) && ev.Call.Tool == tool && met(&ev.Call.Trouble)
	})
}

// A trial is what a call that worked returned and changed.
type trial struct {
	result  string
	changes []world.Change
}

// try runs a call on the state, and reports whether it worked. The caller rolls the state back.
func (e *Episode) try(ctx context.Context, call *event.Call) (trial, bool) {
	tools := e.scenario.Tools
	if tools.Get(call.Tool) == nil || tools.Check(call.Tool, call.Args) != nil {
		return trial{}, false
	}
	mark := e.state.Mark()
	result, err := world.Run(ctx, e.scenario.Runner, call.Tool, call.Args, e.state, e.scenario.Clock)
	if err != nil {
		return trial{}, false
	}
	return trial{result, e.state.Since(mark)}, true
}

// peek is try, and leaves the state as it was.
func (e *Episode) peek(ctx context.Context, call *event.Call) (trial, bool) {
	defer e.state.Rollback(e.state.Mark())
	return e.try(ctx, call)
}
