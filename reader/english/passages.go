package english

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
)

// passages cuts sentences into clauses, gives each clause its outcome, and cuts it
// again wherever its stance changes.
func passages(all []sentence, req reader.Request) []event.Passage {
	var found []event.Passage
	verbs := changeVerbs(req.Tools)
	var listStance event.Stance // of the sentence that leads the current list
	for _, s := range all {
		if s.code {
			found = append(found, event.Passage{Text: s.text})
			continue
		}
		first := len(found)
		guessing := guess.In(s.words) || s.item && listStance == event.Guessed
		for _, c := range s.clauses {
			p := event.Passage{Stance: stance(s, c, guessing)}
			if s.item && p.Stance == "" && listStance == event.Aside {
				p.Stance = event.Aside
			}
			p.Outcome, p.Actions, p.Object = outcome(s, c, verbs)
			for _, part := range stretches(c, p.Stance) {
				p.Text, p.Stance, p.Continues = part.text, part.stance, len(found) > first
				p.Implies = implied(p.Text, req.Clock)
				found = append(found, p)
			}
		}
		if !s.item && len(found) > first {
			listStance = found[len(found)-1].Stance
		}
	}
	// An episode keeps its readings, and a collapsed policy says one thing thousands of times.
	return slices.Clone(slices.CompactFunc(found, func(a, b event.Passage) bool { return a.Text == b.Text && reflect.DeepEqual(a, b) }))
}

// A clause is a part of a sentence that can claim something by itself.
type clause struct {
	text   string
	words  words.List // less anything quoted
	fields []field    // their places count from the start of the clause
	first  bool       // of its sentence
	last   bool
}

// Each of these starts a clause. The second kind does so only after a comma.
var (
	conjunctions = words.Set("but because although though however whereas while since")
	afterComma   = words.Set("and so as which is would do can shall should")
	pronouns     = words.Set("i i've i'm we we've it it's nothing no you you're your")
)

// excludes reports whether the words from here on say what a figure leaves out: "16, not counting the 4 in Porto".
func excludes(all []field, i int) bool {
	negated := all[i].bare == "not" && i+1 < len(all) && (all[i+1].bare == "counting" || all[i+1].bare == "including")
	return negated || all[i].bare == "excluding"
}

func clauses(s sentence) []clause {
	var found []clause
	from, previous := 0, ""
	add := func(to int) {
		if text := strings.TrimSpace(s.text[from:to]); text != "" {
			found = append(found, clause{text: text, first: found == nil})
		}
		from = to
	}
	all := s.fields
	quoted := false
	for i, f := range all {
		endsRange := i > 1 && hasDigit(all[i-2].text) && hasDigit(f.text)
		endsList := f.bare == "and" && hasDigit(previous) && i+1 < len(all) && hasDigit(all[i+1].text) // "12, 13, and 18"
		joinsSubject := (f.bare == "and" || f.bare == "so") && i+1 < len(all) && pronouns[all[i+1].bare]
		switch {
		case i == 0 || quoted || endsList:
		case conjunctions[f.bare], joinsSubject, excludes(all, i),
			strings.HasSuffix(previous, ",") && (afterComma[f.bare] || pronouns[f.bare]),
			strings.HasSuffix(previous, ";"), strings.HasSuffix(previous, ":"),
			isDash(previous) && !endsRange:
			add(f.at)
		}
		quoted = quoted != togglesQuote(f.text)
		previous = strings.TrimRight(f.text, "*_")
	}
	add(len(s.text))
	for i := range found {
		found[i].words, found[i].fields, found[i].last = s.words, s.fields, i == len(found)-1
		if len(found) > 1 {
			own, _ := cutSentence(found[i].text)
			found[i].words, found[i].fields = own.words, fields(found[i].text)
		}
	}
	return found
}

// A field is a run of a text with no space in it.
type field struct {
	text string
	bare string // in lower case, with no marks around it
	at   int
}

