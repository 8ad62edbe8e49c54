package linecheck

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
)

// An anchor is a part of the draft that must stay.
type anchor struct {
	text   string
	tokens mention.Text
	exact  bool // letter for letter, as a password is
	at     int  // its position among the draft's tokens
}

func (a *anchor) in(line string, tokens mention.Text) bool {
	return find(tokens, a.tokens) >= 0 && (!a.exact || strings.Contains(line, a.text))
}

// Each line holds words that pick the same thing out. None may be dropped or added.
var pointers = words.NewLexicon(`
	first 1st
	second 2nd
	third 3rd
	fourth 4th
	fifth 5th
	sixth 6th
	seventh 7th
	eighth 8th
	ninth 9th
	tenth 10th
	last final
	penultimate
	former
	latter
	next following
	beginning
	today
	tonight
	tomorrow
	yesterday
	weekend
	week weeks
	month months
	year years
	monday
	tuesday
	wednesday
	thursday
	friday
	saturday
	sunday
	morning
	afternoon
	evening
	cheapest
	cheaper
	earliest
	latest newest recent
	nearest closest
	shortest fastest quickest
	longest
	highest
	lowest
	both`)

// Small talk has these too, and means nothing by them.
var pleasantries = words.NewPhrases(`good morning|afternoon|evening, at last, first of all, first off, the following, one last|final thing`)

func same(a, b mention.Token) bool { return a.Same(b) || pointers[a.Value]&pointers[b.Value] != 0 }

func holds(text mention.Text, t mention.Token) bool { return find(text, mention.Text{t}) >= 0 }

func find(text, part mention.Text) int {
	for i := 0; i+len(part) <= len(text); i++ {
		if slices.EqualFunc(text[i:i+len(part)], part, same) {
			return i
		}
	}
	return -1
}

var quoted = regexp.MustCompile(`"([^"]+)"|“([^”]+)”|‘([^’]+)’|(?:^|[\s(])'([^']+)'(?:$|[\s.,;:?!)])`)

func anchors(d *Draft, draft mention.Text) []anchor {
	var all []anchor
	covered := make([]bool, len(draft))
	add := func(text string, exact bool) {
		tokens := mention.Read(text)
		at := draft.Find(tokens)
		if at < 0 || !slices.Contains(covered[at:at+len(tokens)], false) {
			return
		}
		for i := range tokens {
			covered[at+i] = true
		}
		all = append(all, anchor{text, tokens, exact, at})
	}
	for _, groups := range quoted.FindAllStringSubmatch(d.Line, -1) {
		add(strings.TrimRight(strings.Join(groups[1:], ""), ".,"), true)
	}
	for _, t := range draft {
		if t.Kind == mention.Identifier && pointers[t.Value] == 0 && !isAbbreviation(t) {
			add(t.Raw, true)
		}
	}
	for _, value := range d.Values {
		if tokens := mention.Read(value); len(tokens) > 0 && !isMoment(tokens[0]) {
			add(value, false)
		}
	}
	gist := words.Split(strings.Join(d.Phrases, " "))
	names, plain := names(d.Line), pleasantries.Without(words.Split(d.Line))
	for i, t := range draft {
		switch {
		case isMoment(t) && !covered[i]:
			all = append(all, anchor{text: spelling(d.Line, t), tokens: draft[i : i+1], at: i})
		case t.Kind == mention.Number && strings.HasPrefix(t.Value, "-"):
			add(t.Value, false)
		case t.Kind == mention.Number, names[t.Value], pointers[t.Value] != 0 && slices.Contains(plain, t.Value),
			words.IsContent(t.Value) && slices.Contains(gist, t.Value):
			add(t.Raw, false)
		}
	}
	slices.SortFunc(all, func(a, b anchor) int { return a.at - b.at })
	return all
}

func isMoment(t mention.Token) bool { return t.Kind == mention.Date || t.Kind == mention.Time }

func isAbbreviation(t mention.Token) bool { return t.Value == "e.g" || t.Value == "i.e" }

// spelling returns a date or a time as the line writes it. A token has only its first piece.
func spelling(line string, t mention.Token) string {
	fields := strings.Fields(line)
	for n := 1; n <= 4; n++ {
		for i := 0; i+n <= len(fields); i++ {
			text := strings.Trim(strings.Join(fields[i:i+n], " "), ".,;:?!()")
			if read := mention.Read(text); len(read) == 1 && read[0].Kind == t.Kind && read[0].Value == t.Value {
				return text
			}
		}
	}
	return t.Value
}

var courtesies = words.Set("i ok okay asap pls plz thx lol btw fyi omg sir madam english id")

// names returns the words that have a capital where a sentence does not start.
func names(line string) map[string]bool {
	found := map[string]bool{}
	start := true
	for _, field := range strings.Fields(strings.ReplaceAll(line, "\n", " . ")) {
		word := strings.TrimLeftFunc(field, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if parts := words.Split(word); len(parts) > 0 && !start && unicode.IsUpper([]rune(word)[0]) && words.IsContent(parts[0]) && !courtesies[parts[0]] {
			found[parts[0]] = true
		}
		end := strings.TrimRight(field, `"'”)`)
		start = end == "" || strings.ContainsAny(end[len(end)-1:], ".?!:-") || word == ""
	}
	return found
}

// invents reports whether the line names something that the draft does not.
func (g *Guard) invents(line string, tokens mention.Text) bool {
	names, plain := names(line), pleasantries.Without(words.Split(line))
	return slices.ContainsFunc(tokens, func(t mention.Token) bool {
		specific := t.Kind != mention.Word && !isAbbreviation(t) || names[t.Value] || pointers[t.Value] != 0 && slices.Contains(plain, t.Value)
		return specific && !holds(g.known, t) && !slices.Contains(g.words, t.Value)
	})
}

// reordered reports whether "from" and "to" have swapped, or two values of one kind have.
func reordered(anchors []anchor, draft, line mention.Text) bool {
	before := func(text mention.Text, at int) string {
		if at == 0 {
			return ""
		}
		return text[at-1].Value
	}
	latest := map[mention.Kind]int{}
	for _, a := range anchors {
		at, kind := find(line, a.tokens), a.tokens[0].Kind
		if was, is := before(draft, a.at), before(line, at); was == "from" && is == "to" || was == "to" && is == "from" {
			return true
		}
		if kind == mention.Word && pointers[a.tokens[0].Value] == 0 || find(draft, a.tokens) != a.at {
			continue
		}
		if at < latest[kind] {
			return true
		}
		latest[kind] = at
	}
	return false
}
