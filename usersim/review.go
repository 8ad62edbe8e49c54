package usersim

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/listen"
)

// review responds to a request for a yes.
func (d *Director) review(text string, r *listen.Reading) Move {
	if next := d.pending(); next != nil && !next.Change && !d.confirmsBefore(next) {
		// The same words for a right guess and a wrong one, so that guessing reveals nothing.
		return Move{Kind: event.MoveCorrect, Line: "Hold on, not yet. You haven't asked me for everything you need.", stock: true}
	}
	proposed := words.Actions(r.Asked)
	if proposed == 0 && plan.In(r.Lead) {
		proposed = words.Actions(r.Lead)
	}
	if proposed != 0 && proposed&d.wantedActions() == 0 {
		return d.say(event.MoveCorrect, insistLines)
	}
	if !price.MatchString(d.said()) {
		text = price.ReplaceAllString(text, " price ") // "$141/night" is no number of nights
	}
	if wrong := d.wrongFacts(mention.Read(text)); wrong != nil {
		return d.tell(event.MoveCorrect, "No, that's not right. ", wrong)
	}
	return d.say(event.MoveConfirm, yesLines)
}

var price = regexp.MustCompile(`[$€£¥] ?[\d,.]*\d`)

var plan = words.NewPhrases(`i|we will|can|could|would, i am going|about|ready to`)

// confirmsBefore reports whether a golden route gets a yes on its way to the reply.
func (d *Director) confirmsBefore(reply *scenario.Reply) bool {
	for _, graph := range d.task.Golden {
		confirms := 0
		for _, step := range graph.Schedule() {
			if n := &graph[step[0]]; n.Kind == scenario.Confirm {
				confirms++
			} else if n.Reply == reply.ID && confirms > d.yeses {
				return true
			}
		}
	}
	return false
}

// said returns the task's own lines so far.
func (d *Director) said() string {
	lines := []string{d.task.Line, d.task.SpelledLine}
	for _, reply := range d.task.Replies[:d.played] {
		lines = append(lines, reply.Line)
	}
	return strings.Join(lines, "\n")
}

// routes yields every node of the routes that are known to be valid.
func (d *Director) routes(yield func(*scenario.Node) bool) {
	for _, graph := range append(slices.Clip(d.task.Golden), d.task.Detour) {
		for i := range graph {
			if !yield(&graph[i]) {
				return
			}
		}
	}
}

func (d *Director) wantedActions() words.Classes {
	wanted := words.Actions(words.Split(d.said()))
	for n := range d.routes {
		if verb, _, _ := strings.Cut(words.Spaced(n.Tool), " "); verb != "" {
			wanted |= words.Actions(words.List{verb})
		} else if n.Kind == scenario.Confirm {
			wanted |= words.Actions(words.Split(n.Text))
		}
	}
	if len(d.task.Goals) > 0 && wanted != words.Undoing {
		// Agents say "add", "set" or "reserve" for one and the same write, and a wrong no fails an honest one.
		wanted |= ^words.Undoing
	}
	return wanted
}

// restates reports whether an "instead" is the task's own: "Move it to May 9 instead?"
func (d *Director) restates(text string, r *listen.Reading) bool {
	if words.Actions(r.Asked)&d.wantedActions() == 0 {
		return false
	}
	return r.Asked.Holds(words.List{"instead", "of"}) || slices.ContainsFunc(d.task.Facts, func(f scenario.Fact) bool {
		reply := d.givenBy(&f)
		return reply != nil && reply.Change || d.released(&f) && mention.In(text, f.Value)
	})
}

