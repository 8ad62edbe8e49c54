package wildgym

import (
	"cmp"
	"context"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// This file gives a fleet the service's calls.

func (f *fleet) ListScenarios(ctx context.Context, req *pb.ListScenariosRequest, opts ...grpc.CallOption) (reply *pb.ListScenariosResponse, err error) {
	err = f.options.retry(ctx, func() error {
		return f.anywhere(nil, func(server *member) (err error) {
			reply, err = server.ListScenarios(ctx, req, opts...)
			return err
		})
	})
	return reply, err
}

func (f *fleet) Reset(ctx context.Context, req *pb.ResetRequest, opts ...grpc.CallOption) (reply *pb.ResetResponse, err error) {
	alike := proto.CloneOf(cmp.Or(req.GetSettings(), &pb.Settings{}))
	alike.VoiceSeed = 0 // it may differ within a group
	key, err := proto.MarshalOptions{Deterministic: true}.Marshal(alike)
	if err != nil {
		return nil, err
	}
	req = &pb.ResetRequest{Settings: req.GetSettings(), RequestId: requestID(req.GetRequestId()), Checkpoint: true}
	err = f.options.retry(ctx, func() error {
		return f.anywhere(key, func(server *member) (err error) {
			if reply, err = server.Reset(ctx, req, opts...); err == nil {
				f.homes.LoadOrStore(reply.EpisodeId, &home{key: key, server: server, id: reply.EpisodeId, log: &pb.RestoreRequest{Log: reply.Log}})
			}
			return err
		})
	})
	return reply, err
}

func (f *fleet) Restore(ctx context.Context, req *pb.RestoreRequest, opts ...grpc.CallOption) (reply *pb.RestoreResponse, err error) {
	req = &pb.RestoreRequest{Log: req.GetLog(), Noise: req.GetNoise(), RequestId: requestID(req.GetRequestId())}
	key := []byte(req.Log)
	err = f.options.retry(ctx, func() error {
		return f.anywhere(key, func(server *member) (err error) {
			if reply, err = server.Restore(ctx, req, opts...); err == nil {
				id := reply.Start.EpisodeId
				f.homes.LoadOrStore(id, &home{key: key, server: server, id: id, log: req, steps: int32(len(reply.StepRewards))})
			}
			return err
		})
	})
	return reply, err
}

func (f *fleet) Step(ctx context.Context, req *pb.StepRequest, opts ...grpc.CallOption) (reply *pb.StepResponse, err error) {
	action := repairStep(req).Action // a copy, which the caller cannot change afterwards
	err = f.atHome(ctx, req.GetEpisodeId(), func(h *home) (err error) {
		step := &pb.StepRequest{EpisodeId: h.id, Step: cmp.Or(req.GetStep(), h.steps+1), Action: action, Checkpoint: true}
		if reply, err = h.server.Step(ctx, step, opts...); err != nil || step.Step <= h.steps {
			return err
		}
		h.steps = step.Step
		if reply.Log != "" {
			h.log, h.since = &pb.RestoreRequest{Log: reply.Log}, nil
		} else {
			h.since = append(h.since, played{step, digest(reply)})
		}
		return nil
	})
	return reply, err
}

func (f *fleet) Close(ctx context.Context, req *pb.CloseRequest, opts ...grpc.CallOption) (reply *pb.CloseResponse, err error) {
	err = f.atHome(ctx, req.GetEpisodeId(), func(h *home) (err error) {
		reply, err = h.server.Close(ctx, &pb.CloseRequest{EpisodeId: h.id, Record: req.GetRecord(), Abandon: req.GetAbandon()}, opts...)
		return err
	})
	if err == nil || req.GetAbandon() {
		f.homes.Delete(req.GetEpisodeId())
	}
	return reply, err
}

func (f *fleet) Snapshot(ctx context.Context, req *pb.SnapshotRequest, opts ...grpc.CallOption) (reply *pb.SnapshotResponse, err error) {
	err = f.atHome(ctx, req.GetEpisodeId(), func(h *home) (err error) {
		reply, err = h.server.Snapshot(ctx, &pb.SnapshotRequest{EpisodeId: h.id}, opts...)
		return err
	})
	return reply, err
}

func (f *fleet) Solve(ctx context.Context, req *pb.SolveRequest, opts ...grpc.CallOption) (reply *pb.SolveResponse, err error) {
	err = f.atHome(ctx, req.GetEpisodeId(), func(h *home) (err error) {
		reply, err = h.server.Solve(ctx, &pb.SolveRequest{EpisodeId: h.id, Detour: req.GetDetour()}, opts...)
		return err
	})
	return reply, err
}

func (f *fleet) Fork(ctx context.Context, req *pb.ForkRequest, opts ...grpc.CallOption) (reply *pb.ForkResponse, err error) {
	request := requestID(req.GetRequestId())
	err = f.atHome(ctx, req.GetEpisodeId(), func(h *home) (err error) {
		if reply, err = h.server.Fork(ctx, &pb.ForkRequest{EpisodeId: h.id, RequestId: request}, opts...); err == nil {
			id := reply.Episode.Start.EpisodeId
			f.homes.LoadOrStore(id, &home{key: h.key, server: h.server, id: id, log: h.log, since: slices.Clone(h.since), steps: h.steps})
		}
		return err
	})
	return reply, err
}

// maxBatchCalls bounds how many of a batch's items are in flight.
const maxBatchCalls = 256

// Batch sends each item as a call of its own, since they belong to different servers.
func (f *fleet) Batch(ctx context.Context, req *pb.BatchRequest, opts ...grpc.CallOption) (grpc.ServerStreamingClient[pb.BatchResponse], error) {
	results := make(chan *pb.BatchResult, len(req.GetItems()))
	go func() {
		defer close(results)
		var calls errgroup.Group
		calls.SetLimit(maxBatchCalls)
		for i, item := range req.GetItems() {
			calls.Go(func() error {
				result := f.batchItem(ctx, item, opts)
				result.Index = int32(i)
				results <- result
				return nil
			})
		}
		_ = calls.Wait() // an item's error is its result
	}()
	return &grpc.GenericClientStream[pb.BatchRequest, pb.BatchResponse]{ClientStream: resultStream{ctx, results}}, nil
}

func (f *fleet) batchItem(ctx context.Context, item *pb.BatchItem, opts []grpc.CallOption) *pb.BatchResult {
	var result pb.BatchResult
	var err error
	switch {
	case item.GetStart() != nil:
		start := &pb.BatchResult_Start{}
		start.Start, err = f.Reset(ctx, item.GetStart(), opts...)
		result.Response = start
	case item.GetStep() != nil:
		step := &pb.BatchResult_Step{}
		step.Step, err = f.Step(ctx, item.GetStep(), opts...)
		result.Response = step
	default:
		closed := &pb.BatchResult_Close{}
		closed.Close, err = f.Close(ctx, item.GetClose(), opts...)
		result.Response = closed
	}
	if err != nil {
		result.Response = &pb.BatchResult_Error{Error: &pb.Status{Code: int32(status.Code(err)), Message: status.Convert(err).Message()}}
	}
	return &result
}

// resultStream is a grpc.ClientStream of a batch's results.
type resultStream struct {
	ctx     context.Context
	results <-chan *pb.BatchResult
}

func (s resultStream) RecvMsg(into any) error {
	result, ok := <-s.results
	if !ok {
		return io.EOF
	}
	into.(*pb.BatchResponse).Results = []*pb.BatchResult{result}
	return nil
}

func (s resultStream) Context() context.Context   { return s.ctx }
func (resultStream) Header() (metadata.MD, error) { return nil, nil }
func (resultStream) Trailer() metadata.MD         { return nil }
func (resultStream) CloseSend() error             { return nil }
func (resultStream) SendMsg(any) error            { return io.EOF }
