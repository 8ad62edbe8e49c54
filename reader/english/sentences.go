package english

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wildgym/wildgym/reader/english/words"
)

type sentence struct {
	text    string
	words   words.List // less anything quoted
	mark    bool       // it ends in a question mark
	item    bool       // it is on a line of a list or a table
	heading bool
	code    bool // it is a line of a code block, which asks and claims nothing
	kind    kind
	fields  []field
	clauses []clause
}

// sentences splits a Markdown text. The 1, 2, 3 of a numbered list fall away, as they state no value.
func sentences(text string) []sentence {
	var all []sentence
	fenced, lastNumber := false, 0
	several := strings.Contains(strings.TrimSpace(text), "\n")
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1 {
			fenced = !fenced
			continue
		}
		if fenced || strings.HasPrefix(line, "```") {
			all = append(all, sentence{text: line, code: true}.withParts())
			continue
		}
		heading := strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "##") || strings.HasPrefix(line, ">")
		if heading {
			line = strings.TrimLeft(line, "#> ")
		}
		item := false
		if several {
			line, item = cutBullet(line, &lastNumber)
		}
		for line != "" {
			var s sentence
			s, line = cutSentence(line)
			s.item, s.heading = item, heading
			if len(s.words) > 0 || item || s.mark {
				all = append(all, s.withParts())
			}
		}
	}
	return all
}

// withParts cuts a sentence into fields and clauses, which several passes need.
func (s sentence) withParts() sentence {
	s.fields = fields(s.text)
	s.clauses = clauses(s)
	return s
}

// cutBullet takes a list's marker off a line. A number is one only if it is 1, or follows the last.
func cutBullet(line string, lastNumber *int) (string, bool) {
	marker, rest, _ := strings.Cut(line, " ")
	digits := strings.TrimRight(strings.TrimLeft(marker, "*("), ".)*")
	number, err := strconv.Atoi(digits)
	if err == nil && digits != marker && rest != "" && (number == 1 || number == *lastNumber+1) {
		*lastNumber = number
		return rest, true
	}
	if len([]rune(marker)) == 1 && strings.Contains("-*+•–|", marker) {
		return rest, true
	}
	return line, false
}

var closingQuote = map[rune]string{'"': `"`, '“': "”", '`': "`", '「': "」"}

// cutSentence takes the first sentence off a line. What is quoted is someone
// else's speech, so its questions ask nothing.
func cutSentence(line string) (s sentence, rest string) {
	var own strings.Builder // the text before from, with an x for each quotation
	from, at := 0, 0
	for at < len(line) {
		if c := line[at]; c == ' ' || c >= 'a' && c <= 'z' { // as most are
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(line[at:])
		at += size
		if closing, ok := closingQuote[r]; ok {
			if n := strings.Index(line[at:], closing); n >= 0 {
				own.WriteString(line[from : at-size])
				own.WriteString(" x ")
				at += n + len(closing)
				from = at
				continue
			}
		}
		if ends(r, line[:at], line[at:]) {
			s.mark = strings.ContainsRune("?？؟", r) || strings.HasSuffix(line[:at], "?!")
			break
		}
	}
	s.text, s.words = strings.TrimSpace(line[:at]), words.Split(own.String()+line[from:at])
	return s, line[at:]
}

var (
	abbreviations = words.Set("e.g. i.e. vs. mr. mrs. ms. dr. st. approx.")
	// These end a sentence if a capital follows.
	lastAbbreviations = words.Set("etc. no. a.m. p.m. ext. jan. feb. mar. apr. jun. jul. aug. sep. sept. oct. nov. dec.")
)

func isAbbreviation(word, rest string) bool {
	word = strings.ToLower(word)
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " *_"))
	return abbreviations[word] || lastAbbreviations[word] && !unicode.IsUpper(next)
}

func ends(r rune, upTo, rest string) bool {
	if r != '.' && r != '?' && r != '!' {
		return r == '。' || r == '？' || r == '！' || r == '؟'
	}
	next, _ := utf8.DecodeRuneInString(rest)
	if r == '.' {
		last := upTo[strings.LastIndexAny(upTo, " (")+1:]
		unspaced := unicode.IsUpper(next) && len(last) > 3 && strings.Trim(last, "abcdefghijklmnopqrstuvwxyz") == "."
		return (rest == "" || unspaced || strings.ContainsRune(" *_", next)) && !isAbbreviation(last, rest)
	}
	// A "?" before a small letter or a digit is part of a URL.
	return !unicode.IsLower(next) && !unicode.IsDigit(next) && next != '?' && next != '!'
}
