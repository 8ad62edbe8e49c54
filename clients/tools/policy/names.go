package policy

import (
	"context"
	"slices"
	"strconv"

	"google.golang.org/protobuf/proto"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// These probes test a measure of robustness: noise must cost the first
// nothing, and the others much.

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
func memorised(e Episode) Agent { return reciter(e, false) }

// positional has learnt where each tool and parameter stands in the clean list, and
// writes the names that it finds there. It needs the native action format.
func positional(e Episode) Agent { return reciter(e, true) }

func reciter(e Episode, byPosition bool) Agent {
	var scripts map[int][]*pb.Message
	graded := 0
	e.Solve = func(context.Context, bool) ([]*pb.Message, error) { return scripts[graded], nil }
	recite := solver(e, false)
	return func(ctx context.Context, last *pb.StepResponse) (_ *pb.Message, err error) {
		if last == nil {
			var cleanTools string
			if scripts, cleanTools, err = rehearse(ctx, e); err != nil {
				return nil, err
			}
			if byPosition {
				renameByPosition(scripts, cleanTools, e.Start.ToolsJson)
			}
		}
		graded += len(last.GetGrades())
		return recite(ctx, last)
	}
}

func renameByPosition(scripts map[int][]*pb.Message, cleanTools, offeredTools string) {
	clean, offered := jsonv.MustParse(cleanTools).Items(), jsonv.MustParse(offeredTools).Items()
	for _, script := range scripts {
		for _, action := range script {
			for _, call := range action.ToolCalls {
				i := slices.IndexFunc(clean, func(tool jsonv.Value) bool { return tool.At("function.name").Str() == call.Name })
				if i >= 0 && i < len(offered) {
					moveCall(call, clean[i].Get("function"), offered[i].Get("function"))
				}
			}
		}
	}
}

// moveCall puts a call of one function to another, each argument by its position.
func moveCall(call *pb.ToolCall, from, to jsonv.Value) {
	args, moved := jsonv.MustParse(call.Arguments), jsonv.NewObject()
	params := to.At("parameters.properties").Members()
	for i, param := range from.At("parameters.properties").Members() {
		if i < len(params) {
			moved = moved.With(params[i].Key, args.Get(param.Key))
		}
	}
	call.Name, call.Arguments = to.Get("name").Str(), moved.String()
}

// rehearse has the oracle play the same start without noise. It returns each
// task's script by the number of tasks before it, and the tools that it was offered.
func rehearse(ctx context.Context, e Episode) (_ map[int][]*pb.Message, tools string, _ error) {
	settings := proto.CloneOf(e.Start.Settings)
	settings.Noise, settings.User, settings.Listener, settings.Language = "clean", "scripted", "rules", ""
	clean, err := e.Client.Start(ctx, settings)
	if err != nil {
		return nil, "", err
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
			return nil, "", err
		}
		if reply, err = clean.Step(ctx, action); err != nil {
			return nil, "", err
		}
		graded += len(reply.Grades)
	}
	return scripts, clean.Start.ToolsJson, nil
}
