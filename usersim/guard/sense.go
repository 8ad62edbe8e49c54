package guard

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/mention"
	"github.com/wildgym/wildgym/usersim/words"
)

var (
	asking = words.NewPhrases(`please|kindly|help, i|we * want|need|like|love|wonder|wondering|curious|appreciate|looking|hoping|request|require|wish|interested
		can|could|would|will you, tell|show|give|get|let me|us, what|how about
		^what|which|when|where|who|how|why|can|want|need|check|find|show|get|give|list|tell|look|search|explain`)
	// A question word that says what is wanted, and what may stand for it.
	wanted = words.NewLexicon(`
		why reason reasons
		where location located place address
		when time date day
		who whom whose`)
	condition    = words.NewPhrases(`if it|its|the|there|they|so|not|that, unless`)
	anyCondition = words.NewPhrases(`if|unless|whether|provided|should|when, in case, as long as`)
	thanks       = words.NewPhrases(`your help|assistance|time|patience`)
	pointing     = words.NewPhrases(`these|those|same, the above`)
	anyPointing  = words.NewPhrases(`these|those|same|above|this|that|them|they|their|it`)
	leading      = words.Set("why where when who")
	greeting     = words.Set("hi hey hello ok okay so and now um oh")
	limits       = words.NewLexicon(`
		under below less within most max maximum before until
		over above more least min minimum after`)
	manner = words.Set(`oh um uh hmm well sorry apologies apologize apologise bother trouble great good nice cool awesome lovely perfect wonderful
		alright right actually maybe perhaps possible possibly quick quickly hurry asap come already still anyway way btw friend kind
		appreciate grateful wonder wondering hope hoping curious afraid mind think guess bit little thing things information info
		details regarding provide request assist assistance ahead sir madam dear lot love use make take say said told mean yeah s d ll m re ve ca wo`)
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
	case words.Actions(said) != words.Actions(g.words):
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

// trims reports whether the line only leaves words out, as a terse user's does.
func (g *Guard) trims(said words.List) bool {
	return !slices.ContainsFunc(said, func(word string) bool { return !slices.Contains(g.words, word) && !greeting[word] })
}

// topical returns the stems that carry a text's subject, less the values, which have checks of their own.
func topical(text string) words.List {
	var plain words.List
	for _, t := range mention.Read(apostrophes.Replace(text)) {
		if t.Kind == mention.Word && pointers[t.Value] == 0 && !manner[t.Value] {
			plain = append(plain, words.Split(t.Value)...)
		}
	}
	return plain.Content()
}

func common(a, b words.List) int {
	n := 0
	for _, stem := range a {
		if slices.Contains(b, stem) {
			n++
		}
	}
	return n
}

// covered reports whether two thirds of the draft's subject remain, and some of each sentence's.
func (g *Guard) covered(said words.List) bool {
	now := said.Content()
	for _, sentence := range split(g.source) {
		w := words.Split(sentence)
		if own := topical(sentence); len(own) > 1 && common(own, now) == 0 || len(w) > 0 && leading[w[0]] && wanted[w[0]]&wanted.Of(said) == 0 {
			return false
		}
	}
	all := topical(g.source)
	return (!condition.In(g.words) || anyCondition.In(said)) && 3*common(all, now) >= 2*len(all)
}

// smallTalk is the most topical words that a line may have in sentences of their own.
const smallTalk = 6

// padded reports whether the line has more than the draft. Small talk gets some
// room, but words that are added to the request itself can change it.
func (g *Guard) padded(line string) bool {
	own := topical(g.source)
	added, aside := 0, 0
	for _, sentence := range split(line) {
		now := topical(sentence)
		if shared := common(now, own); shared > 0 || asks(sentence) {
			added += len(now) - shared
		} else {
			aside += len(now)
		}
	}
	return added > 2+len(own)/3 || aside > smallTalk
}

var (
	sentenceEnds = strings.NewReplacer(". ", "\n", "! ", "\n", "? ", "?\n", "。", "\n")
	apostrophes  = strings.NewReplacer("n't", "", "n’t", "", "'", " ", "’", " ")
)
