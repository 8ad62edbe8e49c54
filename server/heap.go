package server

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// TuneGC lets a small heap make more garbage between collections: up
// to eight times its size, and at most 256 MiB. Each collection marks all the
// scenarios again, which would otherwise take a fifth of the time. A heap over
// 256 MiB keeps Go's default. Whoever sets GOGC or GOMEMLIMIT keeps control.
var TuneGC = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		pace(struct{}{})
	}
})

// pace sets the collector's pace, and has itself called after the next collection.
func pace(none struct{}) {
	const garbage = 256 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*garbage/(live[0].Value.Uint64()+1), 100), 800)))
	runtime.AddCleanup(new(*byte), pace, none)
}
