package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/wildgym/wildgym/clients/tools/play"
	"github.com/wildgym/wildgym/clients/tools/rollout"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

func init() {
	settings := &pb.Settings{}
	var task int32
	cmd := &cobra.Command{
		Use:   "play [SCENARIO]",
		Short: "Be the agent in a terminal, and see your grade",
		Long: `Plays one episode of SCENARIO, an id such as pack:wild or wild/train/7; by default,
of the first scenario. With --from it plays a run's episode again, and flags override its settings.`,
		Example: "  wildgym play pack:wild --seed 3 --tasks 2\n  wildgym play --from run.jsonl --start 12",
		Args:    cobra.MaximumNArgs(1),
	}
	fs := cmd.Flags()
	flags := addServerFlags(fs)
	from := fs.String("from", "", "take the settings from the first row of this `RUN` that has the given --start, SCENARIO and --task")
	start := fs.Int("start", -1, "with --from: the row's start")
	fs.Lookup("start").DefValue = "0" // which the help leaves out
	fs.Uint64Var(&settings.Seed, "seed", 0, "seeds the noise, the persona and a pack's scenario")
	fs.Int32Var(&settings.Difficulty, "difficulty", 0, difficultyUsage)
	fs.Int32Var(&settings.Tasks, "tasks", 0, "the number of a pack's tasks (default 4, or 8 at difficulty 5)")
	fs.Int32Var(&task, "task", 0, "play only the task at this position, from 0, on golden history")
	fs.StringVar(&settings.Split, "split", "", "a pack's split (default train)")
	fs.StringVar(&settings.Noise, "noise", "", "the noise `LEVEL` (default clean)")
	fs.StringVar(&settings.User, "user", "", "scripted or live (default live if there is a user model)")
	fs.StringVar(&settings.Persona, "persona", "", "the user's persona (default by seed)")
	fs.StringVar(&settings.Reward, "reward", "", "the reward `PROFILE` (default hybrid)")
	fs.StringVar(&settings.History, "history", "", "own or golden (default the scenario's)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			settings.Scenario = args[0]
		}
		if fs.Changed("task") {
			settings.Task = &task
		} else {
			task = -1
		}
		if *from != "" {
			row, err := findRow(*from, *start, settings.Scenario, task)
			if err != nil {
				return err
			}
			rollout.Override(row, settings, givenSettings(fs))
			row.ActionFormat = "native" // a person calls tools with /call
			settings = row
		} else if fs.Changed("start") {
			return errors.New("--start needs --from, the run that has it")
		}
		flags.defaultTo(settings.Scenario)
		client, stop, err := flags.connect(cmd.Context(), false)
		if err != nil {
			return err
		}
		defer stop()
		if settings.Scenario == "" {
			list, err := client.ListScenarios(cmd.Context(), &pb.ListScenariosRequest{PageSize: 1})
			if err != nil {
				return fmt.Errorf("listing the scenarios: %w", err)
			}
			for _, first := range list.GetScenarios() {
				settings.Scenario = first.GetId()
			}
		}
		return play.Run(cmd.Context(), client, settings, cmd.InOrStdin(), cmd.OutOrStdout(), !term.IsTerminal(int(os.Stdin.Fd())))
	}
	root.AddCommand(cmd)
}
