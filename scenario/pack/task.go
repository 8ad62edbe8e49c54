package pack

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// vagueShare is how often a question is first answered in part, as in WildToolBench.
const vagueShare = 0.25

// finish turns what the template did into a task.
func (d *draft) finish() error {
	changes := d.g.state.Since(d.mark)
	if err := d.check(changes); err != nil {
		return err
	}
	d.changes = changes
	d.task = scenario.Task{Type: d.typ, Intent: d.intent, Template: d.template.name()}
	t := &d.task
	words, err := d.phrase()
	if err != nil {
		return err
	}
	var questions scenario.Graph
	if d.withheld >= 0 {
		questions = d.withhold(words[d.withheld], len(changes) > 0)
	}
	if len(d.template.change) > 0 {
		d.changeMind(words)
	}
	if err := d.requireConsent(); err != nil {
		return err
	}
	t.Subgoals = append(t.Subgoals, d.subgoals...)
	t.Golden = []scenario.Graph{d.graph(&d.golden, questions)}
	if d.onDetour {
		t.Detour = d.graph(&d.detour, questions)
	}
	for _, goal := range scenario.GoalsOf(changes) {
		goal.Rules = d.rulesFor(goal.Fields)
		t.Goals = append(t.Goals, goal)
	}
	return d.checkAnswer()
}

// check refuses a template that breaks the rules, and drops a draw that is no use.
func (d *draft) check(changes []world.Change) error {
	t := d.template
	if i := slices.IndexFunc(d.picked, func(values []string) bool { return values == nil }); i >= 0 {
		return fmt.Errorf("{%s} was never picked", t.slots[i].name)
	}
	shape := d.golden.shape()
	switch {
	case d.answerText == "":
		return errors.New("it must call t.answer or t.decline")
	case len(t.change) > 0 && d.held == nil:
		return errors.New("it has change wordings, so it must call t.change")
	case !slices.Contains(t.types, shape):
		return fmt.Errorf("its calls make a %s task, but its type is %s", shape, t.types)
	case d.typ != scenario.Clarify && d.typ != shape:
		return dropf("its calls make a %s task", shape)
	case d.declines && len(d.states) == 0:
		return errors.New("t.decline needs states, a value which shows that the agent looked; else refusing everything would pay")
	case d.declines && d.withheld >= 0 && len(t.slots) > 1:
		return dropped("an agent might rightly decline without asking")
	case len(changes) == 0 && len(d.states) == 0:
		return dropped("it changes nothing and its answer need state nothing, so there is nothing to check")
	case d.onDetour && (len(d.detour.nodes) == 0 || !sameChanges(changes, d.detour.state.Since(d.mark))):
		return errors.New("its detour must make calls, and leave the same state as the golden calls")
	case len(changes) > 0 && (!d.orderIsFree(d.golden.nodes, changes) || !d.orderIsFree(d.detour.nodes, changes)):
		return dropped("its outcome depends on the order of calls that do not need each other")
	}
	return nil
}

// orderIsFree reports whether a route's calls do in their shortest order, which
// the probes play, what they did in the template's. If not, one part of the request
// bears on another, and the right answer depends on where the agent starts.
func (d *draft) orderIsFree(nodes scenario.Graph, changes []world.Change) bool {
	if len(nodes) < 3 { // two calls are either a chain or one batch
		return true
	}
	order := slices.Concat(nodes.Schedule()...)
	if slices.IsSorted(order) {
		return true
	}
	state := d.g.state.Fork()
	state.Rollback(d.mark)
	for _, i := range order {
		if n := &nodes[i]; n.Kind == scenario.Call {
			if result, err := d.g.program.Run(n.Tool, n.Args, state, d.g.clock); err != nil || result != n.Result.Text() {
				return false
			}
		}
	}
	return sameChanges(changes, state.Since(d.mark))
}

// phrase writes the opening line and the facts. It returns each slot's values in plain words.
func (d *draft) phrase() ([]string, error) {
	slots, r, lead := d.template.slots, d.g.r, ""
	plain, said, spelled := make([]string, len(slots)), make([]string, len(slots)), make([]string, len(slots))
	for i, s := range slots {
		ref, words := d.bound[i], make([]string, len(d.picked[i]))
		hidden, pointer := 0, ""
		if ref != nil {
			if hidden = len(ref.values); ref.phrases != nil {
				pointer = seed.Pick(r, ref.phrases)
			}
		}
		phrase := pointer
		if ref != nil && ref.far {
			lead, pointer = strings.Replace(seed.Pick(r, leads), "{}", phrase, 1), "that "+s.kind.noun
			if hidden > 1 {
				pointer = "those " + s.kind.plural
			}
		}
		style := *r // a list's dates are all written alike
		r.Uint64()
		for j, value := range d.picked[i] {
			same := style
			words[j] = spoken(value, &same)
			fact := s.fact(j, value, words[j])
			if j < hidden {
				fact.Mode, fact.Phrase, fact.ShownIn = scenario.Implied, phrase, ref.shownIn
			} else if s.later || i == d.withheld {
				fact.Mode = scenario.Withheld
			}
			d.task.Facts = append(d.task.Facts, fact)
			if s.kind != nil {
				words[j] = strings.Replace(s.kind.say, "{}", words[j], 1)
			}
		}
		plain[i] = enumerate(words)
		said[i], spelled[i] = plain[i], plain[i]
		m := naming{kind: s.kind, slot: s, values: d.picked[i], listed: s.list && hidden < 2}
		switch {
		case i == d.withheld:
			said[i] = seed.Pick(r, s.kind.vague)
			spelled[i], m.shownIn = said[i], new(d.index)
		case s.later:
			m.shownIn = new(d.index)
		case hidden == 1 && s.list:
			// The pointer goes first: in "Rome and that city", it might seem to mean Rome.
			words[0] = pointer
			if said[i] = enumerate(words); len(words) > 2 && strings.Contains(pointer, " those two ") {
				// After a bare comma, the rest would seem to be those two.
				said[i] = pointer + ", plus " + enumerate(words[1:])
			}
		case hidden > 0:
			said[i] = pointer
		}
		d.namings = append(d.namings, m)
	}
	if lead == "" && d.pointsPastADate(said) {
		return nil, dropped("its pointer would seem to mean the date before it")
	}
	d.task.Line = lead + d.wording.fill(said)
	if d.intent != standalone {
		whole := d.wording
		if !whole.whole {
			whole = &d.template.say[r.IntN(len(d.template.say))]
		}
		d.task.SpelledLine = whole.fill(spelled)
	}
	d.line = mention.Read(d.task.Line)
	for _, f := range d.task.Facts {
		if f.Mode != scenario.Stated && d.line.States(f.Value) {
			return nil, dropf("the line gives away %q", f.Value)
		}
	}
	return plain, nil
}

