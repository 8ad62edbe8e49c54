package director

import (
	"slices"
	"strconv"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/voice/script"
)

// Persona is a way of writing, and a temper. Logs store it, so its JSON is a file format.
type Persona struct {
	Name  string
	Style string // for the live voice
	// Patience is the number of needless turns that the user puts up with in a task.
	Patience int
	Habits   Habits `json:",omitzero"`
}

// Habits say how often a live user does what people do. Each is a chance, from 0 to 1.
type Habits struct {
	// These colour a line.
	Short       float64 `json:"short,omitempty" yaml:"short"`
	Polite      float64 `json:"polite,omitempty" yaml:"polite"`
	Unsure      float64 `json:"unsure,omitempty" yaml:"unsure"`
	Tangent     float64 `json:"tangent,omitempty" yaml:"tangent"`
	SelfCorrect float64 `json:"self_correct,omitempty" yaml:"self_correct"`
	// These take a turn of their own.
	Acknowledge float64 `json:"acknowledge,omitempty" yaml:"acknowledge"`
	Split       float64 `json:"split,omitempty" yaml:"split"`
	PutAside    float64 `json:"put_aside,omitempty" yaml:"put_aside"`
	// Anywhere allows those turns outside domains too, where a program may count on a dialogue's turns.
	Anywhere bool `json:"anywhere,omitempty" yaml:"-"`
}

// Valid reports whether every habit is a chance.
func (h Habits) Valid() bool {
	rates := []float64{h.Short, h.Polite, h.Unsure, h.Tangent, h.SelfCorrect, h.Acknowledge, h.Split, h.PutAside}
	return !slices.ContainsFunc(rates, func(rate float64) bool { return !(rate >= 0 && rate <= 1) })
}

// Manner is how one line is written.
type Manner struct{ Short, Polite, Unsure, Tangent, SelfCorrects bool }

// Manner draws how a move is put. A short line has no room for the longer habits, and a yes or a no stays plain.
func (h Habits) Manner(m *Move, from uint64) Manner {
	r := seed.New(from, "manner")
	manner := Manner{Short: r.Float() < h.Short, Polite: r.Float() < h.Polite}
	informs := m.Kind == event.MoveOpen || m.Kind == event.MoveContinue || m.Reply != ""
	if informs && !manner.Short {
		manner.Unsure = r.Float() < h.Unsure
		manner.Tangent = r.Float() < h.Tangent
		manner.SelfCorrects = r.Float() < h.SelfCorrect
	}
	return manner
}

// Aside draws whether the user says something else first, and waits for the agent's
// reply before it makes the move. The draw depends on nothing but its arguments.
func (h Habits) Aside(m *Move, task int, from uint64) (aside Move, drawn bool) {
	r := seed.New(from, "aside", strconv.Itoa(task), m.Reply)
	t := m.After.task
	opens := m.Kind == event.MoveOpen && t.Type != scenario.Chat
	var stock script.Stock
	switch {
	case t.Type == scenario.Open || len(t.Prelude) > 0 || t.Domain == "" && !h.Anywhere:
		return aside, false
	case opens && m.Reaction == Content && r.Float() < h.Acknowledge:
		stock = script.Acknowledge
	case opens && t.Intent == "" && m.Reaction != Tempted && r.Float() < h.Split:
		stock, aside.Reaction = script.Announce(t.Domain), m.Reaction
	case m.Reply != "" && everyRouteAsks(t, m.Reply) && r.Float() < h.PutAside:
		stock = script.PutAside
	default:
		return aside, false
	}
	aside.Kind, aside.Line, aside.Meaning = event.MoveAside, stock.Lines[0], stock.Meaning
	aside.Stock, aside.Fair, aside.After, aside.Turn = true, true, m.After, m.Turn
	return aside, true
}

// everyRouteAsks reports whether a reply follows a question on each route that Solve can give.
func everyRouteAsks(t *scenario.Task, reply string) bool {
	asks := func(n scenario.Node) bool { return n.Kind == scenario.Ask && n.Reply == reply }
	return len(t.Golden) > 0 && slices.ContainsFunc(t.Golden[0], asks) && (t.Detour == nil || slices.ContainsFunc(t.Detour, asks))
}
