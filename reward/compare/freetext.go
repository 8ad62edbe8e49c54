package compare

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/internal/jsonv"
)

var (
	// A parameter whose name ends in one of these holds an identifier, even if it is all letters.
	identifierNames = set("id ids password passwd pwd token key secret code username hash url uri path filename sku regex pattern expression sql")
	fillers         = set("a an the of please my our your is are")
	// Negations, numbers and days, which change the meaning of any text that loses or gains one.
	decisive = set(`no not never without cannot except on off before after 不 没 无 未 非 别
		zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
		eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million half
		first second third fourth fifth sixth seventh eighth ninth tenth last next 零 一 二 两 三 四 五 六 七 八 九 十 百 千 万 亿
		today tonight tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday 今 明 昨`)
	// A host or a file name, or a word with a sign: "example.com", "-price", "A-".
	codeShape = regexp.MustCompile(`\pL\.\pL\pL|^-\pL|\pL-$`)
)

func set(words string) map[string]bool {
	s := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		s[w] = true
	}
	return s
}

func isFreeText(name, golden string, schema jsonv.Value) bool {
	if strings.IndexByte(golden, ' ') < 0 && strings.ContainsFunc(golden, isCodeRune) || !schema.Get("enum").IsZero() {
		return false
	}
	lower := strings.ToLower(name)
	last := strings.LastIndexFunc(name, func(r rune) bool { return r >= 'A' && r <= 'Z' })
	return !identifierNames[lower[strings.LastIndexAny(lower, "_-")+1:]] &&
		!identifierNames[strings.ToLower(name[max(last, 0):])] && !strings.HasSuffix(name, "ID")
}

// isCodeRune is true of the characters that make a word a number, an id or a formula.
func isCodeRune(r rune) bool {
	if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
		return false
	}
	return unicode.IsDigit(r) || unicode.IsSymbol(r) || strings.ContainsRune(`_@#/\%*&`, r)
}

type word struct {
	text  string
	fixed bool // it may be neither dropped nor added
	name  bool // it may not be dropped
}

// sameText accepts other case, spacing, punctuation and filler words. A longer
// text may also lose or gain a fifth of its words, and a loose one may grow by
// half, but never in its numbers, days, ids, names or negations.
func sameText(golden, text string, loose bool) bool {
	if len(text) > 4*len(golden)+64 {
		return false
	}
	want, got := words(golden), words(text)
	if len(want) == 0 {
		return strings.EqualFold(strings.TrimSpace(golden), strings.TrimSpace(text))
	}
	fixed := func(ws []word) []word {
		return slices.DeleteFunc(slices.Clone(ws), func(w word) bool { return !w.fixed })
	}
	sameWord := func(a, b word) bool { return a.text == b.text }
	if !slices.EqualFunc(fixed(want), fixed(got), sameWord) {
		return false
	}
	if joined(want) == joined(got) {
		return true
	}
	for _, w := range want {
		if w.name && !slices.ContainsFunc(got, func(g word) bool { return sameWord(w, g) }) {
			return false
		}
	}
	mayLose := 0
	if len(want) >= 8 || loose {
		mayLose = len(want) / 5
	}
	mayGain := mayLose
	if loose {
		mayGain = len(want)/2 + 1
	}
	common := len(commonSubsequence(want, got, sameWord))
	return len(want)-common <= mayLose && len(got)-common <= mayGain
}

func joined(ws []word) string {
	var b strings.Builder
	for _, w := range ws {
		b.WriteString(w.text)
	}
	return b.String()
}

func words(text string) []word {
	var ws []word
	for i, field := range strings.Fields(spaceHan(strings.ReplaceAll(text, "’", "'"))) {
		if strings.ContainsFunc(field, isCodeRune) || codeShape.MatchString(field) {
			field = strings.TrimRight(strings.TrimLeft(field, `"'([“‘`), `"')]”.,;:!?，。`)
			ws = append(ws, word{text: strings.ToLower(field), fixed: true})
			continue
		}
		for part := range strings.FieldsFuncSeq(field, func(r rune) bool { return unicode.IsPunct(r) && r != '\'' }) {
			part = strings.Trim(part, "'")
			lower := strings.ToLower(part)
			named := i > 0 && lower != part
			if part != "" && (!fillers[lower] || named && len(part) == 1) { // the A of "Room A" is no article
				ws = append(ws, word{text: lower, fixed: decisive[lower] || strings.HasSuffix(lower, "n't"), name: named})
			}
		}
	}
	return ws
}

// spaceHan makes each Chinese character a word.
func spaceHan(text string) string {
	isHan := func(r rune) bool { return r >= 0x4e00 && r <= 0x9fa5 }
	if !strings.ContainsFunc(text, isHan) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if isHan(r) {
			b.WriteString(" " + string(r) + " ")
		} else {
			b.WriteRune(r)
		}
	}
	return strings.TrimSpace(b.String())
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
