package report

import (
	"fmt"
	"math"

	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/payout"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

func terms(g *pb.Grade) payout.Terms {
	return payout.Terms{
		Success: g.Success, SpelledOut: g.SpelledOut,
		Forfeit: g.Forfeit || g.Status == "blocked" || g.Status == "unplayed",
		Path:    g.Path, Goals: g.Goals, Subgoals: g.Subgoals, Efficiency: g.Efficiency,
	}
}

// rescore gives an episode the rewards that it would have had under these weights.
func rescore(e *run.Episode, weights payout.Weights) error {
	if e.Failed() {
		return nil
	} else if e.Settings.Reward != "hybrid" {
		return fmt.Errorf("--weights applies to the hybrid reward, and this was graded by %q", e.Settings.Reward)
	}
	stored := payout.Default
	if w := e.Settings.Weights; w.GetPath()+w.GetState()+w.GetSubgoals() > 0 {
		stored = payout.Weights{Path: w.Path, State: w.State, Subgoals: w.Subgoals}
	}
	sum := 0.0
	for _, g := range e.Grades {
		// A formula that misses the stored reward would be wrong about the new one too.
		if again := terms(g).Reward(stored); math.Abs(again-g.Reward) > 1e-6 {
			return fmt.Errorf("it cannot be re-scored: task %d has a reward of %g, but its components give %g", g.Task+1, g.Reward, again)
		}
		g.Reward = terms(g).Reward(weights)
		sum += g.Reward
	}
	*e.Reward = sum / float64(len(e.Grades))
	e.Settings.Weights = &pb.Weights{Path: weights.Path, State: weights.State, Subgoals: weights.Subgoals}
	return nil
}
