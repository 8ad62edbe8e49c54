package rollout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/wildgym/wildgym/clients/tools/policy"
	"github.com/wildgym/wildgym/clients/tools/run"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// abandonTimeout bounds the wait to free an episode on a server that may be gone.
const abandonTimeout = 2 * time.Second

// play fills in an episode. A failure on our side goes in the line; an error means
// that the run cannot go on, as it was cancelled or the server refuses its plan.
func (r *Runner) play(ctx context.Context, e *run.Episode) error {
	e.Policy, e.Models.Policy, e.Usage.Policy = r.Policy.Name, r.Policy.Model, &pb.Usage{}
	err := r.converse(ctx, e)
	switch code := status.Code(err); {
	case err == nil:
	case ctx.Err() != nil:
		return ctx.Err()
	case code == codes.InvalidArgument, code == codes.PermissionDenied, code == codes.Unauthenticated, code == codes.Unimplemented:
		return fmt.Errorf("%s: %s", e.ScenarioID, cause(err))
	default:
		e.Failure, e.Reward, e.Grades = cause(err), nil, nil
	}
	return nil
}

func (r *Runner) converse(ctx context.Context, e *run.Episode) (err error) {
	episode, err := r.Client.Start(ctx, e.Settings)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			record(e, r.abandon(ctx, episode.ID()))
		}
	}()
	start := episode.Start
	e.Settings, e.ScenarioID, e.Tools, e.FormatPrompt = start.Settings, start.ScenarioId, start.ToolsJson, start.FormatPrompt
	e.Append(start.Messages...)
	e.Opening = len(e.Messages)

	var reasoning, signatures string
	act := r.Policy.Begin(policy.Episode{
		Start: start, Seed: e.PolicySeed, Usage: e.Usage.Policy, Client: r.Client,
		Reasoned: func(thought, signed string) { reasoning, signatures = thought, signed },
		Solve: func(ctx context.Context, detour bool) ([]*pb.Message, error) {
			solved, err := r.Client.Solve(ctx, &pb.SolveRequest{EpisodeId: episode.ID(), Detour: detour})
			return solved.GetActions(), err
		},
	})
	var reply *pb.StepResponse
	for !e.Terminated && !e.Truncated {
		action, err := act(ctx, reply)
		if errors.Is(err, policy.ErrContextFull) {
			e.Truncated, e.Limit = true, "policy_context"
			break
		} else if _, ours := status.FromError(err); !ours {
			return fmt.Errorf("the policy: %w", err)
		} else if err != nil {
			return err
		}
		if reply, err = episode.Step(ctx, action); err != nil {
			return err
		}
		e.Append(policy.Said(action, reply))
		said := &e.Messages[len(e.Messages)-1]
		said.Reasoning, said.Signatures = reasoning, signatures
		e.Append(reply.Messages...)
		e.StepRewards = append(e.StepRewards, reply.Reward)
		e.Terminated, e.Truncated, e.Limit = reply.Terminated, reply.Truncated, reply.Limit
	}
	result, err := r.Client.Close(ctx, &pb.CloseRequest{EpisodeId: episode.ID(), Record: true})
	if err != nil {
		return err
	}
	record(e, result)
	e.Reward, e.ClosingReward, e.Grades, e.Failure = result.Reward, result.ClosingReward, result.Grades, result.Failure
	if len(e.Grades) > 0 { // the server may have been replaced since the run began
		e.GradedBy(e.Grades[0].Build, int(e.Grades[0].RulesVersion))
	}
	return nil
}

// record keeps what a closed episode has whether or not it failed.
func record(e *run.Episode, result *pb.CloseResponse) {
	usage := result.GetUsage()
	e.Usage.User, e.Usage.Listener, e.Usage.Judge = usage["user"], usage["listener"], usage["judge"]
	e.Log = result.GetLog()
	e.SetTraces(result.GetTraces())
}

// abandon frees an episode without grading it, even if the run is cancelled. If
// that fails it returns nil, and the episode is left to expire.
func (r *Runner) abandon(ctx context.Context, id string) *pb.CloseResponse {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), abandonTimeout)
	defer cancel()
	result, _ := r.Client.Close(ctx, &pb.CloseRequest{EpisodeId: id, Abandon: true, Record: true})
	return result
}

// cause is an error's text without gRPC's framing.
func cause(err error) string {
	return strings.TrimSpace(cmp.Or(status.Convert(err).Message(), err.Error()))
}
