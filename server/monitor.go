package server

import (
	"crypto/tls"
	"net"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Monitor serves /metrics, and /debug/pprof/ if asked, under the server's token
// and certificate, until stop is called.
func (s *Server) Monitor(listener net.Listener, withPprof bool) (stop func()) {
	c := s.config
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(c.Metrics.registry, promhttp.HandlerOpts{}))
	if withPprof {
		// Not pprof.Cmdline: the command line may hold the token.
		mux.HandleFunc("/debug/pprof/", pprof.Index)
		mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
		mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	}
	web := &http.Server{
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       5 * time.Minute,
		ErrorLog:          c.Log.StandardLogger(&hclog.StandardLoggerOptions{ForceLevel: hclog.Debug}),
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if c.Token != "" && !c.authorized(r.Header.Get("Authorization")) {
				w.Header().Set("WWW-Authenticate", "Bearer")
				http.Error(w, errToken.Error(), http.StatusUnauthorized)
				return
			}
			mux.ServeHTTP(w, r)
		}),
	}
	if c.Certificate != nil {
		listener = tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{*c.Certificate}})
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := web.Serve(listener); err != http.ErrServerClosed {
			c.Log.Error("metrics are no longer served", "error", err)
		}
	}()
	return func() {
		web.Close()
		<-done
	}
}
