package server

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	// spareGarbage is how much garbage a small heap may make between collections.
	spareGarbage = 256 << 20
	// After an action of hugeActionBytes, no garbage is spared for hugeActionPause. Working
	// on such actions can grow the heap faster than its pace is adjusted.
	hugeActionBytes = 32 << 10
	hugeActionPause = time.Minute

	defaultGCPercent = 100
	maxGCPercent     = 800
)

// collector is the garbage collector's pace, which is the whole process's.
var collector struct {
	sync.Mutex
	tuned      bool
	percent    int
	hugeAction time.Time // when the last one came
}

// TuneGC lets a small heap make more garbage between collections: up to eight times
// its size, and at most 256 MiB. Each collection marks all the scenarios again, which
// would otherwise take a fifth of the time. Whoever sets GOGC or GOMEMLIMIT keeps control.
var TuneGC = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		paceAfterEachCollection(struct{}{})
	}
})

func paceAfterEachCollection(none struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	collector.Lock()
	defer collector.Unlock()
	collector.tuned = true
	if time.Since(collector.hugeAction) > hugeActionPause {
		setGCPercent(int(min(max(100*spareGarbage/(live[0].Value.Uint64()+1), defaultGCPercent), maxGCPercent)))
	}
	runtime.AddCleanup(new(*byte), paceAfterEachCollection, none)
}

// paceForAction returns the collector to its default pace if an action is huge.
func paceForAction(bytes int) {
	if bytes < hugeActionBytes {
		return
	}
	collector.Lock()
	defer collector.Unlock()
	collector.hugeAction = time.Now()
	if collector.tuned {
		setGCPercent(defaultGCPercent)
	}
}

// setGCPercent skips a call that would change nothing, as each one stops the world.
func setGCPercent(percent int) {
	if percent != collector.percent {
		collector.percent = percent
		debug.SetGCPercent(percent)
	}
}
