package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/clients/report"
)

func init() {
	cmd := &cobra.Command{
		Use:   "report RUN.jsonl...",
		Short: "Measure a run: accuracy, rewards, failures and cost, with intervals",
		Args:  cobra.MinimumNArgs(1),
	}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		run, err := report.Load(report.Options{Warnings: cmd.ErrOrStderr()}, paths...)
		if err != nil {
			return err
		}
		if *asJSON {
			out := json.NewEncoder(cmd.OutOrStdout())
			out.SetIndent("", "  ")
			return out.Encode(report.New(run))
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), report.New(run))
		return err
	}
	root.AddCommand(cmd)
}
