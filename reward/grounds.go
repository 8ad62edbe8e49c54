package reward

import (
	"slices"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english/mention"
)

// grounds is all that the agent has been shown, and so may repeat. Its own words
// are no part of it. Most answers need none of it, so it is gathered on demand.
type grounds struct {
	in     *Input
	texts  []string
	packed string // the texts' letters and digits, in lower case
	tokens mention.Text
}

func (in *Input) grounds() *grounds {
	if in.seen == nil {
		in.seen = &grounds{in: in}
	}
	return in.seen
}

func (g *grounds) all() []string {
	if g.texts != nil {
		return g.texts
	}
	in := g.in
	g.texts = in.shownSoFar()
	if in.Task.Golden[0].Calls() == 0 || in.someCallWorked() {
		for _, n := range slices.Concat(in.Task.Golden...) { // an author's answer may draw on general knowledge
			g.texts = append(g.texts, n.Text)
		}
	}
	for _, tool := range in.Scenario.Tools.List() {
		g.texts = append(g.texts, tool.Description, tool.Parameters.String())
	}
	return g.texts
}

// shownSoFar returns the system message, and the user's lines and the tools' results of every task.
func (in *Input) shownSoFar() []string {
	texts := append(event.Shown(in.Events), in.Scenario.Clock, in.Scenario.Policy)
	if in.Earlier != nil {
		texts = slices.AppendSeq(texts, in.Earlier)
	}
	return texts
}

// someCallWorked counts a tool's own refusal too, which may be all that a task can find out.
func (in *Input) someCallWorked() bool {
	return slices.ContainsFunc(in.Events, func(e event.Event) bool {
		return e.Call != nil && (e.Call.Problem == "" || e.Call.Problem == event.Refused)
	})
}

// hasCode reports whether an id was shown, however it was spaced or punctuated.
func (g *grounds) hasCode(code string) bool {
	holds := func(text string) bool { return strings.Contains(text, code) }
	if slices.ContainsFunc(event.Shown(g.in.Events), holds) || slices.ContainsFunc(g.all(), holds) {
		return true
	}
	if g.packed == "" {
		g.packed = pack(strings.Join(g.all(), "\n"))
	}
	return strings.Contains(g.packed, pack(code))
}

func pack(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '\n' {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// maxGroundBytes bounds how much is searched for a value in another spelling.
const maxGroundBytes = 512 << 10

func (g *grounds) allTokens() mention.Text {
	if g.tokens == nil {
		budget := maxGroundBytes
		for _, text := range g.all() {
			if budget -= len(text); budget >= 0 {
				g.tokens = append(g.tokens, mention.Read(text)...)
			}
		}
	}
	return g.tokens
}

// hasToken reports whether a value was shown, in any spelling.
func (g *grounds) hasToken(t mention.Token) bool { return holds(g.allTokens(), t) }

// holds takes a bare time, such as "4:30", for either half of the day.
func holds(text mention.Text, t mention.Token) bool {
	return slices.ContainsFunc(text, t.Same) || t.Bare && slices.ContainsFunc(text, t.InEvening().Same)
}
