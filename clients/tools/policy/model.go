package policy

import (
	"context"
	"strings"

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
	return func(ctx context.Context, last *pb.StepResponse) (*pb.Message, error) {
		if last != nil {
			chat.Append(Said(sent, last))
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
		sent = &pb.Message{Content: reply.Content}
		for _, call := range reply.ToolCalls {
			sent.ToolCalls = append(sent.ToolCalls, &pb.ToolCall{Id: call.ID, Name: call.Name, Arguments: call.Arguments})
		}
		return sent, nil
	}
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
		m.Role = "user"
		if c.format == "hermes" {
			m.Content = "<tool_response>\n" + m.Content + "\n</tool_response>"
		} else {
			m.Content = "Observation: " + m.Content
		}
	}
	// Many chat templates demand that the roles alternate.
	if follows && m.Role == "user" {
		c.Messages[len(c.Messages)-1].Content += "\n" + m.Content
		return
	}
	c.Messages = append(c.Messages, m)
}
