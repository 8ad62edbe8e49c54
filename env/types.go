package env

import (
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
)

// Message is a chat message in OpenAI's form. Logs store it, so its JSON is a file format.
type Message struct {
	Role       string      `json:"role,omitempty"`
	Content    string      `json:"content,omitempty"`
	ToolCalls  []ToolCall  `json:"tool_calls,omitempty"`
	ToolCallID string      `json:"tool_call_id,omitempty"`
	User       *event.User `json:"-"`
}

// ToolCall is one function call, as the agent wrote it.
type ToolCall struct {
	ID        string `json:"id,omitempty"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Start is what the agent first sees.
type Start struct {
	ToolsJSON    string
	Messages     []Message
	Settings     Settings // with the defaults filled in
	ScenarioID   string
	PlannedTasks int
	FormatPrompt string
}

// Outcome is what follows a step.
type Outcome struct {
	Step                  int
	Action                *Message // set if the server parsed calls from text or made up ids
	Messages              []Message
	Reward                float64
	Terminated, Truncated bool
	Limit                 string
	Grades                []*Result
}

// Result is an ended task: what it was, what happened, and its grade.
type Result struct {
	reward.Grade
	Build       string // the wildgym that made the grade
	Index       int
	Task        *scenario.Task
	Transitions int
	Events      []event.Event
	Changes     []world.Change
}

// Replayed is a restored episode's past.
type Replayed struct {
	Start                 Start // its messages are the whole conversation
	StepRewards           []float64
	Grades                []*Result
	Terminated, Truncated bool
	// Regraded says that the log held no grades, so today's rules made them.
	Regraded bool
}

// Usage counts one role's LLM work.
type Usage = llm.Usage

// Summary is a closed episode. If Failure is set, it has no reward and no grades.
type Summary struct {
	Reward        float64
	ClosingReward float64
	Grades        []*Result
	Failure       string
	Usage         map[string]Usage // by role: "user", "listener", "judge"
}
