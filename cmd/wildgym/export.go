package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/clients/tools/export"
	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/scenario/dump"
)

func init() {
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write SFT data or preference pairs from runs, or scenarios as native files",
		// Whatever follows a missing subcommand, that is the thing to report.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say what to export: sft, pairs or scenarios (see wildgym export --help)")
		},
	}
	cmd.AddCommand(exportSFT(), exportPairs(), exportScenarios())
	root.AddCommand(cmd)
}

func exportSFT() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "sft RUN.jsonl...",
		Short:   "Write the conversations that earned enough, in chat format",
		Example: "  wildgym export sft run.jsonl --min-reward 0.9 --noise all --out sft.jsonl",
	}
	forOpenAI := cmd.Flags().Bool("openai", false, "write only messages and a tools array, as OpenAI's fine-tuning takes them")
	return fromRuns(cmd, 0.8, "no episode earned --min-reward", func(x *export.Exporter, paths []string) (export.Counts, error) {
		if x.ForOpenAI = *forOpenAI; x.ForOpenAI && x.ForTRL {
			return export.Counts{}, errors.New("give --openai or --trl, not both")
		}
		return x.SFT(cmd.Context(), run.Read(cmd.ErrOrStderr(), paths...))
	})
}

func exportPairs() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "pairs RUN.jsonl...",
		Short:   "Write each group's best conversation against its worst",
		Example: "  wildgym export pairs run.jsonl --min-gap 0.2 --out pairs.jsonl",
	}
	minGap := cmd.Flags().Float64("min-gap", 0.1, "the least difference in reward")
	const none = "no group has rewards --min-gap apart, with the better at --min-reward; pairs need a run with --group 2 or more"
	return fromRuns(cmd, 0, none, func(x *export.Exporter, paths []string) (export.Counts, error) {
		if !(*minGap >= 0 && *minGap <= 1) {
			return export.Counts{}, errors.New("--min-gap must be from 0 to 1")
		}
		return x.Pairs(cmd.Context(), run.Read(cmd.ErrOrStderr(), paths...), *minGap)
	})
}

// fromRuns completes a command that reads runs. none explains an empty result.
func fromRuns(cmd *cobra.Command, minReward float64, none string, write func(*export.Exporter, []string) (export.Counts, error)) *cobra.Command {
	fs, x := cmd.Flags(), &export.Exporter{}
	fs.SortFlags = false
	output := addOutputFlags(cmd)
	fs.Float64Var(&x.MinReward, "min-reward", minReward, "the least reward of a conversation to learn from")
	fs.BoolVar(&x.OnlySuccess, "only-success", false, "learn only from conversations in which every task succeeded")
	fs.BoolVar(&x.ForTRL, "trl", false, "write lines that TRL's SFTTrainer or DPOTrainer takes as they are")
	fs.StringSliceVar(&x.Levels, "noise", nil, "re-render each conversation at `LEVEL,...`, or all; a run of the first release needs its --scenarios or --server")
	server := addServerFlags(fs)
	cmd.Args = cobra.MinimumNArgs(1)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if !(x.MinReward >= 0 && x.MinReward <= 1) {
			return errors.New("--min-reward must be from 0 to 1")
		}
		if slices.Equal(x.Levels, []string{"all"}) {
			x.Levels = noise.Levels
		}
		for _, level := range x.Levels {
			if !slices.Contains(noise.Levels, level) {
				return fmt.Errorf("--noise: %q is not one of %s; or give all alone", level, strings.Join(noise.Levels, ", "))
			}
		}
		if len(x.Levels) > 0 {
			client, stop, err := server.connect(cmd.Context(), false)
			if err != nil {
				return err
			}
			defer stop()
			x.Client = client
		}
		return output(paths, func(w io.Writer) error {
			x.Out = w
			n, err := write(x, paths)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "episodes read: %d (%d failed); lines written: %d\n", n.Read, n.Failed, n.Written)
			if n.Diverged > 0 {
				fmt.Fprintf(cmd.ErrOrStderr(), "re-renderings left out, as a mistake would be none at that level: %d\n", n.Diverged)
			} else if n.Read == n.Failed {
				return errors.New("nothing to export: the run holds no graded episode")
			} else if n.Written == 0 && x.OnlySuccess {
				return errors.New("nothing to export: " + none + ", and with --only-success every task must succeed")
			} else if n.Written == 0 {
				return errors.New("nothing to export: " + none)
			}
			return nil
		})
	}
	return cmd
}

func exportScenarios() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "scenarios --scenarios SRC",
		Short:   "Write generated or imported scenarios in the native format",
		Example: "  wildgym export scenarios --scenarios pack:wild --episodes 50 --split test --out wild.jsonl",
		Args:    cobra.NoArgs,
	}
	fs := cmd.Flags()
	fs.SortFlags = false
	var options dump.Options
	var tasks int32
	sources := fs.StringArray("scenarios", nil, "a file, a folder or pack:NAME; may repeat")
	output := addOutputFlags(cmd)
	fs.IntVar(&options.Count, "episodes", 100, "scenarios from each pack: the starts of a rollout with the same --seed")
	fs.Uint64Var(&options.Seed, "seed", 0, "seeds the packs")
	fs.StringVar(&options.Split, "split", "", "a pack's split (default train), or only the scenarios in this split")
	fs.IntVar(&options.Difficulty, "difficulty", 0, difficultyUsage)
	addPackFlags(fs, &tasks, &options.TypeMix, &options.IntentMix)
	cobra.CheckErr(cmd.MarkFlagRequired("scenarios"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := refuseZero(fs, "tasks", "difficulty"); err != nil {
			return err
		}
		loaded, err := catalog.Load(*sources...)
		if err != nil {
			return err
		}
		options.Tasks = int(tasks)
		return output(*sources, func(w io.Writer) error {
			n, err := dump.Write(cmd.Context(), w, loaded, options)
			if err == nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "%d scenarios\n", n)
			}
			return err
		})
	}
	return cmd
}

// addOutputFlags returns a function that has write fill stdout or --out.
func addOutputFlags(cmd *cobra.Command) func(inputs []string, write func(io.Writer) error) error {
	out := cmd.Flags().String("out", "", "write to `FILE` (default stdout)")
	force := cmd.Flags().Bool("force", false, "replace --out if it exists")
	return func(inputs []string, write func(io.Writer) error) error {
		if *out == "" {
			return write(cmd.OutOrStdout())
		}
		return export.WriteFile(*out, *force, inputs, write)
	}
}
