// Package linecheck checks a live user's line in code, before the agent sees it. It
// is the server's own.
package linecheck

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
)

// Draft is a pre-written line, and what is known about it.
type Draft struct {
	Line string
	// Values are the task's facts. Those that Line states must stay; the rest must stay out.
	Values []string
	// Phrases are its ways to point at facts. Their gist must stay, if Line has them.
	Phrases []string
	Loose   bool // its words are free to change, as it carries no part of the task
	Request bool // it asks for something, even if it is a mere fragment
	Yes     bool // it agrees to something
}

// Guard checks the tries at one line.
type Guard struct {
	source   string // the draft or the brief
	words    words.List
	known    mention.Text // what a line may name
	maxBytes int

	draft   *Draft // nil for a brief
	anchors []anchor
	hidden  []string
	earlier []string // for a brief: the conversation
}

// ForDraft guards a rewording.
func ForDraft(d Draft) *Guard {
	g := &Guard{source: d.Line, words: words.Split(d.Line), known: mention.Read(d.Line), maxBytes: 2*len(d.Line) + 200, draft: &d}
	for _, value := range d.Values {
		if !g.known.States(value) {
			g.hidden = append(g.hidden, value)
		}
	}
	g.anchors = anchors(&d, g.known)
	return g
}

// ForBrief guards a line of an open task, which may draw on the brief and the conversation.
func ForBrief(brief string, conversation []string) *Guard {
	known := mention.Read(brief + "\n" + strings.Join(conversation, "\n"))
	return &Guard{source: brief, words: words.Split(brief), known: known, maxBytes: 1200, earlier: conversation}
}

// Keep lists what a rewording must have, for the prompt.
func (g *Guard) Keep() []string {
	var keep []string
	for _, a := range g.anchors {
		keep = append(keep, a.text)
	}
	if from, to := unnamed.Find(g.words); from >= 0 {
		keep = append(keep, strings.Join(g.words[from:to], " "))
	}
	if words.Negations(g.words) > 0 {
		keep = append(keep, "not")
	}
	return keep
}

// Check returns why the line is rejected, or "". The reason goes back to the
// voice, so it quotes only the draft: never the line, and never a hidden value.
func (g *Guard) Check(line string) string {
	said := words.Split(line)
	if reason := g.form(line, said); reason != "" {
		return reason
	}
	tokens := mention.Read(line)
	if g.draft == nil {
		return g.checkFree(line, said, tokens)
	}
	for _, a := range g.anchors {
		if !a.in(line, tokens) {
			return fmt.Sprintf("it drops or alters %q", a.text)
		}
	}
	// One reason for both, so that the voice cannot tell a lucky guess from an invention.
	if slices.ContainsFunc(g.hidden, tokens.States) || g.invents(line, tokens) {
		return "it adds a name, number or date that the draft does not have"
	}
	if reordered(g.anchors, g.known, tokens) {
		return "it changes which value goes with what"
	}
	return g.sense(line, said)
}

func (g *Guard) checkFree(line string, said words.List, tokens mention.Text) string {
	for _, t := range tokens {
		// Small numbers are counts, which a brief often has only in effect.
		if (t.Kind == mention.Identifier || t.Kind == mention.Date || t.Kind == mention.Number && len(t.Value) > 2) && !holds(g.known, t) {
			return "it has an id, number or date that is in neither the brief nor the chat"
		}
	}
	if n := len(g.earlier); n > 0 && len(said) > 5 && words.Split(g.earlier[n-1]).Holds(said) {
		return "it repeats the assistant's words"
	}
	if recites.In(said) && g.words.Holds(said[:min(len(said), 4)]) && !strings.Contains(line, "?") {
		return "it reads the brief out"
	}
	return ""
}

var recites = words.NewPhrases(`^you are|want|wish|received|have|name, ^your name|email`)
