// Command wildgym serves, plays and scores tool-use episodes. It holds flags and
// wiring only: each subcommand has a file, which adds itself to root.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/internal/build"
	"github.com/wildgym/wildgym/reward"
)

var root = &cobra.Command{
	Use:           "wildgym",
	Short:         "Reset/step episodes for training and evaluating tool-using language models",
	Version:       fmt.Sprintf("%s (reward rules %d)", build.Version(), reward.Version),
	SilenceUsage:  true,
	SilenceErrors: true,
}

func main() {
	// The first signal cancels the command's context; a second ends the process.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "wildgym:", err)
		os.Exit(1)
	}
}
