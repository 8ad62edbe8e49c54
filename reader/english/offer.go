package english

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english/words"
)

// These frame an offer, or stand for whatever was asked.
var offerFrame = words.NewPhrases(`shall|like|want|wish|need|ready|ok|okay|alright|now|also|then|still|proceed|continue|confirm, go ahead|on`)

// OffersOther reports whether an offer is of a deed that the rules have no kind for, and
// that the talk so far has no word of: "Shall I email them?"
func OffersOther(r *event.Reading, talk string) bool {
	if r.Asks != event.AsksOffer || r.Proposes != nil {
		return false
	}
	known := words.Split(talk).Stems()
	return slices.ContainsFunc(r.Passages, func(p event.Passage) bool {
		deed := offerFrame.Without(words.Split(p.Text)).Content()
		return p.Stance == event.Asked && len(deed) > 0 && !slices.Contains(known, deed[0])
	})
}
