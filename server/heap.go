package server

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// spareGarbage is how much garbage a small heap may make between collections.
	spareGarbage = 256 << 20
	// After an action of hugeActionBytes, no garbage is spared for hugeActionPause: memory
	// then matters more, and the collector is a small part of the work.
	hugeActionBytes = 32 << 10
	hugeActionPause = time.Minute
	// paceInterval is short, as a pace that was set for a small heap lets a grown one run away.
	paceInterval = 50 * time.Millisecond

	defaultGCPercent = 100
	maxGCPercent     = 800
)

// lastHugeAction is the process's, as the collector is.
var lastHugeAction atomic.Pointer[time.Time]

// TuneGC lets a small heap make more garbage between collections: up to eight times
// its size, and at most 256 MiB. Each collection marks all the scenarios again, which
// would otherwise take a fifth of the time. Whoever sets GOGC or GOMEMLIMIT keeps control.
var TuneGC = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		go paceCollector()
	}
})

func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	current := defaultGCPercent
	for tick := time.Tick(paceInterval); ; <-tick {
		percent := defaultGCPercent
		if at := lastHugeAction.Load(); at == nil || time.Since(*at) > hugeActionPause {
			metrics.Read(live)
			percent = int(min(max(100*spareGarbage/(live[0].Value.Uint64()+1), defaultGCPercent), maxGCPercent))
		}
		if percent != current { // setting it stops the world
			current = percent
			debug.SetGCPercent(percent)
		}
	}
}

func noteActionSize(bytes int) {
	if bytes >= hugeActionBytes {
		lastHugeAction.Store(new(time.Now()))
	}
}
