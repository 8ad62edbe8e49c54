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
var reactions = map[director.Reaction]string{
	director.Content:   "If the assistant's last message has anything odd or surprising, remark on it first.",
	director.Annoyed:   "The assistant has been hard work. Grumble a little.",
	director.LetDown:   "The assistant says that something was not done. Say first what you think of that, without asking for it again.",
	director.Declining: "The assistant offered or asked something that you don't want. Turn it down first, in a word or two.",
	director.Tempted:   "The assistant made an offer. If it is just what you now want, take it up; if not, turn it down first.",
	director.Resuming:  "Pick up where you left off, with no greeting.",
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
		add("Use as few words as will do.")
	case manner.Short:
		add("Use three words or fewer, if they can say it all.")
	}
	if manner.Polite {
		add("Be polite: say please, or thank the assistant.")
	} else if a.speech.Persona.Habits != (director.Habits{}) {
		add("Use no please, thanks or sorry this time.")
	}
	if manner.Unsure {
		add("Hesitate a little, but leave no doubt in the end about what you mean.")
	}
	if manner.Tangent {
		add("Add an aside about your own life, which asks for nothing.")
	}
	if right, wrong := a.slip(); manner.SelfCorrects && wrong != "" {
		add(fmt.Sprintf("Type %s by mistake where %s belongs, and plainly correct yourself in the same message.", wrong, right))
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
