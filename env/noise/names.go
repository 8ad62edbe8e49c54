package noise

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/seed"
)

// maxName is the longest name that OpenAI's API takes.
const maxName = 64

// namer makes new names for one list: the tools, or one tool's parameters.
type namer struct {
	r          *seed.Rand
	maxLetters int               // in a random name
	names      []string          // as they now stand
	reserved   func(string) bool // the clean names, which no new one may equal
}

// rename gives the i-th name a typo (slight), or makes it meaningless.
func (n *namer) rename(i int, level string) {
	old := legal(n.names[i])
	n.names[i] = n.fresh(func() string {
		switch {
		case level == slight:
			return typo(old, n.r)
		case n.r.IntN(2) == 0:
			reversed := []byte(old)
			slices.Reverse(reversed)
			return string(reversed)
		}
		return n.random()
	})
}

// fresh draws until it has a valid name that is new. Should draw run out of
// names, as the typos of one letter can, random ones follow.
func (n *namer) fresh(draw func() string) string {
	const tries = 100
	for try := 0; ; try++ {
		if try == tries {
			draw = n.random
		}
		if name := draw(); name != "" && len(name) <= maxName && !n.reserved(name) && !slices.Contains(n.names, name) {
			return name
		}
	}
}

func (n *namer) random() string { return letters(1+n.r.IntN(n.maxLetters), n.r) }

const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

func letters(n int, r *seed.Rand) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(b)
}

// typo inserts, drops or replaces letters: at least one, and up to a third of the name.
func typo(name string, r *seed.Rand) string {
	b := append(make([]byte, 0, 2*maxName), name...)
	edit := r.IntN(3)
	for range 1 + r.IntN(max(1, len(name)/3)) {
		letter := alphabet[r.IntN(26)]
		switch edit {
		case 0:
			b = slices.Insert(b, r.IntN(len(b)+1), letter)
		case 1:
			at := r.IntN(len(b))
			b = slices.Delete(b, at, at+1)
		default:
			b[r.IntN(len(b))] = letter
		}
	}
	return string(b)
}

// half marks half of n positions, rounded up so that a lone name is hit.
func half(n int, r *seed.Rand) []bool {
	hit := make([]bool, n)
	for i, want := 0, (n+1)/2; want > 0; i++ {
		if hit[i] = r.IntN(n-i) < want; hit[i] {
			want--
		}
	}
	return hit
}

// shuffle moves every name (Sattolo's algorithm).
func shuffle(names []string, r *seed.Rand) {
	for i := len(names) - 1; i > 0; i-- {
		j := r.IntN(i)
		names[i], names[j] = names[j], names[i]
	}
}

// legal returns the nearest name that OpenAI's API takes.
func legal(name string) string {
	name = strings.Map(func(c rune) rune {
		if c == '-' || (c < 0x80 && isWordByte(byte(c))) {
			return c
		}
		return '_'
	}, name)
	if name == "" {
		return "_"
	}
	return name[:min(len(name), maxName)]
}

// numbered returns name, or else the first of name_2, name_3 and so on that is not taken.
func numbered(name string, taken func(string) bool) string {
	result := name
	for i := 2; taken(result); i++ {
		suffix := "_" + strconv.Itoa(i)
		result = name[:min(len(name), maxName-len(suffix))] + suffix
	}
	return result
}
