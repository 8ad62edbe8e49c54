package llm

import (
	"strings"
	"unicode/utf8"
)

const clipMark = " [...] "

// Clip returns valid UTF-8 of at most maxBytes: all of text, or its head and tail.
func Clip(text string, maxBytes int) string {
	if !utf8.ValidString(text) { // the faster of the two
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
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
