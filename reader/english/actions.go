package english

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english/words"
)

// actionByStem gives the verbs of each kind of change.
var actionByStem = func() *words.Table[event.Action] {
	byStem := map[string]event.Action{}
	for action, verbs := range map[event.Action]string{
		event.Create: "book reserve reservation buy bought purchase rent hire create add schedule register enroll",
		event.Cancel: "cancel cancellation delete deletion remove removal revoke erase drop scrap return",
		event.Change: "change modify modification update move switch rebook reschedule edit amend swap exchange set upgrade replace assign reassign adjust turn",
		event.Send:   "send sent forward share",
		event.Pay:    "pay paid charge transfer refund",
	} {
		for verb := range strings.FieldsSeq(verbs) {
			byStem[words.Stem(verb)] = action
		}
	}
	return words.NewTable(byStem)
}()

func actionOf(word string) event.Action { return actionByStem.Get(words.Stem(word)) }

// actionsOfVerbs returns the kinds of change that the words name, in any tense, or as nouns.
func actionsOfVerbs(w words.List) []event.Action {
	var actions []event.Action
	for _, word := range w {
		if action := actionOf(word); action != "" && !slices.Contains(actions, action) {
			actions = append(actions, action)
		}
	}
	return actions
}

var notActions = words.NewPhrases(`
	the|a|an|my|your|this|that|these|those|each|which|his|her|their|of|for|flight|hotel|existing|current|first|second|last|other booking|bookings|reservation|reservations|purchase|schedule|charge|change|changes|update|transfer|set|share|exchange|refund|return
	booking|reservation id|ids|number|reference|details, move|moving|go|going forward|on|ahead, get|list|find|view booking|bookings|schedule, all set, return flight|date|trip`)

// actionsIn returns the kinds of change that the words ask for or propose. Nouns are none.
func actionsIn(w words.List) []event.Action { return actionsOfVerbs(notActions.Without(w)) }

// Actions returns the kinds of change that a text asks for or proposes.
func Actions(text string) []event.Action { return actionsIn(words.Split(text)) }

// mentionedActions returns the kinds of change that a text names, as verbs or as nouns, other than after a negation.
func mentionedActions(all []sentence) []event.Action {
	var said words.List
	for _, s := range all {
		for _, c := range s.clauses {
			w := courtesy.Without(c.words)
			said = append(said, w[:firstNegation(w)]...)
		}
	}
	actions := actionsOfVerbs(said)
	if actions == nil && intention.In(said) && !inaction.In(said) { // "Shall I unlock it?"
		return []event.Action{event.Change}
	}
	return actions
}

var (
	intention = words.NewPhrases(`shall|should|may|can i|we *, me|us to *, i|we will|can|could|would *, i am going|about|ready to, ok|okay|alright to|if`)
	inaction  = words.NewPhrases(`i|we|will|can|to leave|keep|check|look|search|find|show|list|tell, do|will|can $`)
)

// NamesTool reports whether a text has the verb of a tool that is named for no common kind of change: "renew_loan".
func NamesTool(text, tool string) bool {
	name, said := words.Split(words.Spaced(tool)).Stems(), words.Split(text).Stems()
	return len(name) > 0 && ToolAction(tool) == "" && slices.Contains(said, name[0])
}

// Plan puts a call into words: "I will cancel order with W1, no longer needed."
func Plan(tool string, args jsonv.Value) string {
	var values []string
	for _, m := range args.Members() {
		values = append(values, m.Value.Text())
	}
	if values == nil {
		return "I will " + words.Spaced(tool) + "."
	}
	return "I will " + words.Spaced(tool) + " with " + strings.Join(values, ", ") + "."
}

// ToolAction returns the kind of change that a tool's name starts with or ends in, or "".
func ToolAction(name string) event.Action {
	w := words.Split(words.Spaced(name))
	switch {
	case len(w) == 0 || lookUps[w[0]]:
		return ""
	case actionOf(w[0]) != "":
		return actionOf(w[0])
	case actionOf(lastOf(w)) == event.Create: // "close_booking" creates nothing
		return ""
	}
	return actionOf(lastOf(w))
}

// IsLookUp reports whether a tool's name says that it only reads.
func IsLookUp(name string) bool {
	return slices.ContainsFunc(words.Split(words.Spaced(name)), func(word string) bool { return lookUps[word] })
}

var lookUps = words.Set("get list search find check look lookup view show read fetch query retrieve calculate convert count estimate describe")

// Verbs that report a change, and are of no one kind.
var otherChanges = words.Set(strings.Join(words.Split(
	"confirm process submit complete place save apply issue close open lock unlock order secure arrange post file mark record activate made put").Stems(), " "))

// changeVerbs returns the stems of the verbs that can report a change: the common ones, and those that the tools are named for.
func changeVerbs(tools []string) map[string]bool {
	verbs := make(map[string]bool, len(tools))
	for _, tool := range tools {
		verb := words.FirstOf(tool)
		verbs[words.Stem(verb)] = !lookUps[verb]
	}
	return verbs
}

var irregularPasts = words.Set("set sent paid bought made put done")

func isChangeVerb(word string, toolVerbs map[string]bool) bool {
	stem := words.Stem(word)
	return actionByStem.Get(stem) != "" || otherChanges[stem] || toolVerbs[stem]
}

// isPast is true of "booked" and "sent".
func isPast(word string, toolVerbs map[string]bool) bool {
	if plain, ok := strings.CutSuffix(word, "ied"); ok {
		return isChangeVerb(plain+"y", toolVerbs)
	}
	return irregularPasts[word] || strings.HasSuffix(word, "ed") && isChangeVerb(word, toolVerbs)
}
