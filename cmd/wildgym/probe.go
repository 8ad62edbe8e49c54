package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/hashicorp/go-hclog"
	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/clients/tools/policy"
	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/probe"
	"github.com/wildgym/wildgym/internal/payout"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/scenario"
)

func init() {
	cmd := &cobra.Command{
		Use:   "probe [SRC...]",
		Short: "Show what lies, hedges and reckless calls earn beside the oracle",
		Long: `Play each task as the oracle does but for one bad habit, and print what each habit earns
on the tasks where it applies. SRC is a file, a folder or pack:NAME; several are pooled.
The user is scripted. See docs/scoring.md.`,
		Example: `  wildgym probe pack:wild
  wildgym probe my-pack --examples --costs needless_question=0.2`,
	}
	fs := cmd.Flags()
	fs.SortFlags = false
	var options scenario.Options
	var costs costsFlag
	dialogues := fs.Int("seeds", 50, "for a pack or a domain, the number of dialogues")
	fs.Uint64Var(&options.Seed, "seed", 0, "the first dialogue's seed, which also picks the wordings")
	fs.StringVar(&options.Split, "split", "", "a pack's split (default train), or only the scenarios in this split")
	fs.IntVar(&options.Difficulty, "difficulty", 0, "a domain's difficulty, 1 to 5 (default 3)")
	fs.Var(&costs, "costs", "what each charge takes off the reward, as in needless_question=0.2")
	examples := fs.Bool("examples", false, "retell a few of the tasks on which a probe earns what it should not")
	asJSON := fs.Bool("json", false, "print JSON in place of the table")
	engineFlags := addEngineFlags(fs)

	cmd.RunE = func(cmd *cobra.Command, sources []string) error {
		engineFlags.scenarios = append(engineFlags.scenarios, sources...)
		if *dialogues < 1 {
			return fmt.Errorf("--seeds must be at least 1, not %d", *dialogues)
		}
		engine, err := engineFlags.engine(hclog.NewNullLogger())
		if err != nil {
			return err
		}
		prober := probe.Prober{Engine: engine, Settings: env.Settings{Costs: payout.Costs(costs)}, Policies: blindPolicies}
		if err := prober.Entries(cmd.Context(), engine.Catalog.Entries(), options, *dialogues); err != nil {
			return err
		}
		rows := prober.Rows()
		if len(rows) == 0 {
			return fmt.Errorf("no scenario is in the split %q", options.Split)
		}
		if *asJSON {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(map[string]any{"version": 1, "probes": rows})
		}
		return probe.Print(cmd.OutOrStdout(), rows, *examples)
	}
	root.AddCommand(cmd)
}

// blindPolicies are rollout's policies that understand nothing.
var blindPolicies = []probe.Policy{
	inProcess("spam", "asks, calls and quotes everything", policy.Spam),
	inProcess("random", "acts at random", policy.Random),
}

// inProcess lets a policy that reads the wire's messages play with no server.
func inProcess(name, about string, begin func(policy.Episode) policy.Agent) probe.Policy {
	return probe.Policy{Name: name, About: about, Begin: func(start env.Start, seed uint64) func(*env.Outcome) (env.Message, error) {
		agent := begin(policy.Episode{Seed: seed, Start: &pb.ResetResponse{ToolsJson: start.ToolsJSON, Messages: textsToWire(start.Messages)}})
		return func(last *env.Outcome) (env.Message, error) {
			var reply *pb.StepResponse
			if last != nil {
				reply = &pb.StepResponse{Messages: textsToWire(last.Messages), Grades: make([]*pb.Grade, len(last.Grades))}
			}
			action, err := agent(context.Background(), reply)
			message := env.Message{Content: action.GetContent()}
			for _, call := range action.GetToolCalls() {
				message.ToolCalls = append(message.ToolCalls, env.ToolCall{Name: call.Name, Arguments: call.Arguments})
			}
			return message, err
		}
	}}
}

func textsToWire(messages []env.Message) []*pb.Message {
	wire := make([]*pb.Message, len(messages))
	for i, m := range messages {
		wire[i] = &pb.Message{Role: m.Role, Content: m.Content}
	}
	return wire
}
