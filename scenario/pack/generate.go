package pack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/internal/mix"
)

// The splits.
const (
	train = "train"
	test  = "test"
	hard  = "hard"
)

// The number of tasks in a dialogue.
const (
	DefaultTasks = mix.DefaultTasks
	MaxTasks     = mix.MaxTasks
)

// ErrOptions marks options that the pack cannot meet.
var ErrOptions = scenario.ErrOptions

// Options choose a scenario. The zero value of each is its default.
type Options = scenario.Options

const standalone scenario.Intent = ""

// A generator makes one dialogue.
type generator struct {
	*Pack
	*builtWorld
	r         *seed.Rand
	split     string
	state     *world.State
	past      []*draft // the tasks so far
	easeUntil int      // before this task, a held-out template has no priority
	missed    error    // why the last draw was dropped
}

// Generate returns the scenario for these options. It is the same in every process.
func (p *Pack) Generate(o Options) (*scenario.Scenario, error) {
	o.Split = cmp.Or(o.Split, train)
	if p.pools[o.Split] == nil {
		return nil, fmt.Errorf("%w: pack %s has no split %q; it has %s", ErrOptions, p.name, o.Split, strings.Join(p.Splits(), ", "))
	}
	if o.Difficulty != 0 {
		return nil, fmt.Errorf("%w: difficulty is for domains, and %s is a pack of templates", ErrOptions, p.name)
	}
	w, err := p.weights(o)
	if err != nil {
		return nil, err
	}
	id := fmt.Sprintf("%s/%s/%d", p.name, o.Split, o.Seed)
	g, err := p.start(o.Split, o.Seed)
	if err == nil {
		err = g.compose(g.plan(w), w.Types)
	}
	if err != nil {
		return nil, fmt.Errorf("%w (in %s)", err, id)
	}
	sc := g.scenario()
	sc.ID, sc.Origin, sc.Fingerprint = id, id, digest(p.fingerprint, o.Split, o.Seed, w.Tasks, w.Types, w.Intents)
	if p.formerly != "" {
		sc.Formerly = digest(p.formerly, o.Split, o.Seed, w.Tasks, w.Types, w.Intents)
	}
	return sc, nil
}

func (p *Pack) start(split string, from uint64) (*generator, error) {
	r := seed.New(from, "pack", split)
	s, err := p.pools[split][r.IntN(poolSize)]()
	if err != nil {
		return nil, err
	}
	return &generator{Pack: p, builtWorld: s, r: r, split: split, state: world.NewState(s.base)}, nil
}

func (g *generator) scenario() *scenario.Scenario {
	sc := &scenario.Scenario{
		Category: g.name, Splits: []string{g.split}, Clock: g.clock, Policy: g.policy,
		Tools: g.tools, State: g.base, Runner: g.program, Tasks: make([]scenario.Task, len(g.past)),
	}
	for i, d := range g.past {
		sc.Tasks[i] = d.task
	}
	return sc
}

// weights leaves the types that the pack lacks out of the default mix, and refuses them in another.
func (p *Pack) weights(o Options) (mix.Weights, error) {
	all, err := mix.Read(o)
	w := all.Types
	for i := range w {
		if w[i] > 0 && !slices.ContainsFunc(p.templates, func(t *template) bool { return t.serves(mix.Types[i]) && (!t.heldOut || o.Split == hard) }) {
			if w[i] = 0; len(o.TypeMix) > 0 {
				return all, fmt.Errorf("%w: pack %s has no template for %s tasks in the split %s", ErrOptions, p.name, mix.Types[i], o.Split)
			}
		}
	}
	return all, err
}

// A taskKind is what the mixes ask of one task.
type taskKind struct {
	typ    scenario.Type
	intent scenario.Intent
}

func (g *generator) plan(w mix.Weights) []taskKind {
	var planned []taskKind
	for _, want := range w.Plan(g.r) {
		planned = append(planned, taskKind{want.Type, want.Intent})
	}
	return planned
}

// maxRedraws is how often the past is drawn again for the sake of one task.
const maxRedraws = 12

