package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"google.golang.org/protobuf/proto"

	"github.com/wildgym/wildgym/clients/tools/rollout"
	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/internal/payout/payoutpb"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/scenario/catalog"
)

// planFlags say which episodes to play, but not with which user or policy.
type planFlags struct {
	fs       *pflag.FlagSet
	given    rollout.Plan
	settings pb.Settings
	starts   string
	weights  mixFlag
	costs    costsFlag
	// runner lacks its Client, Policy and Progress.
	runner rollout.Runner
}

func addPlanFlags(fs *pflag.FlagSet) *planFlags {
	f := &planFlags{fs: fs}
	p, s := &f.given, &f.settings
	fs.IntVar(&p.Episodes, "episodes", 0, "the number of starts, each a scenario with a seed and a noise level (default each scenario once at each noise level, and 100 for a pack)")
	fs.StringVar(&f.starts, "starts", "", "play the starts in this `FILE`: rows of a run, or ids, one a line; flags override their settings")
	fs.IntVar(&p.Group, "group", 1, "rollouts from each start")
	fs.Uint64Var(&p.Seed, "seed", 0, "seeds the starts and the policy")
	fs.IntVar(&f.runner.Concurrency, "concurrency", 32, "episodes in play at once")
	fs.Float64Var(&f.runner.MaxFailureRate, "max-failure-rate", 0.2, "stop when more than this share of the last 100 episodes failed on our side")

	fs.StringVar(&s.Split, "split", "", "a pack's split: train (default), test, unseen (pack:wild) or hard (templates); or only the scenarios in this split")
	fs.Int32Var(&s.Difficulty, "difficulty", 0, difficultyUsage)
	addPackFlags(fs, &s.Tasks, &s.TypeMix, &s.IntentMix)

	fs.StringSliceVar(&p.Noise, "noise", nil, "the noise levels (`LEVEL,...`), which the starts take in turn: clean (default), slight, medium, heavy, union")
	fs.BoolVar(&p.Paired, "paired", false, "play each dialogue clean and at every level of --noise (default all), for the paired drop; --episodes counts dialogues")
	fs.Var((*mixFlag)(&s.NoiseMix), "noise-mix", "in place of --noise, draw each start's level: clean=2,heavy=1")
	fs.StringVar(&s.NoiseTarget, "noise-target", "", "which names noise changes: tools or parameters (default the seed chooses)")
	fs.Float64Var(&s.FaultRate, "fault-rate", 0, "the chance that a call meets a transient fault")
	fs.Int32Var(&s.Distractors, "distractors", 0, "unrelated tools to offer as well")
	fs.Int32Var(&s.LookAlikes, "look-alikes", 0, "tools that get a twin which only its description tells apart")
	fs.Float64Var(&s.TimeoutRate, "timeout-rate", 0, "the chance that a write times out, and may have taken effect")
	fs.Float64Var(&s.OutageRate, "outage-rate", 0, "the chance that a tool which the last task needs is down for good")
	fs.Float64Var(&s.DriftRate, "drift-rate", 0, "the chance that a tool's results have their keys respelled")
	fs.Float64Var(&s.PartialRate, "partial-rate", 0, "the chance that a list comes back in part")
	fs.Float64Var(&s.PlantedRate, "planted-rate", 0, "the chance that a result has planted text that gives an order")

	fs.StringVar(&s.Persona, "persona", "", "the user's persona (default the scenario's, or the seed chooses)")
	fs.StringVar(&s.Listener, "listener", "", "who reads the agent's texts: rules or model (default model for a live user)")
	fs.StringVar(&s.OnReject, "on-reject", "fallback", "what to do when every try at a live line is rejected: fallback or give_up; a --language other than English makes it give_up")
	fs.StringVar(&s.Language, "language", "", "the live user's language, as a BCP 47 `TAG` (default the scenario's own)")
	fs.StringVar(&s.ReadBack, "read-back", "", "model, or off to check live lines in code only (default model)")
	fs.Uint64Var(&s.VoiceSeed, "voice-seed", 0, "varies the live user's wording and nothing else")

	fs.StringVar(&s.Reward, "reward", "hybrid", "the reward `PROFILE`: hybrid, wildtoolbench or rotbench")
	fs.Var(&f.weights, "weights", "the hybrid reward's weights (default path=0.3,state=0.4,subgoals=0.3)")
	fs.Var(&f.costs, "costs", "what each charge takes off the hybrid reward (default "+mixString(payout.Costs{}.Over(nil))+")")
	fs.StringVar(&s.History, "history", "", "own, or golden for one episode a task (default the scenario's)")
	fs.StringVar(&s.ActionFormat, "action-format", "native", "how the policy writes calls: "+strings.Join(action.Formats, ", "))
	fs.Int32Var(&s.MaxSteps, "max-steps", 0, "the most steps in an episode")
	fs.Int32Var(&s.MaxTaskSteps, "max-task-steps", 0, "the most steps in a task (default 32, or 100 in an open task)")
	fs.BoolVar(&s.PayProgress, "pay-progress", false, "pay progress on the golden path in the step that makes it; an episode's total stays the same")
	return f
}

