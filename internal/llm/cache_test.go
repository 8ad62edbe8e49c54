package llm_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
)

func shared(text string) llm.Request {
	req := ask(text)
	req.Share = true
	return req
}

// counting answers each call with its number.
func counting(t *testing.T) *llmtest.Server {
	return llmtest.New(t, func(r llmtest.Request) llmtest.Response { return llmtest.Response{Content: fmt.Sprint(r.N)} })
}

func TestAGroupSharesOneCallAndPaysOnce(t *testing.T) {
	c := counting(t).Client()
	replies := make([]llm.Reply, 32)
	var group sync.WaitGroup
	for i := range replies {
		group.Go(func() { replies[i], _ = c.Chat(t.Context(), shared("hi")) })
	}
	group.Wait()
	var paid llm.Usage
	for _, r := range append(replies, chat(t, c, shared("hi"))) {
		equal(t, r.Content, "0")
		paid.Add(r.Usage)
	}
	equal(t, paid, once)
	equal(t, chat(t, c, ask("hi")).Content, "1")
}

func TestRequestsThatDifferInAnyWayShareNothing(t *testing.T) {
	c := counting(t).Client()
	for i, change := range []func(*llm.Request){
		func(*llm.Request) {},
		func(r *llm.Request) { r.Seed = new(uint64(0)) },
		func(r *llm.Request) { r.Temperature = new(0.0) },
		func(r *llm.Request) { r.MaxTokens = 1 },
		func(r *llm.Request) { r.ToolsJSON = "[{}]" },
		func(r *llm.Request) { r.Schema = jsonv.NewObject() },
		func(r *llm.Request) { r.Messages[0].Role = "system" },
		func(r *llm.Request) { r.Messages[0].ToolCalls = []llm.ToolCall{{Name: "f"}} },
	} {
		req := shared("hi")
		change(&req)
		equal(t, chat(t, c, req).Content, fmt.Sprint(i))
	}
}

// noticed closes waiting when a call first looks at its Done channel, which a
// caller of a shared call does once it has joined.
type noticed struct {
	context.Context
	once    sync.Once
	waiting chan bool
}

func (n *noticed) Done() <-chan struct{} {
	n.once.Do(func() { close(n.waiting) })
	return n.Context.Done()
}

func TestTheCallerThatBeganASharedCallCanLeaveIt(t *testing.T) {
	arrived, left := make(chan bool, 2), make(chan bool)
	s := llmtest.New(t, func(llmtest.Request) llmtest.Response {
		arrived <- true
		<-left
		return hello
	})
	c := s.Client()
	first, leave := context.WithCancel(t.Context())
	second := &noticed{Context: t.Context(), waiting: make(chan bool)}
	go func() {
		if _, err := c.Chat(first, shared("hi")); !errors.Is(err, context.Canceled) {
			t.Errorf("the caller that left got %v", err)
		}
		close(left)
	}()
	go func() { <-second.waiting; leave() }()
	<-arrived
	reply, err := c.Chat(second, shared("hi"))
	equal(t, err, nil)
	equal(t, reply, llm.Reply{Content: "hello", Usage: once})
	equal(t, len(s.Requests()), 1)
}

func TestASharedCallEndsWithItsLastCaller(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	c := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		leave()
		return llmtest.Response{Hang: r.N == 0, Content: "hello"}
	}).Client(func(c *llm.Config) { c.Concurrency, c.Timeout = 1, time.Hour })
	if _, err := c.Chat(ctx, shared("hi")); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	equal(t, chat(t, c, shared("hi")).Content, "hello") // it needs the only slot
}

func TestTheOldestRepliesAreForgotten(t *testing.T) {
	c := llmtest.Script(t, llmtest.Response{Content: strings.Repeat("a", 7<<20)}).Client()
	for i := range 5 {
		chat(t, c, shared(fmt.Sprint(i)))
	}
	equal(t, chat(t, c, shared("1")).Usage.Calls, 0)
	equal(t, chat(t, c, shared("0")).Usage.Calls, 1)
}

func cached(dir string) func(*llm.Config) { return func(c *llm.Config) { c.CacheDir = dir } }

func TestASecondRunIsTheSameAndFree(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	s := llmtest.Script(t, llmtest.Response{Content: "a", Reasoning: "r", CutOff: true, ToolCalls: []llm.ToolCall{{ID: "1", Name: "f", Arguments: "{}"}}})
	first := chat(t, s.Client(cached(dir)), ask("hi"))
	first.Usage = llm.Usage{}
	equal(t, chat(t, counting(t).Client(cached(dir)), ask("hi")), first)
	equal(t, chat(t, counting(t).Client(cached(dir), func(c *llm.Config) { c.Model = "other" }), ask("hi")).Content, "0")
}

func TestFailuresAndUnwantedRepliesAreNotKept(t *testing.T) {
	c := llmtest.Script(t, llmtest.Response{Status: 401}, llmtest.Response{Content: "junk"}, hello).Client(cached(t.TempDir()))
	req := shared("hi")
	req.Keep = func(r llm.Reply) bool { return r.Content != "junk" }
	for _, want := range []string{"", "junk", "hello"} {
		reply, _ := c.Chat(t.Context(), req)
		equal(t, reply.Content, want)
	}
}

func TestADamagedEntryIsAskedForAgain(t *testing.T) {
	dir := t.TempDir()
	c := counting(t).Client(cached(dir))
	chat(t, c, ask("hi"))
	entries, _ := filepath.Glob(filepath.Join(dir, "*", "*.json"))
	for i, damage := range []string{"", `{"reply":{"content":"0`, "{}", "\x00\x00"} {
		equal(t, os.WriteFile(entries[0], []byte(damage), 0o600), nil)
		equal(t, chat(t, c, ask("hi")).Content, fmt.Sprint(i+1))
	}
}

func TestACacheFromANewerVersionIsRefused(t *testing.T) {
	config := counting(t).Config()
	config.CacheDir = t.TempDir()
	equal(t, os.WriteFile(filepath.Join(config.CacheDir, "wildgym-cache-version"), []byte("2\n"), 0o600), nil)
	if _, err := llm.New(config); err == nil || !strings.Contains(err.Error(), `version "2"`) {
		t.Error(err)
	}
}