// compose makes the tasks. Where the past offers nothing to point at, settling for
// another type or intent would skew the mix. So it swaps with a later task, or
// else draws the past again.
func (g *generator) compose(planned []taskKind, types []float64) error {
	redraws := make([]int, len(planned))
	for i := 0; i < len(planned); i = len(g.past) {
		ok, err := g.addOrSwap(planned[i:])
		switch {
		case ok || err != nil:
		case planned[i].intent != standalone && redraws[i] < maxRedraws:
			redraws[i]++
			if redraws[i] > 2 { // the few held-out templates may be what stands in the way
				g.easeUntil = i
			}
			g.rewind(max(0, i-1-redraws[i]/3))
		default:
			err = g.addNearest(planned[i], types)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addOrSwap adds the first planned task, if need be after swapping its intent or type with a later one's.
func (g *generator) addOrSwap(planned []taskKind) (bool, error) {
	var tried []taskKind
	for j := range planned {
		for _, w := range [...]taskKind{{planned[0].typ, planned[j].intent}, {planned[j].typ, planned[0].intent}} {
			if slices.Contains(tried, w) || len(g.past) == 0 && w.intent != standalone {
				continue
			}
			tried = append(tried, w)
			before := [...]taskKind{planned[0], planned[j]}
			if w.typ != planned[0].typ {
				planned[j].typ = planned[0].typ
			} else {
				planned[j].intent = planned[0].intent
			}
			planned[0] = w
			if ok, err := g.add(w, planned[1:]); ok || err != nil {
				return ok, err
			}
			planned[0], planned[j] = before[0], before[1]
		}
	}
	return false, nil
}

// rewind takes back task i and all after it.
func (g *generator) rewind(i int) {
	g.state.Rollback(g.past[i].mark)
	g.past = g.past[:i]
}

// addNearest adds the nearest task that the pack can make: first another intent, then another type.
func (g *generator) addNearest(w taskKind, types []float64) error {
	var others []taskKind
	if w.intent != standalone {
		others = []taskKind{{w.typ, scenario.Coreference}, {w.typ, standalone}}
	}
	for i, typ := range mix.Types {
		if types[i] > 0 {
			others = append(others, taskKind{typ, standalone})
		}
	}
	for _, other := range others {
		if ok, err := g.add(other, nil); ok || err != nil {
			return err
		}
	}
	return fmt.Errorf("no template can make task %d; the last draw was dropped at %w", len(g.past), g.missed)
}

// drawsPerTemplate bounds the work on a template that does not suit the moment.
const drawsPerTemplate = 4

// add appends a task as wanted, if any template can make one. ahead is the tasks to come.
func (g *generator) add(w taskKind, ahead []taskKind) (bool, error) {
	refs := g.references(w.intent)
	if w.intent == scenario.LongRange && len(refs) == 0 {
		return false, nil
	}
	for _, t := range g.templatesFor(w.typ, ahead) {
		if ok, err := g.addFrom(t, w, refs); ok || err != nil {
			return ok, err
		}
	}
	return false, nil
}

func (g *generator) addFrom(t *template, w taskKind, refs []reference) (bool, error) {
	phrasings := g.phrasings(t, w, refs)
	for draws := 0; draws < drawsPerTemplate && len(phrasings) > 0; draws++ {
		d := g.newDraft(t, w, seed.Pick(g.r, phrasings))
		err := d.run()
		if err == nil {
			g.past = append(g.past, d)
			return true, nil
		}
		g.state.Rollback(d.mark)
		if _, ok := errors.AsType[dropped](err); !ok {
			return false, err
		}
		if g.missed = err; d.stuck >= 0 && d.firstPick() {
			// Chance had no part in it, so any phrasing that binds the slot alike would stick there too.
			phrasings = slices.DeleteFunc(phrasings, func(f phrasing) bool { return f.bound[d.stuck].equal(d.bound[d.stuck]) })
		}
	}
	return false, nil
}

// dropped says that a draw does not make a fair task. The generator draws again.
type dropped string

func (d dropped) Error() string { return string(d) }

func dropf(format string, args ...any) error { return dropped(fmt.Sprintf(format, args...)) }
