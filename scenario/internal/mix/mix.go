// Package mix draws the types and hidden intents of a generated dialogue's tasks.
// Released seeds depend on its draws. It is the server's own, not a public API.
package mix

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
)

// The number of tasks in a dialogue.
const (
	DefaultTasks = 4
	MaxTasks     = 32
)

// Types and Intents give the order of weights. The default weights are WildToolBench's.
var (
	Types       = []scenario.Type{scenario.Single, scenario.Parallel, scenario.Sequential, scenario.Mixed, scenario.Clarify, scenario.Chat}
	typeWeights = []float64{25, 15.2, 1.6, 8.2, 25, 25}

	Intents       = []scenario.Intent{scenario.LongRange, scenario.Partial, scenario.Coreference, ""}
	intentWeights = []float64{23.3, 31.4, 45.3, 0}
)

// Weights are a dialogue's length and mixes.
type Weights struct {
	Tasks          int
	Types, Intents []float64
}

// Read takes them from the options, or by default. Its error wraps scenario.ErrOptions.
func Read(o scenario.Options) (w Weights, err error) {
	w.Tasks = cmp.Or(o.Tasks, DefaultTasks)
	if w.Tasks < 1 || w.Tasks > MaxTasks {
		return w, fmt.Errorf("%w: a dialogue has 1 to %d tasks, not %d", scenario.ErrOptions, MaxTasks, w.Tasks)
	}
	if w.Types, err = weights("type", o.TypeMix, Types, typeWeights); err != nil {
		return w, err
	}
	w.Intents, err = weights("intent", o.IntentMix, Intents, intentWeights)
	return w, err
}

// weights reads a mix, in the order of names. "none" stands for the empty name.
func weights[T ~string](what string, mix map[string]float64, names []T, defaults []float64) ([]float64, error) {
	if len(mix) == 0 {
		return slices.Clone(defaults), nil
	}
	known := make([]string, len(names))
	for i, name := range names {
		known[i] = cmp.Or(string(name), "none")
	}
	w := make([]float64, len(names))
	for _, name := range slices.Sorted(maps.Keys(mix)) {
		i := slices.Index(known, name)
		if i < 0 {
			return nil, fmt.Errorf("%w: the %s mix has %q; want %s", scenario.ErrOptions, what, name, strings.Join(known, ", "))
		}
		w[i] = mix[name]
	}
	if sum := total(w); slices.Min(w) < 0 || sum == 0 || math.IsNaN(sum) || math.IsInf(sum, 0) {
		return nil, fmt.Errorf("%w: the weights of the %s mix must be finite, not negative, and not all zero", scenario.ErrOptions, what)
	}
	return w, nil
}

func total(weights []float64) (sum float64) {
	for _, w := range weights {
		sum += w
	}
	return sum
}

// A Want is what the mixes ask of one task.
type Want struct {
	Type   scenario.Type
	Intent scenario.Intent
}

// Plan draws a want for each task.
func (w Weights) Plan(r *seed.Rand) []Want {
	wants := make([]Want, w.Tasks)
	for i := range wants {
		wants[i].Type = Types[r.Weighted(w.Types)]
		if j := r.Weighted(w.Intents[1:]); i > 0 && j >= 0 {
			wants[i].Intent = Intents[1+j]
		}
	}
	// The second task cannot reach two back, so the later ones make up its share.
	if w.Tasks > 2 {
		long := int(float64(float64(w.Tasks-1)*(w.Intents[0]/total(w.Intents))) + r.Float())
		for _, i := range r.Perm(w.Tasks - 2)[:min(long, w.Tasks-2)] {
			wants[2+i].Intent = scenario.LongRange
		}
	}
	return wants
}
