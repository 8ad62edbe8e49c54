package run

import pb "github.com/wildgym/wildgym/proto/wildgym/v1"

// Message is a chat message as OpenAI's API takes it, and what the policy thought before it.
type Message struct {
	Role       string     `json:"role"`
	Content    string     `json:"content"`
	ToolCalls  []ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
	Reasoning  string     `json:"reasoning_content,omitempty"`
	// Signatures is a JSON object of whatever else the policy's server wanted back with the message.
	Signatures string `json:"signatures,omitempty"`
}

// ToolCall is one call of an assistant message.
type ToolCall struct {
	ID       string   `json:"id"`
	Type     string   `json:"type"`
	Function Function `json:"function"`
}

// Function is a call's tool, and its arguments as the agent wrote them.
type Function struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Append adds messages from the server to the conversation.
func (e *Episode) Append(messages ...*pb.Message) {
	for _, m := range messages {
		if u := m.User; u != nil {
			e.UserTurns = append(e.UserTurns, UserTurn{len(e.Messages), u.Move, u.Voice, u.Rejections, u.SpelledOut, u.Unread})
		}
		out := Message{Role: m.Role, Content: m.Content, ToolCallID: m.ToolCallId}
		for _, c := range m.ToolCalls {
			out.ToolCalls = append(out.ToolCalls, ToolCall{c.Id, "function", Function{c.Name, c.Arguments}})
		}
		e.Messages = append(e.Messages, out)
	}
}
