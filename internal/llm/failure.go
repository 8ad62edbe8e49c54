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
	unsupportedWords = regexp.MustCompile(`(?i)unsupported|not support|unknown|unrecognized|not permitted|extra.forbidden`)
)

func (f *failure) contextFull() bool {
	// A rate limit on tokens can sound alike, but it passes.
	return f.status != http.StatusTooManyRequests && contextFullWords.MatchString(f.message)
}

// mayPass reports whether the same request is worth sending again.
func (f *failure) mayPass() bool {
	if f.contextFull() || f.wait > longestWait || strings.Contains(f.message, "insufficient_quota") {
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
	refused := f.status == http.StatusBadRequest || f.status == http.StatusUnprocessableEntity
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
	case lacks("max_tokens"):
		return completionTokens
	case lacks("temperature"):
		return noTemperature
	case lacks("seed"):
		return noSeed
	case hadSchema && (refused || f.status >= 500 && schemaWords.MatchString(f.message)):
		return noSchema
	}
	return 0
}
