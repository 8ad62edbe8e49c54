//go:build unix

package pack_test

import (
	"syscall"
	"testing"
	"time"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/server"
)

func BenchmarkGenerateAndReset(b *testing.B) {
	server.TuneGC() // as wildgym serve does
	served := &env.Engine{Users: engine.Users, Catalog: testkit.Must(catalog.Load())}
	for _, entry := range served.Catalog.Entries() {
		b.Run(entry.Pack.Name(), func(b *testing.B) {
			var seed uint64
			reset := func() {
				if _, _, err := served.Reset(b.Context(), env.Settings{Scenario: entry.ID, Seed: seed}); err != nil {
					b.Fatal(err)
				}
				seed++
			}
			for range 1000 { // builds the pool of worlds, and finds out which templates can follow which
				reset()
			}
			b.ReportAllocs()
			start := cpuTime(b)
			for b.Loop() {
				reset()
			}
			b.ReportMetric(float64((cpuTime(b)-start).Microseconds())/float64(b.N), "cpu-µs/op")
		})
	}
}

// cpuTime includes the garbage collector's threads, and leaves out other processes.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
