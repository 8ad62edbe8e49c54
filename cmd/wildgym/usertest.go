package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/usersim"
	"github.com/wildgym/wildgym/usersim/measure"
)

func init() {
	var options measure.Options
	var asJSON bool
	var lines, language, readBack, labelled string
	cmd := &cobra.Command{
		Use:   "usertest",
		Short: "Measure a model as the simulated user",
		Long: `Plays the scenarios' golden dialogues with the live user, and reports how many of its
lines pass the checks, how like people's they are, and what they cost. It also
rates the checks themselves, on rewordings that are labelled as faithful or not.`,
		Example: "  wildgym usertest --user-url http://127.0.0.1:8000/v1 --user-model NAME --lines lines.jsonl",
		Args:    cobra.NoArgs,
	}
	fs := cmd.Flags()
	flags := addEngineFlags(fs)
	fs.IntVar(&options.Turns, "turns", 200, "add dialogues until they have `N` user turns; 0 rates only the checks")
	fs.Uint64Var(&options.Seed, "seed", 0, "seeds the packs' scenarios, the personas and the wording")
	fs.StringVar(&options.Split, "split", "", "the packs' split (default train)")
	fs.IntVar(&options.Concurrency, "concurrency", 8, "dialogues at once; 1 times a server that has one slot")
	fs.BoolVar(&options.Listener, "listener", true, "have the reader's model read the agent's texts, count that in a turn's cost, and rate it")
	fs.StringVar(&language, "language", "", "the user's language, as a BCP 47 `TAG`")
	fs.StringVar(&readBack, "read-back", "model", "model, or off to check lines in code only")
	fs.StringVar(&labelled, "labelled", "", "rate the checks on this JSON Lines `FILE` (default a built-in set), or on none")
	fs.StringVar(&lines, "lines", "", "write each line, beside its scripted form, to a new JSON Lines `FILE`")
	fs.BoolVar(&asJSON, "json", false, "print the report as JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if readBack != "model" && readBack != "off" {
			return fmt.Errorf("--read-back %q is neither model nor off", readBack)
		}
		options.ReadBack = readBack == "model"
		if options.Language, err = usersim.ParseLanguage(language); err != nil {
			return err
		}
		if labelled != "none" {
			if options.Labelled, err = measure.ReadLabelled(labelled); err != nil {
				return err
			}
		}
		engine, err := flags.engine(nil)
		if err != nil {
			return err
		}
		if lines != "" {
			if engine.Users.Model() == "" {
				return errors.New("--lines needs --user-model")
			}
			file, openErr := os.OpenFile(lines, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			if openErr != nil {
				return fmt.Errorf("--lines: %w", openErr)
			}
			defer func() { err = errors.Join(err, file.Close()) }()
			options.Lines = file
		}
		options.Progress = cmd.ErrOrStderr()
		report, err := measure.Run(cmd.Context(), engine.Users, engine.Catalog.Entries(), options)
		if err != nil {
			return err
		}
		if asJSON {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(report)
		}
		return report.Write(cmd.OutOrStdout())
	}
	root.AddCommand(cmd)
}
