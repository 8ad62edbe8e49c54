package main

import (
	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/env/offline"
)

func init() {
	cmd := &cobra.Command{
		Use:   "validate SRC...",
		Short: "Check a domain, a pack or scenarios before you train on them",
		Long: `Check a source: load it, play every task with the oracle and with an agent that
does nothing, try the habits of ` + "`wildgym probe`" + `, and print each finding with its file and place.
SRC is a file, a folder or pack:NAME. Errors exit non-zero; warnings do not.`,
		Args: cobra.MinimumNArgs(1),
	}
	seeds := cmd.Flags().Int("seeds", 50, "for a pack or a domain, the number of seeds to try in each split")
	cmd.RunE = func(cmd *cobra.Command, sources []string) error {
		return offline.Validate(cmd.Context(), sources, *seeds, cmd.OutOrStdout(), blindPolicies...)
	}
	root.AddCommand(cmd)
}
