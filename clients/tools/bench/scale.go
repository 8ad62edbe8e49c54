package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// measureScale compares a step's cost as the state grows from 1,000 records to
// 10,000, and as the history grows from 10 steps to 100, on average.
func (r *Result) measureScale(ctx context.Context, c Config, dir string) error {
	var costs [3]float64
	for i, size := range []struct{ accounts, history int }{{1000, 10}, {10_000, 10}, {1000, 100}} {
		ledger, err := writeLedger(dir, size.accounts)
		if err != nil {
			return err
		}
		err = c.withServer(ctx, []string{ledger}, nil, func(s *server) (err error) {
			costs[i], err = s.stepCost(ctx, size.history-10, size.history+10, c.Time/2)
			return err
		})
		if err != nil {
			return err
		}
	}
	r.BatchedStepCPUMicros, r.TenfoldStateCost, r.TenfoldHistoryCost = 1e6*costs[0], costs[1]/costs[0], costs[2]/costs[0]
	return nil
}

// stepCost returns the server's CPU seconds for one of the ledger's steps in
// [from, to). They go in batches, or gRPC's constant cost would hide any growth.
func (s *server) stepCost(ctx context.Context, from, to int, budget time.Duration) (float64, error) {
	const episodes = 256
	var cpu, steps float64
	for began := time.Now(); steps == 0 || time.Since(began) < budget; steps += float64(episodes * (to - from)) {
		starts, err := s.batch(ctx, episodes, func(int) *pb.BatchItem {
			return &pb.BatchItem{Request: &pb.BatchItem_Start{Start: &pb.ResetRequest{}}}
		})
		if err != nil {
			return 0, err
		}
		play := func(from, to int) (err error) {
			for step := from; step < to && err == nil; step++ {
				action := ledgerAction(step)
				_, err = s.batch(ctx, episodes, func(i int) *pb.BatchItem {
					return &pb.BatchItem{Request: &pb.BatchItem_Step{Step: &pb.StepRequest{EpisodeId: starts[i].GetStart().GetEpisodeId(), Step: int32(step + 1), Action: action}}}
				})
			}
			return err
		}
		if err := play(0, from); err != nil {
			return 0, err
		}
		spent, err := s.cost(func() error { return play(from, to) })
		if err != nil {
			return 0, err
		}
		cpu += spent
		closes, err := s.batch(ctx, episodes, func(i int) *pb.BatchItem {
			return &pb.BatchItem{Request: &pb.BatchItem_Close{Close: &pb.CloseRequest{EpisodeId: starts[i].GetStart().GetEpisodeId()}}}
		})
		if err != nil {
			return 0, err
		}
		if last := closes[0].GetClose().GetGrades()[to/2-1]; !last.GetSuccess() {
			return 0, fmt.Errorf("the ledger's golden actions failed: %v", last.GetReasons())
		}
	}
	return max(cpu, cpuTick) / steps, nil
}

// batch returns the results in the items' order, and fails if any item does.
func (s *server) batch(ctx context.Context, n int, item func(i int) *pb.BatchItem) ([]*pb.BatchResult, error) {
	request, results := &pb.BatchRequest{Items: make([]*pb.BatchItem, n)}, make([]*pb.BatchResult, n)
	for i := range n {
		request.Items[i] = item(i)
	}
	stream, err := s.Batch(ctx, request)
	for err == nil {
		var reply *pb.BatchResponse
		reply, err = stream.Recv()
		for _, result := range reply.GetResults() {
			if results[result.GetIndex()] = result; result.GetError() != nil {
				return nil, errors.New(result.GetError().GetMessage())
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return results, nil
	}
	return nil, err
}
