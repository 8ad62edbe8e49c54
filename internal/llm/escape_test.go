package llm_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/wildgym/wildgym/internal/llm/llmtest"
)

func TestAnErrorBodyCannotDriveTheTerminal(t *testing.T) {
	for _, body := range []string{
		"no \x1b[2J\x1b]0;title\a \u009b31m\r\u202e such model",
		`{"error":{"message":"no \u001b[2J\u009b31m\b such model"}}`,
	} {
		server := llmtest.Script(t, llmtest.Response{Status: 404, Body: body})
		_, err := server.Client().Chat(t.Context(), ask("hi"))
		obeyed := func(r rune) bool { return !unicode.IsGraphic(r) }
		if err == nil || !strings.Contains(err.Error(), "such model") || strings.ContainsFunc(err.Error(), obeyed) {
			t.Errorf("got %q", err)
		}
	}
}
