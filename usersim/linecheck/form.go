package linecheck

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wildgym/wildgym/reader/english/words"
)

// Tidy takes off what models put around a line: its speaker's name, and quotation marks.
func Tidy(line string) string {
	line = strings.TrimSpace(line)
	for _, label := range []string{"Customer:", "User:"} {
		line = strings.TrimSpace(strings.TrimPrefix(line, label))
	}
	for _, pair := range [][2]string{{`"`, `"`}, {"“", "”"}} {
		inner, opened := strings.CutPrefix(line, pair[0])
		if inner, closed := strings.CutSuffix(inner, pair[1]); opened && closed && !strings.Contains(inner, pair[1]) {
			return strings.TrimSpace(inner)
		}
	}
	return line
}

var (
	assistantTalk = words.NewPhrases(`how can|may i help|assist, i can|will|could|to help|assist you, happy|glad|here|pleased to help|assist, as an ai|assistant, language model
		anything else i can, if you need|have any|anything|more|further|help|assistance, would you like me to, do you want me to, shall i
		i will|have now? check|checked|look|looked|find|found|search|searched|book|booked|cancel|cancelled|canceled|update|updated|fetch|retrieve|retrieved|process|processed|provide
		let me check|look|find|search|see|get|help, here is|are the|your|a|some, you are welcome, thank you for contacting|choosing|reaching|providing
		your booking|order|request|reservation|flight|account|transaction|refund has|is|was|will, has|have been successfully, i do not have access|real
		i apologize for the|any inconvenience|confusion, hope this|that helps, you asked for|me|about to, i recommend|suggest, dear customer
		would be happy|glad to $|book|check|find|look, i can do, you want me, all set, do|would you want|prefer, would you like, ^you mean|are|have, i will get|be|send|give|make|do, i would suggest|recommend, for you, you are asking, i am adding|booking|checking|cancelling|sending|updating, gotcha, good luck, enjoy your, pleasure assisting|helping, what is your, you have any`)
	reasoning = words.NewPhrases(`the user|customer|draft|persona|brief|assistant, reword|reworded|rewrite|rewritten|rephrase|rephrased|paraphrase
		let me think, step by step, in character, given|this|that style, earlier tries, my instruction|instructions`)
	markup = []string{
		"<think", "</", "<|", "<tool", "```", "**", "##", "{", "[", "\n-", "\n1.",
		"assistant:", "agent:", "user:", "customer:", "style:", "draft:", "keep:", "said:", "thought:", "note:",
	}
)

// form checks that the line is a user's message at all. What the source itself does is allowed.
func (g *Guard) form(line string, said words.List) string {
	switch {
	case len(said) == 0:
		return "it is empty"
	case len(line) > g.maxBytes:
		return "it is too long"
	case !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) }):
		return "it has broken characters"
	case g.adds(reasoning, said):
		return "it has reasoning or talk of its instructions"
	case g.adds(assistantTalk, said):
		return "it speaks as the assistant"
	}
	lower, source := strings.ToLower(line), strings.ToLower(g.source)
	for _, mark := range markup {
		if strings.Contains(lower, mark) && !strings.Contains(source, mark) {
			return "it has labels or markup"
		}
	}
	return ""
}

// adds reports whether the line has one of the phrases where the source does not.
func (g *Guard) adds(phrases words.Phrases, said words.List) bool {
	for {
		from, to := phrases.Find(said)
		if from < 0 {
			return false
		}
		if !g.words.Holds(said[from:to]) {
			return true
		}
		said = said[to:]
	}
}
