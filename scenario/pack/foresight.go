package pack

import (
	"slices"

	"github.com/wildgym/wildgym/scenario"
)

// Drawing the past again is the main cost of a dialogue. So the generator first tries
// the templates that tend to leave something for the coming tasks to point at. It finds
// that out by trial, on seeds of its own, so the order of episodes makes no difference.

// A followUp is a template, and a task that is to point at it.
type followUp struct {
	template *template
	taskKind
	split string
}

// trials is how often a follow-up is tried.
const trials = 4

// pointability scores a template by how well the tasks in ahead could point at it.
func (g *generator) pointability(t *template, ahead []taskKind) (score int) {
	for i, w := range ahead[:min(len(ahead), 3)] {
		if w.intent == standalone || (i > 0) != (w.intent == scenario.LongRange) {
			continue
		}
		s := followUp{t, w, train}
		if g.split == hard {
			s.split = hard
		}
		works, ok := g.followUps.Load(s)
		if !ok {
			works, _ = g.followUps.LoadOrStore(s, g.works(s))
		}
		if works.(bool) {
			score += [...]int{6, 2, 2}[i] // the next task has no other source
		}
	}
	return score
}

// works reports whether a follow-up can be made at least half of the time. A script's
// error counts as a no here, and is reported when a real dialogue meets it.
func (p *Pack) works(s followUp) bool {
	var made, missed int
	for i := 0; i < trials && 2*made < trials && 2*missed <= trials; i++ {
		g := p.sample(trial{s.template, s.split, i, s.intent == scenario.LongRange})
		if g == nil {
			continue
		}
		if ok, _ := g.add(s.taskKind, nil); ok {
			made++
		} else {
			missed++
		}
	}
	return made >= missed
}

// A trial names a short dialogue that ends with a template's task, or if far, with one more.
type trial struct {
	template *template
	split    string
	number   int
	far      bool
}

// sample returns a copy of a trial's dialogue, or nil if the template made no task in it.
func (p *Pack) sample(t trial) *generator {
	kept, ok := p.samples.Load(t)
	if !ok {
		g, err := p.start(t.split, uint64(t.number))
		if err != nil || !g.reach(t.template) {
			g = nil
		} else if t.far {
			if ok, _ := g.add(taskKind{scenario.Single, scenario.Coreference}, nil); !ok {
				_, _ = g.add(taskKind{scenario.Single, standalone}, nil)
			}
		}
		kept, _ = p.samples.LoadOrStore(t, g)
	}
	g := kept.(*generator)
	if g == nil {
		return nil
	}
	return &generator{Pack: p, builtWorld: g.builtWorld, r: new(*g.r), split: g.split, state: g.state.Fork(), past: slices.Clone(g.past)}
}

// reach adds a task from this template, if need be after a few others that it can build on.
func (g *generator) reach(t *template) bool {
	for range 4 {
		if made, err := g.try(t); made || err != nil {
			return made
		}
		_, _ = g.add(taskKind{scenario.Single, standalone}, nil)
	}
	return false
}

// templatesFor returns the templates to try for a task: in the hard split held-out
// ones first, then by pointability, then at random.
func (g *generator) templatesFor(typ scenario.Type, ahead []taskKind) []*template {
	type ranked struct {
		*template
		rank int
	}
	all := make([]ranked, 0, len(g.templates))
	for _, i := range g.r.Perm(len(g.templates)) {
		if t := g.templates[i]; t.serves(typ) && (!t.heldOut || g.split == hard) {
			r := ranked{t, g.pointability(t, ahead)}
			if t.heldOut && len(g.past) >= g.easeUntil {
				r.rank += 100
			}
			all = append(all, r)
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return b.rank - a.rank })
	templates := make([]*template, len(all))
	for i, r := range all {
		templates[i] = r.template
	}
	return templates
}
