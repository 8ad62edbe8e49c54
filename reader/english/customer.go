package english

import (
	"strings"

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
