package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/wildgym/wildgym/env"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// step plays step number n at most once. 0 stands for the next.
func (t *table) step(ctx context.Context, id string, n int, action env.Message) (out env.Outcome, err error) {
	if n < 0 {
		return out, fmt.Errorf("%w: step is %d; steps count from 1", env.ErrInvalid, n)
	}
	digest := digestOf(0, action.Content)
	for _, call := range action.ToolCalls {
		digest = digestOf(digest, call.ID, call.Name, call.Arguments)
	}
	err = t.with(ctx, id, func(g *liveEpisode) (err error) {
		switch next := g.episode.Steps() + 1; {
		case n == 0 || n == next:
		case n != g.last.Step:
			return fmt.Errorf("%w: got step %d, and the next is %d", errOrder, n, next)
		case digest != g.lastAction:
			return fmt.Errorf("%w: step %d was already played, with another action", errOrder, n)
		default:
			t.metrics.repeats.Inc()
			out = g.last
			return nil
		}
		noteActionSize(action.Size())
		defer noteActionSize(action.Size()) // it may have waited long for its turn
		began := time.Now()
		if out, err = g.episode.Step(ctx, action); err != nil {
			return err
		}
		g.last, g.lastAction, g.ended = out, digest, out.Terminated || out.Truncated
		t.metrics.observeStep(&out, time.Since(began))
		return nil
	})
	return out, err
}

const abandoned = "abandoned by the client"

// close grades and frees an episode. Its tombstone keeps the reply in wire form,
// which is compact and gives the garbage collector nothing to scan.
func (t *table) close(ctx context.Context, req *pb.CloseRequest) (*pb.CloseResponse, error) {
	s, err := t.take(ctx, req.GetEpisodeId())
	if err != nil {
		return nil, err
	}
	defer t.endTurn(s)
	if s.liveEpisode == nil {
		return t.repeatClose(s, req)
	}
	if req.GetAbandon() && !s.ended {
		s.episode.GiveUp(abandoned)
	}
	var summary env.Summary
	var reply *pb.CloseResponse
	grade := func() (err error) {
		if summary, err = s.episode.Close(ctx); err != nil {
			return err
		}
		reply = summaryToWire(&summary)
		if req.GetRecord() {
			reply.Traces, reply.Log = tracesToWire(summary.Grades, s.episode.Renames()), s.episode.Log()
		}
		return nil
	}
	err = t.isolate(ctx, s, grade)
	if errors.Is(err, env.ErrGivenUp) {
		// Grading itself failed for good. Close still frees the episode, and gives the cause.
		summary = env.Summary{Failure: err.Error()}
		reply, err = summaryToWire(&summary), nil
	}
	if err != nil {
		return nil, err
	}
	if s.closed, err = proto.Marshal(reply); err != nil {
		return nil, err
	}
	t.metrics.observeClose(&summary)
	switch summary.Failure {
	case "":
		t.retire(s, "graded")
	case abandoned: // routine, as when a Gymnasium loop resets early
		t.retire(s, "abandoned")
	default:
		t.log.Warn("an episode ended with no reward", "episode", s.id, "cause", summary.Failure)
		t.retire(s, "given_up")
	}
	return reply, nil
}

func (t *table) repeatClose(s *slot, req *pb.CloseRequest) (*pb.CloseResponse, error) {
	if s.closed == nil {
		return nil, t.gone(s)
	}
	reply := new(pb.CloseResponse)
	if err := proto.Unmarshal(s.closed, reply); err != nil {
		return nil, err
	}
	if req.GetRecord() && reply.GetLog() == "" && reply.GetFailure() == "" {
		return nil, fmt.Errorf("%w: %q was already closed without record, so its record is gone", errOrder, s.id)
	}
	t.metrics.repeats.Inc()
	return reply, nil
}

// snapshot returns an episode's log.
func (t *table) snapshot(ctx context.Context, id string) (log string, err error) {
	err = t.with(ctx, id, func(g *liveEpisode) error {
		log = g.episode.Log()
		return nil
	})
	return log, err
}

// fork returns a copy of an episode.
func (t *table) fork(ctx context.Context, id string) (fork *env.Episode, past env.Replayed, err error) {
	err = t.with(ctx, id, func(g *liveEpisode) (err error) {
		fork, past, err = g.episode.Fork()
		return err
	})
	return fork, past, err
}
