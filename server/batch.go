package server

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/wildgym/wildgym/env"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

const (
	maxBatchItems = 4096
	// A result waits this long for others to share its message, since a Python client pays by the message.
	batchLinger = 2 * time.Millisecond
	// A message stops growing here, well within the 4 MiB that clients take by default.
	batchMessageBytes = 1 << 20
)

// batch is one Batch call in progress.
type batch struct {
	items []*pb.BatchItem
	run   func(*pb.BatchItem) *pb.BatchResult
	next  atomic.Int32

	mu       sync.Mutex
	ready    []*pb.BatchResult
	pending  int
	some     chan struct{} // signalled when ready stops being empty
	finished chan struct{} // closed when nothing is pending
}

func (h *handlers) Batch(req *pb.BatchRequest, stream grpc.ServerStreamingServer[pb.BatchResponse]) error {
	ctx, items := stream.Context(), req.GetItems()
	if len(items) > maxBatchItems {
		return h.metrics.refusal(ctx, fmt.Errorf("%w: a batch holds at most %d items, and this has %d", errLimit, maxBatchItems, len(items)))
	}
	if len(items) == 0 {
		return nil
	}
	b := &batch{
		items: items, run: func(item *pb.BatchItem) *pb.BatchResult { return h.item(ctx, item) },
		pending: len(items), some: make(chan struct{}, 1), finished: make(chan struct{}),
	}
	go b.work()
	defer func() { <-b.finished }() // a failed Send has cancelled ctx, so the rest end at once
	for left := len(items); left > 0; {
		results := b.collect()
		left -= len(results)
		if err := sendResults(stream, results); err != nil {
			return err
		}
	}
	return nil
}

// work runs items until none is left. Each worker starts one more, which the
// scheduler runs only when a core falls free. So quick items share about one
// goroutine a core, and whenever a worker blocks on an LLM another takes over.
func (b *batch) work() {
	for startedAnother := false; ; startedAnother = true {
		i := b.next.Add(1) - 1
		if int(i) >= len(b.items) {
			return
		}
		if !startedAnother {
			go b.work()
		}
		result := b.run(b.items[i])
		result.Index = i
		b.deliver(result)
	}
}

func (b *batch) deliver(result *pb.BatchResult) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.ready = append(b.ready, result); len(b.ready) == 1 {
		b.some <- struct{}{}
	}
	if b.pending--; b.pending == 0 {
		close(b.finished)
	}
}

// collect waits for a result, and returns it with those that follow closely.
func (b *batch) collect() []*pb.BatchResult {
	<-b.some
	select {
	case <-b.finished:
	case <-time.After(batchLinger):
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	results := b.ready
	b.ready = nil
	return results
}

func sendResults(stream grpc.ServerStreamingServer[pb.BatchResponse], results []*pb.BatchResult) error {
	from, size := 0, 0
	for i, result := range results {
		if size += proto.Size(result); size >= batchMessageBytes || i == len(results)-1 {
			if err := stream.Send(&pb.BatchResponse{Results: results[from : i+1]}); err != nil {
				return err
			}
			from, size = i+1, 0
		}
	}
	return nil
}

// item runs one item through the handler that it would have met alone.
func (h *handlers) item(ctx context.Context, item *pb.BatchItem) *pb.BatchResult {
	var result pb.BatchResult
	var err error
	switch req := item.GetRequest().(type) {
	case *pb.BatchItem_Start:
		reply := new(pb.BatchResult_Start)
		reply.Start, err = h.Reset(ctx, req.Start)
		result.Response = reply
	case *pb.BatchItem_Step:
		reply := new(pb.BatchResult_Step)
		reply.Step, err = h.Step(ctx, req.Step)
		result.Response = reply
	case *pb.BatchItem_Close:
		reply := new(pb.BatchResult_Close)
		reply.Close, err = h.Close(ctx, req.Close)
		result.Response = reply
	default:
		err = h.metrics.refusal(ctx, fmt.Errorf("%w: the item has none of start, step and close", env.ErrInvalid))
	}
	if err != nil {
		s := status.Convert(err)
		result.Response = &pb.BatchResult_Error{Error: &pb.Status{Code: int32(s.Code()), Message: s.Message()}}
	}
	return &result
}
