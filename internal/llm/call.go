package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/sashabaranov/go-openai"

	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/jsonv"
)

// quirks are what a server's replies have taught us about it. Servers and models
// change too often for a table of names.
type quirks uint32

const (
	noSchema         quirks = 1 << iota // refuses structured output
	noTemperature                       // as OpenAI's reasoning models do
	noSeed                              // refuses a seed
	completionTokens                    // wants max_completion_tokens for max_tokens
	reasons                             // spends tokens before its answer
	shortIDs                            // wants call ids of nine letters or digits
	singleCalls                         // takes one call in a message
	allReasoning                        // wants reasoning_content on every past assistant message
	noReasoning                         // refuses to take reasoning back
	uncapped                            // of one request only: prompt and cap together overflow
)

const (
	reasoningAllowance = 8192 // tokens
	longestWait        = 2 * time.Minute
)

// complete calls the server until it has a reply. It changes the request where a
// refusal calls for that, and remembers a change once it has worked.
func (c *Client) complete(ctx context.Context, req Request) (Reply, error) {
	var spent Usage
	q := quirks(c.quirks.Load())
	for {
		got, err := c.retry(ctx, req, q)
		if f, failed := errors.AsType[*failure](err); failed {
			if meant, ok := f.asCompletion(req); ok {
				got, err = meant, nil
			}
		}
		spent.Add(got.Usage)
		var learnt quirks
		var refusal *failure
		switch {
		case errors.As(err, &refusal):
			learnt = refusal.lesson(!req.Schema.IsZero(), c.maxTokens(req, q) > 0)
		case err == nil && got.CutOff && got.reasoned && c.config.MaxTokens == 0 && req.MaxTokens > 0:
			learnt = reasons
		}
		if learnt&^q != 0 {
			q |= learnt
			continue
		}
		if err != nil {
			return Reply{}, fmt.Errorf("model %s at %s: %w", c.config.Model, c.config.URL, err)
		}
		c.quirks.Or(uint32(q &^ uncapped))
		got.Usage = spent
		return got.Reply, nil
	}
}

// completion is a Reply, and whether the model reasoned, shown or not.
type completion struct {
	Reply
	reasoned bool
}

func (c *Client) retry(ctx context.Context, req Request, q quirks) (completion, error) {
	body, x, err := c.encode(req, q)
	if err != nil {
		return completion{}, err
	}
	policy := backoff.NewExponentialBackOff()
	policy.InitialInterval, policy.Multiplier = c.config.Backoff, 2
	return backoff.Retry(ctx, func() (completion, error) {
		got, err := c.try(ctx, body, x)
		var f *failure
		if err != nil && (!errors.As(err, &f) || !f.mayPass()) {
			err = backoff.Permanent(err)
		}
		return got, err
	}, backoff.WithBackOff(policy), backoff.WithMaxTries(uint(c.config.Tries)), backoff.WithMaxElapsedTime(0))
}

// try makes one HTTP call. Its error is a *failure unless ctx has ended.
func (c *Client) try(ctx context.Context, body openai.ChatCompletionRequest, x exchange) (got completion, err error) {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return got, ctx.Err()
	}
	start := time.Now()
	timed, cancel := context.WithTimeout(context.WithValue(ctx, exchangeKey{}, &x), c.config.Timeout)
	defer cancel()
	response, err := c.api.CreateChatCompletion(timed, body)
	switch {
	case err == nil:
		got = c.decode(response, x.echo)
	case ctx.Err() != nil:
		return got, ctx.Err()
	case timed.Err() != nil:
		err = &failure{message: fmt.Sprintf("no reply within %s", c.config.Timeout)}
	default:
		err = c.describe(err)
	}
	c.observe(Observation{Duration: time.Since(start), Usage: got.Usage, Err: err})
	return got, err
}

func (c *Client) maxTokens(req Request, q quirks) int {
	switch {
	case q&uncapped != 0:
		return 0
	case c.config.MaxTokens == 0 && req.MaxTokens > 0 && q&reasons != 0:
		return req.MaxTokens + reasoningAllowance
	}
	return cmp.Or(c.config.MaxTokens, req.MaxTokens)
}

// encode splits a request into what go-openai sends faithfully, and what it would drop, reorder or refuse.
func (c *Client) encode(req Request, q quirks) (body openai.ChatCompletionRequest, x exchange, err error) {
	body.Model = c.config.Model
	if !req.Schema.IsZero() && q&noSchema == 0 {
		body.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reply", Schema: req.Schema, Strict: true},
		}
	}
	set := func(key string, value jsonv.Value) { x.patch = append(x.patch, jsonv.Member{Key: key, Value: value}) }
	set("messages", history(req.Messages, q))
	if req.ToolsJSON != "" {
		tools, err := jsonv.Parse(req.ToolsJSON)
		if err != nil {
			return body, x, fmt.Errorf("the tools are not JSON: %w", err)
		}
		if len(tools.Items()) > 0 { // OpenAI refuses an empty list
			set("tools", tools)
		}
	}
	if t := cmp.Or(req.Temperature, c.config.Temperature); t != nil && q&noTemperature == 0 {
		set("temperature", jsonv.NewFloat(*t))
	}
	if req.Seed != nil && q&noSeed == 0 {
		// Every server takes 31 bits. llama.cpp reads 32 set bits as "random".
		set("seed", jsonv.NewInt(int64(*req.Seed%math.MaxInt32)))
	}
	if n := int64(c.maxTokens(req, q)); n > 0 && q&completionTokens != 0 {
		set("max_completion_tokens", jsonv.NewInt(n))
	} else if n > 0 {
		set("max_tokens", jsonv.NewInt(n))
	}
	x.patch = append(x.patch, c.config.Extra.Members()...)
	return body, x, nil
}

func (c *Client) decode(response openai.ChatCompletionResponse, echo string) completion {
	choice, usage := response.Choices[0], response.Usage // compatClient has seen that there is one
	spent := Usage{Calls: 1, PromptTokens: usage.PromptTokens, CompletionTokens: usage.CompletionTokens}
	if strings.HasPrefix(string(choice.FinishReason), string(openai.FinishReasonContentFilter)) { // Gemini adds a category
		return completion{Reply: Reply{Filtered: true, Usage: spent}}
	}
	content, inline := action.SplitReasoning(cmp.Or(choice.Message.Content, choice.Message.Refusal))
	reply := Reply{
		Content:   c.hideKey(content),
		Reasoning: c.hideKey(strings.TrimSpace(choice.Message.ReasoningContent + "\n" + inline)),
		CutOff:    choice.FinishReason == openai.FinishReasonLength || choice.FinishReason == "model_length", // Mistral's, for a full context
		Echo:      c.hideKey(echo),
		Usage:     spent,
	}
	for _, call := range choice.Message.ToolCalls {
		reply.ToolCalls = append(reply.ToolCalls, ToolCall{call.ID, call.Function.Name, c.hideKey(call.Function.Arguments)})
	}
	details := usage.CompletionTokensDetails
	return completion{reply, reply.Reasoning != "" || details != nil && details.ReasoningTokens > 0}
}

// hideKey is for a server that echoes its request. A short key is a
// placeholder such as "EMPTY", which a reply may hold by chance.
func (c *Client) hideKey(text string) string {
	if len(c.config.Key) < 16 {
		return text
	}
	return strings.ReplaceAll(text, c.config.Key, hiddenKey)
}
