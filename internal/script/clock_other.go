//go:build !(linux || darwin || freebsd)

package script

import "time"

var started = time.Now()

// threadTime stands in with elapsed time where a thread's CPU time is not at hand.
func threadTime() time.Duration { return time.Since(started) }