const difficultyUsage = "a domain's difficulty, 1 to 5 (default 3)"

func addPackFlags(fs *pflag.FlagSet, tasks *int32, types, intents *map[string]float64) {
	fs.Int32Var(tasks, "tasks", 0, "tasks in a pack's dialogue, 1 to 32 (default 4, or 8 at difficulty 5)")
	fs.Var((*mixFlag)(types), "type-mix", "a pack's task types: single, parallel, sequential, mixed, clarify, chat")
	fs.Var((*mixFlag)(intents), "intent-mix", "a pack's hidden intents: partial, coreference, long_range, none")
}

// plan returns a plan with Settings of its own, for the server that these flags reach.
func (f *planFlags) plan(server *serverFlags) (rollout.Plan, error) {
	plan := f.given
	plan.Settings, plan.Tuning = proto.CloneOf(&f.settings), map[string]any{}
	if plan.Settings.Language != "" && !f.fs.Changed("on-reject") {
		plan.Settings.OnReject = "" // its default depends on the language
	}
	if err := refuseZero(f.fs, "episodes", "tasks", "difficulty"); err != nil {
		return plan, err
	}
	if w, err := f.weights.weights(); err != nil {
		return plan, err
	} else if w != nil {
		plan.Settings.Weights = &pb.Weights{Path: w.Path, State: w.State, Subgoals: w.Subgoals}
	}
	plan.Settings.Costs = payoutpb.CostsToWire(payout.Costs(f.costs))
	if err := f.listStarts(&plan, server); err != nil {
		return plan, err
	}
	// A private server has loaded just these sources, so it plays all that it has.
	if server.address != "" {
		plan.Scenarios, plan.Expand = server.scenarios, sourceIDs
	}
	f.fs.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && tuningFlag.MatchString(flag.Name) {
			plan.Tuning[flag.Name] = flag.Value.String()
		}
	})
	return plan, nil
}

// tuningFlag matches the flags that change what a model says.
var tuningFlag = regexp.MustCompile(`-temperature$|-max-tokens$|-extra$|prompts$|personas$`)

// refuseZero is for flags whose 0 stands for "not given".
func refuseZero(fs *pflag.FlagSet, names ...string) error {
	for _, name := range names {
		if flag := fs.Lookup(name); flag.Changed && flag.Value.String() == "0" {
			return fmt.Errorf("--%s must be at least 1", name)
		}
	}
	return nil
}

func sourceIDs(source string) ([]string, error) {
	loaded, err := catalog.Load(source)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, entry := range loaded.Entries() {
		ids = append(ids, entry.ID)
	}
	return ids, nil
}

// mixFlag is weights by name, written a=1,b=0.5.
type mixFlag map[string]float64

func (*mixFlag) Type() string { return "NAME=WEIGHT,..." }

func (m *mixFlag) String() string { return mixString(*m) }

func (m *mixFlag) Set(text string) (err error) {
	if *m, err = parseMix(text, "weight"); err != nil {
		return err
	}
	if slices.Max(slices.Collect(maps.Values(*m))) == 0 {
		return errors.New("the weights are all 0")
	}
	return nil
}

// costsFlag is costs of conduct by kind, written padding=0,abuse=0.5.
type costsFlag payout.Costs

func (*costsFlag) Type() string { return "KIND=COST,..." }

func (c *costsFlag) String() string { return mixString(*c) }

func (c *costsFlag) Set(text string) (err error) {
	if *c, err = parseMix(text, "cost"); err != nil {
		return err
	}
	return payout.Costs(*c).Check()
}

func mixString(mix map[string]float64) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(mix)) {
		parts = append(parts, fmt.Sprintf("%s=%v", name, mix[name]))
	}
	return strings.Join(parts, ",")
}

// parseMix reads a=1,b=0.5. Its errors call a number what.
func parseMix(text, what string) (map[string]float64, error) {
	mix := map[string]float64{}
	for part := range strings.SplitSeq(text, ",") {
		name, number, _ := strings.Cut(part, "=")
		name = strings.TrimSpace(name)
		value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || !(value >= 0) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("%q is not NAME=%s with a %s of 0 or more", part, strings.ToUpper(what), what)
		}
		if _, twice := mix[name]; twice {
			return nil, fmt.Errorf("%q is given twice", name)
		}
		mix[name] = value
	}
	return mix, nil
}
