// Package phrase is the scripted voice of domains: it words goals in plain English,
// by grammar and from the domain's own words. It also words the golden agent. The
// package is the server's own, not a public API.
package phrase

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// Manner is how one user types throughout a dialogue.
type Manner int

// The manners.
const (
	Plain Manner = iota
	Polite
	Terse // fragments, and no capitals or full stops
	Manners
)

// Voice words the lines of one task.
type Voice struct {
	goal.Setting
	Rand     *seed.Rand
	Today    time.Time
	Currency string
	Manner   Manner
	// First says that the task opens the dialogue, and Sour that the one before it went wrong.
	First, Sour bool
	// Topics are the kinds of record that the task before was about.
	Topics []*domain.Entity
	// HeldOut adds the wordings that training never sees.
	HeldOut bool

	beside bool        // a record is being named beside others
	merged map[any]any // a pick or an argument, and the one that is said together with it
}

// of returns one of the wordings. Every fourth is held out.
func (v *Voice) of(wordings ...string) string {
	for {
		i := v.Rand.IntN(len(wordings))
		if i%4 != 3 || v.HeldOut {
			return wordings[i]
		}
	}
}

// fill puts parts into the slots of a wording, which are all {}.
func fill(wording string, parts ...string) string {
	var out strings.Builder
	for _, part := range parts {
		before, after, found := strings.Cut(wording, "{}")
		if !found {
			break
		}
		out.WriteString(before)
		out.WriteString(part)
		wording = after
	}
	return out.String() + wording
}

func (v *Voice) chance(p float64) bool { return v.Rand.Float() < p }

func capital(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	first, _, _ := strings.Cut(text, " ")
	// An address or a code keeps its case.
	if text == "" || strings.ContainsAny(strings.TrimRight(first, ".,?!"), "@_./0123456789-") {
		return text
	}
	return string(unicode.ToUpper(r)) + text[size:]
}

func article(noun string) string {
	lower := strings.ToLower(noun)
	vowel := lower != "" && strings.ContainsRune("aeio", rune(lower[0]))
	if vowel || strings.HasPrefix(lower, "up") || strings.HasPrefix(lower, "um") || strings.HasPrefix(lower, "hour") {
		return "an " + noun
	}
	return "a " + noun
}

func plural(noun string) string {
	if head, rest, ok := strings.Cut(noun, " of "); ok {
		return plural(head) + " of " + rest
	}
	last := len(noun) - 1
	switch {
	case last < 1:
	case strings.HasSuffix(noun, "ss"), strings.HasSuffix(noun, "us"), strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "ch") && !strings.HasSuffix(noun, "tech"), strings.HasSuffix(noun, "sh"):
		return noun + "es"
	case noun[last] == 's':
		return noun
	case noun[last] == 'y' && !strings.ContainsRune("aeiou", rune(noun[last-1])):
		return noun[:last] + "ies"
	}
	return noun + "s"
}

// list joins "A, B and C".
func list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

func words(parts ...string) string {
	var out strings.Builder
	for _, part := range parts {
		if part != "" && out.Len() > 0 && part[0] != ',' {
			out.WriteByte(' ')
		}
		out.WriteString(part)
	}
	return out.String()
}
