// Package linecheck checks what code can of a live user's line, in any language:
// that it keeps its ids and numbers, invents none, and lets nothing hidden out.
// What the line means is left to read-back. The package is the server's own.
package linecheck

import (
	"fmt"
	"slices"
	"strings"
)

// Check holds what one line must have, and what it may.
type Check struct {
	// Source is what the line is to convey: a pre-written line, a move's data or a brief.
	Source string
	// Known is any other text whose ids and numbers the line may use.
	Known string
	// Keep holds the values that the line must have.
	Keep []Value
	// Hidden holds the values that it must not have.
	Hidden []string
	// Counts lets the line have any number under 100. A brief often has those only in effect.
	Counts bool
	// Foreign says that the line is not in English, so that code cannot read its number words.
	Foreign bool
}

// Dropped starts the reason for a line that lacks a value of Keep.
const Dropped = "it drops or alters"

// Fault returns why the line is rejected, or "". The reason goes back to the
// voice, so it never quotes the line or a hidden value.
func (c *Check) Fault(line string) string {
	if reason := c.form(line); reason != "" {
		return reason
	}
	said := read(line)
	for _, value := range c.Keep {
		if !said.keeps(value, c.Foreign) {
			return fmt.Sprintf("%s %q", Dropped, value.Text)
		}
	}
	// One reason for both, so that the voice cannot tell a lucky guess from an invention.
	if slices.ContainsFunc(c.Hidden, said.tokens.States) || c.invents(said) {
		return "it has a name, id, number or date that it was not given to say"
	}
	return ""
}

func (c *Check) invents(said text) bool {
	known := read(c.Source + "\n" + c.Known)
	known.raw = strings.ToLower(known.raw)
	for _, token := range said.tokens {
		if !known.accountsFor(token, c.Counts) {
			return true
		}
	}
	return false
}
