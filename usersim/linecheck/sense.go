package linecheck

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/reader/english/words"
)

var (
	asking = words.NewPhrases(`please|kindly|help, i|we * want|need|like|love|wonder|wondering|curious|appreciate|looking|hoping|request|require|wish|interested
		can|could|would|will you, tell|show|give|get|let me|us, what|how about
		^what|which|when|where|who|how|why|can|want|need|check|find|show|get|give|list|tell|look|search|explain`)
	thanks      = words.NewPhrases(`your help|assistance|time|patience`)
	pointing    = words.NewPhrases(`these|those|same, the above, on|for|from|in|at|to|of that|it|them`)
	anyPointing = words.NewPhrases(`these|those|same|above|this|that|them|they|their|it|its|there`)
	carryOut    = words.NewPhrases(`execute|submit`)
	// These leave a thing unnamed, and so tell the agent that it must ask.
	unnamed  = words.NewPhrases(`a|one certain|particular|specific, one of, someone|somebody, in mind, of mine, that suits`)
	greeting = words.Set("hi hey hello ok okay so and now um oh")
	limits   = words.NewLexicon(`
		under below less within most max maximum before until
		over above more least min minimum after`)
)

// sense checks what code can of the meaning, beyond the values.
func (g *Guard) sense(line string, said words.List) string {
	was, is := words.Negations(g.words), words.Negations(said)
	switch {
	case g.draft.Yes && !words.SaysYes(said):
		return "it does not plainly say yes"
	case !g.draft.Yes && g.draft.Loose && words.HasYes(said):
		return "it says yes, which the draft does not"
	case is == 0 && was > 0 || is < was && !g.draft.Loose:
		return `it drops a "not" or a "no"`
	case is > was && (was == 0 || !g.draft.Loose):
		return `it adds a "not" or a "no"`
	case words.Actions(said) != words.Actions(g.words), !g.draft.Loose && g.adds(carryOut, said):
		return "it asks for a different action"
	case bounds(said) != bounds(g.words):
		return "it changes a limit"
	case (g.draft.Request || !g.draft.Loose && asks(g.source)) && !asks(line) && words.Actions(said) == 0 && !g.trims(said):
		return "it no longer asks for anything"
	case !g.draft.Loose && endsAsking(g.source) && !endsAsking(line) && words.Actions(said) == 0 && !g.trims(said):
		return "it no longer asks for anything"
	case !g.draft.Request && !asks(g.source) && words.Actions(said) == 0 && strings.Contains(line, "?"):
		return "it turns a reply into a question"
	case slices.Contains(thanks.Without(said), "your") && !slices.Contains(g.words, "your"):
		return "it speaks as the assistant"
	case pointing.In(g.words) && !anyPointing.In(said):
		return "it no longer points at what was said before"
	case !g.draft.Loose && unnamed.In(g.words) && !unnamed.In(said):
		return "it no longer leaves unnamed what the draft does"
	case !g.draft.Loose && !g.covered(said):
		return "it leaves out too much of the draft"
	case g.padded(line):
		return "it adds too much to the draft"
	}
	return ""
}

// bounds tells "under 80" from "over 80" and from plain "80".
func bounds(w words.List) words.Classes {
	var found words.Classes
	for i, word := range w {
		if word[0] >= '0' && word[0] <= '9' {
			found |= limits.Of(w[max(i-2, 0):i])
		}
	}
	return found
}

func split(text string) []string {
	return strings.FieldsFunc(sentenceEnds.Replace(text), func(r rune) bool { return r == '\n' })
}

func asks(text string) bool {
	return strings.ContainsAny(text, "?？") || slices.ContainsFunc(split(text), func(s string) bool { return asking.In(words.Split(s)) })
}

// endsAsking reports whether the last sentence with a subject asks. "Options? Plenty." does not.
func endsAsking(text string) bool {
	for _, sentence := range slices.Backward(split(text)) {
		if len(topical(sentence)) > 0 {
			return asks(sentence)
		}
	}
	return asks(text)
}

// trims reports whether the line only leaves out words of no weight, as a terse user's does.
func (g *Guard) trims(said words.List) bool {
	own := topical(g.source)
	return common(own, said.Content()) == len(own) &&
		!slices.ContainsFunc(said, func(word string) bool { return !slices.Contains(g.words, word) && !greeting[word] })
}

var sentenceEnds = strings.NewReplacer(". ", "\n", "! ", "\n", "? ", "?\n", "。", "\n")
