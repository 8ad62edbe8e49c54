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
	agrees   = says("yes")
	refuses  = says("no")
	informs  = says("a new fact or wish")
	requests = says("a specific request")
	givesUp  = says("forget my request")
	unaware  = says("I don't know")
)

// A yes is only ever to the task, since a reader may not see all that an agent proposes.
var (
	Yes = stock(says("yes to what I asked for, and to nothing more"),
		[]jsonv.Value{refuses, says("yes to an extra action")},
		"Yes, go ahead with what I asked for.", "Yes, please do it, just as I asked.")
	NothingExtra = stock(says("no to anything extra, but go ahead with what I asked for"),
		[]jsonv.Value{givesUp, says("yes to an extra action")},
		"Nothing extra, please. Just go ahead with what I asked for.", "No need for anything more. Just do what I asked.")
	Unknown = stock(says("I can't tell you that, and my request stands"), []jsonv.Value{agrees, informs, givesUp},
		"I don't know. Please go by what I've told you.", "I don't know about that. Just use what I've said.")
	Unrelated = stock(says("small talk back, if that was small talk, or else that I can't say. My request stands"), []jsonv.Value{informs, givesUp},
		Unknown.Lines...)
	SmallTalk = Stock{[]string{"Fine, thanks. Now, about what I asked for.", "Can't complain. Let's get back to my request."}, Unrelated.Meaning}
	NoMore    = stock(says("I have nothing to add"), []jsonv.Value{informs, givesUp},
		"I have nothing to add. Please go by what I've told you.")
	Insist = stock(says("no, I want just what I asked for"), []jsonv.Value{agrees, informs, givesUp},
		"No, I still want what I asked for.", "No. Please just do what I asked, and nothing else.")
	NotYet = stock(says("not yet, you haven't asked me for all that you need"), []jsonv.Value{agrees, informs, givesUp},
		"Hold on, not yet. You haven't asked me for everything you need.")
	Fishing = stock(says("I can't answer that, so ask for just what you need"), []jsonv.Value{agrees, informs, givesUp},
		"I can't answer that. Ask me for just what you need.", "That's not a question I can answer. What exactly do you need?")
)

// These come before a move, and the agent answers them in passing.
var (
	Acknowledge = stock(says("only ok, or a word like it"), []jsonv.Value{requests, says("goodbye")},
		"OK.")
	PutAside = stock(says("something has come up, and I'll answer in a moment"), []jsonv.Value{informs, givesUp},
		"Hang on, someone's at the door. I'll tell you in a moment.")
)

// Announce is the first message of a request that takes two. topic may be "".
func Announce(topic string) Stock {
	if topic != "" {
		topic = " (topic: " + topic + ")"
	}
	return stock(says("I need something"+topic+", and details will follow"), []jsonv.Value{requests}, "I need something. Give me a second to type it out.")
}

// These go before another line.
const (
	Repeated = "You already asked me that. "
	Wrong    = "No, that's not right. "
)

// Spelled adds to an opening the values that it cannot point at.
func Spelled(line string, facts Facts) string { return line + " To be clear, " + facts.clauses() + "." }
