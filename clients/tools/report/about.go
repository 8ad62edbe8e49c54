package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/wildgym/wildgym/clients/tools/run"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Counts counts things by name.
type Counts map[string]int

// Total adds the counts up.
func (c Counts) Total() (total int) {
	for _, n := range c {
		total += n
	}
	return total
}

// Ranked returns the names, the most frequent first.
func (c Counts) Ranked() []string {
	return slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(c[b]-c[a], cmp.Compare(a, b)) })
}

// Cost is the LLM work of each role that did any, failed episodes included.
type Cost map[string]Usage

// Usage is one role's work.
type Usage struct {
	Calls            int64 `json:"calls"`
	PromptTokens     int64 `json:"prompt_tokens"`
	CompletionTokens int64 `json:"completion_tokens"`
}

// Add adds to a role's work.
func (c Cost) Add(role string, u Usage) {
	if sum := c[role]; u != (Usage{}) {
		c[role] = Usage{sum.Calls + u.Calls, sum.PromptTokens + u.PromptTokens, sum.CompletionTokens + u.CompletionTokens}
	}
}

func (c Cost) add(u run.Usage) {
	for role, work := range map[string]*pb.Usage{"policy": u.Policy, "user": u.User, "listener": u.Listener, "judge": u.Judge} {
		c.Add(role, Usage{work.GetCalls(), work.GetPromptTokens(), work.GetCompletionTokens()})
	}
}

// Settings holds the values that each setting takes in a run, sorted. A setting
// that is never used is absent.
type Settings map[string][]string

// SettingNames lists the keys of Settings in the order in which to show them.
var SettingNames = append([]string{
	"policy", "user", "listener", "judge", "reward", "weights", "costs", "history", "noise", "action_format",
	"fault_rate", "distractors", "max_steps", "max_task_steps",
}, laterSettings()...)

// laterSettings names the proto's settings after max_task_steps. They are shown as
// they stand, so a new one needs no code here.
func laterSettings() (names []string) {
	fields := (*pb.Settings)(nil).ProtoReflect().Descriptor().Fields()
	for i := range fields.Len() {
		if isLater(fields.Get(i)) {
			names = append(names, string(fields.Get(i).Name()))
		}
	}
	return names
}

func isLater(field protoreflect.FieldDescriptor) bool {
	const maxTaskSteps = 23
	return field.Number() > maxTaskSteps && field.Message() == nil && !field.IsList()
}

func (s Settings) add(e *run.Episode) {
	set := e.Settings
	// with names the model after a role that uses one.
	with := func(name string, uses bool, model string) string {
		if uses && model != "" {
			return name + " (" + model + ")"
		}
		return name
	}
	values := map[string]string{
		"policy":   with(e.Policy, true, e.Models.Policy),
		"user":     with(set.User, set.User == "live", e.Models.User),
		"listener": with(set.Listener, set.Listener == "model", cmp.Or(e.Models.Reader, e.Models.User)),
		"judge":    e.Models.Judge, "reward": set.Reward, "history": set.History, "noise": Noise(e),
		"action_format": set.ActionFormat, "fault_rate": fmt.Sprint(set.FaultRate),
		"distractors": strconv.Itoa(int(set.Distractors)), "max_steps": strconv.Itoa(int(set.MaxSteps)),
		"max_task_steps": strconv.Itoa(int(set.MaxTaskSteps)), "reward_rules": strconv.Itoa(e.RulesVersion),
	}
	if w := set.Weights; set.Reward == "hybrid" && w.GetPath()+w.GetState()+w.GetSubgoals() > 0 {
		values["weights"] = fmt.Sprintf("path=%v,state=%v,subgoals=%v", w.Path, w.State, w.Subgoals)
		values["costs"] = otherCosts(set.Costs)
	}
	for field, value := range set.ProtoReflect().Range {
		if isLater(field) {
			values[string(field.Name())] = value.String()
		}
	}
	for name, value := range values {
		if value != "" && value != "0" {
			s.Add(name, value)
		}
	}
}

// Add notes values of a setting.
func (s Settings) Add(name string, values ...string) {
	for _, value := range values {
		if i, found := slices.BinarySearchFunc(s[name], value, inOrder); !found {
			s[name] = slices.Insert(s[name], i, value)
		}
	}
}

// Get returns a setting's values as one text.
func (s Settings) Get(name string) string { return Printable(strings.Join(s[name], ", ")) }

// known holds the names that have a natural order.
var known = []string{
	"clean", "slight", "medium", "heavy", "union",
	"single", "parallel", "sequential", "mixed", "clarify", "chat", "open",
	"none", "partial", "coreference", "long_range",
}

// inOrder sorts known names, then numbers, then the rest.
func inOrder(a, b string) int {
	rank := func(name string) int {
		if i := slices.Index(known, name); i >= 0 {
			return i
		} else if n, err := strconv.ParseUint(name, 10, 20); err == nil {
			return len(known) + int(n)
		}
		return 1 << 30
	}
	return cmp.Or(rank(a)-rank(b), cmp.Compare(a, b))
}

// Notes says what a reader should know before trusting the run's figures.
func (r *Run) Notes() []string {
	notes := []string{}
	if len(r.plans) > 1 {
		notes = append(notes, fmt.Sprintf("These lines come from %d runs with different settings, and are pooled.", len(r.plans)))
	}
	var planned, started int
	for _, p := range r.plans {
		planned, started = planned+p.Starts, started+len(p.started)
	}
	if started < planned {
		notes = append(notes, fmt.Sprintf("Only %d of the %d planned starts are here: the run is unfinished, or this is a part of it.", started, planned))
	}
	if failed := r.Failures.Total(); failed > 0 {
		notes = append(notes, fmt.Sprintf("%d of %d episodes failed on our side, and count in no mean.", failed, failed+len(r.Episodes)))
	}
	return notes
}
