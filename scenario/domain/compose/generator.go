// Package compose turns domains and a seed into a scenario. It is the server's own,
// not a public API.
//
// A drafter draws goals at random (draw*.go), around what earlier tasks brought up
// (memory.go, refer.go, echo.go) or with something left out (hide.go). A route runs each as an
// ideal agent would (route.go, find.go, run.go, write.go), which shows whether it is
// of the wanted type. It obeys the user's standing instructions (heed.go) and works out
// values (derive.go). A writer makes the task of one that is (task.go, checks.go).
package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/phrase"
	"github.com/wildgym/wildgym/scenario/internal/mix"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// The splits.
const (
	Train  = "train"
	Test   = "test"
	Unseen = "unseen"
)

// DefaultDifficulty is used where none is given.
const DefaultDifficulty = 3

const (
	worldsPerSplit = 32
	kitsPerLevel   = 32
	// restarts is how often a dialogue starts again with another kit.
	restarts = 24
	// ambitiousStarts is how many of those hold to the level's mix of types.
	ambitiousStarts = 3
)

// A level is what a difficulty allows.
type level struct {
	number int
	// revision is part of the fingerprints. Raise it with any change that makes a seed give another scenario.
	revision       string
	tasks          int // in a dialogue, unless that is set; zero is the packs' default
	fewest, most   int // tools on offer
	calls, filters int // at most, in a task and in a pick
	effort         int
	// crowded worlds have longer tables.
	crowded bool
	// intricate is the share of intricate requests, where the type has room for one.
	intricate float64
	// instructions is how many are in force at a time.
	instructions int
	// demands is the score that a task should reach: see route.demands.
	demands float64
	// least is the number of calls that a type should reach.
	least map[scenario.Type]int
	// types and intents are the default mixes.
	types, intents map[string]float64
}

// These weights give WildToolBench's mix. They ask for more of what a dialogue's past often has no room for.
var (
	wildTypes   = map[string]float64{"single": 11, "parallel": 18.5, "sequential": 0.2, "mixed": 11, "clarify": 35.5, "chat": 23.8}
	wildIntents = map[string]float64{"coreference": 50, "partial": 20.5, "long_range": 29.5}
)

var levels = [...]level{
	{number: 1, revision: "1", fewest: 3, most: 4, calls: 1, filters: 1, effort: 1, types: map[string]float64{"single": 1}, intents: map[string]float64{"none": 1}},
	{number: 2, revision: "2", fewest: 4, most: 7, calls: 3, filters: 2, effort: 1, types: wildTypes, intents: wildIntents},
	{number: 3, revision: "2", fewest: 6, most: 10, calls: 6, filters: 2, effort: 1, types: wildTypes, intents: wildIntents},
	{
		number: 4, revision: "2", fewest: 9, most: 14, calls: 12, filters: 3, effort: 2,
		intricate: 0.25, instructions: 1,
		least:   map[scenario.Type]int{scenario.Sequential: 3, scenario.Mixed: 4, scenario.Clarify: 2},
		types:   map[string]float64{"single": 8, "parallel": 12, "sequential": 15, "mixed": 33, "clarify": 22, "chat": 10},
		intents: wildIntents,
	},
	{
		number: 5, revision: "2", tasks: 8, fewest: 12, most: 18, calls: 20, filters: 3, effort: 2,
		crowded: true, intricate: 0.85, instructions: 5, demands: 5,
		least:   map[scenario.Type]int{scenario.Parallel: 3, scenario.Sequential: 3, scenario.Mixed: 7, scenario.Clarify: 4},
		types:   map[string]float64{"sequential": 2, "mixed": 88, "clarify": 10},
		intents: map[string]float64{"long_range": 55, "coreference": 10, "none": 35},
	},
}

// Generator implements scenario.Generator.
type Generator struct {
	name, fingerprint   string
	fingerprints        [len(levels)]string         // by level
	domains             map[string][]*domain.Domain // by split
	tools, kits, worlds sync.Map                    // of functions that make each once
}

