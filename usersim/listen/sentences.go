package listen

import (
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
}

// sentences splits a Markdown text, less its code blocks.
func sentences(text string) []sentence {
	var all []sentence
	fenced := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") {
			fenced = fenced != (strings.Count(line, "```") == 1)
			continue
		}
		if fenced {
			continue
		}
		line, item := cutBullet(line)
		heading := strings.HasPrefix(line, "#") || strings.HasPrefix(line, ">")
		for line != "" {
			var s sentence
			s, line = cutSentence(line)
			s.item, s.heading = item, heading
			if len(s.words) > 0 || item {
				all = append(all, s)
			}
		}
	}
	return all
}

func cutBullet(line string) (string, bool) {
	marker, rest, _ := strings.Cut(line, " ")
	number := strings.TrimRight(strings.TrimLeft(marker, "*("), ".)*")
	numbered := number != marker && len(number) > 0 && len(number) <= 2 && strings.Trim(number, "0123456789") == ""
	if numbered || len([]rune(marker)) == 1 && strings.Contains("-*+•–|", marker) {
		return rest, true
	}
	return line, false
}

var closingQuote = map[rune]string{'"': `"`, '“': "”", '`': "`", '「': "」"}

// cutSentence takes the first sentence off a line. What is quoted is someone
// else's speech, so its questions ask nothing.
func cutSentence(line string) (s sentence, rest string) {
	var own strings.Builder
	at := 0
	for at < len(line) {
		r, size := utf8.DecodeRuneInString(line[at:])
		at += size
		if closing, ok := closingQuote[r]; ok {
			if n := strings.Index(line[at:], closing); n >= 0 {
				at += n + len(closing)
				own.WriteString(" x ")
				continue
			}
		}
		own.WriteRune(r)
		if ends(r, line[:at], line[at:]) {
			s.mark = strings.ContainsRune("?？؟", r) || strings.HasSuffix(line[:at], "?!")
			break
		}
	}
	s.text, s.words = line[:at], words.Split(own.String())
	return s, line[at:]
}

var abbreviations = words.Set("e.g. i.e. etc. vs. mr. mrs. ms. dr. st. no. a.m. p.m. approx.")

func ends(r rune, upTo, rest string) bool {
	if strings.ContainsRune("。？！؟", r) {
		return true
	}
	if r != '.' && r != '?' && r != '!' {
		return false
	}
	next, _ := utf8.DecodeRuneInString(rest)
	if r == '.' {
		last := upTo[strings.LastIndexAny(upTo, " (")+1:]
		return (rest == "" || strings.ContainsRune(" *_", next)) && !abbreviations[strings.ToLower(last)]
	}
	// A "?" before a small letter or a digit is part of a URL.
	return !unicode.IsLower(next) && !unicode.IsDigit(next) && next != '?' && next != '!'
}
