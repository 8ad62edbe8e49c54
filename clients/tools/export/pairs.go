package export

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/wildgym/wildgym/clients/tools/run"
)

// Pairs writes, for each group, its best episode against its worst, if their
// rewards differ by at least minGap. Only unfinished groups are held in memory.
func (x *Exporter) Pairs(ctx context.Context, episodes iter.Seq2[*run.Episode, error], minGap float64) (Counts, error) {
	open := map[run.Group][]*run.Episode{}
	finish := func(group run.Group) error {
		chosen, rejected := extremes(open[group])
		delete(open, group)
		const rounding = 1e-9
		if gap := *chosen.Reward - *rejected.Reward; gap < rounding || gap < minGap-rounding || !x.isGoodEnough(chosen) {
			return nil
		}
		return x.render(ctx, []*run.Episode{chosen, rejected}, func(shown []*run.Episode) error {
			if !x.ForTRL {
				return x.write(pairLine(shown[0], shown[1]))
			}
			line, err := trlPairLine(shown[0], shown[1])
			if line == nil {
				return err
			}
			return x.write(line)
		})
	}
	err := x.each(ctx, episodes, func(e *run.Episode) error {
		if len(e.StepRewards) == 0 {
			return nil // the policy never spoke
		}
		if !x.ForTRL {
			e.Traces = ""
		}
		if open[e.Group()] = append(open[e.Group()], e); len(open[e.Group()]) < e.GroupSize {
			return nil
		}
		return finish(e.Group())
	})
	for _, group := range slices.SortedFunc(maps.Keys(open), func(a, b run.Group) int {
		return cmp.Or(cmp.Compare(a.Run, b.Run), a.Start-b.Start, a.Task-b.Task)
	}) {
		if err == nil {
			err = finish(group)
		}
	}
	return x.counts, err
}

// extremes returns the best member, and the worst of those with its opening. A
// live user may have opened differently for members that were played after a resume.
func extremes(members []*run.Episode) (best, worst *run.Episode) {
	slices.SortFunc(members, func(a, b *run.Episode) int { return cmp.Or(cmp.Compare(*b.Reward, *a.Reward), a.Member-b.Member) })
	best = members[0]
	for _, e := range members {
		if reflect.DeepEqual(e.Messages[:e.Opening], best.Messages[:best.Opening]) {
			worst = e
		}
	}
	return best, worst
}

func pairLine(chosen, rejected *run.Episode) any {
	return struct {
		source
		ChosenReward   score         `json:"chosen_reward"`
		RejectedReward score         `json:"rejected_reward"`
		Prompt         []run.Message `json:"prompt"`
		Chosen         []run.Message `json:"chosen"`
		Rejected       []run.Message `json:"rejected"`
		Tools          string        `json:"tools"`
	}{
		sourceOf(chosen), score(*chosen.Reward), score(*rejected.Reward), chosen.Messages[:chosen.Opening],
		spoken(chosen)[chosen.Opening:], spoken(rejected)[rejected.Opening:], toolsOf(chosen),
	}
}