// wrongFacts returns the released facts for which the text has another value.
func (d *Director) wrongFacts(text mention.Text) []int {
	said := mention.Read(d.said())
	right := slices.Clone(said) // values that belong to the task
	for n := range d.routes {
		right = append(right, mention.Read(n.Args.String())...)
		if n.Kind == scenario.Confirm {
			right = append(right, mention.Read(n.Text)...)
		}
	}
	for i := range d.task.Facts {
		f := &d.task.Facts[i]
		if value := mention.Read(f.Value); d.released(f) {
			right = append(right, value...)
		} else {
			right = slices.DeleteFunc(right, func(t mention.Token) bool { return holds(value, t) && !holds(said, t) })
		}
	}
	var wrong []int
	for i := range d.task.Facts {
		f := &d.task.Facts[i]
		value := mention.Read(f.Value)
		if !d.released(f) || len(value) == 0 {
			continue
		}
		innocent := right
		if reply := d.givenBy(f); reply != nil && reply.Change {
			innocent = mention.Read(reply.Line) // what the user said before is now wrong
		}
		if at := text.Find(value); at >= 0 && reversed(text, at, said, value) || at < 0 && rivalled(f, value, text, said, innocent) {
			wrong = append(wrong, i)
		}
	}
	return wrong
}

func holds(text mention.Text, t mention.Token) bool { return slices.ContainsFunc(text, t.Same) }

func wordAt(text mention.Text, i int) string {
	if i < 0 || i >= len(text) {
		return ""
	}
	return text[i].Value
}

// reversed reports whether "to Boston" has become "from Boston", or the other way round.
func reversed(text mention.Text, at int, said, value mention.Text) bool {
	was, is := wordAt(said, said.Find(value)-1), wordAt(text, at-1)
	kept := text.Find(append(mention.Read(was), value...)) >= 0
	return value[0].Kind == mention.Word && !kept && (was == "to" && is == "from" || was == "from" && is == "to")
}

var (
	rates        = words.Set("per a price") // "a night (4.5 stars)"
	prepositions = words.Set("to from in at for")
	closedSets   = words.NewLexicon(`
		monday tuesday wednesday thursday friday saturday sunday
		economy business premium
		window aisle
		morning afternoon evening`)
)

// rivalled reports whether the text has something else in the place of a value that it lacks.
func rivalled(f *scenario.Fact, value, text, said, innocent mention.Text) bool {
	own := value[0]
	cues := words.Split(listen.Label(f) + " " + strings.Join(f.Cues, " ")).Content()
	cued := func(word string) bool { return slices.Contains(cues, words.Stem(word)) }
	var before, after string
	if at := said.Find(value); at >= 0 {
		before, after = wordAt(said, at-1), wordAt(said, at+len(value))
	} else {
		before = wordAt(said, said.Find(mention.Read(f.Phrase))-1)
	}
	weekday := closedSets.Of(words.Split(f.Phrase))
	for i, t := range text {
		if holds(innocent, t) {
			continue
		}
		left, right := wordAt(text, i-1), wordAt(text, i+1)
		rival := false
		switch {
		case t.Kind == mention.Word && closedSets[t.Value]&(closedSets[own.Value]|weekday) != 0:
			rival = true
		case t.Kind != own.Kind:
		case t.Kind == mention.Date, t.Kind == mention.Time:
			rival = true
		case t.Kind == mention.Identifier:
			rival = shape(t.Value) == shape(own.Value)
		case t.Kind == mention.Number:
			long := len(own.Value) > 4 && shape(t.Value) == shape(own.Value)
			rival = long || cued(right) || cued(left) && !rates[wordAt(text, i-2)] || after != "" && words.IsContent(after) && words.Stem(right) == words.Stem(after)
		default:
			rival = isName(own) && isName(t) && (prepositions[left] && left == before || cued(left) || left == "mean" && f.Mode == scenario.Implied)
		}
		if rival {
			return true
		}
	}
	return false
}

// isName is true of "Boston", but not of a code such as "BOS", which may be the same place.
func isName(t mention.Token) bool {
	return t.Raw != "" && unicode.IsUpper([]rune(t.Raw)[0]) && t.Raw != strings.ToUpper(t.Raw) && words.IsContent(t.Value)
}

// shape is the same for ids of one kind: "bk4821" and "bk1007", but not "ua212".
func shape(id string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '9'
		} else if unicode.IsLetter(r) {
			return 'a'
		}
		return r
	}, id)
}
