package server_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/testing/protocmp"

	wildgym "github.com/wildgym/wildgym/clients/go"
	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/internal/testkit"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/server"
	"github.com/wildgym/wildgym/usersim"
)

func TestMain(m *testing.M) {
	if url := os.Getenv(soakChild); url != "" {
		serveSoak(url)
		return
	}
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("github.com/wildgym/wildgym/server.paceCollector")) // it is the process's, and benchmarks start it
}

// The fixture has two tasks: add 2 to the jar, then add 3.
const fixture = "testdata/jar.yaml"

var (
	done   = &pb.Message{Content: "Done."}
	golden = []*pb.Message{add(2), done, add(3), done}
	// liveLine passes the checks for either task, as neither has facts.
	liveLine = llmtest.Response{Content: "Please put some more marbles in the jar."}
	ctx      = context.Background()
)

func call(name, arguments string) *pb.Message {
	return &pb.Message{ToolCalls: []*pb.ToolCall{{Id: "c", Name: name, Arguments: arguments}}}
}

func add(n int) *pb.Message { return call("add", fmt.Sprintf(`{"marbles": %d}`, n)) }

// rig is a server on loopback, and a plain gRPC client with no retries.
type rig struct {
	pb.EnvServiceClient
	t       testing.TB
	conn    *grpc.ClientConn
	address string
	monitor string
	drain   func()
	served  chan struct{}
}

type option func(*server.Config)

func newConfig(sources ...string) server.Config {
	engine := &env.Engine{Catalog: testkit.Must(catalog.Load(sources...)), Users: testkit.Must(usersim.New(usersim.Config{}))}
	return server.Config{Engine: engine, Limits: server.DefaultLimits, Metrics: server.NewMetrics()}
}

func withSources(sources ...string) option {
	return func(c *server.Config) { c.Engine.Catalog = testkit.Must(catalog.Load(sources...)) }
}

func withUser(model *llmtest.Server) option {
	return func(c *server.Config) {
		client := model.Client(func(config *llm.Config) { config.Observe, config.Concurrency = c.Metrics.ObserveLLM("user"), 512 })
		c.Engine.Users = testkit.Must(usersim.New(usersim.Config{LLM: client}))
	}
}

