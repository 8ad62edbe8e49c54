package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/clients/tools/compare"
	"github.com/wildgym/wildgym/clients/tools/page"
	"github.com/wildgym/wildgym/clients/tools/policy"
	"github.com/wildgym/wildgym/clients/tools/report"
)

func init() {
	cmd := &cobra.Command{
		Use:   "compare {A.jsonl B.jsonl... | --policy POLICY --out DIR}",
		Short: "Measure what a live user changes, or how two runs differ",
		Long: `Measure what a live user changes, or how two runs differ.

With --policy, it plays the same starts with the scripted and the live user, and
keeps the runs in --out, where the same command resumes them. With files, it
compares any finished runs that share dialogues. See docs/reports.md.`,
		Example: `  wildgym compare --scenarios pack:wild --policy llm:model-a,llm:model-b \
    --user-model my-user --repeats 3 --out runs --html compare.html
  wildgym compare scripted.jsonl live.jsonl
  wildgym compare clean.jsonl heavy.jsonl`,
	}
	fs := cmd.Flags()
	fs.SortFlags = false
	f := &experimentFlags{}
	fs.StringSliceVar(&f.policies, "policy", nil, "the agents, as `POLICY,...`: llm:MODEL, "+strings.Join(policy.Names, ", "))
	fs.StringVar(&f.given.Dir, "out", "", "the `DIR` for the runs")
	fs.IntVar(&f.given.Repeats, "repeats", 2, "runs with the live user, which words its lines anew in each")
	output := addResultFlags(cmd)
	f.plans, f.model, f.server = addPlanFlags(fs), addLLMFlags(fs, "policy"), addServerFlags(fs)
	fs.Lookup("listener").Usage = "rules (default) or model, for both users"

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 && (f.policies == nil || f.given.Dir == "") {
			return errors.New("compare needs two or more runs' files, or else --policy and --out to play them")
		}
		for _, name := range []string{"policy", "out", "repeats", "weights", "costs"} {
			if len(paths) > 0 && fs.Changed(name) {
				return fmt.Errorf("--%s is for playing runs, and %s is a finished one: give one or the other", name, paths[0])
			}
		}
		return output.write(func(options report.Options, html *page.Page) (_ fmt.Stringer, err error) {
			if len(paths) == 0 {
				if paths, err = f.play(cmd); err != nil {
					return nil, err
				}
			}
			c, err := compare.Files(options, paths...)
			if err == nil && html != nil {
				err = html.FinishComparison(c)
			}
			return c, err
		})
	}
	root.AddCommand(cmd)
}

// experimentFlags say what compare plays.
type experimentFlags struct {
	given    compare.Experiment
	policies []string
	plans    *planFlags
	model    *llmFlags
	server   *serverFlags
}

func (f *experimentFlags) play(cmd *cobra.Command) (paths []string, err error) {
	x := f.given
	for _, name := range f.policies {
		agent, err := f.policy(name)
		if err != nil {
			return nil, err
		}
		x.Policies = append(x.Policies, agent)
	}
	if x.Plan, err = f.plans.plan(f.server); err != nil {
		return nil, err
	}
	solves := slices.ContainsFunc(x.Policies, func(p policy.Policy) bool { return p.Solves })
	client, stop, err := f.server.connect(cmd.Context(), solves)
	if err != nil {
		return nil, err
	}
	defer stop()
	x.Runner = f.plans.runner
	x.Runner.Client, x.Runner.Progress = client, cmd.ErrOrStderr()
	return x.Play(cmd.Context())
}

func (f *experimentFlags) policy(name string) (policy.Policy, error) {
	flags := *f.model
	if model, ok := strings.CutPrefix(name, "llm:"); ok {
		name, flags.given.Model = "llm", model
	}
	if name != "llm" {
		return policy.New(name, flags.given)
	}
	return newPolicy(name, &flags)
}
