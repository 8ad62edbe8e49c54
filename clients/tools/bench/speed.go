package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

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
	sent    []*pb.Message // its latest run of steps
	replies []*pb.StepResponse
}

// advance plays the next run of tool steps, or of text steps.
func (c *cursor) advance(ctx context.Context, tools bool) error {
	c.sent, c.replies = c.left, nil
	for ; len(c.left) > 0 && (len(c.left[0].GetToolCalls()) > 0) == tools; c.left = c.left[1:] {
		reply, err := c.episode.Step(ctx, c.left[0])
		if err != nil {
			return err
		}
		c.replies = append(c.replies, reply)
	}
	return nil
}

// measureSteps times the scripts' tool steps alone, against the echo.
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

	var t stepTimes
	for began := time.Now(); t.steps == 0 || time.Since(began) < 2*c.Time; {
		if err := t.pass(ctx, s, conn, scripts); err != nil {
			return err
		}
		if t.steps == 0 {
			return errors.New("too few of these scenarios call a tool to time tool steps")
		}
	}
	n := float64(t.steps)
	r.ToolSteps, r.StepsPerSecond, r.EchoPerSecond, r.StepVsEcho, r.StepCPUMicros = t.steps, n/t.wall, n/t.echo, t.echo/t.wall, 1e6*t.cpu/n
	return nil
}

// stepTimes adds up tool steps, and the seconds that they and their echoes took.
type stepTimes struct {
	steps           int
	wall, cpu, echo float64
}

// pass plays the scripts in rounds: every episode plays its next run of tool
// steps, then the echo gets calls of just those sizes. So both meet the same disturbances.
func (t *stepTimes) pass(ctx context.Context, s *server, echo *grpc.ClientConn, scripts []script) error {
	all := make([]*cursor, max(len(scripts), 16*callers)) // or a round would be mostly its start and end
	err := parallel(ctx, len(all), func(i int) error {
		sc := scripts[i%len(scripts)]
		episode, err := s.Start(ctx, sc.settings)
		all[i] = &cursor{episode: episode, left: sc.actions}
		return err
	})
	for playing := slices.Clone(all); err == nil; err = t.round(ctx, s, echo, playing) {
		if err := parallel(ctx, len(playing), func(i int) error { return playing[i].advance(ctx, false) }); err != nil {
			return err
		}
		if playing = slices.DeleteFunc(playing, func(c *cursor) bool { return len(c.left) == 0 }); len(playing) < 2*callers {
			// Too few are left to keep the callers busy.
			return parallel(ctx, len(all), func(i int) error {
				_, err := all[i].episode.Close(ctx)
				return err
			})
		}
	}
	return err
}

func (t *stepTimes) round(ctx context.Context, s *server, echo *grpc.ClientConn, playing []*cursor) error {
	cpu, err := s.cost(func() error {
		wall, err := timed(ctx, len(playing), func(i int) error { return playing[i].advance(ctx, true) })
		t.wall += wall
		return err
	})
	if err != nil {
		return err
	}
	var sizes []exchange
	for _, c := range playing {
		for i, reply := range c.replies {
			request := &pb.StepRequest{EpisodeId: c.episode.ID(), Step: reply.GetStep(), Action: c.sent[i]}
			sizes = append(sizes, exchange{proto.Size(request), proto.Size(reply)})
		}
	}
	wall, err := timed(ctx, len(sizes), func(i int) error { return sizes[i].echo(ctx, echo) })
	t.steps, t.cpu, t.echo = t.steps+len(sizes), t.cpu+cpu, t.echo+wall
	return err
}
