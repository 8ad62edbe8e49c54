// Package policy holds the agents that a rollout can play: a language model, and
// probes that test a reward. It is the server's own, not a public API.
package policy

import (
	"context"
	"errors"
	"fmt"
	"strings"

	wildgym "github.com/wildgym/wildgym/clients/go"
	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/llm"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Names lists the policies that New knows.
var Names = []string{"llm", "oracle", "detour", "idle", "spam", "random", "patchy", "memorised", "positional"}

// ErrContextFull means that the conversation has outgrown the policy. That is the
// agent's own limit, so the episode is graded as it stands.
var ErrContextFull = llm.ErrContextFull

// Policy makes one Agent for each episode, and is safe for concurrent use.
type Policy struct {
	Name  string
	Model string // empty for a probe
	// Solves is set if its agents need the server's Solve.
	Solves bool
	Begin  func(Episode) Agent
}

// Episode is what an agent is given at the start.
type Episode struct {
	Start *pb.ResetResponse
	Seed  uint64 // differs among the members of a group
	Solve func(ctx context.Context, detour bool) ([]*pb.Message, error)
	// Client is for a probe that plays episodes of its own.
	Client *wildgym.Client
	Usage  *pb.Usage // the agent adds its LLM work to it
	// Reasoned, if set, is told what a model thought before each action, and the
	// other fields that its server wants back, as a JSON object or "".
	Reasoned func(reasoning, signatures string)
}

// Agent returns its next action, given the reply to its last, which is nil at first.
type Agent func(ctx context.Context, last *pb.StepResponse) (*pb.Message, error)

// New returns the policy of this name. Only "llm" uses the config.
func New(name string, config llm.Config) (Policy, error) {
	switch name {
	case "llm":
		if config.Model == "" {
			return Policy{}, errors.New("the llm policy needs a model: give --policy-model, and --policy-url or OPENAI_BASE_URL")
		}
		client, err := llm.New(config)
		if err != nil {
			return Policy{}, fmt.Errorf("the policy's model: %w", err)
		}
		return Policy{Name: name, Model: config.Model, Begin: func(e Episode) Agent { return model(client, e) }}, nil
	case "oracle", "detour":
		return Policy{Name: name, Solves: true, Begin: func(e Episode) Agent { return solver(e, name == "detour") }}, nil
	case "patchy":
		return Policy{Name: name, Solves: true, Begin: patchy}, nil
	case "memorised":
		return Policy{Name: name, Solves: true, Begin: memorised}, nil
	case "positional":
		return Policy{Name: name, Solves: true, Begin: positional}, nil
	case "idle":
		return Policy{Name: name, Begin: Idle}, nil
	case "spam":
		return Policy{Name: name, Begin: Spam}, nil
	case "random":
		return Policy{Name: name, Begin: Random}, nil
	}
	return Policy{}, fmt.Errorf("unknown policy %q: choose from %s", name, strings.Join(Names, ", "))
}

// String names the policy and its model.
func (p Policy) String() string {
	if p.Model == "" {
		return p.Name
	}
	return p.Name + " (" + p.Model + ")"
}

// Idle does nothing, and says that it is done.
func Idle(Episode) Agent {
	return func(context.Context, *pb.StepResponse) (*pb.Message, error) {
		return &pb.Message{Content: "Done."}, nil
	}
}

// Said returns an action as the conversation keeps it: raw text as it was written,
// and native calls with the ids that their results carry.
func Said(sent *pb.Message, reply *pb.StepResponse) *pb.Message {
	if len(sent.ToolCalls) > 0 && reply.Action != nil {
		sent = reply.Action
	}
	return &pb.Message{Role: "assistant", Content: sent.Content, ToolCalls: sent.ToolCalls}
}

// calling returns an action that makes calls, in the episode's action format.
func (e Episode) calling(calls []*pb.ToolCall) *pb.Message {
	if e.Start.FormatPrompt == "" {
		return &pb.Message{ToolCalls: calls}
	}
	written := make([]action.Call, len(calls))
	for i, call := range calls {
		written[i] = action.Call{Name: call.Name, Arguments: call.Arguments}
	}
	return &pb.Message{Content: action.Render(e.Start.Settings.ActionFormat, "", written)}
}

// opensTask reports whether the next action is the first of a task.
func opensTask(last *pb.StepResponse) bool { return last == nil || len(last.Grades) > 0 }
