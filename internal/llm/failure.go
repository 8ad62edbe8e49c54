package llm

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/cenkalti/backoff/v5"
)

const hiddenKey = "[key]"

// failure is one try that went wrong.
type failure struct {
	status  int // 0 if there was no usable HTTP reply
	message string
	wait    time.Duration // from Retry-After
}

func (f *failure) Error() string {
	if f.status == 0 {
		return f.message
	}
	return fmt.Sprintf("HTTP %d: %s", f.status, f.message)
}

func (f *failure) Unwrap() error {
	switch {
	case f.contextFull():
		return ErrContextFull
	case f.refused():
		return ErrRefused
	case f.wait > 0:
		return &backoff.RetryAfterError{Duration: f.wait}
	}
	return nil
}

// describe turns any error of a try into a short failure that holds no key and no escape code.
func (c *Client) describe(err error) *failure {
	f := &failure{message: err.Error()}
	if transport := (*url.Error)(nil); !errors.As(err, &f) && errors.As(err, &transport) {
		f.message = transport.Err.Error()
	}
	if len(c.config.Key) > 3 {
		f.message = strings.ReplaceAll(f.message, c.config.Key, hiddenKey)
	}
	f.message = Clip(strings.Join(strings.FieldsFunc(f.message, unprintable), " "), 800)
	return f
}

// unprintable is true of white space, and of whatever a terminal might obey.
func unprintable(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }

var (
	contextFullWords = regexp.MustCompile(`(?i)` + strings.Join([]string{
		`context_length_exceeded|string_above_max_length|exceeds the context window`,                       // OpenAI
		`maximum context length|longer than the maximum model length|max_tokens must be at least 1, got -`, // vLLM
		`model's context length|exceeds the maximum allowed length`,                                        // SGLang
		`exceed_context_size_error|exceeds the available context size|larger than the max context size`,    // llama.cpp
		`exceeds the context length|exceeded max context length|prompt (is )?too long`,                     // Ollama
	}, "|"))
	capWords         = regexp.MustCompile(`(?i)max_tokens|the completion|output tokens`)
	schemaWords      = regexp.MustCompile(`(?i)response_format|json.schema|grammar|structured.output|guided`)
	unsupportedWords = regexp.MustCompile(`(?i)unsupported|not support|unknown|unrecognized|not permitted|extra.forbidden|deprecated|not allowed|` +
		`only .{1,40} (is|are) (allowed|supported)|may only be|cannot both`)
	idWords          = regexp.MustCompile(`(?i)tool.call.ids?\b.*length (of )?9`)
	singleCallWords  = regexp.MustCompile(`(?i)only supports? (a )?single tool.call`)
	wantsBackWords   = regexp.MustCompile(`(?i)reasoning_content.*(missing|passed back)|missing.*reasoning_content`)
	outOfTokensWords = regexp.MustCompile(`(?i)could not finish the message because max_tokens`)
	// Ollama's, llama.cpp's and Groq's words for a call of the model's that they cannot read.
	brokenCallWords = regexp.MustCompile(`(?i)(error parsing|failed to parse) tool.call|failed to parse input at pos|XML syntax error|tool_use_failed`)
)

func (f *failure) contextFull() bool {
	// A rate limit on tokens can sound alike, but it passes.
	return f.status != http.StatusTooManyRequests && contextFullWords.MatchString(f.message)
}

// refused reports whether the server found fault with the request itself.
func (f *failure) refused() bool {
	return f.status == http.StatusBadRequest || f.status == http.StatusUnprocessableEntity
}

// asCompletion returns the model's own doing where a server reports that as an
// error: a call that it cannot parse, or reasoning that used up the tokens.
func (f *failure) asCompletion(req Request) (completion, bool) {
	switch {
	case req.ToolsJSON != "" && brokenCallWords.MatchString(f.message):
		return completion{Reply: Reply{ToolCalls: []ToolCall{{Arguments: f.message}}, Usage: Usage{Calls: 1}}}, true
	case outOfTokensWords.MatchString(f.message):
		return completion{Reply: Reply{CutOff: true, Usage: Usage{Calls: 1}}, reasoned: true}, true
	}
	return completion{}, false
}

// mayPass reports whether the same request is worth sending again.
func (f *failure) mayPass() bool {
	if f.contextFull() || f.wait > longestWait || strings.Contains(f.message, "insufficient_quota") {
		return false
	}
	// These come as a 500 from some servers. A second sample would hide a broken call.
	if brokenCallWords.MatchString(f.message) || idWords.MatchString(f.message) || singleCallWords.MatchString(f.message) {
		return false
	}
	switch f.status {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	case http.StatusNotImplemented:
		return false
	}
	return f.status < 300 || f.status >= 500
}

// lesson returns the change to the request that this refusal calls for, if any.
func (f *failure) lesson(hadSchema, hadCap bool) quirks {
	refused := f.refused()
	lacks := func(field string) bool {
		return refused && strings.Contains(f.message, field) && unsupportedWords.MatchString(f.message)
	}
	switch {
	case f.contextFull() && hadCap && capWords.MatchString(f.message):
		// vLLM and SGLang count the cap against the context. With none they use
		// the room that is left, which is less than the cap.
		return uncapped
	case f.contextFull():
		return 0
	case idWords.MatchString(f.message):
		return shortIDs
	case singleCallWords.MatchString(f.message):
		return singleCalls
	case refused && wantsBackWords.MatchString(f.message):
		return allReasoning
	case lacks("max_tokens"):
		return completionTokens
	case lacks("temperature"):
		return noTemperature
	case lacks("seed"):
		return noSeed
	case lacks("reasoning") && strings.Contains(f.message, "messages"):
		return noReasoning
	case hadSchema && (refused || f.status >= 500 && schemaWords.MatchString(f.message)):
		return noSchema
	}
	return 0
}
