package action

import (
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// The marks that start a call.
const (
	openCall     = "<tool_call>" // Hermes, Qwen, GLM, SmolLM3
	openFunction = "<function="  // Qwen's XML, when the outer tag is left out
	openMistral  = "[TOOL_CALLS]"
	openGemma    = "<|tool_call>"
	openHarmony  = "<|channel|>commentary to=" // as SplitReasoning leaves it
	openDeepSeek = "<｜tool▁call▁begin｜>"
	openDSML     = `<｜DSML｜ invoke name="`
	openAtem     = `<atem:invoke name="`

	closeCall  = "</tool_call>"
	closeGemma = "<tool_call|>"
)

var openers = []string{
	openCall, openFunction, openMistral, openGemma, openHarmony, openDeepSeek, openDSML, openAtem,
	// These come before calls in JSON or in Python: Llama's two, LFM2's, Olmo's and Inkling's.
	"<|python_tag|>", "<|python_start|>", "<|tool_call_start|>", "<function_calls>", "<|content_invoke_tool_json|>",
}

var closers = []string{
	closeCall, closeGemma, "<|call|>", "<｜tool▁call▁end｜>", "<|python_end|>", "<|eom_id|>", "<|tool_call_end|>",
	"</function_calls>", "<|end_message|>",
}

// resultMarks start a tool's result. A model that goes on to invent one has stopped acting.
var resultMarks = []string{"<tool_response>", "<|tool_response>", "[TOOL_RESULTS]", "<|observation|>", "<｜tool▁output▁begin｜>"}

// maxCalls is over the server's limit for a step. Each broken call may be read to
// the end of the text, so stopping here keeps the time linear.
const maxCalls = 256

// pythonList finds the start of [name(key=, [name() or [name("value.
var pythonList = regexp.MustCompile(`\[\s*[\w.-]+\(\s*(?:[\w.-]+\s*=|[)"'])`)

var openingList = regexp.MustCompile(`^\s*` + pythonList.String())

// readMarked reads calls in any form that a tag or a special token sets apart from
// prose. A Python list has no mark, so it must open the text unless listAnywhere.
func readMarked(s string, listAnywhere bool, schemaOf SchemaOf) (string, []Call) {
	var text strings.Builder
	var calls []Call
	list := openingList
	if listAnywhere {
		list = pythonList
	}
	unsearched := len(s) // the bytes at the end of s that may hold an opener
	for len(calls) < maxCalls {
		_, opener, rest := cutAny(s[max(len(s)-unsearched, 0):], openers...)
		unsearched = len(opener) + len(rest)
		before := s[:len(s)-unsearched]
		found := opener != ""
		if at := list.FindStringIndex(before); at != nil {
			before, opener, rest, found = s[:at[0]], "", s[at[0]:], true
		}
		if said, invented, _ := cutAny(before, resultMarks...); invented != "" && len(calls) > 0 {
			before, found = said, false
		}
		text.WriteString(before)
		if !found {
			break
		}
		var read []Call
		read, s = readAfter(opener, rest, schemaOf)
		calls = append(calls, read...)
	}
	return strings.TrimSpace(text.String()), calls
}

// readAfter reads at least one call from what follows an opener, and returns the rest.
func readAfter(opener, s string, schemaOf SchemaOf) ([]Call, string) {
	switch opener {
	case openCall:
		return readToolCallTag(s, schemaOf)
	case openFunction:
		return readQwen(openFunction+s, schemaOf)
	case openMistral:
		return readMistral(s)
	case openGemma:
		return readGemma(s)
	case openHarmony:
		name, body, _ := strings.Cut(s, "<|message|>")
		return readArguments(strings.TrimPrefix(name, "functions."), body)
	case openDeepSeek:
		return readDeepSeek(s)
	case openDSML, openAtem:
		return readInvoke(opener, s, schemaOf)
	}
	if calls, rest := readJSONCalls(s); calls != nil {
		return calls, rest
	}
	return readPython(s)
}

// readToolCallTag tells apart the three forms that share <tool_call>.
func readToolCallTag(s string, schemaOf SchemaOf) ([]Call, string) {
	if calls, rest := readJSONCalls(s); calls != nil {
		return calls, rest
	}
	switch s = skipSpace(s); {
	case strings.HasPrefix(s, openFunction):
		return readQwen(s, schemaOf)
	case glmName.MatchString(s):
		return readGLM(s, schemaOf)
	}
	body, rest := cutBlock(s)
	return []Call{salvage(body)}, rest
}

var blockEnds = slices.Concat(closers, openers)

// cutBlock cuts s at its first closer, which it drops, or else at the next opener.
func cutBlock(s string) (body, rest string) {
	body, _, _ = cutAny(s, blockEnds...)
	rest, _ = endBlock(s[len(body):])
	return body, rest
}

// controlToken matches a stop token that a trainer left in the text.
var controlToken = regexp.MustCompile(`^(?:<[|｜][^<>]*>|</s>|<turn\|>)`)

// endBlock drops the closer that s starts with. It reports whether a block may end
// here, as one also may at the next opener, a stop token or the end of the text.
func endBlock(s string) (rest string, ends bool) {
	s = skipSpace(s)
	startsWith := func(mark string) bool { return strings.HasPrefix(s, mark) }
	if i := slices.IndexFunc(closers, startsWith); i >= 0 {
		return s[len(closers[i]):], true
	}
	return s, s == "" || slices.ContainsFunc(openers, startsWith) || controlToken.MatchString(s)
}

// broken returns the block that s starts with as one malformed call.
func broken(name, s string) ([]Call, string) {
	body, rest := cutBlock(s)
	return []Call{malformed(name, body)}, rest
}

// readJSONCalls reads a block that holds only calls in JSON. For any other it returns nil.
func readJSONCalls(s string) (calls []Call, rest string) {
	rest = unfence(s)
	for {
		v, n, err := jsonv.ParsePrefix(rest)
		found := callsIn(v, true)
		if err != nil || found == nil {
			return nil, s
		}
		calls, rest = append(calls, found...), strings.TrimLeft(rest[n:], "`,; \t\r\n")
		if after, ends := endBlock(rest); ends {
			return calls, after
		}
	}
}

// readArguments reads a block that holds one JSON object, the arguments of the named tool.
func readArguments(name, s string) ([]Call, string) {
	s = unfence(s)
	v, n, err := jsonv.ParsePrefix(s)
	if err != nil || v.Kind() != jsonv.Object {
		return broken(name, s)
	}
	rest, ends := endBlock(strings.TrimLeft(s[n:], "` \t\r\n"))
	if !ends && !strings.HasPrefix(rest, "[TOOL_RESULTS]") {
		return broken(name, s)
	}
	return []Call{{Name: strings.TrimSpace(name), Arguments: s[:n]}}, rest
}

var mistralName = regexp.MustCompile(`^\s*([^\s\[{]+)(?:\[CALL_ID\]\w*)?\s*(?:\[ARGS\])?`)

// readMistral reads name[ARGS]{...}, or the JSON list of the older models.
func readMistral(s string) ([]Call, string) {
	if m := mistralName.FindStringSubmatch(s); m != nil {
		return readArguments(m[1], s[len(m[0]):])
	}
	if calls, rest := readJSONCalls(s); calls != nil {
		return calls, rest
	}
	body, rest := cutBlock(s)
	return []Call{salvage(body)}, rest
}

// deepSeekName matches V3's "function<sep>name\n" and V3.1's "name<sep>".
var deepSeekName = regexp.MustCompile(`^\s*(?:function<｜tool▁sep｜>([^\s{]+)\s|([^\s<]+)<｜tool▁sep｜>)`)

func readDeepSeek(s string) ([]Call, string) {
	m := deepSeekName.FindStringSubmatch(s)
	if m == nil {
		return broken("", s)
	}
	return readArguments(m[1]+m[2], s[len(m[0]):])
}
