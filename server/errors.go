package server

import (
	"context"
	"errors"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/wildgym/wildgym/env"
)

// The server's own causes. The rest are env's.
var (
	errNoEpisode = errors.New("no such episode")
	errOrder     = errors.New("out of order")
	errLimit     = errors.New("over a limit")
	errDraining  = errors.New("the server is draining and starts no new episode")
	errNoSolve   = errors.New("this server does not offer Solve; start it with --offer-solve")
	errToken     = errors.New(`a missing or wrong token; send "authorization: Bearer TOKEN"`)
)

// statuses is the one place where causes become statuses, as the proto lists them.
var statuses = []struct {
	cause error
	code  codes.Code
}{
	{env.ErrGivenUp, codes.Aborted},
	{env.ErrUnavailable, codes.Unavailable},
	{env.ErrInvalid, codes.InvalidArgument},
	{env.ErrNotFound, codes.NotFound},
	{env.ErrEnded, codes.FailedPrecondition},
	{env.ErrMismatch, codes.FailedPrecondition},
	{errNoEpisode, codes.NotFound},
	{errOrder, codes.FailedPrecondition},
	{errLimit, codes.ResourceExhausted},
	{errDraining, codes.Unavailable},
	{errNoSolve, codes.PermissionDenied},
	{errToken, codes.Unauthenticated},
}

// codeOf returns a cause's status. If the cause is not known, it is a bug of ours.
func codeOf(ctx context.Context, err error) (code codes.Code, known bool) {
	for _, s := range statuses {
		if errors.Is(err, s.cause) {
			return s.code, true
		}
	}
	if ctx.Err() != nil {
		return status.FromContextError(ctx.Err()).Code(), true
	}
	return codes.Aborted, false
}

// maxStatusBytes keeps a message, which may quote the request, within the 8 KiB of
// trailers that clients accept, even if every byte is percent-encoded.
const maxStatusBytes = 2000

// refusal counts an error and returns it as a status.
func (m *Metrics) refusal(ctx context.Context, err error) error {
	code, _ := codeOf(ctx, err)
	m.errors.WithLabelValues(code.String()).Inc()
	message := err.Error()
	if len(message) > maxStatusBytes {
		message = message[:maxStatusBytes/2] + "..." + message[len(message)-maxStatusBytes/2:]
	}
	return status.Error(code, strings.ToValidUTF8(message, ""))
}
