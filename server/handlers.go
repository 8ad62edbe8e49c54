package server

import (
	"context"
	"fmt"
	"strconv"

	"google.golang.org/protobuf/proto"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/build"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/reward"
)

const maxPageSize = 5000

// handlers translate between the wire and the table.
type handlers struct {
	pb.UnimplementedEnvServiceServer
	*table
	offerSolve bool
}

func (h *handlers) ListScenarios(ctx context.Context, req *pb.ListScenariosRequest) (*pb.ListScenariosResponse, error) {
	entries, from, size := h.engine.Catalog.Entries(), 0, int(req.GetPageSize())
	if token := req.GetPageToken(); token != "" {
		var err error
		if from, err = strconv.Atoi(token); err != nil || from < 0 || from > len(entries) {
			return nil, h.metrics.refusal(ctx, fmt.Errorf("%w: page_token %.64q is not from this server", env.ErrInvalid, token))
		}
	}
	if size < 0 {
		return nil, h.metrics.refusal(ctx, fmt.Errorf("%w: page_size is negative", env.ErrInvalid))
	}
	if size == 0 || size > maxPageSize {
		size = maxPageSize
	}
	to := min(from+size, len(entries))
	reply := &pb.ListScenariosResponse{
		Scenarios: each(entries[from:to], entryToWire), UserModel: h.engine.Users.Model(),
		Build: build.Version(), RulesVersion: reward.Version,
	}
	if to < len(entries) {
		reply.NextPageToken = strconv.Itoa(to)
	}
	if h.engine.Judge != nil {
		reply.JudgeModel = h.engine.Judge.Model()
	}
	if h.engine.Users.HasOwnReader() {
		reply.ReaderModel = h.engine.Users.ReaderModel()
	}
	return reply, nil
}

func (h *handlers) Reset(ctx context.Context, req *pb.ResetRequest) (*pb.ResetResponse, error) {
	// The settings came off the wire, so they marshal.
	canonical, _ := proto.MarshalOptions{Deterministic: true}.Marshal(req.GetSettings())
	id, r, err := h.start(ctx, req.GetRequestId(), digestOf(0, "Reset", string(canonical)), func() (*env.Episode, env.Replayed, error) {
		settings, err := settingsFromWire(req.GetSettings())
		if err != nil {
			return nil, env.Replayed{}, err
		}
		episode, start, err := h.engine.Reset(ctx, settings)
		h.metrics.observeUser(start.Messages[max(len(start.Messages)-1, 0):])
		return episode, env.Replayed{Start: start}, err
	})
	if err != nil {
		return nil, h.metrics.refusal(ctx, err)
	}
	reply := startToWire(id, &r.Start)
	if req.GetCheckpoint() {
		if reply.Log, err = h.snapshot(ctx, id); err != nil {
			return nil, h.metrics.refusal(ctx, err)
		}
	}
	return reply, nil
}

func (h *handlers) Step(ctx context.Context, req *pb.StepRequest) (*pb.StepResponse, error) {
	out, err := h.step(ctx, req.GetEpisodeId(), int(req.GetStep()), actionFromWire(req.GetAction()))
	if err != nil {
		return nil, h.metrics.refusal(ctx, err)
	}
	reply := outcomeToWire(&out)
	if req.GetCheckpoint() && !onlyRanTools(&out) {
		if reply.Log, err = h.snapshot(ctx, req.GetEpisodeId()); err != nil {
			return nil, h.metrics.refusal(ctx, err)
		}
	}
	return reply, nil
}

func onlyRanTools(out *env.Outcome) bool {
	return len(out.Grades) == 0 && len(out.Messages) > 0 && out.Messages[len(out.Messages)-1].Role == "tool"
}

func (h *handlers) Close(ctx context.Context, req *pb.CloseRequest) (*pb.CloseResponse, error) {
	reply, err := h.close(ctx, req)
	if err != nil {
		return nil, h.metrics.refusal(ctx, err)
	}
	return reply, nil
}

func (h *handlers) Snapshot(ctx context.Context, req *pb.SnapshotRequest) (*pb.SnapshotResponse, error) {
	log, err := h.snapshot(ctx, req.GetEpisodeId())
	if err != nil {
		return nil, h.metrics.refusal(ctx, err)
	}
	return &pb.SnapshotResponse{Log: log}, nil
}

func (h *handlers) Restore(ctx context.Context, req *pb.RestoreRequest) (*pb.RestoreResponse, error) {
	id, r, err := h.start(ctx, req.GetRequestId(), digestOf(0, "Restore", req.GetLog(), req.GetNoise()), func() (*env.Episode, env.Replayed, error) {
		return h.engine.Restore(req.GetLog(), req.GetNoise())
	})
	if err != nil {
		return nil, h.metrics.refusal(ctx, err)
	}
	return replayedToWire(id, &r), nil
}

func (h *handlers) Fork(ctx context.Context, req *pb.ForkRequest) (*pb.ForkResponse, error) {
	id, r, err := h.start(ctx, req.GetRequestId(), digestOf(0, "Fork", req.GetEpisodeId()), func() (*env.Episode, env.Replayed, error) {
		return h.fork(ctx, req.GetEpisodeId())
	})
	if err != nil {
		return nil, h.metrics.refusal(ctx, err)
	}
	return &pb.ForkResponse{Episode: replayedToWire(id, &r)}, nil
}

func (h *handlers) Solve(ctx context.Context, req *pb.SolveRequest) (*pb.SolveResponse, error) {
	if !h.offerSolve {
		return nil, h.metrics.refusal(ctx, errNoSolve)
	}
	reply := new(pb.SolveResponse)
	err := h.with(ctx, req.GetEpisodeId(), func(g *liveEpisode) error {
		if g.ended {
			return env.ErrEnded
		}
		actions, detour := g.episode.Solve(req.GetDetour())
		reply.Actions, reply.Detour = each(actions, messageToWire), detour
		return nil
	})
	if err != nil {
		return nil, h.metrics.refusal(ctx, err)
	}
	return reply, nil
}
