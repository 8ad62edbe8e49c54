package bench

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	wildgym "github.com/wildgym/wildgym/clients/go"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

const callers = 64

// parallel runs f(0) to f(n-1) on 64 callers, and stops at the first error.
func parallel(ctx context.Context, n int, f func(i int) error) error {
	group, failed := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(callers, n) {
		group.Go(func() error {
			for i := int(next.Add(1) - 1); i < n && failed.Err() == nil; i = int(next.Add(1) - 1) {
				if err := f(i); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// timed is parallel, and returns the seconds that it took.
func timed(ctx context.Context, n int, f func(i int) error) (float64, error) {
	began := time.Now()
	err := parallel(ctx, n, f)
	return time.Since(began).Seconds(), err
}

// starts returns the settings of the i-th episode. Scenarios take turns, and each
// episode has a seed of its own, so no two share a pack's scenario.
func (s *server) starts(ctx context.Context) (func(i int) *pb.Settings, error) {
	list, err := s.ListScenarios(ctx, &pb.ListScenariosRequest{})
	scenarios := list.GetScenarios()
	return func(i int) *pb.Settings {
		return &pb.Settings{Scenario: scenarios[i%len(scenarios)].GetId(), Seed: uint64(i), History: "own"}
	}, err
}

// script is one episode by its golden route, so that playing it needs no Solve.
type script struct {
	settings *pb.Settings
	actions  []*pb.Message
	reward   float64
}

// solve plays golden actions until the episode ends, or up to half-way.
func (s *server) solve(ctx context.Context, e *wildgym.Episode, halfway bool) (played []*pb.Message, err error) {
	planned := int(e.Start.GetPlannedTasks())
	for task := 0; task < planned; {
		solution, err := s.Solve(ctx, &pb.SolveRequest{EpisodeId: e.ID()})
		if err != nil {
			return nil, err
		}
		actions, last := solution.GetActions(), halfway && 2*(task+1) > planned
		if last && planned%2 == 1 {
			actions = actions[:len(actions)/2]
		} else if last {
			return played, nil
		}
		before := task
		for _, action := range actions {
			reply, err := e.Step(ctx, action)
			if err != nil {
				return nil, err
			}
			played = append(played, action)
			if task += len(reply.GetGrades()); task > before {
				break
			}
		}
		if last {
			break
		}
		if task == before {
			return nil, fmt.Errorf("%s: the golden actions do not finish task %d", e.Start.GetScenarioId(), task)
		}
	}
	return played, nil
}

// warm fills what a server builds once and shares, such as a pack's worlds, so that
// the measures show what each further episode costs. Its seeds are never measured.
func (s *server) warm(ctx context.Context) error {
	// pack:wild has hundreds of worlds and toolsets, which a Reset alone builds.
	const episodes, played, from = 3072, 256, 1 << 30
	start, err := s.starts(ctx)
	if err != nil {
		return err
	}
	return parallel(ctx, episodes, func(i int) error {
		e, err := s.Start(ctx, start(from+i))
		if err != nil {
			return err
		}
		if i < played {
			if _, err = s.solve(ctx, e, false); err != nil {
				return err
			}
		}
		_, err = e.Close(ctx)
		return err
	})
}

// record solves episodes for about the given time, or until it has enough.
func (s *server) record(ctx context.Context, budget time.Duration) (scripts []script, err error) {
	const chunk, enough = 256, 8192
	start, err := s.starts(ctx)
	for began := time.Now(); err == nil && len(scripts) < enough && (len(scripts) == 0 || time.Since(began) < budget); {
		from := len(scripts)
		scripts = append(scripts, make([]script, chunk)...)
		err = parallel(ctx, chunk, func(i int) error {
			sc := &scripts[from+i]
			sc.settings = start(from + i)
			e, err := s.Start(ctx, sc.settings)
			if err != nil {
				return err
			}
			if sc.actions, err = s.solve(ctx, e, false); err != nil {
				return err
			}
			result, err := e.Close(ctx)
			sc.reward = result.GetReward()
			return err
		})
	}
	return scripts, err
}
