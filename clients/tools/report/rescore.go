package report

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/internal/payout/payoutpb"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// rescore gives an episode the rewards that it would have had under other weights
// or costs. Nil weights, and costs that are not named, stay as they were played.
func rescore(e *run.Episode, weights *payout.Weights, costs payout.Costs) error {
	if e.Failed() {
		return nil
	}
	if e.Settings.Reward != "hybrid" {
		return fmt.Errorf("--weights and --costs apply to the hybrid reward, and this was graded by %q", e.Settings.Reward)
	}
	playedWeights, playedCosts := payout.Default, payoutpb.Costs(e.Settings.Costs)
	if w := e.Settings.Weights; w.GetPath()+w.GetState()+w.GetSubgoals() > 0 {
		playedWeights = payout.Weights{Path: w.Path, State: w.State, Subgoals: w.Subgoals}
	}
	if weights == nil {
		weights = &playedWeights
	}
	newCosts, sum := costs.Over(playedCosts), 0.0
	for _, g := range e.Grades {
		if g.RulesVersion == 0 && costs != nil {
			return errors.New("--costs cannot apply, as it was graded by rules that did not count conduct")
		}
		// A formula that misses the stored reward would be wrong about the new one too.
		terms := payoutpb.Terms(g)
		if again := terms.Reward(playedWeights, playedCosts); math.Abs(again-g.Reward) > 1e-6 {
			return fmt.Errorf("it cannot be re-scored: task %d has a reward of %g, but its components give %g", g.Task+1, g.Reward, again)
		}
		g.Reward = terms.Reward(*weights, newCosts)
		if costs != nil {
			g.Conduct = terms.Conduct(newCosts)
		}
		sum += g.Reward
	}
	*e.Reward = sum / float64(len(e.Grades))
	e.Settings.Weights = &pb.Weights{Path: weights.Path, State: weights.State, Subgoals: weights.Subgoals}
	if costs != nil {
		e.Settings.Costs = payoutpb.CostsToWire(newCosts)
	}
	return nil
}

// otherCosts names the costs that are not at their default, as --costs takes them.
func otherCosts(message *pb.Costs) string {
	var costs, defaults payout.Costs = payoutpb.Costs(message), nil
	var parts []string
	for _, kind := range payout.Kinds {
		if costs.Of(kind) != defaults.Of(kind) {
			parts = append(parts, fmt.Sprintf("%s=%v", kind, costs.Of(kind)))
		}
	}
	return strings.Join(parts, ",")
}
