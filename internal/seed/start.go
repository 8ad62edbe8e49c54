package seed

import (
	"strconv"
	"strings"
)

// MaxExact is the largest seed to store as a JSON number, which many readers
// keep as a float64.
const MaxExact = 1<<53 - 1

// Start returns the seed of a scenario's nth start in a run. Runs with different
// seeds share no start, as they would if it were a sum.
func Start(run uint64, scenario string, nth int) uint64 {
	return New(run, "start", scenario, strconv.Itoa(nth)).Uint64() & MaxExact
}

// Dialogue is what the id of a generated dialogue, NAME/SPLIT/SEED, says.
type Dialogue struct {
	Pack  string // as "pack:NAME"
	Split string
	Seed  uint64
}

// ParseDialogue reports whether id has the form of a generated dialogue's.
func ParseDialogue(id string) (Dialogue, bool) {
	parts := strings.Split(id, "/")
	if len(parts) != 3 || parts[0] == "" || parts[1] == "" {
		return Dialogue{}, false
	}
	number, err := strconv.ParseUint(parts[2], 10, 64)
	return Dialogue{"pack:" + parts[0], parts[1], number}, err == nil
}
