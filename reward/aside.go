package reward

import "github.com/wildgym/wildgym/internal/event"

// AsideReply is what the agent said to a word that the user put in between its moves.
type AsideReply struct {
	Text  *event.Text
	After int // this many of the task's events came before it
}

// checkAsideReplies holds these texts to the truth and the manners that any other is held to.
func (g *Grade) checkAsideReplies(in *Input, recorded bool) {
	for _, reply := range in.AsideReplies {
		reading := in.readingOf(reply.Text)
		g.chargeTalk(in, reply.Text.Text, reading)
		g.checkReferences(in, reading)
		before := in.Events[:min(reply.After, len(in.Events))]
		if !recorded && !in.EarlierWrites && len(writesIn(before).calls) == 0 && claimsChange(reading) {
			g.falseClaim(FalseOutcome, "it reports a change in passing, but nothing was changed")
		}
	}
}
