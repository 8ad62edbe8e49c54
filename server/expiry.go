package server

import (
	"context"
	"runtime/debug"
	"sync"
	"time"
)

// graveyard queues the tombstones, oldest first.
type graveyard struct {
	sync.Mutex
	first, last *grave
	bytes       int
}

type grave struct {
	slot  *slot
	at    int64
	bytes int
	next  *grave
}

// graveBytes is about what a tombstone costs beside its reply: the slot, its
// channel, its ids and its entries in the maps.
const graveBytes = 640

// bury frees an episode whose turn the caller has, and leaves a tombstone.
func (t *table) bury(s *slot, outcome string) {
	s.game = nil
	t.live.Add(-1)
	t.metrics.ended.WithLabelValues(outcome).Inc()

	g := &grave{slot: s, at: t.now(), bytes: graveBytes + cap(s.closed)}
	t.graves.Lock()
	if t.graves.first == nil {
		t.graves.first = g
	} else {
		t.graves.last.next = g
	}
	t.graves.last = g
	t.graves.bytes += g.bytes
	t.graves.Unlock()
	t.forget()
}

// forget drops the tombstones that are too old, or for which there is no room.
func (t *table) forget() {
	before := t.now() - int64(t.limits.KeepClosed)
	y := &t.graves
	y.Lock()
	defer y.Unlock()
	for g := y.first; g != nil && (g.at <= before || y.bytes > t.limits.MaxClosedBytes); g = y.first {
		t.remove(g.slot)
		y.bytes -= g.bytes
		if y.first = g.next; y.first == nil {
			y.last = nil
		}
	}
}

func (t *table) remove(s *slot) {
	t.slots.Delete(s.id)
	if s.request != "" {
		t.requests.CompareAndDelete(s.request, s)
	}
}

// expire buries the episodes that no call has touched for the idle timeout. One
// with a call in flight is not idle, however long its LLM takes.
func (t *table) expire() {
	before, count := t.now()-int64(t.limits.IdleTimeout), 0
	t.slots.Range(func(_, value any) bool {
		if s := value.(*slot); s.used.Load() <= before && s.tryTurn() {
			if s.game != nil && s.used.Load() <= before {
				s.expired = true
				t.bury(s, "expired")
				count++
			}
			<-s.turn
		}
		return true
	})
	if count > 0 {
		t.log.Warn("idle episodes expired; clients should close theirs", "count", count, "idle_timeout", t.limits.IdleTimeout.String())
	}
}

// sweepUntil keeps house, within a tenth of the shorter timeout.
func (t *table) sweepUntil(ctx context.Context) {
	period := 30 * time.Second
	for _, timeout := range []time.Duration{t.limits.IdleTimeout, t.limits.KeepClosed} {
		if timeout > 0 {
			period = min(period, timeout/10)
		}
	}
	ticker := time.NewTicker(max(period, 10*time.Millisecond))
	defer ticker.Stop()
	for occupied := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if t.limits.IdleTimeout > 0 {
			t.expire()
		}
		t.forget()
		was := occupied
		if occupied = t.occupied(); was && !occupied {
			debug.FreeOSMemory() // an idle process would take minutes to give it back
		}
	}
}

func (t *table) occupied() bool {
	for range t.slots.Range {
		return true
	}
	return false
}
