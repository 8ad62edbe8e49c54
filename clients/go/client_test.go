package wildgym_test

import (
	"context"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	wildgym "github.com/wildgym/wildgym/clients/go"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// recorder fails its first calls with a code, and keeps every request. The client
// meets the real server in package server's tests.
type recorder struct {
	pb.UnimplementedEnvServiceServer
	mu       sync.Mutex
	failures int
	code     codes.Code
	got      []proto.Message
}

func (r *recorder) take(request proto.Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.got = append(r.got, request); len(r.got) <= r.failures {
		return status.Error(r.code, "not now")
	}
	return nil
}

func (r *recorder) Reset(_ context.Context, request *pb.ResetRequest) (*pb.ResetResponse, error) {
	return &pb.ResetResponse{EpisodeId: "e"}, r.take(request)
}

func (r *recorder) Step(_ context.Context, request *pb.StepRequest) (*pb.StepResponse, error) {
	return &pb.StepResponse{Step: request.Step}, r.take(request)
}

func (r *recorder) Batch(request *pb.BatchRequest, _ grpc.ServerStreamingServer[pb.BatchResponse]) error {
	return r.take(request.Items[0].GetStep())
}

func dial(t *testing.T, r *recorder, options ...wildgym.Option) *wildgym.Client {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer()
	pb.RegisterEnvServiceServer(server, r)
	go func() { _ = server.Serve(listener) }()
	client, err := wildgym.Dial(listener.Addr().String(), options...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Disconnect(); server.Stop() })
	return client
}

func TestRetriesShareARequestIDAndSeparateCallsDoNot(t *testing.T) {
	r := &recorder{failures: 2, code: codes.Unavailable}
	client, request := dial(t, r), new(pb.ResetRequest)
	for range 2 {
		if _, err := client.Reset(t.Context(), request); err != nil {
			t.Fatal(err)
		}
	}
	if len(r.got) != 4 || !proto.Equal(r.got[0], r.got[2]) || proto.Equal(r.got[2], r.got[3]) || request.RequestId != "" {
		t.Error(r.got, request)
	}
}

func TestOnlyWhatIsSafeAndMayHelpIsRetried(t *testing.T) {
	for name, c := range map[string]struct {
		step  int32
		code  codes.Code
		retry time.Duration
		tries int
	}{
		"a numbered step":    {1, codes.Unavailable, time.Minute, 2},
		"an unnumbered step": {0, codes.Unavailable, time.Minute, 1},
		"a given-up episode": {1, codes.Aborted, time.Minute, 1},
		"retries off":        {1, codes.Unavailable, 0, 1},
	} {
		r := &recorder{failures: 1, code: c.code}
		_, err := dial(t, r, wildgym.WithRetry(c.retry)).Step(t.Context(), &pb.StepRequest{Step: c.step})
		if len(r.got) != c.tries || (err == nil) != (c.tries == 2) {
			t.Errorf("%s: %d tries, %v", name, len(r.got), err)
		}
	}
}

func TestADeadlineEndsRetriesAndKeepsTheirCause(t *testing.T) {
	client := dial(t, &recorder{failures: 1000, code: codes.Unavailable})
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	if _, err := client.Start(ctx, nil); status.Code(err) != codes.DeadlineExceeded || !strings.Contains(err.Error(), "not now") {
		t.Error(err)
	}
}

func TestAFailedStepKeepsItsNumber(t *testing.T) {
	episode := dial(t, &recorder{failures: 1, code: codes.ResourceExhausted}).Resume(&pb.RestoreResponse{StepRewards: []float64{0, 0}})
	for _, want := range []int32{0, 3, 4} {
		if reply, _ := episode.Step(t.Context(), nil); reply.GetStep() != want {
			t.Errorf("got step %d, want %d", reply.GetStep(), want)
		}
	}
}

func TestActionsAreRepairedInACopy(t *testing.T) {
	r := new(recorder)
	client := dial(t, r)
	step := &pb.StepRequest{Action: &pb.Message{Content: "a\xffb", ToolCalls: []*pb.ToolCall{{Name: "f", Arguments: strings.Repeat("€", 3<<20)}}}}
	if _, err := client.Step(t.Context(), step); err != nil {
		t.Fatal(err)
	}
	stream, err := client.Batch(t.Context(), &pb.BatchRequest{Items: []*pb.BatchItem{{Request: &pb.BatchItem_Step{Step: step}}}})
	if err != nil {
		t.Fatal(err)
	}
	_, _ = stream.Recv() // the end of the stream
	sent := r.got[0].(*pb.StepRequest).Action
	if size := len(sent.ToolCalls[0].Arguments); sent.Content != "a\uFFFDb" || size <= 1<<20 || size > 2<<20 || !proto.Equal(r.got[0], r.got[1]) || step.Action.Content != "a\xffb" {
		t.Errorf("sent %q and %d bytes", sent.Content, size)
	}
}
