package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/clients/tools/page"
	"github.com/wildgym/wildgym/clients/tools/report"
	"github.com/wildgym/wildgym/internal/payout"
)

func init() {
	cmd := &cobra.Command{
		Use:   "report RUN.jsonl...",
		Short: "Measure a run: accuracy, rewards, failures and cost, with intervals",
		Long: `Measure a run: accuracy, rewards, failures and cost, with intervals.

Several files, such as the shards of a run, are pooled. See docs/reports.md.`,
		Example: `  wildgym report run.jsonl --html run.html
  wildgym report run.jsonl --json --weights path=0,state=1,subgoals=1
  wildgym report run.jsonl --costs needless_question=0.2,padding=0`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("report needs a run's file, as written by wildgym rollout --out")
			}
			return nil
		},
	}
	output := addResultFlags(cmd)
	var weights mixFlag
	cmd.Flags().Var(&weights, "weights", "re-score the hybrid reward, as in path=0.3,state=0.4,subgoals=0.3; the run is not changed")
	var costs costsFlag
	cmd.Flags().Var(&costs, "costs", "re-score with other costs of conduct, as in needless_question=0.2,padding=0")

	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		rescore, err := weights.weights()
		if err != nil {
			return err
		}
		return output.write(func(options report.Options, html *page.Page) (fmt.Stringer, error) {
			options.Weights, options.Costs = rescore, payout.Costs(costs)
			run, err := report.Load(options, paths...)
			if err != nil {
				return nil, err
			}
			r := report.New(run)
			if html != nil {
				err = html.FinishReport(r, paths)
			}
			return r, err
		})
	}
	root.AddCommand(cmd)
}

// weights reads the flag as the hybrid reward's weights, or nil if it was not given.
func (m mixFlag) weights() (*payout.Weights, error) {
	if m == nil {
		return nil, nil
	}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if name != "path" && name != "state" && name != "subgoals" {
			return nil, fmt.Errorf("--weights: %q is not path, state or subgoals", name)
		}
	}
	w := payout.Weights{Path: m["path"], State: m["state"], Subgoals: m["subgoals"]}
	return &w, w.Check()
}

// resultFlags say in which forms report and compare give their result.
type resultFlags struct {
	cmd  *cobra.Command
	json bool
	html string
}

func addResultFlags(cmd *cobra.Command) *resultFlags {
	f := &resultFlags{cmd: cmd}
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON in place of tables")
	cmd.Flags().StringVar(&f.html, "html", "", "also write a page, with charts and every dialogue, to `FILE`")
	return f
}

// write prints what measure returns. measure gets a page to finish, or nil.
func (f *resultFlags) write(measure func(report.Options, *page.Page) (fmt.Stringer, error)) (err error) {
	options := report.Options{Warnings: f.cmd.ErrOrStderr()}
	var html *page.Page
	if f.html != "" {
		if html, err = page.Create(f.html); err != nil {
			return err
		}
		defer html.Discard()
		options.Keep = html.Add
	}
	result, err := measure(options, html)
	if err != nil {
		return err
	}
	if html != nil {
		defer fmt.Fprintln(f.cmd.ErrOrStderr(), "wrote", f.html)
	}
	if f.json {
		out := json.NewEncoder(f.cmd.OutOrStdout())
		out.SetIndent("", "  ")
		return out.Encode(result)
	}
	_, err = fmt.Fprint(f.cmd.OutOrStdout(), result)
	return err
}