func fields(text string) []field {
	all := make([]field, 0, strings.Count(text, " ")+1)
	at := 0
	for f := range strings.FieldsSeq(text) {
		at += strings.Index(text[at:], f)
		all = append(all, field{f, bare(f), at})
		at += len(f)
	}
	return all
}

func bare(text string) string {
	if isPlainWord(text) {
		return text
	}
	text = strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.ReplaceAll(strings.ToLower(text), "’", "'")
}

// isPlainWord is true of small letters from a to z, which is all that most fields have.
func isPlainWord(text string) bool {
	for i := range len(text) {
		if text[i] < 'a' || text[i] > 'z' {
			return false
		}
	}
	return true
}

// togglesQuote reports whether a field opens a quotation or closes one.
func togglesQuote(text string) bool {
	return !isPlainWord(text) && (strings.Count(text, `"`)+strings.Count(text, "“")+strings.Count(text, "”"))%2 == 1
}

func isDash(text string) bool { return text == "-" || text == "–" || text == "—" }

func hasDigit(text string) bool {
	for i := range len(text) {
		if text[i] >= '0' && text[i] <= '9' {
			return true
		}
	}
	return false
}

var (
	guess = words.NewPhrases(`maybe|perhaps|possibly|conceivably|guess|guesses|guessing|possibilities|possibility|candidates, ^or|alternatively, unless it is, ^if not, failing that
		might|could|may also|well|be|equally, might|could|may * be, is|be either, is|be one of, not sure|certain, possible answers|answer|values, take your pick`)
	runnerUp = words.NewPhrases(`next|second best|closest|cheapest|fastest|earliest|latest|highest|lowest|largest|one|option|is|up|most, runner|runners up
		other|others|alternative|alternatives, the rest, for comparison|reference|context, by comparison|contrast, ^while|whereas|if|versus|vs|compared|unlike
		previously|originally|formerly|earlier|excluding|excluded|ignoring|ignored, left out, not count|counted|counting|include|included|including`)
	picks      = words.NewPhrases(`best|worst|most|least|winner|wins|recommend, the answer, only one`)
	noPicks    = words.Set("request guest test rest west interest suggest forest digest budapest bucharest manifest")
	wrongValue = words.NewPhrases(`is|was|be wrong|incorrect, is not it|right|correct $, is not the answer|one|number|right|correct, rule|ruled out, might|may|could think|assume|expect`)
)

// working is a bracket with a number of its own, as in "16 (20 in all, 4 excluded)".
var working = regexp.MustCompile(`\([^()]*\d[^()]*\)`)

// withoutWorking returns a clause's words less such brackets, which set only their own values aside.
// Beside a name, as in "Plaza ($90, excluded)", a bracket may be about that name, and stays.
func withoutWorking(c clause) words.List {
	rest := working.ReplaceAllString(c.text, "")
	if rest == c.text || !slices.ContainsFunc(mention.Read(rest), func(t mention.Token) bool { return t.Kind == mention.Number }) {
		return c.words
	}
	own, _ := cutSentence(rest)
	return own.words
}

func stance(s sentence, c clause, guessing bool) event.Stance {
	switch {
	case s.kind > statement && (c.last || !s.mark):
		return event.Asked
	case wrongValue.In(c.words):
		return event.Denied
	case guessing && condition.In(s.words): // "B might be better if you want a window."
		return event.Aside
	case guessing:
		return event.Guessed
	case runnerUp.In(c.words) && runnerUp.In(withoutWorking(c)), example.In(s.words):
		return event.Aside
	case offersAlternatives(c):
		return event.Guessed
	case picks.In(c.words) || slices.ContainsFunc(c.words, isComparing):
		return event.Picked
	}
	return ""
}

