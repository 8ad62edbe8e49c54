package server

import (
	"context"
	"fmt"
	"hash/maphash"

	"github.com/wildgym/wildgym/env"
)

const maxRequestIDBytes = 256

// opener makes an episode: by Reset, Restore or Fork.
type opener func() (*env.Episode, env.Replayed, error)

// extent is how far an episode had got at its start. History is append-only, so
// with this a fork gives the first reply again, and no episode has to keep that
// reply, with its tools and its system message.
type extent struct {
	messages, steps, grades int32
	terminated, truncated   bool
	regraded                bool
}

func extentOf(r env.Replayed) extent {
	return extent{int32(len(r.Start.Messages)), int32(len(r.StepRewards)), int32(len(r.Grades)), r.Terminated, r.Truncated, r.Regraded}
}

func (e extent) cut(r env.Replayed) env.Replayed {
	r.Start.Messages, r.StepRewards, r.Grades = r.Start.Messages[:e.messages], r.StepRewards[:e.steps], r.Grades[:e.grades]
	r.Terminated, r.Truncated, r.Regraded = e.terminated, e.truncated, e.regraded
	return r
}

// start opens one episode for each request id, however often and however
// concurrently it is sent. The digest tells a repeat from a reuse of the id.
func (t *table) start(ctx context.Context, request string, digest uint64, open opener) (id string, r env.Replayed, err error) {
	if len(request) > maxRequestIDBytes {
		return "", r, fmt.Errorf("%w: request_id is longer than %d bytes", env.ErrInvalid, maxRequestIDBytes)
	}
	s := t.newSlot(request, digest)
	for request != "" {
		found, repeat := t.requests.LoadOrStore(request, s)
		if !repeat {
			break
		}
		first := found.(*slot)
		if err := first.awaitTurn(ctx); err != nil {
			return "", r, err
		}
		if first.liveEpisode != nil || first.expired || first.closed != nil {
			defer t.endTurn(first)
			r, err = t.repeatStart(ctx, first, digest)
			return first.id, r, err
		}
		t.endTurn(first) // that try failed and left nothing, so this one takes its place
	}
	defer t.endTurn(s)
	r, err = t.open(ctx, s, open)
	if err != nil {
		t.remove(s)
	}
	return s.id, r, err
}

func (t *table) open(ctx context.Context, s *slot, open opener) (r env.Replayed, err error) {
	live := t.live.Add(1)
	defer func() {
		if err != nil {
			t.live.Add(-1)
		}
	}()
	if t.draining.Load() {
		return r, errDraining
	}
	if live > int64(t.limits.MaxEpisodes) {
		return r, fmt.Errorf("%w: the server holds %d live episodes (--max-episodes); close some", errLimit, t.limits.MaxEpisodes)
	}
	if err := ctx.Err(); err != nil {
		return r, err
	}
	t.slots.Store(s.id, s)
	var episode *env.Episode
	err = t.isolate(ctx, s, func() (err error) {
		episode, r, err = open()
		return err
	})
	if err != nil {
		return r, err
	}
	if s.request == "" && ctx.Err() != nil {
		return r, ctx.Err() // nobody will ever learn its id
	}
	s.liveEpisode = &liveEpisode{episode: episode, start: extentOf(r), ended: r.Terminated || r.Truncated}
	t.metrics.started.Inc()
	return r, nil
}

func (t *table) repeatStart(ctx context.Context, s *slot, digest uint64) (r env.Replayed, err error) {
	if digest != s.digest {
		return r, fmt.Errorf("%w: request_id %q was already used for a different request", env.ErrInvalid, s.request)
	}
	if s.liveEpisode == nil {
		return r, t.gone(s)
	}
	t.metrics.repeats.Inc()
	err = t.isolate(ctx, s, func() (err error) {
		if _, r, err = s.episode.Fork(); err == nil {
			r = s.start.cut(r)
		}
		return err
	})
	return r, err
}

var digestSeed = maphash.MakeSeed()

// digestOf folds strings into a digest, so that where each one ends matters.
func digestOf(digest uint64, parts ...string) uint64 {
	for _, part := range parts {
		digest = maphash.Comparable(digestSeed, [2]uint64{digest, maphash.String(digestSeed, part)})
	}
	return digest
}
