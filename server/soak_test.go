package server_test

import (
	"bufio"
	"context"
	"crypto/rand"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	mathrand "math/rand/v2"
	"net"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"

	wildgym "github.com/wildgym/wildgym/clients/go"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/internal/testkit"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/server"
	"github.com/wildgym/wildgym/usersim"
)

var soakEpisodes = flag.Int("soak", 64, "the number of episodes in TestSoak")

// soakChild holds the user model's URL when this test binary is to be a server.
const soakChild = "WILDGYM_TEST_SOAK_CHILD"

func serveSoak(url string) {
	config := newConfig(fixture, "pack:travel", "pack:bank")
	config.OfferSolve, config.IdleTimeout, config.KeepClosed = true, 3*time.Second, time.Second
	model := testkit.Must(llm.New(llm.Config{URL: url, Model: "test-model", Tries: 1}))
	config.Engine.Users = testkit.Must(usersim.New(usersim.Config{LLM: model}))
	s, listener, web := testkit.Must(server.New(config)), testkit.Must(config.Listen("127.0.0.1:0")), testkit.Must(config.Listen("127.0.0.1:0"))
	defer s.Monitor(web, true)()
	fmt.Println(listener.Addr(), web.Addr())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		s.Stop()
	}()
	testkit.Must(0, s.Serve(ctx, listener))
}

type process struct {
	*exec.Cmd
	address, monitor string
}

func spawn(t *testing.T, model *llmtest.Server) *process {
	p := &process{Cmd: exec.Command(os.Args[0])}
	p.Env, p.Stderr = append(os.Environ(), soakChild+"="+model.URL), os.Stderr
	stdin, stdout := testkit.Must(p.StdinPipe()), testkit.Must(p.StdoutPipe())
	testkit.Must(0, p.Start())
	t.Cleanup(func() {
		stdin.Close()
		if err := p.Wait(); err != nil && p.ProcessState.Exited() { // as after a data race
			t.Error(err)
		}
	})
	testkit.Must(fmt.Fscan(bufio.NewReader(stdout), &p.address, &p.monitor))
	return p
}

func (p *process) weigh() (heap, goroutines float64) {
	get(p.monitor, "/debug/pprof/heap?gc=1")
	get(p.monitor, "/debug/pprof/heap?gc=1")
	return metric(p.monitor, "go_memstats_heap_alloc_bytes"), metric(p.monitor, "go_goroutines")
}

// flakyLink forwards connections to a server, and cuts them at random, in either direction.
type flakyLink struct {
	net.Listener
	target atomic.Pointer[process]
	cuts   atomic.Int64
}

func (l *flakyLink) run() {
	for {
		near, err := l.Accept()
		if err != nil {
			return
		}
		far, err := net.Dial("tcp", l.target.Load().address)
		if err != nil {
			near.Close()
			continue
		}
		pump := func(to, from net.Conn) {
			if _, err := io.CopyN(to, from, 20_000+mathrand.Int64N(200_000)); err == nil {
				l.cuts.Add(1)
			}
			to.Close()
			from.Close()
		}
		go pump(near, far)
		go pump(far, near)
	}
}

// playthrough is all that a trainer sees of an episode.
type playthrough struct {
	Start   *pb.ResetResponse
	Actions []*pb.Message
	Steps   []*pb.StepResponse
	Result  *pb.CloseResponse
}

func soakSettings(i int) *pb.Settings {
	s := &pb.Settings{Scenario: "jar", Seed: uint64(i), Listener: "rules", Noise: "union", FaultRate: 0.1}
	switch i % 4 {
	case 1:
		s.Scenario, s.Tasks = "pack:travel", 2
	case 3:
		s.Scenario, s.Tasks, s.User = "pack:bank", 2, "scripted"
	}
	return s
}

// playCalmly follows Solve, faults or not, so that episodes earn all sorts of rewards.
func playCalmly(client *wildgym.Client, settings *pb.Settings) (p playthrough) {
	episode := testkit.Must(client.Start(ctx, settings))
	p.Start = episode.Start
	for todo := []*pb.Message(nil); ; {
		if len(todo) == 0 {
			todo = testkit.Must(client.Solve(ctx, &pb.SolveRequest{EpisodeId: episode.ID()})).Actions
		}
		reply := testkit.Must(episode.Step(ctx, todo[0]))
		p.Actions, p.Steps, todo = append(p.Actions, todo[0]), append(p.Steps, reply), todo[1:]
		if reply.Terminated || reply.Truncated {
			break
		} else if len(reply.Grades) > 0 {
			todo = nil
		}
	}
	p.Result = testkit.Must(client.Close(ctx, &pb.CloseRequest{EpisodeId: episode.ID(), Record: true}))
	return p
}

// twice sends a request twice at once. A kill can come between them, and then the
// replies may name different episodes; otherwise they must be equal.
func twice[Request any, Reply proto.Message, Option any](t *testing.T, send func(context.Context, Request, ...Option) (Reply, error), request Request) (Reply, error) {
	var replies [2]Reply
	errs := together(2, func(i int) (err error) {
		replies[i], err = send(ctx, request)
		return err
	})
	for _, err := range errs {
		if err != nil {
			return replies[0], err
		}
	}
	same(t, replies[0], replies[1], anyID)
	return replies[0], nil
}

