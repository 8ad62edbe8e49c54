package main

import (
	"encoding/json"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/clients/tools/bench"
	"github.com/wildgym/wildgym/server"
)

func init() {
	var config bench.Config
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure a server's speed and memory, beside a bare gRPC echo",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if config.Executable, err = os.Executable(); err != nil {
				return err
			}
			server.TuneGC()
			config.Stderr = cmd.ErrOrStderr()
			result, err := bench.Run(cmd.Context(), config)
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
			}
			return result.Print(cmd.OutOrStdout())
		},
	}
	fs := cmd.Flags()
	fs.StringArrayVar(&config.Scenarios, "scenarios", []string{"pack:wild"}, "a `SRC` of scenarios, for speed and memory; may repeat")
	fs.StringSliceVar(&config.Parts, "only", bench.Parts, "the `PARTS` to measure")
	fs.DurationVar(&config.Time, "time", 2*time.Second, "about how long each measure lasts")
	fs.IntVar(&config.Live, "live", 1000, "the episodes to hold, for memory")
	fs.IntVar(&config.Waiting, "waiting", 2000, "the episodes to keep waiting on a model, for latency")
	fs.BoolVar(&asJSON, "json", false, "print JSON")

	root.AddCommand(cmd, &cobra.Command{
		Use:    bench.EchoCommand,
		Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			server.TuneGC()
			return bench.ServeEcho(cmd.InOrStdin(), cmd.OutOrStdout(), server.Transport())
		},
	})
}
