package llm_test

import (
	"testing"
	"unicode/utf8"

	"github.com/wildgym/wildgym/internal/llm"
)

func TestAClipIsValidAndWithinItsLimit(t *testing.T) {
	equal(t, llm.Clip("short", 5), "short")
	equal(t, llm.Clip("head of it and then its tail", 15), "head [...] tail")
	for limit := range 60 {
		if got := llm.Clip("é東京🙂\xff\xfe🙂é東京 and 🙂🙂🙂 é東京", limit); len(got) > limit || !utf8.ValidString(got) {
			t.Errorf("limit %d: %q", limit, got)
		}
	}
}
