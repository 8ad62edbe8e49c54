package env

import (
	"context"
	"errors"
	"fmt"

	"github.com/wildgym/wildgym/internal/llm"
)

// The causes of errors, for errors.Is. Any other is a context's error, or a bug.
var (
	ErrInvalid     = errors.New("invalid request")
	ErrNotFound    = errors.New("no such scenario")
	ErrEnded       = errors.New("the episode has ended")
	ErrMismatch    = errors.New("the server cannot play this episode") // another scenario, or no user model
	ErrUnavailable = errors.New("an LLM is unavailable")               // nothing changed; try again
	ErrGivenUp     = errors.New("the episode was given up")
)

// caused is an error that has one of the causes above, without repeating its words.
type caused struct{ cause, detail error }

func (c caused) Error() string   { return c.detail.Error() }
func (c caused) Unwrap() []error { return []error{c.cause, c.detail} }

func fail(cause error, format string, args ...any) error {
	return caused{cause, fmt.Errorf(format, args...)}
}

// outage turns an LLM's error into a retryable one, unless the caller left
// or the model's server would only refuse the request again.
func outage(ctx context.Context, role string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, llm.ErrRefused) {
		return fail(ErrGivenUp, "the %s's LLM refuses the request: %s", role, err.Error())
	}
	// The LLM's own time-out must not pass for the caller's, so it is not wrapped.
	return fail(ErrUnavailable, "the %s's LLM failed, and nothing has changed: %s", role, err.Error())
}
