// Package llm is the one client through which the user, the judge and the llm
// policy reach an OpenAI-compatible server. It is the server's own, not an API.
package llm

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sashabaranov/go-openai"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// What a zero field of Config stands for.
const (
	DefaultConcurrency = 64
	DefaultTimeout     = 2 * time.Minute
	DefaultTries       = 5
	DefaultBackoff     = 500 * time.Millisecond
)

// ErrContextFull means that the prompt is too long for the model.
var ErrContextFull = errors.New("the prompt does not fit the model's context")

// ErrRefused means that the server rejects this request as such, so sending it again cannot help.
var ErrRefused = errors.New("the model's server refuses the request")

// Config describes one model on one server.
type Config struct {
	URL, Key, Model string
	Temperature     *float64 // nil leaves it to the server
	// MaxTokens, if set, replaces every request's own.
	MaxTokens   int
	Concurrency int
	// Extra is an object whose members go into every request. A null removes a field.
	Extra    jsonv.Value
	CacheDir string
	Timeout  time.Duration // of one try, not counting the wait for a free slot
	Tries    int
	Backoff  time.Duration // the first wait between tries
	// Observe, if set, is called concurrently: for each try, and each reused reply.
	Observe func(Observation)
}

// Observation is one HTTP call, or one reply that needed none.
type Observation struct {
	Duration time.Duration
	Usage    Usage
	Cached   bool
	Err      error
}

// Message is one message of a chat.
type Message struct {
	Role, Content string
	ToolCalls     []ToolCall
	ToolCallID    string
	// Echo is that of the Reply that this message was. It is no part of a cache key.
	Echo string
}

// ToolCall holds its arguments as the model wrote them, JSON or not.
type ToolCall struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Request asks for one completion.
type Request struct {
	Messages  []Message
	ToolsJSON string // an OpenAI tools array
	// Schema is sent as strict structured output if the server has that, so the
	// prompt must describe the format too, and the caller must check the reply.
	Schema      jsonv.Value
	Seed        *uint64
	Temperature *float64 // replaces Config.Temperature
	// MaxTokens is what the answer needs. A model that turns out to reason gets more.
	MaxTokens int
	// Share makes identical requests, at once or later, share one call. With a
	// CacheDir all requests do, so samples that must differ need seeds that differ.
	Share bool
	// Keep, if set, says whether a reply is worth caching. A caller that fails on
	// a bad reply needs it, or its every retry would meet the same one.
	Keep func(Reply) bool
}

// Reply is a completion. The disk cache stores it, so its JSON is a file format.
type Reply struct {
	Content   string     `json:"content"` // less any reasoning
	Reasoning string     `json:"reasoning,omitempty"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
	CutOff    bool       `json:"cut_off,omitempty"`
	// Echo is a JSON object of the fields that the server wants back with this
	// message: its reasoning, signatures, and those of each call under "tool_calls".
	Echo string `json:"echo,omitempty"`
	// Filtered means that the server withheld the reply, which is then empty.
	Filtered bool  `json:"-"`
	Usage    Usage `json:"-"` // zero if shared or cached
}

// Usage counts completions and their tokens.
type Usage struct{ Calls, PromptTokens, CompletionTokens int }

// Add adds other to u.
func (u *Usage) Add(other Usage) {
	u.Calls += other.Calls
	u.PromptTokens += other.PromptTokens
	u.CompletionTokens += other.CompletionTokens
}

// Client is safe for concurrent use.
type Client struct {
	config Config
	api    *openai.Client
	slots  chan struct{}
	quirks atomic.Uint32
	shared *sharing
	disk   *diskCache // or nil
}

// New checks config. It does not contact the server.
func New(config Config) (*Client, error) {
	config.Key = strings.TrimSpace(config.Key)
	if err := config.Check(); err != nil {
		return nil, err
	}
	orDefault(&config.Concurrency, DefaultConcurrency)
	orDefault(&config.Timeout, DefaultTimeout)
	orDefault(&config.Tries, DefaultTries)
	orDefault(&config.Backoff, DefaultBackoff)

	api := openai.DefaultConfig(config.Key)
	api.BaseURL = strings.TrimSuffix(strings.TrimRight(config.URL, "/"), "/chat/completions")
	api.HTTPClient = newCompatClient(config.Concurrency)
	c := &Client{
		config: config,
		api:    openai.NewClientWithConfig(api),
		slots:  make(chan struct{}, config.Concurrency),
		shared: newSharing(),
	}
	if config.CacheDir != "" {
		var err error
		if c.disk, err = openDiskCache(config.CacheDir); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func orDefault[T int | time.Duration](field *T, value T) {
	if *field == 0 {
		*field = value
	}
}

// Check reports what New would refuse.
func (c Config) Check() error {
	// No message quotes the URL, which may hold a secret.
	u, err := url.Parse(c.URL)
	switch {
	case c.Model == "":
		return errors.New("no model is named")
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		return errors.New("the URL must look like http://HOST:PORT/v1")
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return errors.New("the URL must have no password or query: the key comes from the environment")
	case c.Temperature != nil && (!(*c.Temperature >= 0) || math.IsInf(*c.Temperature, 0)):
		return errors.New("the temperature must be a number, 0 or more")
	case min(c.MaxTokens, c.Concurrency, c.Tries) < 0 || min(c.Timeout, c.Backoff) < 0:
		return errors.New("max tokens, concurrency and time-out must not be negative")
	case !c.Extra.IsZero() && c.Extra.Kind() != jsonv.Object:
		return errors.New(`the extra fields must be a JSON object, such as {"top_k": 20}`)
	}
	for _, own := range []string{"model", "messages", "tools", "stream"} {
		if !c.Extra.Get(own).IsZero() {
			return fmt.Errorf("the extra fields cannot set %q", own)
		}
	}
	return nil
}

// Model returns the model's name.
func (c *Client) Model() string { return c.config.Model }

// Temperature returns the one that was configured, or nil.
func (c *Client) Temperature() *float64 { return c.config.Temperature }

// Chat returns a completion, trying again after failures that may pass.
func (c *Client) Chat(ctx context.Context, req Request) (Reply, error) {
	if !req.Share && c.disk == nil {
		return c.complete(ctx, req)
	}
	key := c.keyOf(req)
	reply, err := c.shared.do(ctx, key, func(ctx context.Context) (Reply, bool, error) {
		return c.fetch(ctx, key, req)
	})
	if err == nil && reply.Usage.Calls == 0 {
		c.observe(Observation{Cached: true})
	}
	return reply, err
}

// fetch asks the disk and then the server, and says whether to keep the reply in memory.
func (c *Client) fetch(ctx context.Context, key cacheKey, req Request) (reply Reply, keep bool, err error) {
	worthKeeping := func(r Reply) bool { return !r.Filtered && (req.Keep == nil || req.Keep(r)) }
	if c.disk != nil {
		if reply, ok := c.disk.get(key); ok && worthKeeping(reply) {
			return reply, req.Share, nil
		}
	}
	if reply, err = c.complete(ctx, req); err != nil || !worthKeeping(reply) {
		return reply, false, err
	}
	if c.disk != nil {
		err = c.disk.put(key, reply)
	}
	return reply, req.Share && err == nil, err
}

func (c *Client) observe(o Observation) {
	if c.config.Observe != nil {
		c.config.Observe(o)
	}
}
