package reader

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/prompt"
)

// choices are several meanings in one text, in which what they share stands once:
// "[A list | B count]: every plan with the [C lowest | D highest] price". That is far
// shorter than the meanings in full, and does not show which one the others were made from.
type choices struct {
	text  string
	base  int // the option that is nearest to all the others
	forks [][]choice
}

// A choice is one way to go at a fork.
type choice struct {
	letter rune
	option int
}

// A span is a run of the base's pieces, and the options that have something else there.
type span struct {
	from, to int
	options  []int
}

// MaxNearMisses is the most that read-back can set beside a move, with a letter for every choice.
const MaxNearMisses = 13

var piece = regexp.MustCompile(`[^ ():;]+|.`)

func newChoices(options []jsonv.Value) choices {
	if len(options) == 0 {
		return choices{}
	}
	pieces := make([][]string, len(options))
	for i, option := range options {
		pieces[i] = piece.FindAllString(prompt.Outline(option), -1)
	}
	c := choices{base: nearest(pieces)}
	base := pieces[c.base]
	var text strings.Builder
	written, letter := 0, 'A'
	for _, s := range spans(pieces, c.base) {
		var fork []choice
		var ways []string
		for _, option := range s.options {
			own := pieces[option]
			ways = append(ways, string(letter)+" "+strings.TrimSpace(strings.Join(own[s.from:len(own)-(len(base)-s.to)], "")))
			fork = append(fork, choice{letter, option})
			letter++
		}
		text.WriteString(strings.Join(base[written:s.from], "") + "[" + strings.Join(ways, " | ") + "]")
		c.forks, written = append(c.forks, fork), s.to
	}
	c.text = text.String() + strings.Join(base[written:], "")
	return c
}

// nearest returns the option that differs least from the others.
func nearest(pieces [][]string) int {
	distances := make([]int, len(pieces))
	for i, a := range pieces {
		for _, b := range pieces {
			from, to := difference(a, b)
			distances[i] += 2*(to-from) + len(b) - len(a)
		}
	}
	return slices.Index(distances, slices.Min(distances))
}

// difference returns the run of a in whose place b has something else. Neither is empty, unless they are equal.
func difference(a, b []string) (from, to int) {
	if slices.Equal(a, b) {
		return 0, 0
	}
	shorter := min(len(a), len(b))
	for from < shorter-1 && a[from] == b[from] {
		from++
	}
	tail := 0
	for from+tail < shorter-1 && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return from, len(a) - tail
}

// spans returns where the options leave the base, in order. Those that overlap are one, and each lists the base too.
func spans(pieces [][]string, base int) []span {
	var all, merged []span
	for i := range pieces {
		if i != base {
			from, to := difference(pieces[base], pieces[i])
			all = append(all, span{from, to, []int{i}})
		}
	}
	slices.SortStableFunc(all, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	for _, s := range all {
		if len(merged) == 0 || s.from >= merged[len(merged)-1].to {
			merged = append(merged, span{s.from, s.to, []int{base}})
		}
		last := &merged[len(merged)-1]
		last.to = max(last.to, s.to)
		last.options = append(last.options, s.options...)
		slices.Sort(last.options)
	}
	return merged
}

// picked returns the option that the letters spell out, or -1 if they mix several. It needs one letter for each fork.
func (c choices) picked(letters string) (option int, ok bool) {
	option = c.base
	for _, fork := range c.forks {
		taken := slices.DeleteFunc(slices.Clone(fork), func(way choice) bool { return !strings.ContainsRune(letters, way.letter) })
		switch {
		case len(taken) != 1:
			return -1, false
		case taken[0].option == c.base:
		case option == c.base:
			option = taken[0].option
		default:
			option = -1
		}
	}
	return option, true
}
