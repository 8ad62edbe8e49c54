package compare

import (
	"github.com/wildgym/wildgym/clients/tools/report"
	"github.com/wildgym/wildgym/clients/tools/stats"
)

// Subset holds the paired differences over some tasks. Each repeat of a task counts.
type Subset struct {
	Tasks  int `json:"tasks"`
	Gained int `json:"gained"` // succeeded on side B only
	Lost   int `json:"lost"`
	// Measures has the keys of report.Measures, but for those that no task bears on.
	Measures map[string]*stats.Difference `json:"measures"`
	ByType   map[string]*stats.Difference `json:"task_accuracy_by_type"`
}

func touched(a, b *report.Task) bool {
	return a.Fallbacks+b.Fallbacks > 0 || a.SpelledOut || b.SpelledOut
}

// tally accumulates a Subset.
type tally struct {
	Subset
	untouched bool
	measures  []stats.Paired
	byType    map[string]*stats.Paired
}

func newTally(untouched bool) *tally {
	return &tally{untouched: untouched, measures: make([]stats.Paired, len(report.Measures)), byType: map[string]*stats.Paired{}}
}

// addSession counts an episode, or the session, only if all of its tasks count.
func (t *tally) addSession(dialogue int, matches []Match) {
	var a, b report.Session
	for _, m := range matches {
		whole := true
		for i := range m.A.Tasks {
			if t.untouched && touched(&m.A.Tasks[i], &m.B.Tasks[i]) {
				whole = false
			} else {
				t.addTask(dialogue, &m.A.Tasks[i], &m.B.Tasks[i])
			}
		}
		if whole {
			a, b = append(a, m.A), append(b, m.B)
			t.measures[report.MeanReward].Add(dialogue, m.A.Reward, 1, m.B.Reward, 1)
		}
	}
	if a.Whole() {
		t.measures[report.SessionAccuracy].Add(dialogue, report.Count(a.Success()), 1, report.Count(b.Success()), 1)
	}
}

func (t *tally) addTask(dialogue int, a, b *report.Task) {
	t.Tasks++
	if b.Success && !a.Success {
		t.Gained++
	} else if a.Success && !b.Success {
		t.Lost++
	}
	for i, m := range report.Measures {
		if m.Task != nil {
			ya, na := m.Task(a)
			yb, nb := m.Task(b)
			t.measures[i].Add(dialogue, ya, na, yb, nb)
		}
	}
	if t.byType[a.Type] == nil {
		t.byType[a.Type] = &stats.Paired{}
	}
	t.byType[a.Type].Add(dialogue, report.Count(a.Success), 1, report.Count(b.Success), 1)
}

func (t *tally) finish() *Subset {
	s := t.Subset
	s.Measures, s.ByType = map[string]*stats.Difference{}, map[string]*stats.Difference{}
	for i, m := range report.Measures {
		if d := t.measures[i].Difference(); d != nil {
			s.Measures[m.Key] = d
		}
	}
	for name, paired := range t.byType {
		s.ByType[name] = paired.Difference()
	}
	return &s
}

// Spread shows how the repeats of side B differ, on the episodes that all of them graded.
type Spread struct {
	TaskAccuracy   []float64 `json:"task_accuracy"` // of each repeat
	TaskAccuracySD float64   `json:"task_accuracy_sd"`
	MeanReward     []float64 `json:"mean_reward"`
	MeanRewardSD   float64   `json:"mean_reward_sd"`
	// Unstable is the share of tasks that succeeded in some repeats and not in others.
	Unstable float64 `json:"unstable_task_rate"`
}

// newSpread returns nil if the repeats have no episode in common.
func newSpread(matches []Match, repeats int) *Spread {
	var order []*report.Episode
	partners := map[*report.Episode][]*report.Episode{}
	for _, m := range matches {
		if partners[m.A] = append(partners[m.A], m.B); len(partners[m.A]) == repeats {
			order = append(order, m.A)
		}
	}
	if len(order) == 0 {
		return nil
	}
	s := &Spread{TaskAccuracy: make([]float64, repeats), MeanReward: make([]float64, repeats)}
	var tasks float64
	for _, a := range order {
		for task := range a.Tasks {
			var successes float64
			for repeat, b := range partners[a] {
				s.TaskAccuracy[repeat] += report.Count(b.Tasks[task].Success)
				successes += report.Count(b.Tasks[task].Success)
			}
			tasks, s.Unstable = tasks+1, s.Unstable+report.Count(successes > 0 && successes < float64(repeats))
		}
		for repeat, b := range partners[a] {
			s.MeanReward[repeat] += b.Reward
		}
	}
	for repeat := range repeats {
		s.TaskAccuracy[repeat] /= tasks
		s.MeanReward[repeat] /= float64(len(order))
	}
	s.TaskAccuracySD, s.MeanRewardSD, s.Unstable = stats.Deviation(s.TaskAccuracy), stats.Deviation(s.MeanReward), s.Unstable/tasks
	return s
}