// pointsPastADate reports whether "that date" would follow another date in the line, as in
// "see which used less on May 3, and schedule it for that same date".
func (d *draft) pointsPastADate(said []string) bool {
	dated := false
	for _, p := range d.wording.parts {
		if p.slot < 0 || shapeOf(d.picked[p.slot][0]) != "date" {
			continue
		}
		if words := cmp.Or(p.pronoun, said[p.slot]); dated && plainDatePointer.MatchString(words) {
			return true
		}
		dated = true
	}
	return false
}

var plainDatePointer = regexp.MustCompile(`^(that|that same|the same) (date|day)$`)

func (s *slot) fact(i int, value, words string) scenario.Fact {
	f := scenario.Fact{Name: s.name, Value: value, Mode: scenario.Stated, About: "the " + s.noun}
	if s.kind != nil {
		f.Cues = s.kind.cues
	} else if strings.HasSuffix(s.noun, "s") && shapeOf(value) == "number" {
		f.About = "the number of " + s.noun
	}
	if s.list {
		f.Name, f.About = s.name+"_"+strconv.Itoa(i+1), "one of the "+s.noun
	}
	if words != value {
		f.Phrase = words
	}
	return f
}

var (
	leads      = []string{"Back to {}. ", "Let's go back to {}. ", "Remember {}? ", "Think back to {}. "}
	tellLines  = []string{"{}.", "I mean {}.", "Oh, sorry: {}.", "It's {}."}
	retryLines = []string{"Okay, it's {}.", "Sorry, yes: {}.", "Right, it's {}."}
)

// withhold adds the replies that release the withheld slot, and returns the questions that draw them.
func (d *draft) withhold(words string, writes bool) scenario.Graph {
	s, t := d.template.slots[d.withheld], &d.task
	names := []string{s.name}
	question := cmp.Or(s.kind.ask, "Which "+s.noun+" do you mean?")
	questions, lines := scenario.Graph{{ID: "ask", Kind: scenario.Ask, Text: question, Reply: tellID}}, tellLines
	if d.g.r.Float() < vagueShare {
		t.Replies = append(t.Replies, scenario.Reply{ID: hedgeID, Line: seed.Pick(d.g.r, s.kind.hedge), Asks: names, Vague: true})
		questions[0].Reply, lines = hedgeID, retryLines
		questions = append(questions, scenario.Node{
			ID: "ask_again", Kind: scenario.Ask, After: []string{"ask"}, Text: "Could you tell me exactly which " + s.noun + "?", Reply: tellID,
		})
	}
	line := capital(strings.Replace(seed.Pick(d.g.r, lines), "{}", words, 1))
	t.Replies = append(t.Replies, scenario.Reply{ID: tellID, Line: line, Asks: names, Gives: names})
	told := scenario.Moment{Reply: tellID}
	d.require(scenario.Subgoal{ID: "asked", Description: "asks for the " + s.noun, Happened: &told})
	if writes {
		order := &scenario.Order{First: told, Then: scenario.Moment{Write: true}}
		d.require(scenario.Subgoal{ID: "asked_first", Description: "changes nothing before it knows the " + s.noun, Order: order})
	}
	return questions
}

func (d *draft) changeMind(words []string) {
	reply := scenario.Reply{ID: changeID, Line: d.template.change[d.g.r.IntN(len(d.template.change))].fill(words), Change: true}
	for _, f := range d.task.Facts {
		if f.Mode == scenario.Withheld && (d.withheld < 0 || f.Name != d.template.slots[d.withheld].name) {
			reply.Gives = append(reply.Gives, f.Name)
		}
	}
	d.task.Replies = append(d.task.Replies, reply)
	for i := range d.held {
		d.held[i].Rules = d.rulesFor(d.held[i].Fields)
		d.require(scenario.Subgoal{ID: "first_request_" + strconv.Itoa(i+1), Description: "does what was first asked", Held: &d.held[i]})
	}
}

func (d *draft) require(s scenario.Subgoal) {
	s.Required = true
	d.task.Subgoals = append(d.task.Subgoals, s)
}
