// Package words splits English into words, and matches phrases in them. It is the
// server's own.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// List is a text as lower-case words, with its contractions written out.
type List []string

// Split drops punctuation. Each Chinese character is a word.
func Split(text string) List {
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	list := make(List, 0, len(text)/5+1)
	start := 0
	for at, r := range text {
		if r >= 'a' && r <= 'z' { // as most are
			continue
		}
		han := r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r)
		if !han && r != ' ' && (r == '\'' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) {
			continue
		}
		list = appendWord(list, text[start:at])
		start = at + utf8.RuneLen(r) // ToLower has left no invalid byte
		if han {
			list = append(list, text[at:start])
		}
	}
	return appendWord(list, text[start:])
}

var (
	contractions = NewTable(map[string][]string{
		"can't": {"can", "not"}, "cannot": {"can", "not"}, "cant": {"can", "not"}, "won't": {"will", "not"},
		"dont": {"do", "not"}, "didnt": {"did", "not"}, "doesnt": {"does", "not"}, "isnt": {"is", "not"},
		"havent": {"have", "not"}, "let's": {"let", "us"}, "im": {"i", "am"}, "whats": {"what", "is"},
		"u": {"you"}, "ur": {"your"}, "pls": {"please"}, "plz": {"please"},
	})
	clitics = map[string]string{"ll": "will", "d": "would", "re": "are", "ve": "have", "m": "am"}
)

func appendWord(list List, word string) List {
	if word == "" {
		return list
	}
	word = strings.Trim(word, "'")
	if long := contractions.Get(word); long != nil {
		return append(list, long...)
	}
	head, tail, cut := strings.Cut(word, "'")
	switch {
	case word == "":
		return list
	case !cut:
		return append(list, word)
	case tail == "t":
		return append(list, strings.TrimSuffix(head, "n"), "not")
	case clitics[tail] != "":
		return append(list, head, clitics[tail])
	case tail == "s" && function[head]:
		return append(list, head, "is")
	case tail == "s":
		return append(list, head)
	}
	return append(list, word)
}

// Set makes a set of the words in text.
func Set(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}

var function = Set(`a about after again all also am an and any are as at be been before being both but by can could
	did do does each for from get getting go going got had has have he hello help her here hey hi him his how i if in into is it
	its just kindly know let like look may me might mine more much must my need no not now of off ok okay on one ones only
	or other our out over please really shall she should show so some such sure tell than thank thanks that the their them
	then there these they this those to too up us very want was we well were what when where which while who whom whose
	why will with would yes you your check find give provide see`)

// IsContent reports whether a word says what a text is about.
func IsContent(word string) bool { return !function[word] }

// Stem cuts the commonest endings, so that "cities" meets "city" and "leaving" meets "leave".
func Stem(word string) string {
	for _, ending := range endings(word) {
		if stem, ok := strings.CutSuffix(word, ending); ok && (len(stem) > 2 || word == "ids" && ending == "s") && !strings.HasSuffix(word, "ss") {
			word = stem
			break
		}
	}
	if n := len(word); n > 4 && word[n-1] == word[n-2] && word[n-1] >= 'a' && word[n-1] <= 'z' {
		return word[:n-1] // "cancelled", "stopping"
	}
	return word
}

// endings returns those that could be cut off a word with its last letter, longest first.
func endings(word string) []string {
	if word == "" {
		return nil
	}
	return endingsByLast[word[len(word)-1]]
}

var endingsByLast = [256][]string{'s': {"ies", "es", "s"}, 'g': {"ing"}, 'e': {"ure", "e"}, 'd': {"ed"}, 'y': {"y"}}

// Stems returns the stem of each word.
func (l List) Stems() List {
	stems := make(List, len(l))
	for i, word := range l {
		stems[i] = Stem(word)
	}
	return stems
}

// Content returns the distinct stems of the content words.
func (l List) Content() List {
	var stems List
	for _, word := range l {
		if IsContent(word) {
			stems = append(stems, Stem(word))
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// Holds reports whether the words of part, which must have some, stand in l in a row.
func (l List) Holds(part List) bool {
	for i := 0; len(part) > 0 && i+len(part) <= len(l); i++ {
		if slices.Equal(l[i:i+len(part)], part) {
			return true
		}
	}
	return false
}

// IsSnakeCase is true of a name that has only small letters from a to z, and underscores.
func IsSnakeCase(name string) bool {
	for i := range len(name) {
		if c := name[i]; c != '_' && (c < 'a' || c > 'z') {
			return false
		}
	}
	return true
}

// FirstOf returns the first word of a name: "start" for "startDate".
func FirstOf(name string) string {
	if IsSnakeCase(name) {
		first, _, _ := strings.Cut(strings.TrimLeft(name, "_"), "_")
		return first
	}
	first, _, _ := strings.Cut(Spaced(name), " ")
	return first
}

// Spaced turns a name such as "startDate" or "start_date" into "start date".
func Spaced(name string) string {
	if IsSnakeCase(name) { // as most names are
		return strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll(name, "__", " "), "_", " "))
	}
	var b strings.Builder
	lower := false
	for _, r := range name {
		if lower && unicode.IsUpper(r) {
			b.WriteByte(' ')
		}
		lower = unicode.IsLower(r)
		b.WriteRune(r)
	}
	return strings.Join(Split(b.String()), " ")
}
