package seed

import "strconv"

// MaxExact is the largest seed to store as a JSON number, which many readers
// keep as a float64.
const MaxExact = 1<<53 - 1

// Start returns the seed of a scenario's nth start in a run. Runs with different
// seeds share no start, as they would if it were a sum.
func Start(run uint64, scenario string, nth int) uint64 {
	return New(run, "start", scenario, strconv.Itoa(nth)).Uint64() & MaxExact
}
