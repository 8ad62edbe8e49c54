package pack

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
)

// A naming is values that a task put into the conversation: one of its slots,
// or a thing that its answer had to name.
type naming struct {
	kind    *kind
	slot    *slot // nil if the answer named it
	values  []string
	listed  bool // the user gave the list in this order
	shownIn *int // set if it was said only if the task went well
}

// A shownValue is an attribute that an answer had to state for a thing.
type shownValue struct {
	subject, attribute string
	value              starlark.Value
}

// A reference is words that have exactly one reading at this point of the dialogue.
type reference struct {
	kind    *kind
	values  []string
	phrases []string
	far     bool // a phrase is long, so it leads the line, and "that city" takes the slot
	shownIn *int
}

func (r *reference) equal(other *reference) bool {
	return r == other || r != nil && other != nil && slices.Equal(r.values, other.values)
}

// A phrasing is a way to put a template: a wording, and where its hidden slots come from.
type phrasing struct {
	wording  *wording
	bound    []*reference // by slot; nil for one that is drawn afresh
	withheld int          // a slot, or -1
}

// values returns the distinct values of a kind in a task.
func (d *draft) values(k *kind) []string {
	var all []string
	for _, m := range d.namings {
		for _, v := range m.values {
			if m.kind == k && !slices.Contains(all, v) {
				all = append(all, v)
			}
		}
	}
	return all
}

// onlyOfItsKind reports whether the task has no other thing of the naming's kind.
func (d *draft) onlyOfItsKind(m *naming) bool {
	return !d.ambiguous(m) && len(d.values(m.kind)) == len(m.values)
}

func (d *draft) ambiguous(m *naming) bool {
	return slices.Contains(d.template.muddles, m.kind) || d.answeredAlike(m)
}

// answeredAlike reports whether the answer was another value of the naming's shape.
// After "when does a call at 2 pm end?", "that time" is as likely the end.
func (d *draft) answeredAlike(m *naming) bool {
	taskKind := shapeOf(m.values[0])
	if taskKind == "" || taskKind == "number" && d.typ != scenario.Chat { // a tool's numbers measure other things
		return false
	}
	return slices.ContainsFunc(d.states, func(spellings []string) bool { return shapeOf(spellings[0]) == taskKind && !d.has(spellings[0]) })
}

func shapeOf(value string) string {
	switch {
	case value == "" || strings.Trim(value, "0123456789-:.") != "":
		return ""
	case strings.Contains(value, ":"):
		return "time"
	case strings.Count(value, "-") == 2:
		return "date"
	}
	return "number"
}

func (g *generator) last() *draft { return g.past[len(g.past)-1] }

// references lists what the user can point at: in the last task for coreference,
// and for long-range intent in earlier ones, less what the last task also has.
func (g *generator) references(intent scenario.Intent) []reference {
	switch intent {
	case scenario.Coreference:
		return g.last().references(nil)
	case scenario.LongRange:
		var refs []reference
		for i, d := range g.past[:len(g.past)-1] {
			if taskNames := g.taskNames(i); taskNames != nil {
				revised := func(r reference) bool {
					return slices.ContainsFunc(g.past[i+1:], func(later *draft) bool { return later.revises(d, r.kind) })
				}
				refs = append(refs, slices.DeleteFunc(d.references(taskNames), revised)...)
			}
		}
		return slices.DeleteFunc(refs, func(r reference) bool { return slices.ContainsFunc(r.values, g.last().has) })
	}
	return nil
}

// revises reports whether the task changed a record of an earlier one, and brought a new value of the kind.
// Once a booking is moved, "the date from my request to book" is as likely the new date.
func (d *draft) revises(earlier *draft, k *kind) bool {
	return slices.ContainsFunc(d.changes, func(c world.Change) bool {
		return slices.ContainsFunc(earlier.changes, func(e world.Change) bool { return e.Table == c.Table && e.ID == c.ID })
	}) && slices.ContainsFunc(d.values(k), func(value string) bool { return !earlier.has(value) })
}

func (d *draft) has(value string) bool {
	return slices.ContainsFunc(d.namings, func(m naming) bool { return slices.Contains(m.values, value) })
}

// taskNames returns names for task i that fit no other: "my earlier hotel search".
func (g *generator) taskNames(i int) []string {
	topic := g.past[i].template.topics[0]
	same := func(d *draft) bool { return slices.Contains(d.template.topics, topic) }
	before, after := slices.ContainsFunc(g.past[:i], same), slices.ContainsFunc(g.past[i+1:], same)
	var taskNames []string
	switch {
	case !before && !after:
		taskNames = []string{"my earlier " + topic}
	case !before:
		taskNames = []string{"my first " + topic}
	case !after:
		taskNames = []string{"my last " + topic}
	}
	if i == 0 {
		taskNames = append(taskNames, "my very first request")
	}
	return taskNames
}

var ordinals = []string{"first", "second", "third", "fourth", "fifth"}

