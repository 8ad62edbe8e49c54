package compare

import (
	"fmt"
	"slices"

	"github.com/wildgym/wildgym/clients/tools/report"
)

// start is equal for two episodes that may be set side by side.
type start struct {
	dialogue, noise     string
	seed, shape         uint64
	member, task, tasks int
}

// likenesses are the ways to pair episodes, the strictest first. Each lets one more thing differ.
var likenesses = []func(*report.Episode) start{
	exactStart,
	func(e *report.Episode) start {
		s := exactStart(e)
		s.noise = ""
		return s
	},
	func(e *report.Episode) start {
		s := exactStart(e)
		s.noise, s.seed = "", 0
		return s
	},
}

func exactStart(e *report.Episode) start {
	return start{e.Dialogue, e.Noise, e.Seed, e.Shape, e.Member, e.Task, len(e.Tasks)}
}

// partners maps each episode of a to the one of b that it is compared with, if any.
// It takes the strictest likeness that pairs the most. One under which a run has
// two episodes alike is a last resort, since the choice between them is arbitrary.
func partners(a, b *report.Run) (map[*report.Episode]*report.Episode, error) {
	for _, r := range []*report.Run{a, b} {
		if twin := repeated(r, exactStart); twin != nil {
			return nil, fmt.Errorf("%s: two of its episodes start alike (%s), so it holds more than one run", r.Paths[0], report.Printable(twin.Dialogue))
		}
	}
	var best map[*report.Episode]*report.Episode
	for _, key := range likenesses {
		arbitrary := repeated(a, key) != nil || repeated(b, key) != nil
		if arbitrary && len(best) > 0 {
			break
		}
		if found := pairBy(a, b, key); len(found) > len(best) {
			best = found
		}
	}
	if len(best) == 0 {
		return nil, fmt.Errorf("%s and %s have no dialogue in common: they need the same scenarios and, for a pack, the same --seed, --split, --tasks, --difficulty and mixes", a.Paths[0], b.Paths[0])
	}
	return best, nil
}

// repeated returns an episode whose key another has too, or nil.
func repeated(r *report.Run, key func(*report.Episode) start) *report.Episode {
	seen := map[start]bool{}
	for _, e := range r.Episodes {
		if seen[key(e)] {
			return e
		}
		seen[key(e)] = true
	}
	return nil
}

func pairBy(a, b *report.Run, key func(*report.Episode) start) map[*report.Episode]*report.Episode {
	free := map[start][]*report.Episode{}
	for _, e := range b.Episodes {
		free[key(e)] = append(free[key(e)], e)
	}
	found := map[*report.Episode]*report.Episode{}
	for _, e := range a.Episodes {
		if waiting := free[key(e)]; len(waiting) > 0 {
			found[e], free[key(e)] = waiting[0], waiting[1:]
		}
	}
	return found
}

// alignHistories cuts each episode into one for each task, unless all runs have the
// same history. Own history can then be paired with golden history.
func alignHistories(runs []*report.Run) []*report.Run {
	differs := func(r *report.Run) bool { return !slices.Equal(r.Settings["history"], runs[0].Settings["history"]) }
	if !slices.ContainsFunc(runs, differs) {
		return runs
	}
	var aligned []*report.Run
	for _, r := range runs {
		cut := *r
		cut.Episodes = nil
		for _, e := range r.Episodes {
			for i, task := range e.Tasks {
				part := *e
				part.Task, part.Tasks, part.Reward = int(task.Position), e.Tasks[i:i+1], task.Reward
				part.SessionEpisodes *= len(e.Tasks)
				cut.Episodes = append(cut.Episodes, &part)
			}
		}
		aligned = append(aligned, &cut)
	}
	return aligned
}