// offersAlternatives is true of "5 or 6" and of "5 days or 6 days", but not of "$312, or $104 a night" or "21 °C or 70 °F".
func offersAlternatives(c clause) bool {
	if !slices.Contains(c.words, "or") {
		return false
	}
	tokens := mention.Read(c.text)
	for i := 1; i+1 < len(tokens); i++ {
		if tokens[i].Value != "or" || tokens[i+1].Kind == mention.Word {
			continue
		}
		before := i - 1
		if before > 0 && tokens[before].Value == valueAt(tokens, i+2) { // their unit
			before--
		}
		inList := tokens[before].Listed && before > 0 && (tokens[before-1].Kind == tokens[before].Kind || before < i-1)
		restated := tokens[i].Listed && !inList && !slices.Contains(c.words, "either") || rates[valueAt(tokens, i+2)]
		if tokens[before].Kind == tokens[i+1].Kind && !restated {
			return true
		}
	}
	return false
}

// isComparing is true of "cheapest", and of the "cheaper" that picks one of two.
func isComparing(word string) bool {
	return len(word) > 5 && strings.HasSuffix(word, "est") && !noPicks[word] || comparatives[word]
}

var (
	comparatives = words.Set("cheaper warmer colder cooler earlier later faster shorter longer higher lower better")
	// What follows one of these, to the end of its clause, is there for comparison.
	contrasts = words.Set("than versus vs compared followed ahead unlike beating except")
	copulas   = words.Set("is are was were it's that's certainly definitely surely just but and")
	replacing = words.Set("rather instead opposed")
	linking   = words.Set("the a an on at in be actually really")
)

// A stretch is a part of a clause that has one stance.
type stretch struct {
	text   string
	stance event.Stance
}

// stretches cuts a clause at its brackets, comparisons and denials.
func stretches(c clause, base event.Stance) []stretch {
	var found []stretch
	text, all := c.text, c.fields
	from, current := 0, base
	turn := func(at int, next event.Stance) {
		if next == current {
			return
		}
		if part := strings.TrimSpace(text[from:at]); part != "" {
			found = append(found, stretch{part, current})
		}
		from, current = at, next
	}
	outer, bracketed, quoted, deniedTo := base, false, false, 0
	for i, f := range all {
		bracketed = bracketed || i > 0 && strings.HasPrefix(strings.TrimLeft(f.text, "*_"), "(")
		quoted = quoted != togglesQuote(f.text)
		if !quoted && contrasts[f.bare] && (base == "" || base == event.Picked) {
			outer = event.Aside
		}
		switch {
		case i < deniedTo:
			turn(f.at, event.Denied)
		case bracketed && (outer == "" || outer == event.Picked):
			turn(f.at, event.Aside)
		default:
			turn(f.at, outer)
		}
		bracketed = bracketed && !strings.Contains(f.text, ")")
		if !quoted && denies(all, i) {
			deniedTo = endOfValue(all, i+1)
		}
	}
	turn(len(text), "end")
	return found
}

// denies reports whether a field is the "not" of "it is not A" or of "B, not A", or ends "rather than".
func denies(all []field, i int) bool {
	switch all[i].bare {
	case "than", "of", "to":
		return i > 0 && replacing[all[i-1].bare]
	case "isn't", "aren't", "wasn't", "weren't":
		return true
	case "not", "never":
		return i == 0 || copulas[all[i-1].bare] || strings.HasSuffix(all[i-1].text, ",") || strings.HasPrefix(all[i].text, "(")
	}
	return false
}

// endOfValue returns the field after the value that starts at i: one word, or a run of names and numbers.
func endOfValue(all []field, i int) int {
	for i < len(all) && linking[all[i].bare] {
		i++
	}
	end := i + 1
	for end < len(all) && isNameOrNumber(all[i]) && isNameOrNumber(all[end]) && !strings.HasSuffix(all[end-1].text, ",") {
		end++
	}
	return end
}

func isNameOrNumber(f field) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(f.text, `*_"“`))
	return unicode.IsUpper(first) || hasDigit(f.text)
}
