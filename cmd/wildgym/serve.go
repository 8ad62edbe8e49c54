package main

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"io"

	"github.com/hashicorp/go-hclog"
	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/server"
)

type serveFlags struct {
	*engineFlags
	config                        server.Config
	listen, metricsListen         string
	certificate, key, logLevel    string
	pprof, logJSON, exitWithStdin bool
}

func init() {
	f := new(serveFlags)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve episodes over gRPC",
		Long:  "Serve episodes over gRPC. When it is ready, it prints \"listening on ADDR\". SIGTERM drains it.",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return f.serve(cmd) },
	}
	fs, c, d := cmd.Flags(), &f.config, server.DefaultLimits
	f.engineFlags = addEngineFlags(fs)
	fs.StringVar(&f.listen, "listen", "127.0.0.1:7450", "the `ADDR` to serve on; port 0 picks a free one")
	fs.BoolVar(&c.OfferSolve, "offer-solve", false, "offer Solve, which gives answers away, to the oracle and detour probes")
	fs.BoolVar(&f.exitWithStdin, "exit-with-stdin", false, "exit when stdin closes, so as not to outlive a parent process")

	fs.StringVar(&c.Token, "token", "", "the bearer `TOKEN` that clients must send; prefer $WILDGYM_TOKEN, which ps does not show")
	fs.BoolVar(&c.AllowNoToken, "allow-no-token", false, "listen beyond loopback even with no token")
	fs.StringVar(&f.certificate, "tls-cert", "", "serve TLS with the certificate chain in this PEM `FILE`")
	fs.StringVar(&f.key, "tls-key", "", "the PEM `FILE` of its private key")

	fs.IntVar(&c.MaxEpisodes, "max-episodes", d.MaxEpisodes, "the most live episodes")
	fs.IntVar(&c.MaxMessageBytes, "max-message-bytes", d.MaxMessageBytes, "the largest request")
	fs.DurationVar(&c.IdleTimeout, "idle-timeout", d.IdleTimeout, "how long an episode may go without a call; 0 for ever")
	fs.DurationVar(&c.KeepClosed, "keep-closed", d.KeepClosed, "how long a Close can be repeated")
	fs.IntVar(&c.MaxClosedBytes, "max-closed-bytes", d.MaxClosedBytes, "the memory for repeating Closes")
	fs.DurationVar(&c.DrainTimeout, "drain-timeout", d.DrainTimeout, "how long live episodes are served after SIGTERM")

	fs.StringVar(&f.metricsListen, "metrics-listen", "", "serve Prometheus metrics at `ADDR`/metrics")
	fs.BoolVar(&f.pprof, "pprof", false, "serve /debug/pprof/ beside the metrics")
	fs.StringVar(&f.logLevel, "log-level", "info", "`LEVEL`: debug, info, warn, error or off")
	fs.BoolVar(&f.logJSON, "log-json", false, "log JSON lines")
	root.AddCommand(cmd)
}

// build checks the flags, the cheap ones first, and loads the scenarios.
func (f *serveFlags) build(stderr io.Writer) (*server.Server, error) {
	if len(f.scenarios) == 0 {
		f.scenarios = catalog.Builtins()
	}
	c, level := &f.config, hclog.LevelFromString(f.logLevel)
	switch {
	case level == hclog.NoLevel:
		return nil, fmt.Errorf("--log-level %q: want debug, info, warn, error or off", f.logLevel)
	case f.pprof && f.metricsListen == "":
		return nil, errors.New("--pprof needs --metrics-listen")
	case (f.certificate == "") != (f.key == ""):
		return nil, errors.New("--tls-cert and --tls-key go together")
	case f.certificate != "":
		pair, err := tls.LoadX509KeyPair(f.certificate, f.key)
		if err != nil {
			return nil, fmt.Errorf("--tls-cert %s, --tls-key %s: %w", f.certificate, f.key, err)
		}
		c.Certificate = &pair
	}
	c.Log = hclog.New(&hclog.LoggerOptions{Name: "wildgym", Level: level, JSONFormat: f.logJSON, Output: stderr})
	f.metrics = server.NewMetrics()
	c.Metrics = f.metrics
	var err error
	if c.Engine, err = f.engine(c.Log); err != nil {
		return nil, err
	}
	return server.New(*c)
}

func (f *serveFlags) serve(cmd *cobra.Command) error {
	server.TuneGC()
	s, err := f.build(cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	c := &f.config
	listener, err := c.Listen(f.listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	defer listener.Close()
	ready := fmt.Sprintln("listening on", listener.Addr())
	if f.metricsListen != "" {
		monitor, err := c.Listen(f.metricsListen)
		if err != nil {
			return fmt.Errorf("--metrics-listen: %w", err)
		}
		defer s.Monitor(monitor, f.pprof)()
		ready += fmt.Sprintln("metrics on", monitor.Addr())
	}
	if f.exitWithStdin {
		go func() {
			_, _ = io.Copy(io.Discard, cmd.InOrStdin()) // an error, too, means that the parent is gone
			s.Stop()
		}()
	}
	judgeModel := "none"
	if c.Engine.Judge != nil {
		judgeModel = c.Engine.Judge.Model()
	}
	c.Log.Info("serving", "address", listener.Addr().String(), "scenarios", len(c.Engine.Catalog.Entries()),
		"user", cmp.Or(c.Engine.Users.Model(), "scripted"), "judge", judgeModel, "tls", c.Certificate != nil, "token", c.Token != "", "solve", c.OfferSolve)
	fmt.Fprint(cmd.OutOrStdout(), ready)
	return s.Serve(cmd.Context(), listener)
}
