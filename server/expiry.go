package server

import (
	"context"
	"runtime/debug"
	"sync"
	"time"
)

// tombstoneQueue queues the tombstones, oldest first.
type tombstoneQueue struct {
	sync.Mutex
	first, last *tombstone
	bytes       int
}

type tombstone struct {
	slot  *slot
	at    int64
	bytes int
	next  *tombstone
}

// tombstoneBytes is about what a tombstone costs beside its reply: the slot, its
// channel, its ids and its entries in the maps.
const tombstoneBytes = 640

// retire frees an episode whose turn the caller has, and leaves a tombstone.
func (t *table) retire(s *slot, outcome string) {
	s.liveEpisode = nil
	t.live.Add(-1)
	t.metrics.ended.WithLabelValues(outcome).Inc()

	g := &tombstone{slot: s, at: t.now(), bytes: tombstoneBytes + cap(s.closed)}
	t.tombstones.Lock()
	if t.tombstones.first == nil {
		t.tombstones.first = g
	} else {
		t.tombstones.last.next = g
	}
	t.tombstones.last = g
	t.tombstones.bytes += g.bytes
	t.tombstones.Unlock()
	t.forget()
}

// forget drops the tombstones that are too old, or for which there is no room.
func (t *table) forget() {
	before := t.now() - int64(t.limits.KeepClosed)
	queue := &t.tombstones
	queue.Lock()
	defer queue.Unlock()
	for g := queue.first; g != nil && (g.at <= before || queue.bytes > t.limits.MaxClosedBytes); g = queue.first {
		t.remove(g.slot)
		queue.bytes -= g.bytes
		if queue.first = g.next; queue.first == nil {
			queue.last = nil
		}
	}
}

func (t *table) remove(s *slot) {
	t.slots.Delete(s.id)
	if s.request != "" {
		t.requests.CompareAndDelete(s.request, s)
	}
}

// expire retires the episodes that no call has touched for the idle timeout. One
// with a call in flight is not idle, however long its LLM takes.
func (t *table) expire() {
	before, count := t.now()-int64(t.limits.IdleTimeout), 0
	t.slots.Range(func(_, value any) bool {
		if s := value.(*slot); s.used.Load() <= before && s.tryTurn() {
			if s.liveEpisode != nil && s.used.Load() <= before {
				s.expired = true
				t.retire(s, "expired")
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

// sweepUntil expires idle episodes and drops old tombstones, at most a tenth of their timeout late.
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
