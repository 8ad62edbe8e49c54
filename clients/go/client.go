// Package wildgym is the Go client of a wildgym server. It is public, as is the
// proto that it speaks, whose comments are the specification.
//
//	client, err := wildgym.Dial("127.0.0.1:7450")
//	defer client.Disconnect()
//	episode, err := client.Start(ctx, &wildgymv1.Settings{Scenario: "pack:travel", Seed: 1})
//	reply, err := episode.Step(ctx, &wildgymv1.Message{Content: "Which day?"})
//	result, err := episode.Close(ctx)
package wildgym

import (
	"context"
	"crypto/tls"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Client is a connection to one server or several, and is safe for concurrent use.
//
// Its calls are the service's, with three additions. Reset, Restore and Fork get
// a request id if they have none. An action is made fit to send: invalid UTF-8 is
// replaced, and a huge one is clipped to a size that the server still grades as
// too large. A call that meets UNAVAILABLE is sent again, except Batch and a Step
// with no number. The caller's request is never changed.
type Client struct {
	pb.EnvServiceClient
	conns []*grpc.ClientConn
}

type options struct {
	token    string
	tls      *tls.Config
	retryFor time.Duration
}

// Option adjusts Dial.
type Option func(*options)

// WithToken sends a bearer token, unless it is empty.
func WithToken(token string) Option { return func(o *options) { o.token = token } }

// WithTLS encrypts the connection. An empty config trusts the system's authorities.
func WithTLS(config *tls.Config) Option { return func(o *options) { o.tls = config } }

// WithRetry sets how long a call is retried after its first UNAVAILABLE. The
// default is two minutes; 0 turns retries off.
func WithRetry(d time.Duration) Option { return func(o *options) { o.retryFor = d } }

// Dial returns a client of the server at addr, a host and a port. It connects at
// the first call, and again whenever the connection is lost.
//
// addr may list several servers, with commas between them. Equal settings then
// start on the same one, and an episode whose server dies goes on at another, under
// the same id. Such a client knows only the episodes that it opened and has not closed.
func Dial(addr string, opts ...Option) (*Client, error) {
	o := options{retryFor: 2 * time.Minute}
	for _, opt := range opts {
		opt(&o)
	}
	transport := insecure.NewCredentials()
	if o.tls != nil {
		transport = credentials.NewTLS(o.tls)
	}
	dial := []grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
		// Pings find a dead server while a call waits on a long generation.
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 30 * time.Second, Timeout: 30 * time.Second}),
		// gRPC's default would wait up to two minutes to notice a restarted server.
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: 3 * time.Second},
			MinConnectTimeout: 20 * time.Second,
		}),
	}
	if o.token != "" {
		dial = append(dial, grpc.WithPerRPCCredentials(bearer{"authorization": "Bearer " + o.token}))
	}
	addresses := splitAddresses(addr)
	if len(addresses) == 1 {
		dial = append(dial, grpc.WithUnaryInterceptor(o.invoke))
	}
	servers := &fleet{options: &o}
	client := &Client{EnvServiceClient: servers}
	for _, address := range addresses {
		conn, err := grpc.NewClient(address, dial...)
		if err != nil {
			client.Disconnect()
			return nil, fmt.Errorf("server address %q: %w", address, err)
		}
		client.conns = append(client.conns, conn)
		servers.members = append(servers.members, &member{EnvServiceClient: pb.NewEnvServiceClient(conn), address: address})
	}
	if len(addresses) == 1 {
		client.EnvServiceClient = servers.members[0].EnvServiceClient
	}
	return client, nil
}

// splitAddresses returns at least one address.
func splitAddresses(list string) []string {
	addresses := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	if len(addresses) < 2 {
		return []string{strings.Trim(list, ", ")}
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

// Disconnect closes the connections. Episodes live on until they are closed or expire.
func (c *Client) Disconnect() {
	for _, conn := range c.conns {
		conn.Close()
	}
}

// Batch runs many calls at once. It is not retried, and so makes up no request
// ids: give each item its id or step number, and send the unanswered ones again.
func (c *Client) Batch(ctx context.Context, req *pb.BatchRequest, opts ...grpc.CallOption) (grpc.ServerStreamingClient[pb.BatchResponse], error) {
	items := make([]*pb.BatchItem, len(req.GetItems()))
	for i, item := range req.GetItems() {
		items[i] = item
		if step := item.GetStep(); step != nil && !fit(step.GetAction()) {
			items[i] = &pb.BatchItem{Request: &pb.BatchItem_Step{Step: repairStep(step)}}
		}
	}
	return c.EnvServiceClient.Batch(ctx, &pb.BatchRequest{Items: items}, opts...)
}

type bearer map[string]string

func (b bearer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return b, nil
}

// RequireTransportSecurity allows a token without TLS, as on a cluster's private network.
func (bearer) RequireTransportSecurity() bool { return false }
