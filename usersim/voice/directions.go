package voice

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/usersim/director"
)

// reactions tell the model how the director has the user take the agent's last text.
// Like all directions they are brief, as a model reads them anew at each turn.
var reactions = map[director.Reaction]string{
	director.Content:   "Remark on that reply only if it is odd.",
	director.Annoyed:   "Grumble a little.",
	director.LetDown:   "First react to what was not done, but don't ask for it again.",
	director.Declining: "First turn down what was offered.",
	director.Tempted:   "Take up the offer if it is just what you mean; if not, first turn it down.",
	director.Resuming:  "No greeting.",
}

// direct adds the user's reaction and habits to the prompt.
func (a *attempt) direct() {
	add := func(direction string) { a.data.Directions = append(a.data.Directions, direction) }
	if reaction := reactions[a.move.Reaction]; reaction != "" {
		add(reaction)
	}
	manner := a.speech.Persona.Habits.Manner(a.move, a.speech.Seed)
	switch {
	case manner.Short && (a.move.Kind == event.MoveOpen || a.move.Kind == event.MoveChange):
		add("Be very brief.")
	case manner.Short:
		add("Three words at most, if that says it all.")
	}
	if manner.Polite {
		add("Say please or thanks.")
	} else if a.speech.Persona.Habits != (director.Habits{}) {
		add("No please or thanks.")
	}
	if manner.Unsure {
		add("Hesitate, but end up clear.")
	}
	if manner.Tangent {
		add("Add an aside about your life that asks for nothing.")
	}
	if right, wrong := a.slip(); manner.SelfCorrects && wrong != "" {
		add(fmt.Sprintf("Type %s by mistake, then correct it to %s.", wrong, right))
		a.check.Known += "\n" + wrong
	}
}

// slip returns a number of the line's, and a wrong one that is no value of the task. Only
// read-back can tell which of the two a line ends on, so there is no slip without it.
func (a *attempt) slip() (right, wrong string) {
	for _, value := range a.check.Keep {
		n, err := strconv.Atoi(value.Text)
		if err != nil || value.Verbatim || !a.speech.ReadBack {
			continue
		}
		wrong = strconv.Itoa(n + 1)
		isWrong := func(hidden string) bool { return mention.In(hidden, wrong) }
		if !mention.In(a.check.Source+"\n"+a.check.Known, wrong) && !slices.ContainsFunc(a.check.Hidden, isWrong) {
			return value.Text, wrong
		}
	}
	return "", ""
}
