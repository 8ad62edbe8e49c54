package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/offline"
	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/reward/judge"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
)

func init() {
	cmd := &cobra.Command{
		Use:   "score --scenarios SRC CASES.jsonl",
		Short: "Grade given assistant messages against the scripted user",
		Long: `Grade given assistant messages against the scripted user, one line out for each line in.

A line in is {"case", "scenario", "task"?, "turns"}. "scenario" is an id, a position in the
source from 0, or a pack's seed. "task" plays that task alone, on golden history. "turns" are
OpenAI assistant messages; when they run out, the task is graded as it stands.`,
		Args: cobra.ExactArgs(1),
	}
	var scorer offline.Scorer
	fs := cmd.Flags()
	sources := fs.StringArray("scenarios", nil, "a file, a folder or pack:NAME (`SRC`); may repeat")
	fs.StringVar((*string)(&scorer.Profile), "reward", string(reward.Hybrid), "the reward `PROFILE`: hybrid, wildtoolbench or rotbench")
	fs.Var((*costsFlag)(&scorer.Costs), "costs", "what each charge takes off the hybrid reward, as in needless_question=0.2")
	fs.StringVar(&scorer.ActionFormat, "action-format", "native", "the `FORMAT` of calls in the turns: "+strings.Join(action.Formats, ", "))
	fs.StringVar(&scorer.Split, "split", "", "for a pack, the `NAME` of the seeds' split (default train)")
	fs.IntVar(&scorer.Difficulty, "difficulty", 0, difficultyUsage)
	fs.IntVar(&scorer.Tasks, "tasks", 0, "for a pack, the number of tasks in a dialogue (default 4, or 8 at difficulty 5)")
	judgeFlags := addLLMFlags(fs, "judge")
	cobra.CheckErr(cmd.MarkFlagRequired("scenarios"))

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		scorer.Engine = &env.Engine{}
		judgeLLM, err := new(engineFlags).client(judgeFlags)
		if err != nil {
			return err
		}
		if judgeLLM != nil {
			scorer.Engine.Judge = judge.New(judgeLLM)
		}
		if scorer.Engine.Users, err = usersim.New(usersim.Config{}); err != nil {
			return err
		}
		if scorer.Engine.Catalog, err = catalog.Load(*sources...); err != nil {
			return err
		}
		for _, skipped := range scorer.Engine.Catalog.Skipped() {
			fmt.Fprintln(cmd.ErrOrStderr(), "skipped", skipped)
		}
		warnOfIdleJudge(cmd.ErrOrStderr(), scorer.Engine)
		return scorer.File(cmd.Context(), args[0], cmd.OutOrStdout(), cmd.ErrOrStderr())
	}
	root.AddCommand(cmd)
}
