package bench

import (
	"context"
	"fmt"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"

	wildgym "github.com/wildgym/wildgym/clients/go"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// measureEpisodes plays each script once, by unary calls from Reset to Close.
func (r *Result) measureEpisodes(ctx context.Context, s *server, scripts []script) error {
	cpu, err := s.cost(func() error {
		return parallel(ctx, len(scripts), func(i int) error {
			e, err := s.Start(ctx, scripts[i].settings)
			if err != nil {
				return err
			}
			for _, action := range scripts[i].actions {
				if _, err := e.Step(ctx, action); err != nil {
					return err
				}
			}
			result, err := e.Close(ctx)
			if err == nil && result.GetReward() != scripts[i].reward {
				err = fmt.Errorf("%s earned %v, and then %v for the same actions", e.Start.GetScenarioId(), scripts[i].reward, result.GetReward())
			}
			return err
		})
	})
	n := float64(len(scripts))
	for _, sc := range scripts {
		r.StepsPerEpisode += float64(len(sc.actions)) / n
		r.MeanReward += sc.reward / n
	}
	r.Episodes, r.EpisodesPerCPUSecond = len(scripts), n/max(cpu, cpuTick)
	return err
}

// cursor is an episode part of the way through its script.
type cursor struct {
	episode *wildgym.Episode
	left    []*pb.Message
	sizes   []exchange // of its latest run of steps
}

// advance plays the next run of tool steps, or of text steps.
func (c *cursor) advance(ctx context.Context, tools bool) error {
	c.sizes = c.sizes[:0]
	for ; len(c.left) > 0 && (len(c.left[0].GetToolCalls()) > 0) == tools; c.left = c.left[1:] {
		reply, err := c.episode.Step(ctx, c.left[0])
		if err != nil {
			return err
		}
		c.sizes = append(c.sizes, exchange{proto.Size(&pb.StepRequest{EpisodeId: c.episode.ID(), Step: 1, Action: c.left[0]}), proto.Size(reply)})
	}
	return nil
}

// measureSteps times the scripts' tool steps alone. It goes in rounds: every
// episode plays its next run of them, then the echo gets calls of just those
// sizes. So both meet the same disturbances.
func (r *Result) measureSteps(ctx context.Context, c Config, s *server, scripts []script) error {
	echo, err := c.spawn(ctx, EchoCommand)
	if err != nil {
		return err
	}
	defer func() { r.EchoCPUMicros = 1e6 * echo.stop().Seconds() / float64(max(r.ToolSteps, 1)) }()
	address, err := echo.address()
	if err != nil {
		return err
	}
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := parallel(ctx, 4*callers, func(int) error { return exchange{}.echo(ctx, conn) }); err != nil {
		return err // the connection is now as warm as the server's will be
	}

	cursors := make([]cursor, len(scripts))
	err = parallel(ctx, len(scripts), func(i int) (err error) {
		cursors[i].left = scripts[i].actions
		cursors[i].episode, err = s.Start(ctx, scripts[i].settings)
		return err
	})
	var stepSeconds, echoSeconds, stepCPU float64
	for err == nil {
		if err := parallel(ctx, len(cursors), func(i int) error { return cursors[i].advance(ctx, false) }); err != nil {
			return err
		}
		var playing []cursor
		for _, c := range cursors {
			if len(c.left) > 0 {
				playing = append(playing, c)
			}
		}
		if cursors = playing; len(cursors) < 2*callers {
			break // too few to keep the callers busy
		}
		var wall, cpu float64
		cpu, err = s.cost(func() (err error) {
			wall, err = timed(ctx, len(cursors), func(i int) error { return cursors[i].advance(ctx, true) })
			return err
		})
		if err != nil {
			return err
		}
		stepSeconds, stepCPU = stepSeconds+wall, stepCPU+cpu
		var sizes []exchange
		for _, c := range cursors {
			sizes = append(sizes, c.sizes...)
		}
		wall, err = timed(ctx, len(sizes), func(i int) error { return sizes[i].echo(ctx, conn) })
		echoSeconds, r.ToolSteps = echoSeconds+wall, r.ToolSteps+len(sizes)
	}
	if err != nil {
		return err
	}
	if r.ToolSteps == 0 {
		return fmt.Errorf("too few of these scenarios call a tool to time tool steps")
	}
	n := float64(r.ToolSteps)
	r.StepsPerSecond, r.EchoPerSecond, r.StepVsEcho, r.StepCPUMicros = n/stepSeconds, n/echoSeconds, echoSeconds/stepSeconds, 1e6*stepCPU/n
	return nil
}

// measureMemory leaves episodes half-played, and weighs the server.
func (r *Result) measureMemory(ctx context.Context, s *server, live int) error {
	start, err := s.starts(ctx)
	if err != nil {
		return err
	}
	if err := s.warm(ctx); err != nil {
		return err
	}
	before, err := s.heap()
	if err != nil {
		return err
	}
	err = parallel(ctx, live, func(i int) error {
		e, err := s.Start(ctx, start(i))
		if err == nil {
			_, err = s.solve(ctx, e, true)
		}
		return err
	})
	if err != nil {
		return err
	}
	if r.ResidentBytes, err = s.gauge("process_resident_memory_bytes"); err != nil {
		return err
	}
	after, err := s.heap()
	if err != nil {
		return err
	}
	held, err := s.gauge("wildgym_episodes_live")
	r.LiveEpisodes, r.BytesPerLiveEpisode = int(held), (after-before)/max(held, 1)
	return err
}
