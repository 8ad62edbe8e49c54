package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Version is that of the JSON of reports and comparisons.
const Version = 1

// Report is all that is said of a run. In JSON, the members of Overall stand at the top level.
type Report struct {
	Overall *Slice `json:"-"`

	Episodes       int `json:"episodes"` // failed ones included
	FailedEpisodes int `json:"failed_episodes"`
	Dialogues      int `json:"dialogues"`
	Sessions       int `json:"sessions"` // whole ones

	TaskStatuses    Counts `json:"task_statuses"`
	SpelledOutTasks int    `json:"spelled_out_tasks"`
	UnverifiedTasks int    `json:"unverified_tasks"`
	Limits          Counts `json:"limits"` // truncated episodes by limit
	FailureCauses   Counts `json:"failure_causes"`

	Groups
	By       map[string][]*Slice `json:"by"` // by the Key of each of Breakdowns
	Drops    []Drop              `json:"paired_drop"`
	Cost     Cost                `json:"cost"`
	Settings Settings            `json:"settings"`
	Notes    []string            `json:"notes"`
}

// MarshalJSON implements json.Marshaler.
func (r *Report) MarshalJSON() ([]byte, error) {
	type rest Report
	return joinObjects(map[string]int{"version": Version}, r.Overall, (*rest)(r))
}

// Breakdown is one way to slice a run.
type Breakdown struct {
	Key   string `json:"key"`
	Label string `json:"label"` // empty for one that gets no table
	// One of these names the slice that something belongs to, or is "" for none.
	ofEpisode func(*Episode) string
	ofTask    func(*Episode, *Task) string
}

// Breakdowns lists the slicings of a report. Positions count from 1.
var Breakdowns = []Breakdown{
	{Key: "type", Label: "task type", ofTask: func(_ *Episode, t *Task) string { return t.Type }},
	{Key: "intent", Label: "hidden intent", ofTask: func(_ *Episode, t *Task) string { return cmp.Or(t.Intent, "none") }},
	{Key: "position", Label: "position", ofTask: func(_ *Episode, t *Task) string { return strconv.Itoa(int(t.Position) + 1) }},
	{Key: "transitions", Label: "transitions", ofTask: func(_ *Episode, t *Task) string { return strconv.Itoa(int(t.Transitions)) }},
	{Key: "domain", Label: "domain", ofTask: func(_ *Episode, t *Task) string { return t.Domain }},
	{Key: "difficulty", Label: "difficulty", ofTask: func(_ *Episode, t *Task) string { return ifComposed(t, "") }},
	{Key: "difficulty_and_noise", ofTask: func(e *Episode, t *Task) string { return ifComposed(t, "/"+e.Noise) }},
	{Key: "noise", Label: "noise", ofEpisode: func(e *Episode) string { return e.Noise }},
	{Key: "category", Label: "category", ofEpisode: func(e *Episode) string { return e.Category }},
	{Key: "source", Label: "source", ofEpisode: func(e *Episode) string { return e.Dialogue[:max(0, strings.LastIndex(e.Dialogue, "/"))] }},
}

// ifComposed returns a task's difficulty and then suffix, or "" for a task that has none.
func ifComposed(t *Task, suffix string) string {
	if t.Difficulty == 0 {
		return ""
	}
	return strconv.Itoa(int(t.Difficulty)) + suffix
}

// slicing holds one breakdown's slices by name.
type slicing map[string]*Slice

func (s slicing) at(name string) *Slice {
	if s[name] == nil {
		s[name] = newSlice(name)
	}
	return s[name]
}

// New measures a run.
func New(run *Run) *Report {
	r := &Report{
		Overall: newSlice(""), FailedEpisodes: run.Failures.Total(), FailureCauses: run.Failures,
		TaskStatuses: Counts{}, Limits: Counts{}, Groups: measureGroups(run), By: map[string][]*Slice{},
		Cost: run.Cost, Settings: run.Settings, Notes: run.Notes(),
	}
	r.Episodes = len(run.Episodes) + r.FailedEpisodes
	by := make([]slicing, len(Breakdowns))
	for i := range by {
		by[i] = slicing{}
	}
	partial := 0
	for dialogue, session := range run.Sessions() {
		r.Dialogues = dialogue + 1
		r.Overall.addSession(dialogue, session)
		for i, b := range Breakdowns {
			b.add(by[i], dialogue, session)
		}
		if session.Whole() {
			r.Sessions++
		} else {
			partial++
		}
	}
	for i, b := range Breakdowns {
		delete(by[i], "")
		r.By[b.Key] = []*Slice{}
		for _, name := range slices.SortedFunc(maps.Keys(by[i]), inOrder) {
			r.By[b.Key] = append(r.By[b.Key], by[i][name])
		}
	}
	r.count(run)
	r.pairLevels(run)
	if partial > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%d sessions lack an episode, and are left out of session accuracy.", partial))
	}
	if r.UnverifiedTasks > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("In %d tasks, code could not check the content of the answer.", r.UnverifiedTasks))
	}
	return r
}

func (r *Report) pairLevels(run *Run) {
	var unpaired int
	r.Drops, unpaired = measureDrops(run)
	levels := run.Settings["noise"]
	switch {
	case len(r.Drops) > 0 && unpaired > 0:
		r.Notes = append(r.Notes, fmt.Sprintf("%d noisy episodes have no graded clean partner, and are left out of the paired drop.", unpaired))
	case len(r.Drops) == 0 && len(levels) > 1 && !preNoised.MatchString(run.Episodes[len(run.Episodes)-1].Dialogue):
		r.Notes = append(r.Notes, "The noise levels share no start, so they also differ by chance: rollout --paired plays the same starts at each.")
	}
}

func (b Breakdown) add(to slicing, dialogue int, session Session) {
	if b.ofEpisode != nil { // the episodes of a session share their noise and category
		to.at(b.ofEpisode(session[0])).addSession(dialogue, session)
		return
	}
	for _, e := range session {
		for i := range e.Tasks {
			to.at(b.ofTask(e, &e.Tasks[i])).addTask(dialogue, &e.Tasks[i])
		}
	}
}

func (s *Slice) addSession(dialogue int, session Session) {
	if session.Whole() {
		s.means[SessionAccuracy].Add(dialogue, Count(session.Success()), 1)
	}
	for _, e := range session {
		s.means[MeanReward].Add(dialogue, e.Reward, 1)
		for i := range e.Tasks {
			s.addTask(dialogue, &e.Tasks[i])
		}
	}
}

func (r *Report) count(run *Run) {
	for _, e := range run.Episodes {
		if e.Limit != "" {
			r.Limits[e.Limit]++
		}
		for _, t := range e.Tasks {
			r.TaskStatuses[t.Status]++
			r.SpelledOutTasks += int(Count(t.SpelledOut))
			r.UnverifiedTasks += int(Count(t.Unverified))
		}
	}
}
