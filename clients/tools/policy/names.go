package policy

import (
	"context"
	"strconv"

	"google.golang.org/protobuf/proto"

	"github.com/wildgym/wildgym/internal/seed"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// These two probes test a measure of robustness: noise must cost the first
// nothing, and the second much.

// patchy is the oracle, but gives up on a third of the tasks, which its seed picks.
func patchy(e Episode) Agent {
	solve, task := e.Solve, 0
	e.Solve = func(ctx context.Context, detour bool) ([]*pb.Message, error) {
		task++
		if seed.New(e.Seed, "patchy", strconv.Itoa(task)).IntN(3) == 0 {
			return nil, nil
		}
		return solve(ctx, detour)
	}
	return solver(e, false)
}

// memorised has learnt the dialogue with its clean names, and reads no description.
func memorised(e Episode) Agent {
	var scripts map[int][]*pb.Message
	graded := 0
	e.Solve = func(context.Context, bool) ([]*pb.Message, error) { return scripts[graded], nil }
	recite := solver(e, false)
	return func(ctx context.Context, last *pb.StepResponse) (_ *pb.Message, err error) {
		if last == nil {
			if scripts, err = rehearse(ctx, e); err != nil {
				return nil, err
			}
		}
		graded += len(last.GetGrades())
		return recite(ctx, last)
	}
}

// rehearse has the oracle play the same start without noise. It returns each
// task's script by the number of tasks before it.
func rehearse(ctx context.Context, e Episode) (map[int][]*pb.Message, error) {
	settings := proto.CloneOf(e.Start.Settings)
	settings.Noise, settings.User, settings.Listener, settings.Language = "clean", "scripted", "rules", ""
	clean, err := e.Client.Start(ctx, settings)
	if err != nil {
		return nil, err
	}
	defer e.Client.Close(context.WithoutCancel(ctx), &pb.CloseRequest{EpisodeId: clean.ID(), Abandon: true})

	scripts, graded := map[int][]*pb.Message{}, 0
	e.Start = clean.Start
	e.Solve = func(ctx context.Context, _ bool) ([]*pb.Message, error) {
		solved, err := e.Client.Solve(ctx, &pb.SolveRequest{EpisodeId: clean.ID()})
		scripts[graded] = solved.GetActions()
		return scripts[graded], err
	}
	oracle := solver(e, false)
	var reply *pb.StepResponse
	for !reply.GetTerminated() && !reply.GetTruncated() {
		action, err := oracle(ctx, reply)
		if err != nil {
			return nil, err
		}
		if reply, err = clean.Step(ctx, action); err != nil {
			return nil, err
		}
		graded += len(reply.Grades)
	}
	return scripts, nil
}
