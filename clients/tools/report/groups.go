package report

import (
	"math/bits"

	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/clients/tools/stats"
)

// Groups describes the episodes that open alike.
type Groups struct {
	Groups int `json:"groups"` // of two or more graded episodes
	// NoVariance is the share of them that would teach GRPO nothing.
	NoVariance *float64 `json:"no_variance_group_rate"`
	Pass       []Pass   `json:"pass"`
}

// Pass holds the chances that any, and that all, of K rollouts get every task right.
type Pass struct {
	K           int             `json:"k"`
	Groups      int             `json:"groups"` // of K or more graded episodes
	Any         float64         `json:"pass_at_k"`
	AnyInterval *stats.Interval `json:"pass_at_k_interval"`
	All         float64         `json:"pass_hat_k"`
	AllInterval *stats.Interval `json:"pass_hat_k_interval"`
}

type group struct {
	dialogue, size, successes int
	lowest, highest           float64
}

// groupsOf returns the groups in the order of their dialogues.
func groupsOf(r *Run) (groups []*group) {
	byKey := map[run.Group]*group{}
	for dialogue, session := range r.Sessions() {
		for _, e := range session {
			key := run.Group{Run: e.Session.Run, Start: e.Session.Start, Task: e.Task}
			g := byKey[key]
			if g == nil {
				g = &group{dialogue: dialogue, lowest: e.Reward, highest: e.Reward}
				byKey[key], groups = g, append(groups, g)
			}
			g.size, g.successes = g.size+1, g.successes+int(Count(e.Success()))
			g.lowest, g.highest = min(g.lowest, e.Reward), max(g.highest, e.Reward)
		}
	}
	return groups
}

func measureGroups(r *Run) Groups {
	groups, out := groupsOf(r), Groups{Pass: []Pass{}}
	var largest, flat int
	for _, g := range groups {
		if largest = max(largest, g.size); g.size > 1 {
			out.Groups++
			flat += int(Count(g.highest-g.lowest < 1e-9))
		}
	}
	out.NoVariance = stats.Ratio(flat, out.Groups)
	for k := 1; k <= largest; k++ {
		if k <= 8 || k == largest || bits.OnesCount(uint(k)) == 1 {
			out.Pass = append(out.Pass, pass(groups, k))
		}
	}
	return out
}

func pass(groups []*group, k int) Pass {
	var some, all stats.Mean
	counted := 0
	for _, g := range groups {
		if g.size >= k {
			counted++
			some.Add(g.dialogue, 1-stats.AllOf(g.size-g.successes, g.size, k), 1)
			all.Add(g.dialogue, stats.AllOf(g.successes, g.size, k), 1)
		}
	}
	return Pass{k, counted, *some.Value(), some.WilsonInterval(), *all.Value(), all.WilsonInterval()}
}