// New returns the generator of one domain, or of a mix. A mix keeps its held-out domains for the unseen split.
func New(name string, domains ...*domain.Domain) *Generator {
	g := &Generator{name: name, domains: map[string][]*domain.Domain{}}
	var prints []any
	for _, d := range domains {
		prints = append(prints, d.Fingerprint)
		if d.HeldOut && len(domains) > 1 {
			g.domains[Unseen] = append(g.domains[Unseen], d)
		} else {
			g.domains[Train] = append(g.domains[Train], d)
		}
	}
	for i, l := range levels {
		g.fingerprints[i] = source.Digest(append([]any{l.revision}, prints...)...)
	}
	g.domains[Test], g.fingerprint = g.domains[Train], source.Digest(g.fingerprints)
	return g
}

// Name implements scenario.Generator.
func (g *Generator) Name() string { return g.name }

// Fingerprint implements scenario.Generator.
func (g *Generator) Fingerprint() string { return g.fingerprint }

// Splits implements scenario.Generator.
func (g *Generator) Splits() []string {
	return slices.DeleteFunc([]string{Train, Test, Unseen}, func(split string) bool { return g.domains[split] == nil })
}

// Generate implements scenario.Generator.
func (g *Generator) Generate(o scenario.Options) (*scenario.Scenario, error) {
	o.Split, o.Difficulty = cmp.Or(o.Split, Train), cmp.Or(o.Difficulty, DefaultDifficulty)
	switch {
	case g.domains[o.Split] == nil:
		return nil, fmt.Errorf("%w: %s has no split %q; it has %s", scenario.ErrOptions, g.name, o.Split, strings.Join(g.Splits(), ", "))
	case o.Difficulty < 1 || o.Difficulty > len(levels):
		return nil, fmt.Errorf("%w: the difficulty is from 1 to %d, not %d", scenario.ErrOptions, len(levels), o.Difficulty)
	case o.Difficulty == 1 && len(o.TypeMix)+len(o.IntentMix) > 0:
		return nil, fmt.Errorf("%w: difficulty 1 has only single calls that stand alone, so it takes no mix", scenario.ErrOptions)
	}
	level := &levels[o.Difficulty-1]
	o.Tasks = cmp.Or(o.Tasks, level.tasks)
	typesAsked := len(o.TypeMix) > 0
	if !typesAsked {
		o.TypeMix = level.types
	}
	if len(o.IntentMix) == 0 {
		o.IntentMix = level.intents
	}
	weights, err := mix.Read(o)
	if err != nil {
		return nil, err
	}
	id := fmt.Sprintf("%s/%s/%d", g.name, o.Split, o.Seed)
	r := seed.New(o.Seed, "domain", o.Split, strconv.Itoa(o.Difficulty))
	first := seed.Pick(r, g.domains[o.Split])
	var wants []want
	for _, w := range weights.Plan(r) {
		wants = append(wants, want{w.Type, w.Intent})
	}
	for attempt := range restarts {
		d := g.start(r, first, o.Split, level)
		d.typesAsked, d.modest = typesAsked, !typesAsked && level.number > 1 && attempt >= ambitiousStarts
		d.onlyChat = len(o.TypeMix) == 1 && o.TypeMix[string(scenario.Chat)] > 0
		if d.compose(slices.Clone(wants), weights.Types) != nil {
			continue
		}
		return &scenario.Scenario{
			ID: id, Origin: first.Origin, Category: first.Name, Splits: []string{o.Split},
			Clock: d.clock, Policy: d.policy, Tasks: d.tasks,
			Tools: d.toolset, State: d.base, Runner: d.runner, Binder: d.dialogue,
			Fingerprint: source.Digest(g.fingerprints[o.Difficulty-1], id, o.Difficulty, weights),
		}, nil
	}
	return nil, fmt.Errorf("%w: %s gives no dialogue of %d different tasks with this mix at difficulty %d (%s)",
		scenario.ErrOptions, first.Origin, weights.Tasks, o.Difficulty, id)
}

