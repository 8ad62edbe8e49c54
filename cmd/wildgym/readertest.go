package main

import (
	"encoding/json"
	"errors"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/reader/measure"
	"github.com/wildgym/wildgym/usersim"
)

func init() {
	cmd := &cobra.Command{
		Use:   "readertest",
		Short: "Measure a reader of agents' texts",
		Long: `Has the rules, or the model that --reader-model names, read labelled texts, and reports
how often it gets right what the user and the reward rely on. See docs/reader.md.`,
		Example: "  wildgym readertest --reader-url http://127.0.0.1:8000/v1 --reader-model NAME --dialogue-acts turns.jsonl",
		Args:    cobra.NoArgs,
	}
	fs := cmd.Flags()
	flags := &engineFlags{reader: addLLMFlags(fs, "reader")}
	fs.StringVar(&flags.users.PromptDir, "user-prompts", "", "a `DIR` with a reader.tmpl that replaces the reader's own")
	acts := fs.String("dialogue-acts", "", "also read this `FILE` of Schema-Guided Dialogue turns")
	part := fs.String("part", "report", "the half of each set to read: tune while you edit a prompt, report for its figures")
	limit := fs.Int("limit", 0, "read at most `N` texts of each set")
	misses := fs.Bool("misses", false, "list the texts that it got wrong")
	asJSON := fs.Bool("json", false, "print the report as JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *limit < 0 {
			return errors.New("--limit must not be negative")
		}
		samples, err := labelledTexts(*acts, *part, *limit)
		if err != nil {
			return err
		}
		if flags.users.ReaderLLM, err = flags.client(flags.reader); err != nil {
			return err
		}
		users, err := usersim.New(flags.users)
		if err != nil {
			return err
		}
		report, err := measure.Run(cmd.Context(), users.Reader(true), samples, max(flags.reader.given.Concurrency, 1))
		if err != nil {
			return err
		}
		if *asJSON {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(report)
		}
		return report.Write(cmd.OutOrStdout(), *misses)
	}
	root.AddCommand(cmd)
}

func labelledTexts(dialogueActs, part string, limit int) ([]measure.Sample, error) {
	builtin, err := measure.Labelled(part)
	if err != nil || dialogueActs == "" {
		return measure.Spread(builtin, limit), err
	}
	turns, err := measure.DialogueActs(dialogueActs, part)
	return append(measure.Spread(builtin, limit), measure.Spread(turns, limit)...), err
}
