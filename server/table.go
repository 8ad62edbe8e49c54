package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/wildgym/wildgym/env"
)

// table holds the live episodes, and tombstones: what is kept of one that was closed
// or expired, to answer late calls. Its maps are sync.Maps, which shrink as they empty.
type table struct {
	engine  *env.Engine
	limits  Limits
	metrics *Metrics
	log     hclog.Logger

	prefix   string   // begins every id, so one that is long gone is still known as ours
	slots    sync.Map // episode id -> *slot
	requests sync.Map // request id -> *slot
	live     atomic.Int64
	draining atomic.Bool
	started  time.Time

	tombstones tombstoneQueue
}

// slot is one episode's place in the table. Calls on it take turns.
type slot struct {
	id      string
	request string // the id of the request that started it, if any
	digest  uint64 // of that request
	turn    chan struct{}
	used    atomic.Int64 // the table's clock at the end of the last call

	// The rest belongs to whoever has the turn.
	*liveEpisode      // nil while it starts, if that failed, and in a tombstone
	expired      bool // a tombstone of an episode that was never closed
	closed       []byte
}

// liveEpisode is an episode that has not been closed, with what it takes to repeat a reply.
type liveEpisode struct {
	episode    *env.Episode
	start      extent
	ended      bool
	last       env.Outcome
	lastAction uint64 // a digest
}

func newTable(c Config) *table {
	t := &table{engine: c.Engine, limits: c.Limits, metrics: c.Metrics, log: c.Log, prefix: rand.Text()[:6] + "-", started: time.Now()}
	c.Metrics.watch(&t.live)
	return t
}

func (t *table) now() int64 { return int64(time.Since(t.started)) }

// newSlot returns a slot whose turn the caller has. Its id holds 128 random bits:
// knowing it is all that it takes to play the episode.
func (t *table) newSlot(request string, digest uint64) *slot {
	s := &slot{id: t.prefix + rand.Text(), request: request, digest: digest, turn: make(chan struct{}, 1)}
	s.turn <- struct{}{}
	return s
}

func (s *slot) tryTurn() bool {
	select {
	case s.turn <- struct{}{}:
		return true
	default:
		return false
	}
}

// awaitTurn gives no turn to a call that is already cancelled.
func (s *slot) awaitTurn(ctx context.Context) error {
	if !s.tryTurn() {
		select {
		case s.turn <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if err := ctx.Err(); err != nil {
		<-s.turn
		return err
	}
	return nil
}

func (t *table) endTurn(s *slot) {
	s.used.Store(t.now())
	<-s.turn
}

// take waits for the turn on an episode or its tombstone.
func (t *table) take(ctx context.Context, id string) (*slot, error) {
	found, ok := t.slots.Load(id)
	switch {
	case ok:
		s := found.(*slot)
		return s, s.awaitTurn(ctx)
	case id == "":
		return nil, fmt.Errorf("%w: episode_id is empty", env.ErrInvalid)
	case !strings.HasPrefix(id, t.prefix):
		return nil, fmt.Errorf("%w: %.64q was not started by this server, or not since it last restarted", errNoEpisode, id)
	}
	return nil, fmt.Errorf("%w: %.64q was closed, or expired, too long ago to tell which", errNoEpisode, id)
}

// gone says whether a tombstone's episode was closed or expired.
func (t *table) gone(s *slot) error {
	if s.expired {
		return fmt.Errorf("%w: %q expired after %s idle (--idle-timeout)", errNoEpisode, s.id, t.limits.IdleTimeout)
	}
	return fmt.Errorf("%w: %q was closed", errNoEpisode, s.id)
}

// with runs f on a live episode, in its turn.
func (t *table) with(ctx context.Context, id string, f func(*liveEpisode) error) error {
	s, err := t.take(ctx, id)
	if err != nil {
		return err
	}
	defer t.endTurn(s)
	if s.liveEpisode == nil {
		return t.gone(s)
	}
	return t.isolate(ctx, s, func() error { return f(s.liveEpisode) })
}

// isolate runs f, and confines a bug to the episode that met it. After a panic or
// an error of no known cause, its state cannot be trusted, so it gets no reward.
func (t *table) isolate(ctx context.Context, s *slot, f func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			t.metrics.panics.Inc()
			t.log.Error("panic", "episode", s.id, "value", p, "stack", string(debug.Stack()))
			err = s.giveUp(fmt.Sprint("panic: ", p))
		}
	}()
	if err = f(); err == nil {
		return nil
	}
	if _, known := codeOf(ctx, err); !known {
		t.log.Error("episode given up", "episode", s.id, "error", err)
		return s.giveUp(err.Error())
	}
	return err
}

func (s *slot) giveUp(cause string) error {
	if s.liveEpisode != nil {
		s.episode.GiveUp(cause)
	}
	return fmt.Errorf("%w: %s", env.ErrGivenUp, cause)
}

// usedWithin reports whether any call is running, or ended less than d ago.
func (t *table) usedWithin(d time.Duration) (used bool) {
	since := t.now() - int64(d)
	t.slots.Range(func(_, value any) bool {
		s := value.(*slot)
		used = len(s.turn) > 0 || s.used.Load() > since
		return !used
	})
	return used
}
