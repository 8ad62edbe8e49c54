package linecheck

import (
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
)

var (
	// A question word that says what is wanted, and what may stand for it.
	wanted = words.NewLexicon(`
		why reason reasons
		where location located place address
		when time date day
		who whom whose`)
	leading      = words.Set("why where when who")
	condition    = words.NewPhrases(`if it|its|the|there|they|so|not|that, unless`)
	anyCondition = words.NewPhrases(`if|unless|whether|provided|should|when, in case, as long as`)
	price        = words.NewPhrases(`price|prices|rate|rates|fare|fares|cost|costs|total|fee|fees, how much`)
	// A joint puts one more thing into a request.
	joint  = regexp.MustCompile(`(?i)\b(?:and|plus|including|with (?:its|their))\b`)
	manner = words.Set(`oh um uh hmm well sorry apologies apologize apologise bother trouble great good nice cool awesome lovely perfect wonderful
		alright right actually maybe perhaps possible possibly quick quickly hurry asap come already still anyway way btw friend kind
		appreciate grateful wonder wondering hope hoping curious afraid mind think guess bit little thing things information info
		details regarding provide request assist assistance ahead sir madam dear lot love use make take say said told mean yeah s d ll m re ve ca wo`)
	apostrophes = strings.NewReplacer("n't", "", "n’t", "", "'", " ", "’", " ")
)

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
		if dropsPart(sentence, said) {
			return false
		}
	}
	all := topical(g.source)
	return (!condition.In(g.words) || anyCondition.In(said)) && 3*common(all, now) >= 2*len(all)
}

// dropsPart reports whether nothing is left of one of the things that a sentence joins.
// The grade may ask for each, however few of the draft's words it takes.
func dropsPart(sentence string, said words.List) bool {
	parts := joint.Split(sentence, -1)
	return len(parts) > 1 && slices.ContainsFunc(parts, func(part string) bool {
		own := topical(part)
		return len(own) > 0 && common(own, said.Content()) == 0 && (!price.In(words.Split(part)) || !price.In(said))
	})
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
