package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"

	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/tap"
)

// Access says who may call a server.
type Access struct {
	Token        string           // the bearer token; empty for none
	Certificate  *tls.Certificate // nil for plain text
	AllowNoToken bool             // listen beyond loopback even with no token
}

func (a Access) checkToken() error {
	if strings.ContainsFunc(a.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New("the token must be printable ASCII with no spaces, as it travels in a header")
	}
	return nil
}

// Listen opens a TCP address, unless that would let other machines in unasked.
func (a Access) Listen(address string) (net.Listener, error) {
	// Resolve once, so that the address that is checked is the one that is bound.
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q: %w", address, err)
	}
	if !resolved.IP.IsLoopback() && a.Token == "" && !a.AllowNoToken {
		return nil, fmt.Errorf("%q is not a loopback address, and anyone who can reach it could use this server and its LLMs: set WILDGYM_TOKEN, or pass --allow-no-token", address)
	}
	return net.Listen("tcp", resolved.String())
}

// authorized checks an Authorization header in time that depends on neither the
// token's content nor its length.
func (a Access) authorized(header string) bool {
	scheme, token, _ := strings.Cut(header, " ")
	got, want := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(a.Token))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1 && strings.EqualFold(scheme, "Bearer")
}

// admit runs on a call's headers, so a stranger's message is never read. Health
// stays open, for load balancers.
func (c Config) admit(ctx context.Context, call *tap.Info) (context.Context, error) {
	header := call.Header["authorization"]
	if len(header) == 1 && c.authorized(header[0]) || strings.HasPrefix(call.FullMethodName, "/"+grpc_health_v1.Health_ServiceDesc.ServiceName+"/") {
		return ctx, nil
	}
	return ctx, c.Metrics.refusal(ctx, errToken)
}
