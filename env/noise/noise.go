// Package noise renames tools and parameters between the agent and the world,
// as RoTBench does, and mixes in unrelated tools. A log holds a View's Map, so
// a stored episode keeps its names whatever a seed draws today.
// The package is the server's own, and its API may change.
package noise

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
)

// The levels, and what slight, medium and heavy can hit.
const (
	clean, slight, medium, heavy, union = "clean", "slight", "medium", "heavy", "union"
	tools, parameters                   = "tools", "parameters"
)

// Levels lists the levels of noise.
var Levels = []string{clean, slight, medium, heavy, union}

// Options choose the noise.
type Options struct {
	Level  string // clean if empty
	Target string // "tools" or "parameters"; the seed chooses if it is empty
	Seed   uint64
	// Distractors is the number of unrelated tools to add, up to MaxDistractors.
	Distractors int
	// LookAlikes is the number of tools that get a twin, up to MaxLookAlikes.
	LookAlikes int
	// Always lists tools, each with parameters, that are hit besides those drawn.
	Always map[string][]string
	// KeepOrder lists tools and parameters as their source does. Otherwise noise shuffles them.
	KeepOrder bool
	// Released draws exactly what the first release drew, the order of tools and
	// parameters included. Version-1 logs hold no names, and need it.
	Released bool
}

// View is one episode's names. It is immutable.
type View struct {
	plan    *plan
	offers  []offer // the scenario's tools in order, then the distractors and the look-alikes
	order   []int32 // the order in which they are listed; nil if it is that of offers
	changed bool    // some name differs from its clean one
}

// offer is one tool as the agent sees it.
type offer struct {
	*form
	name   string
	params []string // in the order of form.cleanParams
	places []int    // where each of them is listed; nil if they are in order
	added  *added
	note   string // ends its description, if it is a look-alike or has one
}

// added is a required parameter that heavy noise made up.
type added struct{ name, value string }

// New draws the names for one episode.
func New(ts *world.Toolset, o Options) (*View, error) {
	switch {
	case o.Level != "" && !slices.Contains(Levels, o.Level):
		return nil, fmt.Errorf("unknown noise level %q: choose from %s", o.Level, strings.Join(Levels, ", "))
	case o.Target != "" && o.Target != tools && o.Target != parameters:
		return nil, fmt.Errorf("unknown noise target %q: choose %s or %s", o.Target, tools, parameters)
	case o.LookAlikes < 0 || o.LookAlikes > MaxLookAlikes:
		return nil, fmt.Errorf("look_alikes must be from 0 to %d, not %d", MaxLookAlikes, o.LookAlikes)
	case o.Distractors < 0 || o.Distractors > MaxDistractors:
		return nil, fmt.Errorf("the number of distractors must be from 0 to %d, not %d", MaxDistractors, o.Distractors)
	}
	p := planOf(ts)
	isClean := o.Level == "" || o.Level == clean
	if isClean && o.Distractors+o.LookAlikes == 0 {
		return p.clean, nil
	}
	v := &View{plan: p, changed: p.clean.changed || !isClean}
	v.offers = append(make([]offer, 0, len(p.clean.offers)+o.Distractors+o.LookAlikes), p.clean.offers...)
	if o.Distractors > 0 {
		v.addDistractors(o.Distractors, seed.New(o.Seed, "noise", "distractors"))
	}
	if o.LookAlikes > 0 {
		v.addLookAlikes(o.LookAlikes, seed.New(o.Seed, "noise", "look-alikes"))
	}
	if isClean {
		return v, nil
	}
	forTools, forParameters := v.chooseLevels(o)
	v.hitTools(forTools, o.Always, seed.New(o.Seed, "noise", tools))
	v.hitParameters(forParameters, o.Always, seed.New(o.Seed, "noise", parameters))
	if !o.KeepOrder && !o.Released {
		v.shuffleOrder(seed.New(o.Seed, "noise", "order"))
	}
	return v, nil
}

// shuffleOrder leaves nothing to be told from where a tool or a parameter is listed.
// Every order is as likely as any other, as one that was ruled out would be a hint.
func (v *View) shuffleOrder(r *seed.Rand) {
	v.order = make([]int32, len(v.offers))
	for place, i := range r.Perm(len(v.offers)) {
		v.order[place] = int32(i)
		if f := &v.offers[i]; len(f.params) > 1 {
			f.places = r.Perm(len(f.params))
		}
	}
}

// chooseLevels returns the level for tool names and the level for parameter
// names. The seed never chooses a target that has nothing to hit.
func (v *View) chooseLevels(o Options) (forTools, forParameters string) {
	r := seed.New(o.Seed, "noise", "levels")
	if o.Level == union {
		three := []string{slight, medium, heavy}
		return seed.Pick(r, three), seed.Pick(r, three)
	}
	target := o.Target
	switch {
	case target != "":
	case o.Level == heavy && len(v.offers) < 2:
		target = parameters
	case o.Level != heavy && !slices.ContainsFunc(v.offers, func(f offer) bool { return len(f.params) > 0 }):
		target = tools
	default:
		target = seed.Pick(r, []string{tools, parameters})
	}
	if target == tools {
		return o.Level, clean
	}
	return clean, o.Level
}

func (v *View) hitTools(level string, always map[string][]string, r *seed.Rand) {
	if level == clean {
		return
	}
	names := make([]string, len(v.offers))
	for i := range v.offers {
		names[i] = v.offers[i].name
	}
	if level == heavy && len(names) > 1 {
		shuffle(names, r)
	} else { // a lone tool has none to swap with, so heavy garbles it as medium does
		n := namer{r: r, maxLetters: 10, names: names, reserved: func(name string) bool {
			return v.offered(name) != nil || v.plan.tools.Get(name) != nil
		}}
		for i, hit := range half(len(names), r) {
			if _, golden := always[v.offers[i].tool.Name]; hit || golden {
				n.rename(i, level)
			}
		}
	}
	for i, name := range names {
		v.offers[i].name = name
	}
}

func (v *View) hitParameters(level string, always map[string][]string, r *seed.Rand) {
	if level == clean {
		return
	}
	var hitTool []bool
	if level == heavy {
		hitTool = half(len(v.offers), r)
	}
	for i := range v.offers {
		f := &v.offers[i]
		goldenParams, golden := always[f.tool.Name]
		if level == heavy && !hitTool[i] && !golden {
			continue
		}
		n := namer{r: r, maxLetters: 5, names: f.params, reserved: f.reserves}
		switch {
		case level != heavy:
			f.params = slices.Clone(f.params)
			n.names = f.params
			for j, hit := range half(len(f.params), r) {
				if hit || slices.Contains(goldenParams, f.cleanParams[j]) {
					n.rename(j, level)
				}
			}
		case len(f.params) < 2 || r.IntN(2) == 0:
			f.added = &added{n.fresh(n.random), letters(1+r.IntN(3), r)}
		default:
			f.params = slices.Clone(f.params)
			shuffle(f.params, r)
		}
	}
}

// offered returns the tool that the agent knows by this name, or nil.
func (v *View) offered(name string) *offer {
	for i := range v.offers {
		if v.offers[i].name == name {
			return &v.offers[i]
		}
	}
	return nil
}

// byCleanName returns the first tool with this clean name, or nil.
func (v *View) byCleanName(name string) *offer {
	for i := range v.offers {
		if v.offers[i].tool.Name == name {
			return &v.offers[i]
		}
	}
	return nil
}
