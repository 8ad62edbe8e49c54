package rollout

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/action"
)

const unparsedAdvice = "the policy's server left a tool call in the text, where it is graded as an answer. " +
	"Its tool parser does not suit the model: set another (--tool-call-parser in vLLM and SGLang), or give --action-format"

// hasUnparsedCall reports whether the policy, in the native format, said what reads as a call to one of its tools.
func hasUnparsedCall(e *run.Episode) bool {
	if e.FormatPrompt != "" || e.Models.Policy == "" {
		return false
	}
	offered := func(c action.Call) bool { return c.Name != "" && strings.Contains(e.Tools, `"`+c.Name+`"`) }
	for _, m := range e.Messages[min(e.Opening, len(e.Messages)):] {
		if m.Role != "assistant" || len(m.ToolCalls) > 0 {
			continue
		}
		_, calls := action.Read("json", m.Content, nil) // which also reads every marked form
		if slices.ContainsFunc(calls, offered) {
			return true
		}
	}
	return false
}
