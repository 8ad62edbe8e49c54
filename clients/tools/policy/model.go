package policy

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/seed"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// model plays through an OpenAI-compatible endpoint.
func model(client *llm.Client, e Episode) Agent {
	chat := NewChat(e.Start.Settings.GetActionFormat(), e.Start.FormatPrompt)
	chat.Append(e.Start.Messages...)
	var tools string
	if chat.native() {
		tools = e.Start.ToolsJson
	}
	seeds := seed.New(e.Seed, "sampling")
	var sent *pb.Message
	var echo string
	return func(ctx context.Context, last *pb.StepResponse) (*pb.Message, error) {
		if last != nil {
			chat.Append(Said(sent, last))
			chat.Messages[len(chat.Messages)-1].Echo = echo
			chat.Append(last.Messages...)
		}
		sampling := seeds.Uint64() >> 33 // some servers take only an int32
		reply, err := client.Chat(ctx, llm.Request{Messages: chat.Messages, ToolsJSON: tools, Seed: &sampling})
		e.Usage.Calls += int64(reply.Usage.Calls)
		e.Usage.PromptTokens += int64(reply.Usage.PromptTokens)
		e.Usage.CompletionTokens += int64(reply.Usage.CompletionTokens)
		if err != nil {
			return nil, err
		}
		if reply.Filtered {
			return nil, errors.New("its server withheld the reply (finish_reason: content_filter)")
		}
		reply = withoutDraft(reply)
		sent, echo = &pb.Message{Content: reply.Content}, reply.Echo
		if e.Reasoned != nil {
			e.Reasoned(reply.Reasoning, reply.Signatures())
		}
		for _, call := range reply.ToolCalls {
			sent.ToolCalls = append(sent.ToolCalls, &pb.ToolCall{Id: call.ID, Name: call.Name, Arguments: call.Arguments})
		}
		return sent, nil
	}
}

// withoutDraft moves all of a cut-off reply into its reasoning, unless it shows that
// the reasoning was over. A template may have opened a thought in the prompt, and
// then nothing in the reply tells a draft from an action. A call that was itself
// cut short stays, as it cannot run.
func withoutDraft(reply llm.Reply) llm.Reply {
	if !reply.CutOff || reply.Reasoning != "" && reply.Content != "" {
		return reply
	}
	reply.Reasoning += reply.Content
	reply.Content = ""
	reply.ToolCalls = slices.DeleteFunc(slices.Clone(reply.ToolCalls), func(call llm.ToolCall) bool {
		return strings.TrimSpace(call.Arguments) == "" || json.Valid([]byte(call.Arguments))
	})
	return reply
}

// Chat is a conversation as a model is shown it. In a raw action format the tools
// are described in the system message, calls are text, and results come from the
// user, since a server refuses a tool message that answers no tool call.
type Chat struct {
	Messages       []llm.Message
	format, prompt string
	inResults      bool
}

// NewChat returns an empty conversation in an action format.
func NewChat(format, formatPrompt string) *Chat { return &Chat{format: format, prompt: formatPrompt} }

func (c *Chat) native() bool { return c.format == "" || c.format == "native" }

// Append adds messages as the server sent them.
func (c *Chat) Append(messages ...*pb.Message) {
	for _, m := range messages {
		out := llm.Message{Role: m.Role, Content: m.Content}
		if !c.native() {
			c.appendRaw(out)
			continue
		}
		out.ToolCallID = m.ToolCallId
		for _, call := range m.ToolCalls {
			out.ToolCalls = append(out.ToolCalls, llm.ToolCall{ID: call.Id, Name: call.Name, Arguments: call.Arguments})
		}
		c.Messages = append(c.Messages, out)
	}
}

func (c *Chat) appendRaw(m llm.Message) {
	if len(c.Messages) == 0 {
		c.Messages = []llm.Message{{Role: "system", Content: c.prompt}}
		if m.Role == "system" {
			c.Messages[0].Content = strings.TrimSpace(m.Content + "\n\n" + c.prompt)
			return
		}
	}
	follows := c.inResults
	if c.inResults = m.Role == "tool"; c.inResults {
		m.Role, m.Content = "user", action.Result(c.format, m.Content)
	}
	// Many chat templates demand that the roles alternate.
	if follows && m.Role == "user" {
		c.Messages[len(c.Messages)-1].Content += "\n" + m.Content
		return
	}
	c.Messages = append(c.Messages, m)
}
