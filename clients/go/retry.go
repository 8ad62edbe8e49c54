package wildgym

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"github.com/cenkalti/backoff/v5"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// invoke sends one unary call, again and again while that is safe and may help.
func (o *options) invoke(ctx context.Context, method string, req, reply any, cc *grpc.ClientConn, send grpc.UnaryInvoker, opts ...grpc.CallOption) error {
	req, repeatable := prepare(req)
	call := func() error { return send(ctx, method, req, reply, cc, opts...) }
	if !repeatable {
		return call()
	}
	return o.retry(ctx, call)
}

// retry makes a call until it meets something other than UNAVAILABLE, or the time is up.
func (o *options) retry(ctx context.Context, call func() error) error {
	err := call()
	if status.Code(err) != codes.Unavailable {
		return err
	}
	pauses := backoff.ExponentialBackOff{InitialInterval: 20 * time.Millisecond, RandomizationFactor: 0.5, Multiplier: 2, MaxInterval: 5 * time.Second}
	for end := time.Now().Add(o.retryFor); status.Code(err) == codes.Unavailable && time.Now().Before(end); {
		cause := status.Convert(err).Message()
		select {
		case <-ctx.Done():
			err = status.FromContextError(ctx.Err()).Err()
		case <-time.After(pauses.NextBackOff()):
			err = call()
		}
		if status.Code(err) == codes.DeadlineExceeded {
			// "Deadline exceeded" alone would hide a wrong address.
			return status.Error(codes.DeadlineExceeded, "out of time, after: "+cause)
		}
	}
	return err
}

// prepare returns the request to send, and whether sending it twice is harmless.
func prepare(req any) (prepared any, repeatable bool) {
	switch r := req.(type) {
	case *pb.ResetRequest:
		return &pb.ResetRequest{Settings: r.GetSettings(), RequestId: requestID(r.GetRequestId()), Checkpoint: r.GetCheckpoint()}, true
	case *pb.RestoreRequest:
		return &pb.RestoreRequest{Log: r.GetLog(), Noise: r.GetNoise(), RequestId: requestID(r.GetRequestId())}, true
	case *pb.ForkRequest:
		return &pb.ForkRequest{EpisodeId: r.GetEpisodeId(), RequestId: requestID(r.GetRequestId())}, true
	case *pb.StepRequest:
		if !fit(r.GetAction()) {
			r = repairStep(r)
		}
		return r, r.GetStep() != 0
	}
	return req, true
}

func requestID(given string) string { return cmp.Or(given, rand.Text()) }
