package action

import (
	"regexp"
	"strings"
)

// thoughtMarks pairs what opens reasoning with what closes it.
var thoughtMarks = [][2]string{
	{"<think>", "</think>"}, // Qwen, DeepSeek, GLM, SmolLM3
	{"<thinking>", "</thinking>"},
	{"<reasoning>", "</reasoning>"},
	{"[THINK]", "[/THINK]"},                     // Mistral
	{"<|channel>", "<channel|>"},                // Gemma 4
	{"<|content_thinking|>", "<|end_message|>"}, // Inkling, which ends every message so
}

// SplitReasoning sets a model's reasoning apart from what it said, and trims both.
// A thought ends only at its own closing mark, or else with the text. A first mark
// that closes one ends a thought that the prompt opened, as some templates' do.
func SplitReasoning(text string) (said, reasoning string) {
	if !strings.ContainsAny(text, "<[") || isJSONObject(text) { // JSON may quote a mark
		return strings.TrimSpace(text), ""
	}
	var out, thought strings.Builder
	text = unframe(text, &thought)
	for first := true; text != ""; first = false {
		at, pair, opens := nextThoughtMark(text)
		switch {
		case at < 0:
			out.WriteString(text)
			text = ""
		case opens:
			out.WriteString(text[:at])
			var inside string
			inside, text = cutFold(text[at+len(pair[0]):], pair[1])
			if pair[0] == "<|channel>" {
				inside = strings.TrimPrefix(inside, "thought")
			}
			thought.WriteString(inside)
		case first:
			thought.WriteString(text[:at])
			text = text[at+len(pair[1]):]
		default:
			out.WriteString(text[:at])
			text = text[at+len(pair[1]):]
		}
	}
	return strings.TrimSpace(out.String()), strings.TrimSpace(thought.String())
}

// nextThoughtMark finds the first mark in s, in either case. With none, at is -1.
func nextThoughtMark(s string) (at int, pair [2]string, opens bool) {
	for at := range len(s) {
		if s[at] != '<' && s[at] != '[' {
			continue
		}
		for _, pair := range thoughtMarks {
			if hasPrefixFold(s[at:], pair[0]) {
				return at, pair, true
			}
			if pair[1] != "<|end_message|>" && hasPrefixFold(s[at:], pair[1]) {
				return at, pair, false
			}
		}
	}
	return -1, pair, false
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && s[0] == prefix[0] && strings.EqualFold(s[:len(prefix)], prefix)
}

// cutFold cuts s around a mark in either case. With none, all of s is before.
func cutFold(s, mark string) (before, after string) {
	for at := range len(s) {
		if hasPrefixFold(s[at:], mark) {
			return s[:at], s[at+len(mark):]
		}
	}
	return s, ""
}

var (
	// header matches what comes before the body of a message of gpt-oss or Muse.
	header    = regexp.MustCompile(`(?:<\|start\|>| ?\bto=|<\|channel\|>)(?:[^<\n]|<\|channel\|>|<\|constrain\|>)*<\|message\|>`)
	recipient = regexp.MustCompile(`\bto=([^\s<]+)`)
)

const finalHeader = "<|channel|>final<|message|>"

// unframe takes apart a turn that is a series of messages, each with a channel or a
// recipient. It moves the reasoning to thought, and writes each call after openHarmony.
func unframe(text string, thought *strings.Builder) string {
	if !strings.Contains(text, "<|message|>") {
		return text
	}
	var out strings.Builder
	for first := true; ; first = false {
		at := header.FindStringIndex(text)
		if at == nil {
			unframed, _, _ := cutAny(text, "<|start|>", "<|channel|>") // a header that was cut off
			return out.String() + unframed
		}
		lead, head := text[:at[0]], text[at[0]:at[1]]
		if first && (strings.HasSuffix(head, finalHeader) || strings.HasSuffix(lead, "<|end|>")) {
			thought.WriteString(strings.TrimSuffix(lead, "<|end|>")) // the prompt opened it
		} else {
			out.WriteString(lead)
		}
		body, end, rest := cutAny(text[at[1]:], "<|end|>", "<|call|>", "<|return|>", "<|eom|>", "<|eot|>", finalHeader)
		if end == finalHeader {
			rest = text[at[1]+len(body):]
		}
		text = rest

		var to string
		if m := recipient.FindStringSubmatch(head); m != nil {
			to = m[1]
		}
		switch {
		case to == "assistant": // a result that the model made up
			return out.String()
		case to == "self", to == "" && strings.Contains(head, "<|channel|>analysis"):
			thought.WriteString(body)
		case to == "", to == "user", strings.HasPrefix(skipSpace(body), "<atem:"):
			out.WriteString(body + "\n")
		default:
			out.WriteString(openHarmony + to + "<|message|>" + body + "<|call|>")
		}
	}
}
