package english

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
)

// Wording is a fact that the user knows, and how the user put it.
type Wording struct {
	reader.Fact
	Value, Phrase string
	Implied       bool
}

// Misquotes reports whether a proposal has something else in the place of a fact.
// said is the user's own lines, and innocent holds the values that may stand anywhere.
func Misquotes(f Wording, proposal, said, innocent mention.Text) bool {
	value := mention.Read(f.Value)
	if len(value) == 0 {
		return false
	}
	if at := proposal.Find(value); at >= 0 {
		return reversed(proposal, at, said, value)
	}
	return rivalled(f, value, proposal, said, innocent)
}

var price = regexp.MustCompile(`[$€£¥] ?[\d,.]*\d`)

// WithoutPrices blanks the prices of a proposal, unless the user spoke of one: "$141/night" is no number of nights.
func WithoutPrices(proposal, said string) string {
	if price.MatchString(said) {
		return proposal
	}
	return price.ReplaceAllString(proposal, " price ")
}

var (
	pronoun     = words.NewPhrases(`^it|there|that|this|those|them|him|her $, ^that|those`)
	consentRule = words.NewPhrases(`ask|get|obtain|need|needs|require|requires|wait|seek|without * yes|confirmation|consent|approval|permission, confirm|check with? * user|customer|before|first, ask * before`)
	waivedRule  = words.NewPhrases(`not|never|no * ask|confirm|confirmation, without asking`)
)

// IsPronoun is true of "it" and of "that hotel".
func IsPronoun(phrase string) bool { return pronoun.In(words.Split(phrase)) }

// RequiresYes reports whether a policy tells the agent to get a yes before one of these kinds of change.
func RequiresYes(policy string, actions []event.Action) bool {
	return slices.ContainsFunc(sentences(policy), func(s sentence) bool {
		ruled := actionsOfVerbs(s.words)
		applies := ruled == nil || actions == nil || slices.ContainsFunc(actions, func(a event.Action) bool { return slices.Contains(ruled, a) })
		return applies && consentRule.In(s.words) && !waivedRule.In(s.words)
	})
}

// reversed reports whether "to Boston" has become "from Boston", or the other way round.
func reversed(text mention.Text, at int, said, value mention.Text) bool {
	was, is := valueAt(said, said.Find(value)-1), valueAt(text, at-1)
	kept := text.Find(append(mention.Read(was), value...)) >= 0
	return value[0].Kind == mention.Word && !kept && (was == "to" && is == "from" || was == "from" && is == "to")
}

var (
	rates        = words.Set("per a price") // "a night (4.5 stars)"
	prepositions = words.Set("to from in at for")
	closedSets   = words.NewLexicon(`
		monday tuesday wednesday thursday friday saturday sunday
		economy business premium
		window aisle
		morning afternoon evening`)
)

// rivalled reports whether the text has something else in the place of a value that it lacks.
func rivalled(f Wording, value, text, said, innocent mention.Text) bool {
	own := value[0]
	cues := words.Split(Label(f.Name, f.About) + " " + strings.Join(f.Cues, " ")).Content()
	cued := func(word string) bool { return slices.Contains(cues, words.Stem(word)) }
	var before, after string
	if at := said.Find(value); at >= 0 {
		before, after = valueAt(said, at-1), valueAt(said, at+len(value))
	} else {
		before = valueAt(said, said.Find(mention.Read(f.Phrase))-1)
	}
	weekday := closedSets.Of(words.Split(f.Phrase))
	for i, t := range text {
		if slices.ContainsFunc(innocent, t.Same) {
			continue
		}
		left, right := valueAt(text, i-1), valueAt(text, i+1)
		rival := false
		switch {
		case t.Kind == mention.Word && closedSets[t.Value]&(closedSets[own.Value]|weekday) != 0:
			rival = true
		case t.Kind != own.Kind:
		case t.Kind == mention.Date, t.Kind == mention.Time:
			rival = true
		case t.Kind == mention.Identifier:
			rival = mention.Shape(t.Value) == mention.Shape(own.Value)
		case t.Kind == mention.Number:
			long := len(own.Value) > 4 && mention.Shape(t.Value) == mention.Shape(own.Value)
			rival = long || cued(right) || cued(left) && !rates[valueAt(text, i-2)] || after != "" && words.IsContent(after) && words.Stem(right) == words.Stem(after)
		default:
			rival = IsName(own) && IsName(t) && (prepositions[left] && left == before || cued(left) || left == "mean" && f.Implied)
		}
		if rival {
			return true
		}
	}
	return false
}

// IsName is true of "Boston", but not of a code such as "BOS", which may be the same place.
func IsName(t mention.Token) bool {
	return t.Raw != "" && unicode.IsUpper([]rune(t.Raw)[0]) && t.Raw != strings.ToUpper(t.Raw) && words.IsContent(t.Value) && closedSets[t.Value] == 0
}
