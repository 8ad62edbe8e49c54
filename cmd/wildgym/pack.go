package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/scenario/pack"
)

func init() {
	parent := &cobra.Command{
		Use:   "pack",
		Short: "Work on packs, which generate scenarios from seeds",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	parent.AddCommand(&cobra.Command{
		Use:   "init DIR",
		Short: "Write a small working pack into a new folder",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := pack.Init(args[0]); err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Wrote a starter pack to %[1]s. Check it with: wildgym validate %[1]s\n", args[0])
			return nil
		},
	})
	root.AddCommand(parent)
}