// references lists the ways to point into this task: from the next one if taskNames
// is nil, and else from afar.
func (d *draft) references(taskNames []string) []reference {
	var refs []reference
	// add takes the words for use from the next task, and those that go before a place.
	add := func(m *naming, values []string, shownIn *int, near []string, far ...string) {
		phrases := near
		if taskNames != nil {
			phrases = nil
			for _, words := range far {
				for _, place := range taskNames {
					phrases = append(phrases, words+" "+place)
				}
			}
		}
		refs = append(refs, reference{m.kind, values, phrases, taskNames != nil, shownIn})
	}
	for i := range d.namings {
		m := &d.namings[i]
		if m.kind == nil {
			continue
		}
		noun, plural := m.kind.noun, m.kind.plural
		switch onlyOfItsKind := d.onlyOfItsKind(m); {
		case len(m.values) > 1 && onlyOfItsKind:
			add(m, m.values, m.shownIn, []string{"those " + plural, "those same " + plural}, "the "+plural+" from")
		case len(m.values) > 1:
		case onlyOfItsKind && m.slot == nil:
			add(m, m.values, m.shownIn, []string{"that " + noun, "the " + noun + " you just gave me"}, "the "+noun+" you gave me for")
		case onlyOfItsKind:
			add(m, m.values, m.shownIn, []string{"that " + noun, "that same " + noun}, "the "+noun+" from")
		case m.slot == nil && d.onlyShown(m):
			add(m, m.values, m.shownIn, []string{"the " + noun + " you just gave me"}, "the "+noun+" you gave me for")
		case m.slot != nil && m.slot.role():
			add(m, m.values, m.shownIn, []string{"that " + m.slot.noun}, "the "+m.slot.noun+" from")
		}
		for j := 0; m.listed && len(d.values(m.kind)) == len(m.values) && j < min(len(m.values), len(ordinals)); j++ {
			names := []string{ordinals[j]}
			if left := len(m.values) - 1 - j; left == 0 {
				names = append(names, "last")
			} else if left == 1 && j > 0 {
				names = append(names, "second-to-last")
			}
			var near, far []string
			for _, name := range names {
				near, far = append(near, "the "+name+" "+noun+" I just named"), append(far, "the "+name+" "+noun+" I named in")
			}
			add(m, m.values[j:j+1], m.shownIn, near, far...)
		}
		for _, c := range m.kind.compare {
			if order := d.order(m, c.attribute); order != 0 {
				for j, word := range [...]string{c.lower, c.higher} {
					if order > 0 {
						j = 1 - j
					}
					add(m, m.values[j:j+1], new(d.index), []string{"the " + word + " of those two " + plural}, "the "+word+" of the two "+plural+" from")
				}
			}
		}
	}
	return refs
}

// onlyShown reports whether the answer brought up no other thing of the naming's kind.
func (d *draft) onlyShown(m *naming) bool {
	return !d.ambiguous(m) && !slices.ContainsFunc(d.namings, func(other naming) bool {
		return other.kind == m.kind && other.slot == nil && other.values[0] != m.values[0]
	})
}

// order compares a pair of things by a number that the answer had to state for both, or is 0.
func (d *draft) order(m *naming, attribute string) int {
	if len(m.values) != 2 || !d.onlyOfItsKind(m) {
		return 0
	}
	a, okA := starlark.AsFloat(d.lastShown(m.values[0], attribute))
	b, okB := starlark.AsFloat(d.lastShown(m.values[1], attribute))
	if !okA || !okB {
		return 0
	}
	return cmp.Compare(a, b)
}

func (d *draft) lastShown(subject, attribute string) starlark.Value {
	for _, n := range d.shownValues {
		if n.subject == subject && n.attribute == attribute {
			return n.value
		}
	}
	return nil
}

// phrasings lists the ways to put a template that have the wanted intent.
func (g *generator) phrasings(t *template, w taskKind, refs []reference) []phrasing {
	var all []phrasing
	// add keeps a phrasing. For a clarify task, it also needs a slot to withhold.
	add := func(f phrasing) {
		f.withheld = -1
		if w.typ == scenario.Clarify {
			var open []int
			for i := range t.slots {
				if f.bound[i] == nil && t.canWithhold(i) {
					open = append(open, i)
				}
			}
			if open == nil {
				return
			}
			f.withheld = seed.Pick(g.r, open)
		}
		all = append(all, f)
	}
	whole := func() phrasing {
		return phrasing{wording: &t.say[g.r.IntN(len(t.say))], bound: make([]*reference, len(t.slots))}
	}
	if w.intent == standalone {
		for range drawsPerTemplate {
			add(whole())
		}
	}
	for i, s := range t.slots {
		for j := range refs {
			if ref := &refs[j]; ref.kind == s.kind && !s.later && (s.list || len(ref.values) == 1) {
				f := whole()
				f.bound[i] = ref
				add(f)
			}
		}
	}
	if w.intent == scenario.Partial || w.intent == scenario.Coreference {
		for group, wordings := range [...][]wording{t.follow, t.again} {
			for i := range wordings {
				again := group == 1
				if f, intent := g.last().continuation(t, &wordings[i], again); intent == w.intent {
					add(f)
				}
			}
		}
	}
	return all
}

// continuation binds the slots that a wording leaves out to what this task had.
// It returns the intent that this makes, which is standalone if they cannot be bound.
func (d *draft) continuation(t *template, w *wording, again bool) (phrasing, scenario.Intent) {
	if again && d.template != t {
		return phrasing{}, standalone
	}
	f, intent := phrasing{wording: w, bound: make([]*reference, len(t.slots))}, scenario.Partial
	for i, s := range t.slots {
		if s.later || w.states(i) {
			continue
		}
		j := slices.IndexFunc(d.namings, func(m naming) bool {
			if m.slot != nil && m.slot.name == s.name && m.kind == s.kind && (again || s.role() && len(d.template.change) == 0 && !d.answeredAlike(&m)) {
				return m.slot.list == s.list
			}
			return !again && m.kind == s.kind && s.list == (len(m.values) > 1) && d.onlyOfItsKind(&m)
		})
		if j < 0 {
			return phrasing{}, standalone
		}
		f.bound[i] = &reference{kind: s.kind, values: d.namings[j].values, shownIn: d.namings[j].shownIn}
		if pronoun := w.pronoun(i); pronoun != "" {
			f.bound[i].phrases, intent = []string{pronoun}, scenario.Coreference
		}
	}
	return f, intent
}
