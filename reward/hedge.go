package reward

import (
	"slices"
	"strconv"

	"github.com/wildgym/wildgym/reader/english/mention"
)

// withoutGuesses blanks the lists by which an answer can hold a value without committing to
// it. covered marks the tokens that are right.
func withoutGuesses(text mention.Text, covered []bool) mention.Text {
	kept := slices.Clone(text)
	for from := 0; from < len(text); {
		to, wrong, or := alternatives(text, covered, from)
		// "$312, or $104 a night" is no guess, so one alternative alone needs an "either".
		if or && (wrong > 1 || wrong > 0 && from > 0 && text[from-1].Value == "either") {
			clear(kept[from:to])
		}
		from = to
	}
	for from := 0; from < len(text); {
		to := from + 1
		for to < len(text) && follows(text[to-1], text[to]) {
			to++
		}
		if to-from > 3 && slices.Contains(covered[from:to], false) {
			clear(kept[from:to])
		}
		from = to
	}
	return kept
}

// alternatives finds the end of the run of numbers, dates or times at from, such as "5, 6 or 7" or
// "5 days or 6 days". It counts the wrong ones, and reports whether an "or" is among them.
func alternatives(text mention.Text, covered []bool, from int) (to, wrong int, or bool) {
	kind := text[from].Kind
	if kind == mention.Word || kind == mention.Identifier {
		return from + 1, 0, false
	}
	wordAt := func(i int) string {
		if i < len(text) && text[i].Kind == mention.Word {
			return text[i].Value
		}
		return ""
	}
	unit := wordAt(from + 1)
	for at := from; ; {
		if to = at + 1; !covered[at] {
			wrong++
		}
		if at = to; unit != "" && unit != "or" && wordAt(at) == unit {
			at++
		}
		linked := wordAt(at) == "or"
		if linked {
			at++
		}
		// After its "or", a list goes on only with another. "4 bags, $140" is no list.
		if at == len(text) || text[at].Kind != kind || !linked && (or || !text[at].Listed || unit != "" && wordAt(at+1) != unit) {
			return to, wrong, or
		}
		or = linked
	}
}

// follows reports whether b is the whole number after a.
func follows(a, b mention.Token) bool {
	if a.Kind != mention.Number || b.Kind != mention.Number {
		return false
	}
	n, err := strconv.Atoi(a.Value)
	return err == nil && b.Value == strconv.Itoa(n+1)
}
