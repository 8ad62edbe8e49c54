package scenario

import "errors"

// A Generator makes a scenario from each seed, as a pack or a domain does. It is
// safe for concurrent use, and comparable: a pointer will do.
type Generator interface {
	// Name is the generator's id in a catalog, less "pack:".
	Name() string
	// Splits lists the splits that it can generate.
	Splits() []string
	// Fingerprint changes whenever what it generates may.
	Fingerprint() string
	// Generate returns the same scenario for the same options, in every process.
	// If it cannot meet them, the error wraps ErrOptions.
	Generate(Options) (*Scenario, error)
}

// Options choose one of a generator's scenarios. The zero value of each is its default.
type Options struct {
	Seed               uint64
	Split              string
	Tasks              int
	TypeMix, IntentMix map[string]float64
	// Difficulty is from 1 to 5. Only domains have one.
	Difficulty int
}

// ErrOptions marks options that a generator cannot meet.
var ErrOptions = errors.New("bad pack options")
