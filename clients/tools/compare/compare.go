// Package compare sets runs side by side, episode by episode, to show what a live
// user, noise or a policy changes. Its JSON is public (docs/reports.md); this Go API is the server's own.
package compare

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/wildgym/wildgym/clients/tools/report"
)

// Comparison has one Pair for each policy.
type Comparison struct {
	Version int `json:"version"`
	// Shared holds the settings that are the same in every run.
	Shared report.Settings `json:"shared_settings"`
	Pairs  []*Pair         `json:"pairs"`
	// Rankings has the keys of Subsets, and is empty for one policy.
	Rankings map[string]Ranking `json:"rankings"`
}

// Subsets names the two sets of tasks that are compared. The second leaves out a
// task if, on either side, a line fell back or a value was spelled out.
var Subsets = []struct {
	Key   string `json:"key"`
	Label string `json:"label"`
}{{"all", "all tasks"}, {"untouched", "without fallbacks and spelled-out values"}}

// Files is New on runs of one file each.
func Files(options report.Options, paths ...string) (*Comparison, error) {
	runs := make([]*report.Run, len(paths))
	for i, path := range paths {
		var err error
		if runs[i], err = report.Load(options, path); err != nil {
			return nil, err
		}
	}
	return New(runs...)
}

// New compares two runs as A and B. More than two must be, for each policy, one
// run with the scripted user (A) and one or more with a live one (B).
func New(runs ...*report.Run) (*Comparison, error) {
	for _, r := range runs {
		if len(r.Episodes) == 0 {
			return nil, fmt.Errorf("%s: every episode failed, so there is nothing to compare", r.Paths[0])
		}
	}
	sets, err := arrange(alignHistories(runs))
	if err != nil {
		return nil, err
	}
	c := &Comparison{Version: report.Version, Shared: maps.Clone(runs[0].Settings), Rankings: map[string]Ranking{}}
	for _, r := range runs {
		maps.DeleteFunc(c.Shared, func(name string, values []string) bool { return !slices.Equal(values, r.Settings[name]) })
	}
	for _, set := range sets {
		pair, err := newPair(set[0], set[1:])
		if err != nil {
			return nil, err
		}
		c.Pairs = append(c.Pairs, pair)
	}
	if len(c.Pairs) > 1 {
		for _, subset := range Subsets {
			c.Rankings[subset.Key] = rank(c.Pairs, subset.Key)
		}
	}
	return c, nil
}

// arrange returns, for each policy, its A and then its Bs.
func arrange(runs []*report.Run) ([][]*report.Run, error) {
	if len(runs) < 2 {
		return nil, errors.New("a comparison needs at least two runs")
	} else if len(runs) == 2 {
		return [][]*report.Run{runs}, nil
	}
	scripted := func(r *report.Run) bool { return r.Settings.Get("user") == "scripted" }
	var sets [][]*report.Run
	for _, r := range runs {
		i := slices.IndexFunc(sets, func(set []*report.Run) bool { return set[0].Settings.Get("policy") == r.Settings.Get("policy") })
		switch {
		case i < 0:
			sets = append(sets, []*report.Run{r})
		case scripted(r):
			sets[i] = slices.Insert(sets[i], 0, r)
		default:
			sets[i] = append(sets[i], r)
		}
	}
	for _, set := range sets {
		if len(set) < 2 || !scripted(set[0]) || scripted(set[1]) {
			return nil, fmt.Errorf("%s: among more than two runs, the policy %s needs exactly one with the scripted user and at least one with a live user (join a run's shards with cat)",
				set[0].Paths[0], set[0].Settings.Get("policy"))
		}
	}
	return sets, nil
}

// Ranking orders the policies by task accuracy on each side, the best first.
type Ranking struct {
	A []string `json:"a"`
	B []string `json:"b"`
	// Holds is false if a policy is ahead of another on one side and behind it on the other.
	Holds bool `json:"holds"`
	// Reversals holds those pairs, with the one that leads on side A first.
	Reversals [][2]string `json:"reversals"`
}

func rank(pairs []*Pair, subset string) Ranking {
	type score struct {
		policy string
		a, b   float64
	}
	var scores []score
	for _, p := range pairs {
		if d := p.Subsets[subset].Measures["task_accuracy"]; d != nil {
			scores = append(scores, score{p.Policy, d.A, d.B})
		}
	}
	r := Ranking{A: []string{}, B: []string{}, Reversals: [][2]string{}}
	slices.SortStableFunc(scores, func(x, y score) int { return cmp.Or(cmp.Compare(y.a, x.a), cmp.Compare(y.b, x.b)) })
	for i, ahead := range scores {
		r.A = append(r.A, ahead.policy)
		for _, behind := range scores[i+1:] {
			if ahead.a > behind.a && ahead.b < behind.b {
				r.Reversals = append(r.Reversals, [2]string{ahead.policy, behind.policy})
			}
		}
	}
	slices.SortStableFunc(scores, func(x, y score) int { return cmp.Compare(y.b, x.b) })
	for _, s := range scores {
		r.B = append(r.B, s.policy)
	}
	r.Holds = len(r.Reversals) == 0
	return r
}
