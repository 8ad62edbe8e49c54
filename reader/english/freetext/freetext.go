// Package freetext says which words of an argument or a field carry its meaning,
// so that two spellings of one text can be compared. It is the server's own.
package freetext

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/reader/english/words"
)

var (
	identifierNames = words.Set("id ids password passwd pwd token key secret code username hash url uri path filename sku regex pattern expression sql")
	fillers         = words.Set("a an the of please my our your is are")
	// Like a negation, each of these changes the meaning of a text that loses or gains it.
	decisive = words.Set(`on off before after 无 未 非
		zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
		eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million half
		first second third fourth fifth sixth seventh eighth ninth tenth last next 零 一 二 两 三 四 五 六 七 八 九 十 百 千 万 亿
		today tonight tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday 今 明 昨`)
	// A host or a file name, or a word with a sign: "example.com", "-price", "A-".
	codeShape = regexp.MustCompile(`\pL\.\pL\pL|^-\pL|\pL-$`)
	han       = regexp.MustCompile(`\p{Han}`)
)

// Is reports whether a value with this name is words, and no identifier or formula.
func Is(name, value string) bool {
	if !strings.Contains(value, " ") && strings.ContainsFunc(value, isCodeRune) {
		return false
	}
	spaced := words.Spaced(name)
	return !identifierNames[spaced[strings.LastIndex(spaced, " ")+1:]] && !strings.HasSuffix(name, "ID")
}

// isCodeRune is true of the characters that make a word a number, an id or a formula.
func isCodeRune(r rune) bool {
	return unicode.IsDigit(r) || unicode.IsSymbol(r) || strings.ContainsRune(`_@#/\%*&`, r)
}

// Word is one word of a text, in lower case.
type Word struct {
	Text  string
	Fixed bool // it may be neither dropped nor added
	Name  bool // it may not be dropped
}

// Words leaves out punctuation and filler words, but keeps a number or an id whole.
func Words(text string) []Word {
	var list []Word
	for i, field := range strings.Fields(han.ReplaceAllString(text, " $0 ")) {
		if strings.ContainsFunc(field, isCodeRune) || codeShape.MatchString(field) {
			field = strings.TrimRight(strings.TrimLeft(field, `"'([“‘`), `"')]”’.,;:!?…，。`)
			list = append(list, Word{Text: strings.ToLower(strings.ReplaceAll(field, "’", "'")), Fixed: true})
			continue
		}
		named := i > 0 && field != strings.ToLower(field)
		for _, word := range words.Split(field) {
			isLabel := named && len(word) == 1 // the A of "Room A" is no article
			if fillers[word] && !isLabel {
				continue
			}
			fixed := decisive[word] || words.Negations(words.List{word}) > 0
			list = append(list, Word{Text: word, Fixed: fixed, Name: named})
		}
	}
	return list
}
