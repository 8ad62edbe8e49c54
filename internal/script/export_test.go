package script

import (
	"testing"
	"time"
)

// SetTimeLimit changes the time limit for one test.
func SetTimeLimit(t *testing.T, limit time.Duration) {
	old := maxTime
	maxTime = limit
	t.Cleanup(func() { maxTime = old })
}
