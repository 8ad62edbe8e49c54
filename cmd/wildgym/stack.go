package main

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	wildgym "github.com/wildgym/wildgym/clients/go"
	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/flagfill"
	"github.com/wildgym/wildgym/internal/llm"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/reward/judge"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/server"
	"github.com/wildgym/wildgym/usersim"
)

func init() {
	// A command with the engine's flags also takes them from the environment, and then from a file.
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		config := cmd.Flags().Lookup("config")
		if config == nil {
			return nil
		}
		if err := flagfill.FromEnvironment(cmd.Flags(), "WILDGYM"); err != nil || config.Value.String() == "" {
			return err
		}
		return flagfill.FromFile(cmd.Flags(), config.Value.String())
	}
}

// engineFlags say what episodes are made of.
type engineFlags struct {
	scenarios           []string
	user, reader, judge *llmFlags
	users               usersim.Config
	metrics             *server.Metrics // nil unless they are served
}

func addEngineFlags(fs *pflag.FlagSet) *engineFlags {
	f := &engineFlags{user: addLLMFlags(fs, "user"), reader: addLLMFlags(fs, "reader"), judge: addLLMFlags(fs, "judge")}
	fs.StringArrayVar(&f.scenarios, "scenarios", nil, "a `SRC` of scenarios: a file, a folder, pack:NAME or mix:SRC=WEIGHT,...; may repeat (default pack:travel, pack:office and pack:home; serve adds pack:wild)")
	fs.StringVar(&f.users.PromptDir, "user-prompts", "", "a `DIR` of prompts that replace the live user's and the reader's own")
	fs.StringVar(&f.users.PersonaFile, "personas", "", "a `FILE` of personas")
	fs.String("config", "", "a YAML `FILE` of flag names and values; $WILDGYM_FLAG_NAME beats it, and a flag beats both")
	return f
}

func (f *engineFlags) engine(log hclog.Logger) (*env.Engine, error) {
	engine, users := &env.Engine{Log: log}, f.users
	judgeLLM, err := f.client(f.judge)
	if err != nil {
		return nil, err
	}
	if judgeLLM != nil {
		engine.Judge = judge.New(judgeLLM)
	}
	if users.LLM, err = f.client(f.user); err != nil {
		return nil, err
	}
	if users.ReaderLLM, err = f.client(f.reader); err != nil {
		return nil, err
	}
	if engine.Users, err = usersim.New(users); err != nil {
		return nil, err
	}
	if engine.Catalog, err = catalog.Load(f.scenarios...); err != nil {
		return nil, err
	}
	for _, skipped := range engine.Catalog.Skipped() {
		fmt.Fprintln(os.Stderr, "skipped", skipped)
	}
	warnOfIdleJudge(os.Stderr, engine)
	return engine, nil
}

// client returns nil for a role with no model.
func (f *engineFlags) client(role *llmFlags) (*llm.Client, error) {
	config, err := role.config()
	if err != nil || config.Model == "" {
		return nil, err
	}
	if f.metrics != nil {
		config.Observe = f.metrics.ObserveLLM(role.role)
	}
	return llm.New(config)
}

// serverFlags say which server a client command talks to.
type serverFlags struct {
	*engineFlags
	address, token, authority string
	tls                       bool
}

func addServerFlags(fs *pflag.FlagSet) *serverFlags {
	f := &serverFlags{engineFlags: addEngineFlags(fs)}
	fs.StringVar(&f.address, "server", "", "use the server at `ADDR`, with its own user and judge, instead of starting one")
	fs.StringVar(&f.token, "token", "", "that server's bearer `TOKEN`; prefer $WILDGYM_TOKEN, which ps does not show")
	fs.BoolVar(&f.tls, "tls", false, "reach that server over TLS")
	fs.StringVar(&f.authority, "tls-ca", "", "trust the certificates in this PEM `FILE`; implies --tls")
	return f
}

// connect dials --server, or else starts a private server in this process.
func (f *serverFlags) connect(ctx context.Context, offerSolve bool) (client *wildgym.Client, stop func(), err error) {
	if f.address == "" {
		return f.startPrivate(offerSolve)
	}
	if f.user.given.Model != "" || f.reader.given.Model != "" || f.judge.given.Model != "" {
		fmt.Fprintln(os.Stderr, "the server has its own user, reader and judge, so --user-model, --reader-model and --judge-model are not used")
	}
	options := []wildgym.Option{wildgym.WithToken(f.token)}
	if f.tls || f.authority != "" {
		config := new(tls.Config)
		if f.authority != "" {
			pem, err := os.ReadFile(f.authority)
			if err != nil {
				return nil, nil, fmt.Errorf("--tls-ca: %w", err)
			}
			if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem) {
				return nil, nil, fmt.Errorf("--tls-ca: %s holds no PEM certificate", f.authority)
			}
		}
		options = append(options, wildgym.WithTLS(config))
	}
	if client, err = wildgym.Dial(f.address, options...); err != nil {
		return nil, nil, err
	}
	// Fail now on a wrong address or token, not after minutes of retries.
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if _, err := client.ListScenarios(ctx, &pb.ListScenariosRequest{PageSize: 1}); err != nil {
		client.Disconnect()
		return nil, nil, fmt.Errorf("the server at %s: %w", f.address, err)
	}
	return client, client.Disconnect, nil
}

func (f *serverFlags) startPrivate(offerSolve bool) (*wildgym.Client, func(), error) {
	server.TuneGC()
	log := hclog.New(&hclog.LoggerOptions{Name: "wildgym", Level: hclog.Error})
	engine, err := f.engine(log)
	if err != nil {
		return nil, nil, err
	}
	// The token keeps this machine's other users from the answers and the LLMs.
	config := server.Config{Engine: engine, Limits: server.DefaultLimits, Access: server.Access{Token: rand.Text()}, OfferSolve: offerSolve, Log: log}
	config.IdleTimeout = 0 // its episodes end with its one client
	private, err := server.New(config)
	if err != nil {
		return nil, nil, err
	}
	listener, err := config.Listen("127.0.0.1:0")
	if err != nil {
		return nil, nil, err
	}
	client, err := wildgym.Dial(listener.Addr().String(), wildgym.WithToken(config.Token))
	if err != nil {
		listener.Close()
		return nil, nil, err
	}
	// It outlives the command's context, so that an interrupted run can close its episodes.
	served := make(chan struct{})
	go func() {
		defer close(served)
		if err := private.Serve(context.Background(), listener); err != nil {
			log.Error("the private server stopped", "error", err)
		}
	}()
	return client, func() {
		client.Disconnect()
		private.Stop()
		<-served
	}, nil
}