func serve(t testing.TB, options ...option) *rig {
	config := newConfig(fixture)
	for _, o := range options {
		o(&config)
	}
	s, listener, web := testkit.Must(server.New(config)), testkit.Must(config.Listen("127.0.0.1:0")), testkit.Must(config.Listen("127.0.0.1:0"))
	serving, drain := context.WithCancel(ctx)
	r := &rig{t: t, address: listener.Addr().String(), monitor: web.Addr().String(), drain: drain, served: make(chan struct{})}
	go func() {
		defer close(r.served)
		if err := s.Serve(serving, listener); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(s.Monitor(web, false))
	t.Cleanup(func() { s.Stop(); <-r.served; drain() })
	r.connect()
	return r
}

func (r *rig) connect() {
	conn := testkit.Must(grpc.NewClient(r.address, grpc.WithTransportCredentials(insecure.NewCredentials())))
	r.t.Cleanup(func() { conn.Close() })
	r.conn, r.EnvServiceClient = conn, pb.NewEnvServiceClient(conn)
}

// client returns the Go client, which retries and repairs.
func (r *rig) client(options ...wildgym.Option) *wildgym.Client {
	client := testkit.Must(wildgym.Dial(r.address, options...))
	r.t.Cleanup(client.Disconnect)
	return client
}

// start resets an episode with the scripted user, and plays these actions.
func (r *rig) start(actions ...*pb.Message) string { return r.startAs("scripted", actions...) }

func (r *rig) startAs(user string, actions ...*pb.Message) string {
	id := testkit.Must(r.Reset(ctx, &pb.ResetRequest{Settings: &pb.Settings{User: user, Listener: "rules", ReadBack: "off"}})).EpisodeId
	for i, action := range actions {
		testkit.Must(r.step(id, i+1, action))
	}
	return id
}

func (r *rig) step(id string, n int, action *pb.Message) (*pb.StepResponse, error) {
	return r.Step(ctx, &pb.StepRequest{EpisodeId: id, Step: int32(n), Action: action})
}

func (r *rig) close(id string) (*pb.CloseResponse, error) {
	return r.Close(ctx, &pb.CloseRequest{EpisodeId: id})
}

func (r *rig) log(id string) string {
	return testkit.Must(r.Snapshot(ctx, &pb.SnapshotRequest{EpisodeId: id})).Log
}

// finish plays the golden actions from step n on, and expects the full reward.
func (r *rig) finish(id string, n int) {
	r.t.Helper()
	for ; n <= len(golden); n++ {
		testkit.Must(r.step(id, n, golden[n-1]))
	}
	if result := testkit.Must(r.close(id)); result.GetReward() != 1 {
		r.t.Errorf("golden actions earned %v", result)
	}
}

func (r *rig) wantMetric(series string, want float64) {
	r.t.Helper()
	if got := metric(r.monitor, series); got != want {
		r.t.Errorf("%s is %v, want %v", series, got, want)
	}
}

var web = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func fetch(request *http.Request) (code int, body string) {
	response, err := web.Do(request)
	testkit.Must(0, err)
	defer response.Body.Close()
	return response.StatusCode, string(testkit.Must(io.ReadAll(response.Body)))
}

func get(address, path string) (code int, body string) {
	return fetch(testkit.Must(http.NewRequest(http.MethodGet, "http://"+address+path, nil)))
}

// metric returns -1 for a series that does not exist.
func metric(address, series string) float64 {
	_, page := get(address, "/metrics")
	for line := range strings.Lines(page) {
		if value, ok := strings.CutPrefix(line, series+" "); ok {
			return testkit.Must(strconv.ParseFloat(strings.TrimSpace(value), 64))
		}
	}
	return -1
}

func failure[T any](_ T, err error) error { return err }

func refused(t *testing.T, err error, code codes.Code, words string) {
	t.Helper()
	if s := status.Convert(err); s.Code() != code || !strings.Contains(s.Message(), words) {
		t.Errorf("got %v, want %v with %q", err, code, words)
	}
}

func same(t *testing.T, want, got any, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, append(options, protocmp.Transform())...); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("it never came true that %s", what)
		}
	}
}

// together runs f n times at once.
func together[T any](n int, f func(i int) T) []T {
	results := make([]T, n)
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { results[i] = f(i) })
	}
	all.Wait()
	return results
}

// later runs f in the background.
func later[T any](f func() T) <-chan T {
	result := make(chan T, 1)
	go func() { result <- f() }()
	return result
}

// gate is a user model whose calls can be held up or made to fail.
type gate struct {
	*llmtest.Server
	mu      sync.Mutex
	held    chan struct{}
	waiting int
	down    bool
}

func newGate(t *testing.T) *gate {
	g := new(gate)
	g.Server = llmtest.New(t, func(llmtest.Request) llmtest.Response {
		g.mu.Lock()
		held := g.held
		if held != nil {
			g.waiting++
		}
		g.mu.Unlock()
		if held != nil {
			<-held
		}
		g.mu.Lock()
		defer g.mu.Unlock()
		if g.down {
			return llmtest.Response{Status: http.StatusServiceUnavailable}
		}
		return liveLine
	})
	t.Cleanup(g.release)
	return g
}

func (g *gate) hold() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.held, g.waiting = make(chan struct{}), 0
}

func (g *gate) await(t *testing.T, calls int) {
	t.Helper()
	eventually(t, fmt.Sprint(calls, " calls wait on the model"), func() bool {
		g.mu.Lock()
		defer g.mu.Unlock()
		return g.waiting >= calls
	})
}

func (g *gate) release() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.held != nil {
		close(g.held)
		g.held = nil
	}
}

func (g *gate) setDown(down bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.down = down
}

// drainBatch returns a batch's remaining results by index, and the number of messages.
func drainBatch(stream grpc.ServerStreamingClient[pb.BatchResponse]) (results map[int]*pb.BatchResult, messages int, err error) {
	for results = map[int]*pb.BatchResult{}; ; messages++ {
		reply, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return results, messages, nil
		} else if err != nil {
			return nil, 0, err
		}
		for _, result := range reply.Results {
			if results[int(result.Index)] != nil {
				return nil, 0, fmt.Errorf("item %d got two results", result.Index)
			}
			results[int(result.Index)] = result
		}
	}
}