// Unused names each tool of a single domain that no task calls, over some hundreds of dialogues,
// and each whose script crashes.
func (g *Generator) Unused() []error {
	domains := g.domains[Train]
	if len(domains) != 1 {
		return nil
	}
	left := slices.DeleteFunc(slices.Clone(domains[0].Tools), func(t *domain.Tool) bool { return t.Op == domain.Script })
	for n := 0; n < 100+10*len(domains[0].Tools) && len(left) > 0; n++ {
		sc, err := g.Generate(scenario.Options{Seed: uint64(n), Difficulty: 1 + n%len(levels)})
		for i := 0; err == nil && i < len(sc.Tasks); i++ {
			left = slices.DeleteFunc(left, func(t *domain.Tool) bool {
				return slices.ContainsFunc(sc.Tasks[i].Golden[0], func(node scenario.Node) bool { return node.Tool == t.Name })
			})
		}
	}
	unused := backend.Crashes(domains[0])
	for _, t := range left {
		unused = append(unused, fmt.Errorf("%s: tools.%s: no task calls it; check that its needs can hold, and that a search finds the records that it takes", domains[0].Origin, t.Name))
	}
	return unused
}

func once[T any](cache *sync.Map, key any, build func() T) T {
	found, ok := cache.Load(key)
	if !ok {
		found, _ = cache.LoadOrStore(key, sync.OnceValue(build))
	}
	return found.(func() T)()
}

type cacheKey struct {
	domain  *domain.Domain
	split   string
	level   *level
	n       int
	crowded bool
}

// start draws a kit and a world.
func (g *Generator) start(r *seed.Rand, first *domain.Domain, split string, l *level) *drafter {
	key := cacheKey{domain: first, split: split, level: l, n: r.IntN(kitsPerLevel)}
	k := once(&g.kits, key, func() *kit { return g.kit(key) })
	n := r.IntN(worldsPerSplit)
	number := seed.New(uint64(n), "world", split).Uint64()
	draw := backend.Tables
	if l.crowded {
		draw = backend.CrowdedTables
	}
	var bases []*world.Base
	for _, d := range k.domains {
		bases = append(bases, once(&g.worlds, cacheKey{domain: d, split: split, n: n, crowded: l.crowded}, func() *world.Base { return newBase(draw(d, number)) }))
	}
	base := bases[0]
	if len(bases) > 1 {
		base = newBase(jsonv.NewObject(slices.Concat(base.Value().Members(), bases[1].Value().Members())...))
	}
	clock := backend.Clock(backend.Now(first, number))
	s := &stage{kit: k, base: base, runner: &backend.Runner{Tools: k.tools, World: number}, clock: clock, today: backend.Today(clock), heldOut: split != Train}
	d := &dialogue{stage: s, level: l, manner: phrase.Manner(r.IntN(int(phrase.Manners)))}
	return &drafter{dialogue: d, r: r, state: world.NewState(base)}
}

func newBase(tables jsonv.Value) *world.Base {
	base, _ := world.NewBase(tables) // every table is an object of objects
	return base
}

// kit chooses tools. From difficulty 4 on, half of the kits join two domains that can share a clock and a toolset.
func (g *Generator) kit(key cacheKey) *kit {
	d, l := key.domain, key.level
	r := seed.New(uint64(key.n), "kit", d.Name, key.split, strconv.Itoa(l.number))
	size := l.fewest + r.IntN(l.most-l.fewest+1)
	other := seed.Pick(r, g.domains[key.split])
	clashes := slices.ContainsFunc(other.Tools, func(t *domain.Tool) bool { return d.Tool(t.Name) != nil })
	if l.number < 4 || key.n%2 == 0 || clashes || other.Clock != d.Clock || other.Currency != d.Currency {
		return g.newKit(chooseTools(r, d, size, l))
	}
	tools := chooseTools(r, d, size*3/5, l)
	return g.newKit(append(tools, chooseTools(r, other, size-len(tools), l)...))
}
