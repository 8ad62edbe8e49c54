// Package run reads and writes runs: JSON Lines with one line an episode. The
// file format is public (docs/run-format.md); this Go API is the server's own.
package run

import (
	"encoding/json"
	"fmt"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Version is the format that is written, and the newest that can be read.
const Version = 1

// Episode is one line of a run. Its JSON tags are the file format.
type Episode struct {
	Version int `json:"version"`
	// Run is a digest of Plan. The shards of a run share it.
	Run string `json:"run"`
	// Start numbers the run's starts, and Member the rollouts from one, from 0.
	Start  int `json:"start"`
	Member int `json:"member"`
	// GroupSize is the number of members that each start has.
	GroupSize int `json:"group_size"`
	// SessionEpisodes is the number of lines that make up this line's dialogue:
	// one for each task on golden history, else 1.
	SessionEpisodes int    `json:"session_episodes"`
	ScenarioID      string `json:"scenario_id"`
	Category        string `json:"category"`
	// Reward is nil if the episode failed on our side. Failure then says why.
	Reward  *float64 `json:"reward"`
	Failure string   `json:"failure"`

	Terminated bool   `json:"terminated"`
	Truncated  bool   `json:"truncated"`
	Limit      string `json:"limit"`

	// Build is the server's, and RulesVersion that of its reward rules. The first
	// release wrote neither, and its lines are read as having rules of version 1.
	Build        string `json:"build"`
	RulesVersion int    `json:"rules_version"`

	Policy     string `json:"policy"`
	PolicySeed uint64 `json:"policy_seed"`
	Models     Models `json:"models"`
	// Settings have their defaults filled in, unless Reset itself failed.
	Settings *pb.Settings `json:"settings"`

	Tools        string     `json:"tools"` // a JSON array of OpenAI tool objects
	FormatPrompt string     `json:"format_prompt"`
	Messages     []Message  `json:"messages"`
	Opening      int        `json:"opening"` // how many messages were there before the policy's first
	UserTurns    []UserTurn `json:"user_turns"`
	// StepRewards has one entry for each of the policy's messages. With
	// ClosingReward, for a task that a full context cut short, they add up to Reward.
	StepRewards   []float64   `json:"step_rewards"`
	ClosingReward float64     `json:"closing_reward"`
	Grades        []*pb.Grade `json:"grades"`
	Usage         Usage       `json:"usage"`

	Traces string `json:"traces"` // JSON: see DecodeTraces
	Log    string `json:"log"`    // for Restore
	Plan   string `json:"plan"`   // a JSON object: all that determines the run
}

// Models names the model in each role; a role with none is empty.
type Models struct {
	Policy string `json:"policy"`
	User   string `json:"user"`
	Judge  string `json:"judge"`
	Reader string `json:"reader"` // empty if that is the user's model
}

// Usage is the LLM work of each role.
type Usage struct {
	Policy   *pb.Usage `json:"policy"`
	User     *pb.Usage `json:"user"`
	Listener *pb.Usage `json:"listener"`
	Judge    *pb.Usage `json:"judge"`
}

// UserTurn says how the user message at Messages[Message] came about.
type UserTurn struct {
	Message    int      `json:"message"`
	Move       string   `json:"move"`
	Voice      string   `json:"voice"`
	Rejections []string `json:"rejections"`
	SpelledOut bool     `json:"spelled_out"`
	Unread     bool     `json:"unread,omitempty"`
}

// Failed reports whether the episode failed on our side, and so counts in no mean.
func (e *Episode) Failed() bool { return e.Reward == nil }

// GradedBy notes what made the episode's grades. A server of the first release names neither.
func (e *Episode) GradedBy(build string, rulesVersion int) {
	e.Build, e.RulesVersion = build, max(rulesVersion, 1)
}

// Session identifies one dialogue as one member played it.
type Session struct {
	Run           string
	Start, Member int
}

// Session is shared by the SessionEpisodes lines of one dialogue.
func (e *Episode) Session() Session { return Session{e.Run, e.Start, e.Member} }

// Group identifies the episodes that open alike.
type Group struct {
	Run         string
	Start, Task int
}

// Group is shared by the members of one group.
func (e *Episode) Group() Group { return Group{e.Run, e.Start, e.Task()} }

// Task is the one task played on golden history, or -1 on own history.
func (e *Episode) Task() int {
	if e.Settings.Task == nil {
		return -1
	}
	return int(*e.Settings.Task)
}

// Pairing identifies an episode across runs that differ in user or policy.
type Pairing struct {
	Scenario     string // as Reset takes it; with Seed, it identifies the dialogue
	Seed         uint64
	Member, Task int
}

// Pairing is equal for the two episodes that a comparison sets side by side.
func (e *Episode) Pairing() Pairing {
	return Pairing{e.Settings.Scenario, e.Settings.Seed, e.Member, e.Task()}
}

// SetTraces stores one trace for each grade.
func (e *Episode) SetTraces(traces []*pb.Trace) {
	e.Traces = compact(append([]*pb.Trace{}, traces...))
}

// DecodeTraces returns one trace for each grade. They are the bulk of a line,
// so they are decoded only on demand.
func (e *Episode) DecodeTraces() ([]*pb.Trace, error) {
	if e.Traces == "" {
		return nil, nil
	}
	var traces []*pb.Trace
	if err := json.Unmarshal([]byte(e.Traces), &traces); err != nil {
		return nil, fmt.Errorf("the traces of %s are damaged: %w", e.ScenarioID, err)
	}
	return traces, nil
}
