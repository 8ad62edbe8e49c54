package wildgym

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

const (
	avoidFor     = 10 * time.Second
	probeTimeout = 5 * time.Second
)

// A member is one server of a fleet.
type member struct {
	pb.EnvServiceClient
	address      string
	avoidedUntil atomic.Int64 // Unix nanoseconds: it gets no new episode before then
}

func (m *member) avoid() { m.avoidedUntil.Store(time.Now().Add(avoidFor).UnixNano()) }

// fleet makes several servers act as one. Its members do not retry: it does.
type fleet struct {
	members []*member
	options *options
	homes   sync.Map // *home, by the id that the caller knows
}

// A home is where an episode lives, and all that it takes to rebuild it elsewhere.
// The server sends a log with each step in which a model may have had a say. The
// steps since then only ran tools, so they can be played again.
type home struct {
	mu     sync.Mutex
	key    []byte  // equal for the members of a group
	server *member // nil once it has lost the episode
	id     string
	log    *pb.RestoreRequest
	since  []played
	steps  int32
}

type played struct {
	step  *pb.StepRequest
	reply [sha256.Size]byte
}

func digest(reply *pb.StepResponse) [sha256.Size]byte {
	// It came off the wire, so it marshals.
	seen, _ := proto.Marshal(&pb.StepResponse{Messages: reply.Messages, Reward: reply.Reward, Truncated: reply.Truncated})
	return sha256.Sum256(seen)
}

// choose ranks the servers by a hash with the key, so that every process picks
// alike and the loss of a server moves only its own keys.
func (f *fleet) choose(key []byte) *member {
	now := time.Now().UnixNano()
	rank := func(m *member) []byte {
		sum := sha256.Sum256(slices.Concat(key, []byte(m.address)))
		return sum[:]
	}
	best := f.members[0]
	for _, m := range f.members[1:] {
		wait, bestWait := max(m.avoidedUntil.Load(), now), max(best.avoidedUntil.Load(), now)
		if wait < bestWait || wait == bestWait && bytes.Compare(rank(m), rank(best)) < 0 {
			best = m
		}
	}
	return best
}

// anywhere makes a call on the key's server, or on the next if that one is down or full.
func (f *fleet) anywhere(key []byte, call func(*member) error) (err error) {
	for range f.members {
		server := f.choose(key)
		err = call(server)
		if code := status.Code(err); code != codes.Unavailable && code != codes.ResourceExhausted {
			break
		}
		server.avoid()
	}
	return err
}

// atHome makes a call about an episode, which it moves if its server has died or lost it.
func (f *fleet) atHome(ctx context.Context, id string, call func(*home) error) error {
	found, ok := f.homes.Load(id)
	if !ok {
		return status.Errorf(codes.NotFound, "this client has no open episode %q", id)
	}
	h := found.(*home)
	h.mu.Lock()
	defer h.mu.Unlock()
	return f.options.retry(ctx, func() error {
		if h.server != nil {
			err := call(h)
			if h.log.Log == "" || !isLost(ctx, h.server, err) {
				return err
			}
			h.server = nil
		}
		if err := f.anywhere(h.key, func(to *member) error { return h.move(ctx, to) }); err != nil {
			return err
		}
		return call(h)
	})
}

// isLost reports whether an error means that the server no longer has the episode.
// One whose LLM is down gives the same status as a dead one, so it is asked.
func isLost(ctx context.Context, server *member, err error) bool {
	if status.Code(err) != codes.Unavailable {
		return status.Code(err) == codes.NotFound
	}
	probe, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	if _, err := server.ListScenarios(probe, &pb.ListScenariosRequest{PageSize: 1}); err == nil || ctx.Err() != nil {
		return false
	}
	server.avoid()
	return true
}

func (h *home) move(ctx context.Context, to *member) error {
	restored, err := to.Restore(ctx, &pb.RestoreRequest{Log: h.log.Log, Noise: h.log.Noise, RequestId: rand.Text()})
	if err != nil {
		return err
	}
	id := restored.Start.EpisodeId
	for _, was := range h.since {
		reply, err := to.Step(ctx, &pb.StepRequest{EpisodeId: id, Step: was.step.Step, Action: was.step.Action})
		if err != nil {
			return err
		}
		if digest(reply) != was.reply {
			_, _ = to.Close(ctx, &pb.CloseRequest{EpisodeId: id, Abandon: true}) // or else it expires
			return status.Errorf(codes.Aborted, "the episode's server was lost, and step %d goes otherwise on %s", was.step.Step, to.address)
		}
	}
	h.server, h.id = to, id
	return nil
}
