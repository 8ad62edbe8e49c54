package bench

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

// EchoCommand is the hidden subcommand that must call ServeEcho.
const EchoCommand = "bench-echo"

const echoMethod = "/wildgym.bench.Echo/Echo"

// exchange is the sizes of one step's request and reply.
type exchange struct{ request, reply int }

// ServeEcho is the yardstick: a gRPC server that does no work. A request is one
// field of bytes, whose first four give the size of the reply.
func ServeEcho(stdin io.Reader, stdout io.Writer, options []grpc.ServerOption) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	filler := make([]byte, 1<<20)
	echo := func(_ any, _ context.Context, decode func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
		var request wrapperspb.BytesValue
		if err := decode(&request); err != nil || len(request.Value) < 4 {
			return &request, err
		}
		return wrapperspb.Bytes(filler[:min(binary.BigEndian.Uint32(request.Value), uint32(len(filler)))]), nil
	}
	s := grpc.NewServer(options...)
	s.RegisterService(&grpc.ServiceDesc{ServiceName: "wildgym.bench.Echo", Methods: []grpc.MethodDesc{{MethodName: "Echo", Handler: echo}}}, nil)
	go func() {
		_, _ = io.Copy(io.Discard, stdin)
		s.Stop()
	}()
	fmt.Fprintln(stdout, "listening on", listener.Addr())
	return s.Serve(listener)
}

func (e exchange) echo(ctx context.Context, conn *grpc.ClientConn) error {
	const framing = 3 // the field's tag and length
	request := make([]byte, max(e.request-framing, 4))
	binary.BigEndian.PutUint32(request, uint32(max(e.reply-framing, 0)))
	return conn.Invoke(ctx, echoMethod, wrapperspb.Bytes(request), new(wrapperspb.BytesValue))
}
