// Package server serves an env.Engine over gRPC. Its handlers translate; its table
// of episodes makes calls safe to repeat and to race. What is public is the proto:
// this Go API is the server's own.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"runtime"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"

	"github.com/wildgym/wildgym/env"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Limits bound what clients can make a server hold.
type Limits struct {
	MaxEpisodes     int           // live at once
	MaxMessageBytes int           // in one request
	IdleTimeout     time.Duration // 0 keeps idle episodes for ever
	KeepClosed      time.Duration // how long a Close can be repeated
	MaxClosedBytes  int           // the memory for that; the oldest go first
	DrainTimeout    time.Duration
}

// DefaultLimits are those of `wildgym serve`.
var DefaultLimits = Limits{
	MaxEpisodes:     200_000,
	MaxMessageBytes: 32 << 20, // far above env's limit on an action, which is graded
	IdleTimeout:     time.Hour,
	KeepClosed:      5 * time.Minute,
	MaxClosedBytes:  32 << 20,
	DrainTimeout:    25 * time.Second, // within the 30 s that Kubernetes and Slurm allow
}

// checkLimits refuses limits under which no episode could be played.
func (l Limits) checkLimits() error {
	switch {
	case l.MaxEpisodes < 1:
		return errors.New("--max-episodes must be at least 1")
	case l.MaxMessageBytes < 4<<20:
		return errors.New("--max-message-bytes must be at least 4194304, so that an oversized action arrives and is graded")
	case min(l.IdleTimeout, l.KeepClosed, l.DrainTimeout) < 0 || l.MaxClosedBytes < 0:
		return errors.New("--idle-timeout, --keep-closed, --max-closed-bytes and --drain-timeout cannot be negative")
	}
	return nil
}

// Config sets a server up. Only Engine and Limits are required.
type Config struct {
	Engine *env.Engine
	Limits
	Access
	OfferSolve bool
	Metrics    *Metrics
	Log        hclog.Logger
}

// Server holds episodes and serves them.
type Server struct {
	config Config
	table  *table
	grpc   *grpc.Server
	health *health.Server
}

// New returns a server that is ready to Serve.
func New(c Config) (*Server, error) {
	if err := errors.Join(c.checkLimits(), c.checkToken()); err != nil {
		return nil, err
	}
	c.Log = cmp.Or(c.Log, hclog.NewNullLogger())
	if c.Metrics == nil {
		c.Metrics = NewMetrics()
	}
	options := append(Transport(), grpc.MaxRecvMsgSize(c.MaxMessageBytes), grpc.WaitForHandlers(true))
	if c.Token != "" {
		options = append(options, grpc.InTapHandle(c.admit))
	}
	if c.Certificate != nil {
		options = append(options, grpc.Creds(credentials.NewTLS(&tls.Config{Certificates: []tls.Certificate{*c.Certificate}})))
	}
	s := &Server{config: c, table: newTable(c), grpc: grpc.NewServer(options...), health: health.NewServer()}
	pb.RegisterEnvServiceServer(s.grpc, &handlers{table: s.table, offerSolve: c.OfferSolve})
	grpc_health_v1.RegisterHealthServer(s.grpc, s.health)
	s.health.SetServingStatus(pb.EnvService_ServiceDesc.ServiceName, grpc_health_v1.HealthCheckResponse_SERVING)
	reflection.Register(s.grpc)
	return s, nil
}

// Transport returns the server's gRPC tuning. The benchmark's echo gets it too.
func Transport() []grpc.ServerOption {
	return []grpc.ServerOption{
		// A silent connection is pinged, and dropped only if that goes unanswered.
		// None is dropped for its age or for idling while a policy generates.
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: time.Minute, Timeout: time.Minute}),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: time.Second, PermitWithoutStream: true}),
		grpc.ConnectionTimeout(20 * time.Second),
		// Workers keep their grown stacks. When all are busy, a call gets a new goroutine.
		grpc.NumStreamWorkers(uint32(max(128, 4*runtime.GOMAXPROCS(0)))),
	}
}

// Serve serves until Stop is called, or until ctx ends and the server has drained.
// It closes the listener, and leaves nothing running.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	var background sync.WaitGroup
	serving, stopped := context.WithCancel(context.WithoutCancel(ctx))
	background.Go(func() { s.table.sweepUntil(serving) })
	background.Go(func() {
		select {
		case <-ctx.Done():
			s.drain(serving)
		case <-serving.Done():
		}
	})
	err := s.grpc.Serve(listener)
	stopped()
	s.Stop()
	background.Wait()
	if errors.Is(err, grpc.ErrServerStopped) {
		return nil
	}
	return err
}

// Stop cancels the calls in flight and closes every connection.
func (s *Server) Stop() { s.grpc.Stop() }

// drain refuses new episodes, and gives the live ones time to finish or to be
// snapshotted. Abandoned ones hold it up for only a fifth of the timeout.
func (s *Server) drain(ctx context.Context) {
	s.health.Shutdown()
	s.table.draining.Store(true)
	s.config.Log.Info("draining; a second signal ends the server at once", "live_episodes", s.table.live.Load(), "timeout", s.config.DrainTimeout.String())

	began, quiet := time.Now(), s.config.DrainTimeout/5
	for ctx.Err() == nil && s.table.live.Load() > 0 && time.Since(began) < s.config.DrainTimeout {
		if time.Since(began) >= quiet && !s.table.usedWithin(quiet) {
			break
		}
		time.Sleep(50 * time.Millisecond)
	}
	// The last replies need a moment to leave, but a health watch would stay for ever.
	cut := time.AfterFunc(2*time.Second, s.Stop)
	defer cut.Stop()
	s.grpc.GracefulStop()
	s.config.Log.Info("drained", "episodes_dropped", s.table.live.Load())
}
