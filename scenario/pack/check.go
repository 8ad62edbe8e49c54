package pack

import (
	"fmt"
	"slices"

	"github.com/wildgym/wildgym/scenario"
)

// Unused returns an error for each template that makes no task, with why its last
// draw was dropped. The generator itself passes over such a template in silence.
func (p *Pack) Unused() []error {
	const dialogues = 200
	splits := p.Splits()
	w, _ := p.weights(Options{})
	unused, reasons := slices.Clone(p.templates), map[*template]error{}
	for i := uint64(0); i < dialogues && len(unused) > 0; i++ {
		g, err := p.start(splits[i%uint64(len(splits))], i)
		if err == nil {
			w.Tasks = 1 + int(i%3)
			err = g.compose(g.plan(w), w.Types)
		}
		unused = slices.DeleteFunc(unused, func(t *template) (made bool) {
			if err == nil {
				made, err = g.try(t)
				reasons[t] = g.missed
			}
			if made {
				g.rewind(len(g.past) - 1)
			}
			return made
		})
		if err != nil {
			return []error{err}
		}
	}
	var errs []error
	for _, t := range unused {
		errs = append(errs, fmt.Errorf("%s: template %s made no task in %d dialogues; its last draw was dropped at %w", t.fn.Position(), t.name(), dialogues, reasons[t]))
	}
	return errs
}

// try adds a task from this template, if it can make one now.
func (g *generator) try(t *template) (bool, error) {
	for _, typ := range t.types {
		for _, intent := range []scenario.Intent{standalone, scenario.Coreference} {
			if intent != standalone && len(g.past) == 0 {
				continue
			}
			made, err := g.addFrom(t, taskKind{typ, intent}, g.references(intent))
			if made || err != nil {
				return made, err
			}
		}
	}
	return false, nil
}
