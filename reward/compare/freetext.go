package compare

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english/freetext"
)

func isFreeText(name, golden string, schema jsonv.Value) bool {
	return schema.Get("enum").IsZero() && freetext.Is(name, golden)
}

// A latitude is how far a free text may stray from the golden one.
type latitude uint8

// The latitudes. None lets a text change its numbers, days, ids, names or negations.
const (
	respelled latitude = iota // other case, spacing, punctuation and filler words
	reworded                  // and from eight words on, it may lose or gain a fifth of them
	loose                     // and whatever its length, it may lose a fifth and grow by half
)

func sameText(golden, text string, allowed latitude) bool {
	if len(text) > 4*len(golden)+64 {
		return false
	}
	want, got := freetext.Words(golden), freetext.Words(text)
	if len(want) == 0 {
		return strings.EqualFold(strings.TrimSpace(golden), strings.TrimSpace(text))
	}
	if !slices.EqualFunc(fixed(want), fixed(got), sameWord) {
		return false
	}
	if joined(want) == joined(got) {
		return true
	}
	for _, w := range want {
		if w.Name && !slices.ContainsFunc(got, func(g freetext.Word) bool { return sameWord(w, g) }) {
			return false
		}
	}
	mayLose, mayGain := 0, 0
	switch {
	case allowed == loose:
		mayLose, mayGain = len(want)/5, len(want)/2+1
	case allowed == reworded && len(want) >= 8:
		mayLose, mayGain = len(want)/5, len(want)/5
	}
	common := len(commonSubsequence(want, got, sameWord))
	return len(want)-common <= mayLose && len(got)-common <= mayGain
}

func sameWord(a, b freetext.Word) bool { return a.Text == b.Text }

func fixed(words []freetext.Word) []freetext.Word {
	return slices.DeleteFunc(slices.Clone(words), func(w freetext.Word) bool { return !w.Fixed })
}

func joined(words []freetext.Word) string {
	var b strings.Builder
	for _, w := range words {
		b.WriteString(w.Text)
	}
	return b.String()
}

// commonSubsequence returns a longest common subsequence, last item first. Of
// several it takes the one that WildToolBench's ROUGE-L does, with x golden.
func commonSubsequence[T any](x, y []T, same func(a, b T) bool) []T {
	width := len(y) + 1
	length := make([]int32, (len(x)+1)*width)
	for i := range x {
		for j := range y {
			if at := (i+1)*width + j + 1; same(x[i], y[j]) {
				length[at] = length[at-width-1] + 1
			} else {
				length[at] = max(length[at-width], length[at-1])
			}
		}
	}
	var common []T
	for i, j := len(x), len(y); i > 0 && j > 0; {
		switch at := i*width + j; {
		case same(x[i-1], y[j-1]):
			common = append(common, x[i-1])
			i, j = i-1, j-1
		case length[at-width] > length[at-1]:
			i--
		default:
			j--
		}
	}
	return common
}
