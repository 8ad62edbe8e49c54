package prompt

import (
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

var tokenBreaker = strings.NewReplacer("<|", "< |", "|>", "| >")

// Outline writes data on one line, in fewer tokens than JSON: "do: book a table; with: (time: 17:15)".
// It breaks up a chat template's special tokens.
func Outline(v jsonv.Value) string {
	return tokenBreaker.Replace(strings.Join(strings.Fields(outline(v)), " "))
}

func outline(v jsonv.Value) string {
	if !nests(v) {
		return v.Text()
	}
	var parts []string
	for _, item := range v.Items() {
		if len(item.Members()) == 1 {
			parts = append(parts, outline(item))
		} else {
			parts = append(parts, inner(item))
		}
	}
	for _, member := range v.Members() {
		parts = append(parts, strings.ReplaceAll(member.Key, "_", " ")+": "+inner(member.Value))
	}
	return strings.Join(parts, "; ")
}

func inner(v jsonv.Value) string {
	if nests(v) {
		return "(" + outline(v) + ")"
	}
	return v.Text()
}

func nests(v jsonv.Value) bool { return v.Kind() == jsonv.Object || v.Kind() == jsonv.Array }