// playRoughly plays the twin's actions as a careful trainer would: it snapshots now
// and then, and goes back to its snapshot when the server has lost the episode.
func playRoughly(t *testing.T, client *wildgym.Client, i int, actions []*pb.Message, midway func(), restores *atomic.Int64) (p playthrough) {
	p.Actions = actions
	var log string
	attempt := func() (err error) {
		var id string
		if log == "" {
			p.Start, err = twice(t, client.Reset, &pb.ResetRequest{Settings: soakSettings(i), RequestId: rand.Text()})
			id, p.Steps = p.Start.GetEpisodeId(), nil
		} else {
			restores.Add(1)
			var restored *pb.RestoreResponse
			restored, err = twice(t, client.Restore, &pb.RestoreRequest{Log: log, RequestId: rand.Text()})
			id, p.Steps = restored.GetStart().GetEpisodeId(), p.Steps[:len(restored.GetStepRewards())]
		}
		for n := len(p.Steps); err == nil && n < len(actions); n++ {
			var reply *pb.StepResponse
			if reply, err = twice(t, client.Step, &pb.StepRequest{EpisodeId: id, Step: int32(n + 1), Action: actions[n]}); err != nil {
				break
			}
			if p.Steps = append(p.Steps, reply); n%3 == 0 {
				var snapshot *pb.SnapshotResponse
				if snapshot, err = client.Snapshot(ctx, &pb.SnapshotRequest{EpisodeId: id}); err == nil {
					log = snapshot.Log
					midway()
				}
			}
		}
		if err == nil {
			p.Result, err = twice(t, client.Close, &pb.CloseRequest{EpisodeId: id, Record: true})
		}
		return err
	}
	err := attempt()
	for tries := 1; status.Code(err) == codes.NotFound && tries < 20; tries++ {
		err = attempt()
	}
	if err != nil {
		t.Errorf("episode %d: %v", i, err)
	}
	return p
}

func eachEpisode(f func(i int)) {
	var next atomic.Int64
	together(16, func(int) bool {
		for i := int(next.Add(1) - 1); i < *soakEpisodes; i = int(next.Add(1) - 1) {
			f(i)
		}
		return true
	})
}

// TestSoak plays episodes through dropped connections, doubled requests, a failing
// LLM and a killed server. For a longer one: go test ./server -run Soak -soak 2000.
func TestSoak(t *testing.T) {
	var failing atomic.Bool
	var failures, restores atomic.Int64
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		// Closing each connection leaves the server none to pool, so it can be weighed.
		reply := llmtest.Response{Header: map[string][]string{"Connection": {"close"}}}
		if failing.Load() && mathrand.IntN(10) == 0 {
			failures.Add(1)
			reply.Status = 503
			return reply
		}
		// The words depend on the whole prompt, so a twin that differs there shows.
		words := []string{"kindly", "quickly", "gently", "simply", "now", "just", "do"}
		reply.Content = "Please " + words[crc32.ChecksumIEEE([]byte(r.Text()))%7] + " put some more marbles in the jar."
		return reply
	})
	twins := make([]playthrough, *soakEpisodes)
	playTwins := func(p *process) {
		calm := testkit.Must(wildgym.Dial(p.address))
		defer calm.Disconnect()
		eachEpisode(func(i int) { twins[i] = playCalmly(calm, soakSettings(i)) })
	}
	// The survivor plays the twins first, so its baseline includes its bounded caches.
	victim, survivor := spawn(t, model), spawn(t, model)
	_, baseGoroutines := survivor.weigh()
	playTwins(survivor)
	time.Sleep(1500 * time.Millisecond) // for the twins' tombstones to go
	baseHeap, _ := survivor.weigh()

	link := &flakyLink{Listener: testkit.Must(net.Listen("tcp", "127.0.0.1:0"))}
	defer link.Close()
	link.target.Store(victim)
	go link.run()
	client := testkit.Must(wildgym.Dial(link.Addr().String()))
	defer client.Disconnect()
	kill := sync.OnceFunc(func() {
		link.target.Store(survivor)
		testkit.Must(0, victim.Process.Kill())
	})
	failing.Store(true)
	eachEpisode(func(i int) {
		midway := func() {}
		if i == *soakEpisodes/3 {
			midway = kill
		}
		got := playRoughly(t, client, i, twins[i].Actions, midway, &restores)
		same(t, twins[i], got, anyID, protocmp.IgnoreFields(&pb.CloseResponse{}, "usage"))
	})
	client.Disconnect()

	repeats := metric(survivor.monitor, "wildgym_repeats_total")
	t.Logf("%d episodes, %d cut connections, %d LLM failures, %d restores, %v repeats", *soakEpisodes, link.cuts.Load(), failures.Load(), restores.Load(), repeats)
	if link.cuts.Load() == 0 || failures.Load() == 0 || restores.Load() == 0 || repeats == 0 {
		t.Error("a kind of fault never happened")
	}
	var heap, goroutines float64
	defer func() {
		t.Logf("heap %.0f -> %.0f bytes, goroutines %v -> %v", baseHeap, heap, baseGoroutines, goroutines)
	}()
	eventually(t, "the server is back at its baseline", func() bool {
		heap, goroutines = survivor.weigh()
		return metric(survivor.monitor, "wildgym_episodes_live") == 0 && goroutines <= baseGoroutines && heap < baseHeap+512<<10
	})
}
