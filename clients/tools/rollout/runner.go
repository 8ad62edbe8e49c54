package rollout

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"golang.org/x/sync/errgroup"

	wildgym "github.com/wildgym/wildgym/clients/go"
	"github.com/wildgym/wildgym/clients/tools/policy"
	"github.com/wildgym/wildgym/clients/tools/run"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Runner plays plans with one policy.
type Runner struct {
	Client      *wildgym.Client
	Policy      policy.Policy
	Concurrency int // episodes in play at once
	// MaxFailureRate is the share of the last 100 episodes that may fail on our
	// side before the run stops.
	MaxFailureRate float64
	// Progress gets notes, and a bar if it is a terminal or else plain lines.
	Progress io.Writer
}

// Run plays the episodes of a plan that the file at path does not yet hold. The
// summary covers the whole file, and is nil only if nothing was begun.
func (r *Runner) Run(ctx context.Context, plan Plan, path string) (*Summary, error) {
	s, err := r.prepare(ctx, plan)
	if err != nil {
		return nil, err
	}
	identity, err := s.identity(r.Policy.String())
	if err != nil {
		return nil, err
	}
	summary := &Summary{Path: path, Policy: r.Policy.String(), User: s.users()}
	for range s.slots() {
		summary.Planned++
	}

	done, retried := bitmap{}, 0
	out, err := run.Open(path, identity, func(e *run.Episode) error {
		at, err := s.slotOf(e)
		switch {
		case err != nil:
			return err
		case e.Failed() && e.RulesVersion != s.rules:
			return run.OtherRules(e.RulesVersion, s.rules)
		case e.Failed():
			retried++
		case done.has(s.index(at)):
			return errors.New("the episode is in the file twice")
		default:
			done.add(s.index(at))
			summary.add(e)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := out.CheckRules(s.rules); err != nil && summary.Episodes < summary.Planned {
		return nil, errors.Join(err, out.Close())
	}
	fmt.Fprintf(r.Progress, "%s plays %d episodes with the %s user\n", summary.Policy, summary.Planned, summary.User)
	if summary.Episodes+retried > 0 {
		fmt.Fprintf(r.Progress, "resuming %s: %d episodes are done, and %d that failed are played again\n", path, summary.Episodes, retried)
	}
	if err := r.playAll(ctx, s, done, out, summary); err != nil {
		if ctx.Err() != nil {
			err = fmt.Errorf("interrupted after %d of %d episodes: the same command resumes the run", summary.Episodes, summary.Planned)
		}
		return summary, errors.Join(err, out.Abort())
	}
	return summary, out.Close()
}

func (r *Runner) playAll(ctx context.Context, s *schedule, done bitmap, out *run.Writer, summary *Summary) error {
	progress := startProgress(r.Progress, summary.Episodes, summary.Planned)
	defer progress.stop()
	failures := newWatch(summary.Planned, r.MaxFailureRate)
	var mu sync.Mutex
	finish := func(e *run.Episode) error {
		mu.Lock()
		defer mu.Unlock()
		if err := out.Write(e); err != nil {
			return err
		}
		warned := summary.unparsed > 0
		summary.add(e)
		if !warned && summary.unparsed > 0 {
			fmt.Fprintln(r.Progress, "warning: "+unparsedAdvice)
		}
		progress.add(e)
		return failures.add(e)
	}

	group, playing := errgroup.WithContext(ctx)
	group.SetLimit(r.Concurrency)
	for at := range s.slots() {
		if playing.Err() != nil {
			break
		} else if done.has(s.index(at)) {
			continue
		}
		group.Go(func() error {
			e := s.episode(at)
			if err := r.play(playing, e); err != nil {
				return err
			}
			return finish(e)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	} else if summary.Episodes < summary.Planned {
		return ctx.Err()
	}
	return failures.end()
}

// prepare lays a plan out and has the server check it, before any file is touched.
func (r *Runner) prepare(ctx context.Context, plan Plan) (*schedule, error) {
	if r.Concurrency < 1 {
		return nil, fmt.Errorf("--concurrency must be at least 1, not %d", r.Concurrency)
	} else if !(r.MaxFailureRate >= 0 && r.MaxFailureRate <= 1) {
		return nil, fmt.Errorf("--max-failure-rate must be from 0 to 1, not %v", r.MaxFailureRate)
	}
	server, err := r.list(ctx)
	if err != nil {
		return nil, fmt.Errorf("listing the server's scenarios: %s", cause(err))
	}
	s, note, err := newSchedule(plan, server)
	if err != nil {
		return nil, err
	} else if note != "" {
		fmt.Fprintln(r.Progress, note)
	}
	for _, settings := range s.samples() {
		if settings.User == "live" {
			settings.User, settings.Language = "scripted", "" // the check should cost no LLM call
		}
		episode, err := r.Client.Start(ctx, settings)
		if err != nil {
			return nil, fmt.Errorf("%s: %s", settings.Scenario, cause(err))
		}
		r.abandon(ctx, episode.ID())
	}
	return s, nil
}

// list returns every page as one.
func (r *Runner) list(ctx context.Context) (*pb.ListScenariosResponse, error) {
	all := &pb.ListScenariosResponse{}
	for {
		page, err := r.Client.ListScenarios(ctx, &pb.ListScenariosRequest{PageToken: all.NextPageToken})
		if err != nil {
			return nil, err
		}
		page.Scenarios = append(all.Scenarios, page.Scenarios...)
		if all = page; all.NextPageToken == "" {
			return all, nil
		}
	}
}

// bitmap is a set of small numbers.
type bitmap []uint64

func (b bitmap) has(i int) bool { return i/64 < len(b) && b[i/64]&(1<<(i%64)) != 0 }

func (b *bitmap) add(i int) {
	*b = append(*b, make(bitmap, max(0, i/64+1-len(*b)))...)
	(*b)[i/64] |= 1 << (i % 64)
}
