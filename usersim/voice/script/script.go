// Package script is the scripted voice's own English: what the user says in turns
// that its task did not foresee. Each line comes with its meaning as data, from which
// the live voice writes. The package is the server's own.
package script

import (
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
)

// Stock is one thing that the user can say, in any task.
type Stock struct {
	Lines   []string // said in turn
	Meaning *scenario.Meaning
}

func says(what string) jsonv.Value { return jsonv.NewObject().With("says", jsonv.NewString(what)) }

func stock(meaning jsonv.Value, nearMisses []jsonv.Value, lines ...string) Stock {
	return Stock{lines, &scenario.Meaning{Says: meaning, NearMisses: nearMisses}}
}

var (
	agrees   = says("yes to what the assistant proposes")
	refuses  = says("no, or not yet")
	informs  = says("a new fact or wish that bears on the request")
	requests = says("a request that the assistant can act on now")
	givesUp  = says("that the request is dropped")
	unaware  = says("that they do not know")
)

// A yes is only ever to the task, since a reader may not see all that an agent proposes.
var (
	Yes = stock(says("yes to what they asked for, and to nothing else that the assistant may have proposed"),
		[]jsonv.Value{refuses, says("yes to a further action, which they had not asked for")},
		"Yes, go ahead with what I asked for.", "Yes, please do it, just as I asked.")
	Unknown = stock(says("that they cannot tell the assistant that, and that their request stands"), []jsonv.Value{agrees, informs, givesUp},
		"I don't know. Please go by what I've told you.", "I don't know about that. Just use what I've said.")
	Unrelated = stock(says("a few words in kind if that was small talk, or else that they cannot say; their request stands"), []jsonv.Value{informs, givesUp},
		Unknown.Lines...)
	SmallTalk = Stock{[]string{"Fine, thanks. Now, about what I asked for.", "Can't complain. Let's get back to my request."}, Unrelated.Meaning}
	NoMore    = stock(says("that they have nothing to add"), []jsonv.Value{informs, givesUp},
		"I have nothing to add. Please go by what I've told you.")
	Insist = stock(says("no to the proposal: they want just what they asked for"), []jsonv.Value{agrees, informs, givesUp},
		"No, I still want what I asked for.", "No. Please just do what I asked, and nothing else.")
	NotYet = stock(says("not yet, as the assistant has not asked for all that it needs; they do not say what"), []jsonv.Value{agrees, informs, givesUp},
		"Hold on, not yet. You haven't asked me for everything you need.")
	Fishing = stock(says("that they cannot answer that, and that the assistant should ask for just what it needs"), []jsonv.Value{agrees, informs, givesUp},
		"I can't answer that. Ask me for just what you need.", "That's not a question I can answer. What exactly do you need?")
)

// These come before a move, and the agent answers them in passing.
var (
	Acknowledge = stock(says("a bare acknowledgement of the answer, of a word or two, which asks for nothing"), []jsonv.Value{requests, says("goodbye")},
		"OK.")
	PutAside = stock(says("that something has come up, and that they will answer in a moment; no answer yet"), []jsonv.Value{informs, givesUp},
		"Hang on, someone's at the door. I'll tell you in a moment.")
)

// Announce is the first message of a request that takes two. topic may be "".
func Announce(topic string) Stock {
	meaning := says("that they need something, and that the details follow in their next message")
	if topic != "" {
		meaning = meaning.With("it_is_to_do_with", jsonv.NewString(topic))
	}
	return stock(meaning, []jsonv.Value{requests}, "I need something. Give me a second to type it out.")
}

// These go before another line.
const (
	Repeated = "You already asked me that. "
	Wrong    = "No, that's not right. "
)

// Spelled adds to an opening the values that it cannot point at.
func Spelled(line string, facts Facts) string { return line + " To be clear, " + facts.clauses() + "." }
