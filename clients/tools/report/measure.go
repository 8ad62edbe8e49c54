package report

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/wildgym/wildgym/clients/tools/stats"
)

// Measure is a ratio of sums over tasks, episodes or sessions.
type Measure struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	Rate  bool   `json:"rate"` // a share of trials, not a mean of scores
	// Task returns what a task adds above and below the line. It is nil for the
	// two measures that are not over tasks.
	Task func(*Task) (y, n float64) `json:"-"`
}

// The positions in Measures of those that are over episodes and over sessions.
const (
	MeanReward      = 0
	SessionAccuracy = 1
)

// Measures defines what reports and comparisons measure.
var Measures = []Measure{
	MeanReward:      {"mean_reward", "mean reward", false, nil},
	SessionAccuracy: {"session_accuracy", "session accuracy", true, nil},
	{"task_accuracy", "task accuracy", true, func(t *Task) (y, n float64) { return Count(t.Success), 1 }},
	{"task_reward", "task reward", false, func(t *Task) (y, n float64) { return t.Reward, 1 }},
	{"optimal_path_rate", "optimal-path rate", true, func(t *Task) (y, n float64) {
		n = Count(t.Type == "parallel" || t.Type == "mixed")
		return n * Count(t.Optimal), n
	}},
	{"progress_rate", "progress rate", true, func(t *Task) (y, n float64) {
		counts := Count(t.Type == "sequential" || t.Type == "mixed")
		return counts * float64(t.NodesReached), counts * float64(t.Nodes)
	}},
	{"tool_selection", "tool selection", true, func(t *Task) (y, n float64) { return Count(t.Stages[0]), 1 }},
	{"parameter_identification", "parameter identification", true, func(t *Task) (y, n float64) { return Count(t.Stages[1]), 1 }},
	{"content_filling", "content filling", true, func(t *Task) (y, n float64) { return Count(t.Stages[2]), 1 }},
	{"path", "path", false, func(t *Task) (y, n float64) { return t.Path, 1 }},
	{"state", "state", true, func(t *Task) (y, n float64) { return t.State, 1 }},
	{"goals", "state goals", false, func(t *Task) (y, n float64) { return ifAny(t.Goals) }},
	{"subgoals", "subgoals", false, func(t *Task) (y, n float64) { return ifAny(t.Subgoals) }},
	{"claims", "true claims", true, func(t *Task) (y, n float64) { return ifAny(t.Claims) }},
	{"conduct", "conduct", false, func(t *Task) (y, n float64) { return ifAny(t.ConductScore) }},
	{"efficiency", "efficiency of successes", false, func(t *Task) (y, n float64) {
		y, n = ifAny(t.Efficiency)
		return y * Count(t.Success), n * Count(t.Success)
	}},
	{"user_fallback_rate", "user fallback rate", true, func(t *Task) (y, n float64) { return float64(t.Fallbacks), float64(t.Turns) }},
}

func measureIndex(key string) int {
	return slices.IndexFunc(Measures, func(m Measure) bool { return m.Key == key })
}

// Count returns 1 for true.
func Count(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func ifAny(component *float64) (y, n float64) {
	if component == nil {
		return 0, 0
	}
	return *component, 1
}

// Slice is the measures of some of a run's tasks.
type Slice struct {
	Name     string
	Tasks    int
	Failures Counts // failed tasks by class of miss
	Charged  Counts // tasks by kind of charge for conduct

	means []stats.Mean // one for each of Measures
}

func newSlice(name string) *Slice {
	return &Slice{Name: name, Failures: Counts{}, Charged: Counts{}, means: make([]stats.Mean, len(Measures))}
}

func (s *Slice) addTask(dialogue int, t *Task) {
	s.Tasks++
	for i, m := range Measures {
		if m.Task != nil {
			y, n := m.Task(t)
			s.means[i].Add(dialogue, y, n)
		}
	}
	for _, class := range t.Classes {
		s.Failures[class]++
	}
	for _, kind := range t.Charged {
		s.Charged[kind]++
	}
}

// Get returns a measure and its interval. Either is nil if there is too little to go by.
func (s *Slice) Get(key string) (*float64, *stats.Interval) {
	i := measureIndex(key)
	if Measures[i].Rate {
		return s.means[i].Value(), s.means[i].WilsonInterval()
	}
	return s.means[i].Value(), s.means[i].StudentInterval()
}

// MarshalJSON gives each measure a key of its own, in order.
func (s *Slice) MarshalJSON() ([]byte, error) {
	parts := []any{map[string]int{"tasks": s.Tasks}}
	if s.Name != "" {
		parts = slices.Insert(parts, 0, any(map[string]string{"name": s.Name}))
	}
	intervals := map[string]*stats.Interval{}
	for _, m := range Measures {
		value, interval := s.Get(m.Key)
		if parts = append(parts, map[string]any{m.Key: value}); interval != nil {
			intervals[m.Key] = interval
		}
	}
	return joinObjects(append(parts, map[string]any{"intervals": intervals, "failure_classes": s.Failures, "charges": s.Charged})...)
}

// joinObjects returns one object with the members of all, none of which is empty.
func joinObjects(objects ...any) ([]byte, error) {
	var members [][]byte
	for _, object := range objects {
		text, err := json.Marshal(object)
		if err != nil {
			return nil, err
		}
		members = append(members, text[1:len(text)-1])
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}
