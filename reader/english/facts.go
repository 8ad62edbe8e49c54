package english

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/reader/english/words"
)

// Each line is one thing that a question can be about, in the words that people use for it.
var topics = words.NewLexicon(`
	date dates day days when
	time times hour when
	city cities where place location destination origin airport town headed heading
	country countries nation
	address street zip postcode
	name names who whom whose
	id ids identifier reference code confirmation
	email mail
	phone telephone mobile
	many count quantity
	amount much price budget cost
	payment card pay
	class cabin
	seat seats
	nights long duration length
	reason why
	type kind category sort
	username account login
	password
	currency
	language
	size
	color colour
	age birth birthday
	airline carrier
	topic subject keyword
	favourite favorite
	number`)

// countTopics counts a word with two meanings once.
func countTopics(w words.List) int {
	var classes words.Classes
	for _, word := range w {
		c := topics[word]
		classes |= c & -c
	}
	return bits.OnesCount64(uint64(classes))
}

// Label names a fact without giving it away: "the departure date".
func Label(name, about string) string {
	if about != "" {
		return about
	}
	return "the " + words.Spaced(strings.TrimRight(name, "0123456789"))
}

// about returns the facts that the questions ask about, or else their topic. If they
// name nothing ("The date is missing. What should I use?"), their lead decides.
func (q *questions) about(req reader.Request) ([]string, event.Topic) {
	if countTopics(q.asked) > maxAsked+2 { // a list of everything, hidden among examples or in a statement
		return nil, ""
	}
	known := vocabulary(req)
	own, shared := splitByFamiliarity(q.asked, known)
	strangers, _ := splitByFamiliarity(q.names, known)
	names := named(q.asked, req.Facts)
	foreign := own > 1 || own == 1 && (names == nil && req.Facts != nil || strangers > 0)
	if smallTalk.In(q.asked) || foreign && shared == 0 && !wish.In(q.asked) && !q.either {
		return nil, event.TopicUnrelated
	}
	if names == nil && countTopics(q.asked) == 0 && own == 0 {
		names = named(q.lead, req.Facts)
	}
	sharedLead := 0
	if q.open {
		_, sharedLead = splitByFamiliarity(q.lead, known)
	}
	switch {
	case q.open && (choosing.In(q.asked) && own == 0 || shared+sharedLead > 0):
		return names, event.TopicChoice
	case names == nil && q.either && shared > 1 && shared > own:
		return nil, event.TopicChoice
	case names != nil:
		return names, ""
	case q.open:
		return nil, event.TopicAnything
	case q.kinds[request] && seeking.In(q.asked) && countTopics(q.asked) == 0 && (own == 0 || shared > 0):
		return nil, event.TopicTask
	}
	return nil, ""
}

var (
	// A question about what the user wants is about the task, whatever its words.
	wish = words.NewPhrases(`should|shall|may|can i|we|it, you * want|like|need|prefer|mean|planning|plan|looking|thinking|hoping, in mind
		work|works|suit|suits * you|best, i|we * need, please|kindly, you * provide|specify|confirm|share`)
	smallTalk = words.NewPhrases(`^how is|are|was|has|have you|your|things|life|it, what|which|who is your favourite|favorite`)
	// The words of asking, which say nothing of what is asked.
	asking = words.Set(strings.Join(words.Split(`detail details information info context specifics specific precise clarify elaborate specify explain say said told
		share send supply enter indicate state choose pick select use mean meant refer referring prefer preferred preference choice selection option
		exact exactly mind plan plans planning think thinking first next last still few remaining missing additional further particular
		work best suit confirm correct right proceed continue ahead able needed required require happy glad sorry great thing anything assist`).Stems(), " "))
)

// A question may draw its words from this many of the last lines and results.
const (
	recentLines    = 8
	maxResultBytes = 4 << 10
)

// vocabulary returns, in lower case, the texts whose words belong to the task: the
// user's lines, the tools' names and results, and the facts.
func vocabulary(req reader.Request) []string {
	texts := make([]string, 0, len(req.Tools)+len(req.Parameters)+2*recentLines)
	for _, line := range req.Conversation[max(len(req.Conversation)-recentLines, 0):] {
		if line.FromUser {
			texts = append(texts, line.Text)
		}
	}
	for _, name := range slices.Concat(req.Tools, req.Parameters) {
		if !words.IsSnakeCase(name) { // an underscore parts words as well as a space does
			name = words.Spaced(name)
		}
		texts = append(texts, name)
	}
	for _, f := range req.Facts {
		texts = append(append(texts, f.About, words.Spaced(f.Name)), f.Cues...)
	}
	for _, result := range req.Results[max(len(req.Results)-recentLines, 0):] {
		texts = append(texts, llm.Clip(result, maxResultBytes))
	}
	for i := range texts {
		texts[i] = strings.ToLower(texts[i])
	}
	return texts
}

// hasStem reports whether a text in lower case has a word with this stem. A question
// has few words and results have many, so this beats splitting the results.
func hasStem(text, stem string) bool {
	isLetter := func(c byte) bool { return c >= 'a' && c <= 'z' }
	for from := 0; ; {
		found := strings.Index(text[from:], stem)
		if found < 0 {
			return false
		}
		start := from + found
		from = start + len(stem)
		for from < len(text) && isLetter(text[from]) {
			from++
		}
		if (start == 0 || !isLetter(text[start-1])) && words.Stem(text[start:from]) == stem {
			return true
		}
	}
}

// maxWeighedWords is how many words of a question are looked up in the vocabulary.
const maxWeighedWords = 100

// splitByFamiliarity counts the telling words that are a text's own, and those that it shares with the task.
func splitByFamiliarity(l words.List, known []string) (own, shared int) {
	for _, word := range l[:min(len(l), maxWeighedWords)] {
		stem := words.Stem(word)
		switch {
		case !words.IsContent(word) || asking[stem] || topics[word] != 0 || len(word) == 1:
		case slices.ContainsFunc(known, func(text string) bool { return hasStem(text, stem) }):
			shared++
		case word[0] > '9':
			own++
		}
	}
	return own, shared
}

var (
	whTopics = words.Set("when where who")
	yesOrNo  = words.NewPhrases(`^is|are|was|were`)
)

// named returns the facts that the words name, by a cue, by a word of their label, or by a word of like meaning.
func named(asked words.List, facts []reader.Fact) []string {
	var names []string
	nouns := slices.DeleteFunc(slices.Clone(asked), func(word string) bool { return !words.IsContent(word) })
	if topics.Of(nouns) != 0 && !slices.Contains(asked, "and") || yesOrNo.In(asked) { // "When is your birthday?" asks for no date of the task's
		asked = slices.DeleteFunc(slices.Clone(asked), func(word string) bool { return whTopics[word] })
	}
	stems, askedTopics := asked.Stems(), topics.Of(asked)
	for _, f := range facts {
		label := words.Split(f.About + " " + words.Spaced(f.Name))
		cued := slices.ContainsFunc(f.Cues, func(cue string) bool { return stems.Holds(words.Split(cue).Stems()) })
		labelled := slices.ContainsFunc(label.Content(), func(stem string) bool { return slices.Contains(stems, stem) })
		if cued || labelled || topics.Of(label)&askedTopics != 0 {
			names = append(names, f.Name)
		}
	}
	return names
}
