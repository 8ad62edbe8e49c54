package llm

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

// Caches on disk are found by this key, so its text must stay as it was released.
func TestACacheKeyQuotesAnyTextAsGoDoes(t *testing.T) {
	c := &Client{config: Config{Model: "m"}}
	for _, text := range []string{"", "plain", "a \"b\"\n\\ c\x7f", "é中\u00a0\U0001F600", "\xe4\xb8 \xff\x00"} {
		req := Request{Messages: []Message{{Role: "user", Content: text}, {Role: "tool", Content: text, ToolCallID: "c"}}}
		want := fmt.Sprintf(`"m" "" "" "" 0`+"\n"+`"user" %q "" []`+"\n"+`"tool" %[1]q "c" []`+"\n", text)
		if c.keyOf(req) != sha256.Sum256([]byte(want)) {
			t.Errorf("the key of %q is not that of\n%s", text, want)
		}
	}
}
