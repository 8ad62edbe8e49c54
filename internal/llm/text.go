package llm

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// reasoningMark matches what opens reasoning (group 1) or closes it, in the
// chat templates of Qwen and DeepSeek, Magistral, and gpt-oss.
var reasoningMark = regexp.MustCompile(`(?i)(<(?:think|thinking|reasoning)>|\[THINK\]|<\|channel\|>analysis<\|message\|>)` +
	`|</(?:think|thinking|reasoning)>|\[/THINK\]|(?:<\|end\|><\|start\|>assistant)?<\|channel\|>final<\|message\|>`)

// StripReasoning removes reasoning blocks, and the space around what is left. A
// block that is never closed runs to the end. One that was never opened runs
// from the start, because some templates put the opening mark in the prompt.
func StripReasoning(text string) string {
	answer, _ := splitReasoning(text)
	return answer
}

func splitReasoning(text string) (answer, reasoning string) {
	if !strings.ContainsAny(text, "<[") || isJSONObject(text) { // JSON may quote a mark
		return strings.TrimSpace(text), ""
	}
	var said, thought strings.Builder
	inside, from := false, 0
	for i, mark := range reasoningMark.FindAllStringSubmatchIndex(text, -1) {
		opens := mark[2] >= 0
		if inside || i == 0 && !opens {
			thought.WriteString(text[from:mark[0]])
		} else {
			said.WriteString(text[from:mark[0]])
		}
		inside, from = opens, mark[1]
	}
	if inside {
		thought.WriteString(text[from:])
	} else {
		said.WriteString(text[from:])
	}
	return strings.TrimSpace(said.String()), strings.TrimSpace(thought.String())
}

func isJSONObject(text string) bool {
	value, err := jsonv.Parse(text)
	return err == nil && value.Kind() == jsonv.Object
}

const clipMark = " [...] "

// Clip returns valid UTF-8 of at most maxBytes: all of text, or its head and tail.
func Clip(text string, maxBytes int) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if len(text) <= maxBytes {
		return text
	}
	mark := clipMark
	if maxBytes < 2*len(mark) {
		mark = ""
	}
	room := max(maxBytes-len(mark), 0)
	head, tail := room-room/2, len(text)-room/2
	for head > 0 && !utf8.RuneStart(text[head]) {
		head--
	}
	for tail < len(text) && !utf8.RuneStart(text[tail]) {
		tail++
	}
	return text[:head] + mark + text[tail:]
}
