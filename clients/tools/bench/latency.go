package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

const (
	llmDelay = time.Second
	llmReply = `{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":"` + ledgerLine + `"}}]}`
)

// measureLatency keeps many episodes waiting on a stand-in for a user model, and
// times their turns. Whatever exceeds the model's delay counts against the server,
// the stand-in's own lateness and both network hops included.
func (r *Result) measureLatency(ctx context.Context, c Config, dir string) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	var calls atomic.Int64
	model := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		_, _ = io.Copy(io.Discard, r.Body)
		time.Sleep(llmDelay)
		_, _ = io.WriteString(w, llmReply)
	})}
	go func() { _ = model.Serve(listener) }() // it ends at Close
	defer model.Close()

	ledger, err := writeLedger(dir, 1000)
	if err != nil {
		return err
	}
	turns := min(max(int(c.Time/llmDelay), 1), ledgerTasks-2)
	added := make([]time.Duration, c.Waiting*turns)
	flags := []string{"--user-model=stand-in", "--user-url=http://" + listener.Addr().String(), "--user-concurrency=" + strconv.Itoa(c.Waiting)}
	err = c.withServer(ctx, []string{ledger}, flags, func(s *server) error {
		group, ctx := errgroup.WithContext(ctx)
		for i := range c.Waiting {
			group.Go(func() error {
				time.Sleep(llmDelay * time.Duration(i) / time.Duration(c.Waiting)) // turns arrive evenly
				return s.converse(ctx, i, added[i*turns:][:turns])
			})
		}
		return group.Wait()
	})
	if err != nil {
		return err
	}
	if int(calls.Load()) < len(added)+c.Waiting {
		return errors.New("some user turns never waited on the model")
	}
	slices.Sort(added)
	r.WaitingEpisodes, r.UserTurns = c.Waiting, len(added)
	r.AddedP50Millis, r.AddedP99Millis = 1e3*added[len(added)/2].Seconds(), 1e3*added[len(added)*99/100].Seconds()
	return nil
}

// converse times one episode's turns. Its opening warms a connection to the model.
func (s *server) converse(ctx context.Context, i int, added []time.Duration) error {
	episode, err := s.Start(ctx, &pb.Settings{Seed: uint64(i), Listener: "rules", ReadBack: "off"})
	for turn := 0; turn < len(added) && err == nil; turn++ {
		var reply *pb.StepResponse
		began := time.Now()
		reply, err = episode.Step(ctx, answer)
		added[turn] = time.Since(began) - llmDelay
		if said := reply.GetMessages(); err == nil && (len(said) != 1 || said[0].GetUser().GetVoice() != "live") {
			err = fmt.Errorf("a turn was not one accepted line of the model: %v", said)
		}
	}
	return err
}
