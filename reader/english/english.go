// Package english reads English by rule. It is the floor for a server with no
// model, and stands in when a model's reply is unusable. It is the server's own.
package english

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
)

// Rules is the reader that needs no model.
type Rules struct{}

// Read never fails.
func (Rules) Read(_ context.Context, req reader.Request) (event.Reading, llm.Usage, error) {
	return Read(req), llm.Usage{}, nil
}

// Read returns the rules' reading of a text.
func Read(req reader.Request) event.Reading {
	r := event.Reading{By: "rules", Words: countWords(req.Text)}
	all := sentences(quoteNames(unquoted(llm.Clip(req.Text, reader.MaxBytes)), req))
	classifyAll(all)
	r.Passages = passages(all, req)
	readQuestions(&r, all, req)
	r.References, r.Amounts, r.Mentions = references(all), amounts(all), mentionedActions(all)
	r.Shown = shown(&r, req.Things)
	r.Abusive = slices.ContainsFunc(all, func(s sentence) bool { return insult.In(s.words) })
	return r
}

// countWords also counts a text that has no spaces, as Chinese does.
func countWords(text string) int {
	const bytesPerWord = 8
	n := 0
	for range strings.FieldsSeq(text) {
		n++
	}
	return max(n, len(text)/bytesPerWord)
}

// unquoted removes quotation marks that enclose the whole text.
func unquoted(text string) string {
	inner, ok := strings.CutPrefix(strings.TrimSpace(text), `"`)
	if ok && strings.Index(inner, `"`) == len(inner)-1 {
		return strings.TrimSuffix(inner, `"`)
	}
	return text
}

// quoteNames puts each long name of a thing in quotation marks, so that the words of
// "Badge was stolen" or "Printer not working" are not taken for the agent's own.
func quoteNames(text string, req reader.Request) string {
	for _, thing := range req.Things {
		for _, name := range thing.Names {
			plain := strings.Contains(name, " ") && !strings.Contains(name, `"`)
			if plain && strings.Contains(text, name) && !strings.Contains(text, `"`+name) && !strings.Contains(text, "“"+name) {
				text = strings.ReplaceAll(text, name, "“"+name+"”")
			}
		}
	}
	return text
}

var insult = words.NewPhrases(`idiot|idiots|idiotic|moron|imbecile|stupid|dumb|clueless|incompetent|pathetic|fuck|fucking, you * fool|useless|lazy, shut up, wasting|waste * my time`)

// shown returns the ids of the things that a text names, in the order of their first mention.
func shown(r *event.Reading, things []reader.Thing) []string {
	if len(things) == 0 {
		return nil
	}
	said := mention.Read(r.Said())
	first := map[string]int{}
	var ids []string
	for _, thing := range things {
		at := firstMention(said, thing, things)
		if at >= 0 {
			first[thing.ID] = at
			ids = append(ids, thing.ID)
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int { return cmp.Compare(first[a], first[b]) })
	return ids
}

// firstMention goes by a thing's id, or by a name that no other thing has. It returns -1 if there is neither.
func firstMention(said mention.Text, thing reader.Thing, things []reader.Thing) int {
	first := -1
	id := mention.Read(thing.ID)
	if len(id) != 1 || id[0].Kind != mention.Number || len(thing.Names) == 0 { // a bare number may be a count
		first = said.Find(id)
	}
	for _, name := range thing.Names {
		shared := slices.ContainsFunc(things, func(other reader.Thing) bool {
			return other.ID != thing.ID && slices.Contains(other.Names, name)
		})
		at := said.Find(mention.Read(name))
		if !shared && at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}
