package english

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english/words"
)

// Customer is what the rules can tell of a user's line. It stands in where no model reads the line back.
type Customer struct {
	AsAgent bool // it offers the other side help, or asks for their details
	Agrees  bool // it says yes, with no reservation
	GoesOn  bool // it asks or agrees to something, so the chat cannot end with it
}

var (
	agentTalk = words.NewPhrases(`how can|may i help|assist, i can|will help|assist you|with, happy|glad to help|assist you|with
		anything else i can help|assist|do, as an ai, me|provide|confirm your order|account|booking|email|zip|name number|id|address|code`)
	// These agree to nothing that is still to be done.
	farewell = words.NewPhrases(`^ok|okay|alright|perfect|fine, that|it|this|all|everything is all? right|fine|ok|okay|good, sounds|looks good|great`)
)

// ReadCustomer reads a user's line.
func ReadCustomer(line string) Customer {
	said := words.Split(line)
	return Customer{
		AsAgent: agentTalk.In(said),
		Agrees:  words.SaysYes(said),
		GoesOn:  words.HasYes(farewell.Without(said)) || strings.ContainsAny(line, "?？"),
	}
}

var (
	chitChat = words.NewPhrases(`how are|is|was|has you|your|things|it * today|going|doing|been|day|weekend|morning|$, having a good|nice|great`)
	seeksYes = words.NewPhrases(`confirm|proceed|yes|correct|okay|ok, go ahead, shall|should i`)
	because  = words.NewPhrases(`because|since|reason`)
	// A brief gives these in words that a question about them does not have.
	briefCues = map[string]words.Phrases{
		"name": words.NewPhrases(`name|named|called, ^i am`), "who": words.NewPhrases(`name|named|called, ^i am`),
		"zip": words.NewPhrases(`zip|zipcode`), "email": words.NewPhrases(`email|com`), "why": because, "reason": because,
	}
)

// IsSmallTalk reports whether an agent's question is about how the user is.
func IsSmallTalk(text string) bool { return chitChat.In(words.Split(text)) }

// SeeksYes reports whether an agent's text wants a go-ahead, whatever else it asks for.
func SeeksYes(text string) bool { return seeksYes.In(words.Split(text)) }

// Recall returns the sentences of a brief that answer what an agent's text asks: those
// that give who the user is or its reason, or else the one that shares most with the
// question. reason, if not "", is the user's reason in the words that a tool wants.
func Recall(r *event.Reading, brief, reason string) []string {
	var asked words.List
	for _, p := range r.Passages {
		if p.Stance == event.Asked {
			asked = append(asked, words.Split(p.Text)...)
		}
	}
	if asked == nil {
		asked = words.Split(r.Said())
	}
	var answer []string
	if reason != "" && (slices.Contains(asked, "why") || slices.Contains(asked, "reason")) {
		answer = append(answer, "The reason: "+reason+".")
	}
	best, most := "", 0
	askedStems := asked.Stems()
	var cues []words.Phrases
	for _, word := range asked {
		if cue, ok := briefCues[word]; ok {
			cues = append(cues, cue)
		}
	}
	for _, s := range briefSentences(brief) {
		s = strings.TrimSpace(s)
		own := words.Split(s)
		if slices.ContainsFunc(cues, func(cue words.Phrases) bool { return cue.In(own) }) && !slices.Contains(answer, s) {
			answer = append(answer, s)
		}
		shared := slices.DeleteFunc(own, func(word string) bool { return !slices.Contains(askedStems, words.Stem(word)) }).Content()
		if len(shared) > most {
			best, most = s, len(shared)
		}
	}
	if answer == nil && best != "" && r.Asks != event.AsksYes && r.Asks != event.AsksOffer {
		return []string{best}
	}
	return answer
}

// briefSentences cuts a brief after each full stop, "!" or "?" that white space follows.
func briefSentences(brief string) []string {
	var all []string
	from := 0
	for at := 1; at+1 < len(brief); at++ {
		stops := brief[at] == '.' || brief[at] == '!' || brief[at] == '?'
		if stops && at > from && strings.IndexByte(" \t\n\f\r", brief[at+1]) >= 0 {
			all, from = append(all, brief[from:at+2]), at+2
		}
	}
	if from < len(brief) {
		all = append(all, brief[from:])
	}
	return all
}

var (
	polite          = words.NewPhrases(`please|thanks|thank|thx|ty|sorry|apologies|kindly|appreciate|appreciated|grateful`)
	acknowledgement = words.Set("ok okay k kk yes yeah yep yup sure right alright fine good great cool nice perfect noted understood got it i see oh ah gotcha thanks thank you thx ty")
)

// IsPolite reports whether a user's line has a word of courtesy.
func IsPolite(line string) bool { return polite.In(words.Split(line)) }

// IsAcknowledgement reports whether a user's line is no more than "ok" or "got it, thanks".
func IsAcknowledgement(line string) bool {
	said := words.Split(line)
	return len(said) > 0 && !slices.ContainsFunc(said, func(word string) bool { return !acknowledgement[word] })
}
