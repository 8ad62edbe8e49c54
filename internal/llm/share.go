package llm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// memoryBudget bounds the replies that a client remembers, in bytes.
const memoryBudget = 32 << 20

type cacheKey [sha256.Size]byte

// keyOf hashes all that decides a reply. The URL is left out, because the same
// model comes back on another port. To change this is to change the disk format.
func (c *Client) keyOf(req Request) (key cacheKey) {
	h := sha256.New()
	fmt.Fprintf(h, "%q %q %q %q %d\n", c.config.Model, c.config.Extra, req.ToolsJSON, req.Schema, c.maxTokens(req, 0))
	if t := cmp.Or(req.Temperature, c.config.Temperature); t != nil {
		fmt.Fprintln(h, "temperature", *t)
	}
	if req.Seed != nil {
		fmt.Fprintln(h, "seed", *req.Seed)
	}
	var line []byte
	for _, m := range req.Messages {
		line = appendQuoted(line[:0], m.Role)
		line = appendQuoted(append(line, ' '), m.Content)
		h.Write(fmt.Appendf(line, " %q %q\n", m.ToolCallID, m.ToolCalls))
	}
	h.Sum(key[:0])
	return key
}

// appendQuoted is strconv.AppendQuote, but copies plain ASCII in runs, and so is many times faster on a prompt.
func appendQuoted(buf []byte, text string) []byte {
	isPlain := func(c byte) bool { return c >= ' ' && c <= '~' && c != '"' && c != '\\' }
	buf = append(slices.Grow(buf, len(text)+len(text)/8), '"')
	for text != "" {
		plain := 0
		for plain < len(text) && isPlain(text[plain]) {
			plain++
		}
		end := plain
		for end < len(text) && !isPlain(text[end]) {
			end++
		}
		quoted := strconv.Quote(text[plain:end])
		buf = append(append(buf, text[:plain]...), quoted[1:len(quoted)-1]...)
		text = text[end:]
	}
	return append(buf, '"')
}

// sharing lets identical requests use one call. Unlike singleflight, it cancels
// that call when, and only when, its last caller has left.
type sharing struct {
	mu      sync.Mutex
	flights map[cacheKey]*flight
	recent  *simplelru.LRU[cacheKey, Reply]
	bytes   int
}

type flight struct {
	done    chan struct{}
	cancel  context.CancelFunc
	waiting int
	reply   Reply
	err     error
}

func newSharing() *sharing {
	s := &sharing{flights: map[cacheKey]*flight{}}
	s.recent, _ = simplelru.NewLRU(math.MaxInt, func(_ cacheKey, r Reply) { s.bytes -= r.size() }) // fails only for a size of 0
	return s
}

func (r Reply) size() int {
	n := 256 + len(r.Content) + len(r.Reasoning)
	for _, call := range r.ToolCalls {
		n += 64 + len(call.ID) + len(call.Name) + len(call.Arguments)
	}
	return n
}

type fetcher func(context.Context) (reply Reply, keep bool, err error)

func (s *sharing) do(ctx context.Context, key cacheKey, fetch fetcher) (Reply, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	reply, ok := s.recent.Get(key)
	if !ok {
		f := s.flights[key]
		if f == nil {
			f = s.start(ctx, key, fetch)
		}
		if err := s.wait(ctx, key, f); err != nil {
			return Reply{}, err
		}
		reply = f.reply
		f.reply.Usage = Usage{} // the first to wake pays
	}
	reply.ToolCalls = slices.Clone(reply.ToolCalls)
	return reply, nil
}

// wait is called with s.mu held, and lets go of it meanwhile.
func (s *sharing) wait(ctx context.Context, key cacheKey, f *flight) (err error) {
	f.waiting++
	s.mu.Unlock()
	select {
	case <-f.done:
		err = f.err
	case <-ctx.Done():
		err = ctx.Err()
	}
	s.mu.Lock()
	if f.waiting--; f.waiting == 0 {
		f.cancel()
		s.forget(key, f)
	}
	return err
}

func (s *sharing) start(ctx context.Context, key cacheKey, fetch fetcher) *flight {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	f := &flight{done: make(chan struct{}), cancel: cancel}
	s.flights[key] = f
	go func() {
		reply, keep, err := fetch(ctx)
		s.mu.Lock()
		defer s.mu.Unlock()
		f.reply, f.err = reply, err
		if s.forget(key, f) && keep {
			s.remember(key, reply)
		}
		close(f.done)
	}()
	return f
}

// forget reports whether f was still the flight for key.
func (s *sharing) forget(key cacheKey, f *flight) bool {
	current := s.flights[key] == f
	if current {
		delete(s.flights, key)
	}
	return current
}

func (s *sharing) remember(key cacheKey, reply Reply) {
	reply.Usage = Usage{}
	s.recent.Add(key, reply)
	for s.bytes += reply.size(); s.bytes > memoryBudget; {
		s.recent.RemoveOldest()
	}
}
