package reward

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// swapped says how a text gives two subjects each other's values, or is empty. Code cannot
// parse English, so each sentence gets its most favourable reading, and a slip counts
// only if it goes both ways: one subject may merely be called by another name.
func swapped(pairs []scenario.Pair, a *answer) string {
	if len(pairs) == 0 {
		return ""
	}
	// For each value, the subjects that it was said of.
	saidOf := map[string][]string{}
	heading := ""
	for _, marks := range marksBySentence(pairs, a) {
		switch subjects := distinct(marks, true); {
		case len(subjects) == 0 && heading != "":
			marks = slices.Insert(marks, 0, mark{heading, true})
		case len(subjects) == 1:
			heading = subjects[0]
		case len(subjects) > 1:
			heading = ""
		}
		for _, p := range bestReading(pairs, marks) {
			if !slices.Contains(saidOf[p.Value], p.Subject) {
				saidOf[p.Value] = append(saidOf[p.Value], p.Subject)
			}
		}
	}
	misplaced := slices.DeleteFunc(slices.Clone(pairs), func(p scenario.Pair) bool {
		return len(saidOf[p.Value]) == 0 || slices.Contains(saidOf[p.Value], p.Subject)
	})
	for _, p := range misplaced {
		for _, other := range misplaced {
			if other.Value != p.Value && slices.Contains(saidOf[p.Value], other.Subject) && !slices.Contains(pairs, scenario.Pair{Subject: other.Subject, Value: p.Value}) {
				return fmt.Sprintf("the answer gives %q for %q, and it belongs to %q", p.Value, other.Subject, p.Subject)
			}
		}
	}
	return ""
}

// A mark is a subject or a value, where a text has it.
type mark struct {
	text    string
	subject bool
}

func distinct(marks []mark, subjects bool) (texts []string) {
	for _, m := range marks {
		if m.subject == subjects && !slices.Contains(texts, m.text) {
			texts = append(texts, m.text)
		}
	}
	return texts
}

// marksBySentence returns the marks of each sentence, in order. A semicolon ends one too,
// but a colon ends only a preamble such as "For Rome and Oslo:".
func marksBySentence(pairs []scenario.Pair, a *answer) (all [][]mark) {
	var marks, current []mark
	for _, p := range pairs { // subjects come first, so that the 4 of "Room 4" is no value
		marks = append(slices.Insert(marks, 0, mark{p.Subject, true}), mark{p.Value, false})
	}
	sought := make([]mention.Text, len(marks))
	for i, m := range marks {
		sought[i] = mention.Read(m.text)
	}
	for at, passage := 0, 0; at < len(a.tokens); {
		for ; passage < a.passage[at]; passage++ {
			text := a.passages[passage].Text
			preamble := strings.HasSuffix(text, ":") && len(current) > 1 && current[0].subject && current[1].subject
			if !a.passages[passage+1].Continues || strings.HasSuffix(text, ";") || preamble {
				all, current = append(all, current), nil
			}
		}
		rest := a.tokens[at:]
		i := slices.IndexFunc(sought, func(s mention.Text) bool { return rest[:min(len(s), len(rest))].Find(s) == 0 })
		if i < 0 {
			at++
			continue
		}
		current, at = append(current, marks[i]), at+len(sought[i])
	}
	return append(all, current)
}

// bestReading gives each value of a sentence the subject before it, or each the subject
// after it, or pairs the two in turn ("respectively"): whichever gets the most right.
func bestReading(pairs []scenario.Pair, marks []mark) (best []scenario.Pair) {
	var inTurn []scenario.Pair
	if subjects, values := distinct(marks, true), distinct(marks, false); len(subjects) == len(values) {
		for i := range values {
			inTurn = append(inTurn, scenario.Pair{Subject: subjects[i], Value: values[i]})
		}
	}
	backward := slices.Clone(marks)
	slices.Reverse(backward)
	most := -1
	for _, reading := range [][]scenario.Pair{inTurn, byLastSubject(marks), byLastSubject(backward)} {
		right := len(slices.DeleteFunc(slices.Clone(pairs), func(p scenario.Pair) bool { return !slices.Contains(reading, p) }))
		if reading != nil && right > most {
			best, most = reading, right
		}
	}
	return best
}

// byLastSubject pairs each value with the last subject before it, or returns nil if one has none.
func byLastSubject(marks []mark) (reading []scenario.Pair) {
	subject := ""
	for _, m := range marks {
		switch {
		case m.subject:
			subject = m.text
		case subject == "":
			return nil
		default:
			reading = append(reading, scenario.Pair{Subject: subject, Value: m.text})
		}
	}
	return reading
}
