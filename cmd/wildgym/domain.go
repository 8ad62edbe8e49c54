package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/dump"
)

var domainCmd = &cobra.Command{
	Use:   "domain",
	Short: "Work on domains, which declare an API that tasks are composed over",
	Args:  cobra.NoArgs,
	RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
}

func init() {
	domainCmd.AddCommand(domainInit(), domainShow(), &cobra.Command{
		Use:   "schema",
		Short: "Print the format's JSON Schema, for editors",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := cmd.OutOrStdout().Write(domain.Schema())
			return err
		},
	})
	root.AddCommand(domainCmd)
}

func domainInit() *cobra.Command {
	return &cobra.Command{
		Use:   "init FILE",
		Short: "Write a small working domain into a new YAML file",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := domain.Init(args[0])
			if os.IsExist(err) {
				return fmt.Errorf("%s exists; name a new file", args[0])
			} else if err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Wrote a starter domain to %[1]s. Read its dialogues with: wildgym domain show %[1]s\n", args[0])
			return nil
		},
	}
}

func domainShow() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show SRC",
		Short: "Print sample dialogues of a domain file or of pack:NAME",
		Args:  cobra.ExactArgs(1),
	}
	var options scenario.Options
	var tasks int32
	fs := cmd.Flags()
	count := fs.Int("episodes", 3, "the number of dialogues")
	results := fs.Bool("results", false, "also print the system message and what each call returns")
	fs.Uint64Var(&options.Seed, "seed", 0, "the first dialogue's seed")
	fs.StringVar(&options.Split, "split", "", "train (default), test or unseen")
	fs.IntVar(&options.Difficulty, "difficulty", 0, difficultyUsage)
	addPackFlags(fs, &tasks, &options.TypeMix, &options.IntentMix)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := refuseZero(fs, "episodes", "tasks", "difficulty"); err != nil {
			return err
		}
		c, err := catalog.Load(args[0])
		if err != nil {
			return err
		}
		entry, ok := c.Find("")
		if !ok || entry.Pack == nil {
			return fmt.Errorf("%s is not one domain or pack", args[0])
		}
		options.Tasks = int(tasks)
		for range *count {
			sc, err := entry.Pack.Generate(options)
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), dump.Transcript(sc, *results))
			options.Seed++
		}
		return nil
	}
	return cmd
}
