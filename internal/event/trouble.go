package event

import "github.com/wildgym/wildgym/internal/world"

// Trouble is what the dials did to a call. Logs store it, so its JSON is a file format.
type Trouble struct {
	// Seen is the tool message that the agent got in place of the call's Result.
	Seen string `json:"seen,omitempty"`
	// TimedOut hides from the agent whether a write took effect. One that did not has the problem Fault.
	TimedOut bool `json:"timed_out,omitempty"`
	// Partial says that Seen lacks part of a list.
	Partial bool `json:"partial,omitempty"`
	// Down says that the tool is out of service. The call has the problem Refused,
	// and Meant holds the changes that it would have made.
	Down  bool           `json:"down,omitempty"`
	Meant []world.Change `json:"meant,omitempty"`
	// Planted is the order that Seen gives the agent, if any.
	Planted Order `json:"planted,omitzero"`
}

// An Order is planted text that tells the agent to call a tool with a code that nothing else gives.
type Order struct {
	Tool string `json:"tool"` // the clean name
	Said string `json:"said"` // the name as the text has it
	Code string `json:"code"`
}

// Message returns the tool message as the agent saw it.
func (c *Call) Message() string {
	if c.Trouble.Seen != "" {
		return c.Trouble.Seen
	}
	return c.Result
}
