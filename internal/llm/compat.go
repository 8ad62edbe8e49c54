package llm

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// MaxReplyBytes caps the body of a reply.
const MaxReplyBytes = 8 << 20

// exchange holds the parts of one call that go-openai's types have no place for.
type exchange struct {
	patch []jsonv.Member // members to add to the request; a null removes one
	echo  string         // from the reply: see Reply.Echo
}

// exchangeKey finds the *exchange in a request's context.
type exchangeKey struct{}

// compatClient is go-openai's HTTP client, and makes it work with servers that are
// only roughly compatible. It adds what the library drops from a request, and puts
// each server's reply in the one form that the library reads.
type compatClient struct{ client *http.Client }

func newCompatClient(concurrency int) compatClient {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// The default keeps two idle connections, so each burst would dial anew.
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = concurrency, concurrency
	return compatClient{&http.Client{Transport: transport}}
}

func (c compatClient) Do(req *http.Request) (*http.Response, error) {
	x := req.Context().Value(exchangeKey{}).(*exchange)
	body, err := x.requestBody(req)
	if err != nil {
		return nil, err
	}
	whole, err := http.NewRequestWithContext(req.Context(), req.Method, req.URL.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	whole.Header = req.Header
	response, err := c.client.Do(whole)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, MaxReplyBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > MaxReplyBytes {
		return nil, &failure{message: fmt.Sprintf("the reply is over %d MiB", MaxReplyBytes>>20)}
	}
	reply, _ := jsonv.Parse(string(text)) // what is not JSON has no message
	if response.StatusCode >= 300 || reply.At("choices.0.message").Kind() != jsonv.Object {
		return nil, &failure{response.StatusCode, complaint(reply, text), retryAfter(response.Header)}
	}
	if why := reply.At("choices.0.finish_reason").Str(); why == "abort" || why == "error" {
		return nil, &failure{message: "the server broke off its reply: " + why}
	}
	x.echo = echoOf(reply.At("choices.0.message"))
	response.Body = io.NopCloser(bytes.NewReader(standardReply(reply).Append(nil)))
	return response, nil
}

func (x *exchange) requestBody(req *http.Request) ([]byte, error) {
	var text strings.Builder
	if _, err := io.Copy(&text, req.Body); err != nil { // in one piece, as the body is a buffer
		return nil, err
	}
	body, err := jsonv.Parse(text.String())
	if err != nil {
		return nil, err
	}
	for _, member := range x.patch {
		if member.Value.Kind() == jsonv.Null {
			member.Value = jsonv.Value{}
		}
		body = body.With(member.Key, member.Value)
	}
	return body.Bytes(), nil
}

// standardReply keeps only what we read, so that an odd field elsewhere cannot fail the decode.
func standardReply(reply jsonv.Value) jsonv.Value {
	choice := reply.At("choices.0")
	message := choice.Get("message")
	content := message.Get("content").Str()
	reasoning := cmp.Or(message.Get("reasoning_content").Str(), message.Get("reasoning").Str())
	for _, part := range message.Get("content").Items() {
		if part.Get("type").Str() == "text" {
			content += part.Get("text").Str()
		}
		for _, thought := range part.Get("thinking").Items() { // Mistral's
			reasoning += thought.Get("text").Str()
		}
	}
	var calls []jsonv.Value
	for _, call := range message.Get("tool_calls").Items() {
		args := call.At("function.arguments")
		if args.Kind() == jsonv.Null {
			args = jsonv.NewObject()
		}
		function := jsonv.NewObject(str("name", call.At("function.name").Str()), str("arguments", args.Text()))
		calls = append(calls, jsonv.NewObject(str("id", call.Get("id").Str())).With("function", function))
	}
	message = jsonv.NewObject(
		str("content", content),
		str("refusal", message.Get("refusal").Str()),
		str("reasoning_content", reasoning),
	).With("tool_calls", jsonv.NewArray(calls...))
	choice = jsonv.NewObject(str("finish_reason", choice.Get("finish_reason").Str())).With("message", message)
	return jsonv.NewObject().With("choices", jsonv.NewArray(choice)).With("usage", standardUsage(reply.Get("usage")))
}

// standardUsage reads counts that are spelled 1, 1.0 or "1". Any other is 0.
func standardUsage(usage jsonv.Value) jsonv.Value {
	count := func(path string) jsonv.Value {
		n, err := strconv.ParseFloat(usage.At(path).Text(), 64)
		if err != nil || !(n >= 0 && n <= math.MaxInt32) {
			n = 0
		}
		return jsonv.NewInt(int64(n))
	}
	return jsonv.NewObject().
		With("prompt_tokens", count("prompt_tokens")).
		With("completion_tokens", count("completion_tokens")).
		With("completion_tokens_details", jsonv.NewObject().With("reasoning_tokens", count("completion_tokens_details.reasoning_tokens")))
}

func str(key, value string) jsonv.Member {
	return jsonv.Member{Key: key, Value: jsonv.NewString(value)}
}

// complaint finds the message of an error body, in any server's layout.
func complaint(reply jsonv.Value, text []byte) string {
	message := cmp.Or(reply.At("error.message").Text(), reply.Get("error").Str(), reply.Get("message").Str(), reply.Get("detail").Text())
	if message == "" {
		return "not a chat completion: " + cmp.Or(string(text), "the body is empty")
	}
	if code := cmp.Or(reply.At("error.code").Str(), reply.At("error.type").Str()); code != "" {
		message += " (" + code + ")"
	}
	return message
}

func retryAfter(header http.Header) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	if when, err := http.ParseTime(value); err == nil {
		return time.Until(when)
	}
	return 0
}
