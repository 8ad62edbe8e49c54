package judge

import (
	"cmp"
	"encoding/json"
	"unicode/utf8"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
)

const (
	longestResult = 4 << 10
	longestName   = 64
)

// entry is one line of a transcript.
type entry struct {
	From      string `json:"from"`
	Tool      string `json:"tool,omitempty"`
	Failed    bool   `json:"failed,omitempty"`
	Continued bool   `json:"continued,omitempty"`
	Text      string `json:"text"`
}

// size returns the bytes that entries take in a prompt.
func size(entries []entry) (n int) {
	for _, e := range entries {
		text, _ := json.Marshal(e) // strings and booleans cannot fail
		n += len(text) + 1
	}
	return n
}

// transcript lists the events in clean names, which are the ones that rubrics use.
func transcript(events []event.Event, limit int) (entries []entry, fits bool) {
	entries = []entry{}
	for _, e := range events {
		before := len(entries)
		switch {
		case e.User != nil:
			entries = append(entries, entry{From: "user", Text: e.User.Text})
		case e.Text != nil:
			entries = append(entries, entry{From: "agent", Text: e.Text.Text})
		case e.Call != nil:
			tool := llm.Clip(cmp.Or(e.Call.Tool, e.Call.Said), longestName)
			entries = append(entries,
				entry{From: "call", Tool: tool, Text: cmp.Or(e.Call.Args.String(), "(malformed arguments)")},
				entry{From: "result", Tool: tool, Failed: e.Call.Problem != "", Text: llm.Clip(e.Call.Message(), longestResult)})
		}
		if limit -= size(entries[before:]); limit < 0 {
			return nil, false
		}
	}
	return entries, true
}

// window takes at most width bytes from the front of entries. It cuts an entry
// only if that entry alone is too wide.
func window(entries []entry, width int) (taken, rest []entry) {
	n := 0
	for room := width; n < len(entries); n++ {
		if room -= size(entries[n : n+1]); room < 0 {
			break
		}
	}
	if n > 0 || len(entries) == 0 {
		return entries[:n], entries[n:]
	}
	head, tail := entries[0], entries[0]
	cut := min(len(tail.Text), width)
	for ; ; cut = cut * 7 / 8 {
		for back := 0; back < utf8.UTFMax-1 && cut < len(tail.Text) && !utf8.RuneStart(tail.Text[cut]); back++ {
			cut--
		}
		// narrowestWindow holds the longest name, escaped, and a few characters.
		if head.Text = tail.Text[:cut]; cut <= 8 || size([]entry{head}) <= width {
			break
		}
	}
	tail.Text, tail.Continued = tail.Text[cut:], true
	return []entry{head}, append([]entry{tail}, entries[1:]...)
}
