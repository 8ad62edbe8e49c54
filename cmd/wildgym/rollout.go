package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/clients/tools/policy"
	"github.com/wildgym/wildgym/internal/llm"
)

func init() {
	cmd := &cobra.Command{
		Use:   "rollout --scenarios SRC --policy POLICY --out RUN.jsonl",
		Short: "Play many episodes with a policy, into a run file",
		Long: `Play many episodes with a policy, and write one line for each.

Without --server it starts a server of its own; with it, --scenarios picks among
the server's. The same command resumes a run that was interrupted, and plays its
failed episodes again. See docs/rollouts.md.`,
		Example: `  wildgym rollout --scenarios pack:wild --policy oracle --out oracle.jsonl
  wildgym rollout --scenarios pack:wild --policy llm --policy-model my-model \
    --policy-url http://localhost:8000/v1 --paired --group 8 --out run.jsonl
  wildgym rollout --starts hard-rows.jsonl --policy oracle --out again.jsonl`,
		Args: cobra.NoArgs,
	}
	fs := cmd.Flags()
	fs.SortFlags = false
	name := fs.String("policy", "", "the agent: "+strings.Join(policy.Names, ", "))
	out := fs.String("out", "", "the run's `FILE`, which is resumed if it exists")
	user := fs.String("user", "", "scripted or live (default live if there is a user model)")
	plans := addPlanFlags(fs)
	fs.Var(&plans.given.Shard, "shard", "play only the starts that leave I when divided by N; I is from 0")
	model, server := addLLMFlags(fs, "policy"), addServerFlags(fs)
	cobra.CheckErr(cmd.MarkFlagRequired("policy"))
	cobra.CheckErr(cmd.MarkFlagRequired("out"))

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		agent, err := newPolicy(*name, model)
		if err != nil {
			return err
		}
		plan, err := plans.plan(server)
		if err != nil {
			return err
		}
		plan.Settings.User = *user
		client, stop, err := server.connect(cmd.Context(), agent.Solves)
		if err != nil {
			return err
		}
		defer stop()
		runner := plans.runner
		runner.Client, runner.Policy, runner.Progress = client, agent, cmd.ErrOrStderr()
		summary, err := runner.Run(cmd.Context(), plan, *out)
		if summary != nil && summary.Episodes > 0 {
			fmt.Fprint(cmd.OutOrStdout(), summary)
		}
		return err
	}
	root.AddCommand(cmd)
}

func newPolicy(name string, model *llmFlags) (policy.Policy, error) {
	if name != "llm" {
		// The variable may be set for a whole shell, and so says nothing about this command.
		isFromEnvironment := model.given.Model == os.Getenv(model.variable("MODEL"))
		if model.fs.Changed("policy-model") && !isFromEnvironment {
			return policy.Policy{}, fmt.Errorf("--policy-model is for --policy llm, not %s", name)
		}
		return policy.New(name, llm.Config{})
	}
	config, err := model.config()
	if err != nil {
		return policy.Policy{}, err
	}
	return policy.New(name, config)
}
