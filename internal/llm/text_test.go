package llm_test

import (
	"testing"
	"unicode/utf8"

	"github.com/wildgym/wildgym/internal/llm"
)

func TestReasoningIsStripped(t *testing.T) {
	for text, want := range map[string]string{
		"a < b [1]":                              "a < b [1]",
		"<think>x</think>\n a":                   "a",
		"<THINK>x</THINK>a<think>y</think> b":    "a b",
		"opened in the prompt</think>a":          "a",
		"a <think>never closed":                  "a",
		"[THINK]x[/THINK]a":                      "a",
		`{"reason":"it wrote </think> at last"}`: `{"reason":"it wrote </think> at last"}`,
		"<|channel|>analysis<|message|>x<|end|><|start|>assistant<|channel|>final<|message|>a": "a",
	} {
		equal(t, llm.StripReasoning(text), want)
	}
}

func TestAClipIsValidAndWithinItsLimit(t *testing.T) {
	equal(t, llm.Clip("short", 5), "short")
	equal(t, llm.Clip("head of it and then its tail", 15), "head [...] tail")
	for limit := range 60 {
		if got := llm.Clip("é東京🙂\xff\xfe🙂é東京 and 🙂🙂🙂 é東京", limit); len(got) > limit || !utf8.ValidString(got) {
			t.Errorf("limit %d: %q", limit, got)
		}
	}
}
