package compose

import (
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/domain/phrase"
)

// A kit is the tools that a dialogue offers. Dialogues share it.
type kit struct {
	domains []*domain.Domain
	tools   []*domain.Tool
	toolset *world.Toolset
	policy  string
	rules   map[*domain.Tool]scenario.Rules
	// entities are those that a tool of the kit can show.
	entities []*domain.Entity
	stages   map[*domain.Entity][]*domain.Field
}

// A stage is a kit in one world.
type stage struct {
	*kit
	runner *backend.Runner
	base   *world.Base
	clock  string
	today  time.Time
	// heldOut adds the wordings that training never sees.
	heldOut bool
}

// chooseTools returns up to size of a domain's tools that work together.
func chooseTools(r *seed.Rand, d *domain.Domain, size int, l *level) []*domain.Tool {
	var chosen []*domain.Tool
	if l.demands > 0 { // the most demanding writes are those that work out a value for each of many records
		t, ok := choose(r, d.Tools, func(t *domain.Tool) float64 {
			if knobsOf(t) == nil {
				return 0
			}
			return float64(t.Of.Count)
		})
		if ok {
			chosen = withHelpers(r, nil, t)
		}
	}
	left := slices.Clone(d.Tools)
	weights := make([]float64, len(left))
	for len(left) > 0 && len(chosen) < size {
		for i, t := range left {
			weights[i] = 1
			if slices.ContainsFunc(chosen, func(c *domain.Tool) bool { return c.Of != nil && c.Of == t.Of }) {
				weights[i] = 4
			}
		}
		i := r.Weighted(weights[:len(left)])
		if grown := withHelpers(r, chosen, left[i]); len(grown) <= size {
			chosen = grown
		} else if chosen == nil && len(left) == 1 {
			chosen = grown[:size]
		}
		left = slices.Delete(left, i, i+1)
	}
	return slices.DeleteFunc(slices.Clone(d.Tools), func(t *domain.Tool) bool { return !slices.Contains(chosen, t) })
}

// withHelpers adds a tool, and a search for each kind of record that it needs found.
func withHelpers(r *seed.Rand, chosen []*domain.Tool, t *domain.Tool) []*domain.Tool {
	if slices.Contains(chosen, t) {
		return chosen
	}
	chosen = append(slices.Clip(chosen), t)
	var needed []*domain.Entity
	if t.Key != nil {
		needed = append(needed, t.Of)
	}
	for _, p := range t.Params {
		if p.To != nil && !p.ByName && (p.Needed || t.Op == domain.Update) {
			needed = append(needed, p.To)
		}
	}
	for _, e := range needed {
		lacks := func(op domain.Op) func(*domain.Tool) bool {
			return func(other *domain.Tool) bool { return other.Of != e || other.Op != op }
		}
		helpers := slices.DeleteFunc(slices.Clone(t.Domain.Tools), lacks(domain.Search))
		if len(helpers) == 0 {
			helpers = slices.DeleteFunc(slices.Clone(t.Domain.Tools), lacks(domain.Get))
		}
		if len(helpers) > 0 && !slices.ContainsFunc(helpers, func(h *domain.Tool) bool { return slices.Contains(chosen, h) }) {
			chosen = withHelpers(r, chosen, seed.Pick(r, helpers))
		}
	}
	return chosen
}

func (g *Generator) newKit(tools []*domain.Tool) *kit {
	k := &kit{tools: tools, rules: map[*domain.Tool]scenario.Rules{}, stages: map[*domain.Entity][]*domain.Field{}}
	var declared []*world.Toolset
	for _, t := range tools {
		alone := once(&g.tools, t, func() *world.Toolset { return world.NewToolset([]world.Tool{backend.Declare(t)}) })
		declared, k.rules[t] = append(declared, alone), argumentRules(t)
		if !slices.Contains(k.domains, t.Domain) {
			k.domains = append(k.domains, t.Domain)
		}
		if t.Of != nil && !t.Writes() && !slices.Contains(k.entities, t.Of) {
			k.entities = append(k.entities, t.Of)
		}
	}
	var lines []string
	for i, d := range k.domains {
		policy := strings.TrimSpace(d.Policy)
		if len(k.domains) > 1 {
			policy = phrase.Service(i, policy)
		}
		if policy != "" {
			lines = append(lines, policy)
		}
		for _, e := range d.Entities {
			k.stages[e] = stages(e)
		}
	}
	lines = append(lines, phrase.Conduct)
	for _, d := range k.domains {
		for _, rule := range d.Rules {
			offered := func(name string) bool { return slices.Contains(tools, d.Tool(name)) }
			if slices.ContainsFunc(slices.Concat(rule.Confirm, rule.Never, rule.After), offered) {
				lines = append(lines, "- "+strings.TrimSpace(rule.Text))
			}
		}
	}
	k.toolset, k.policy = world.Join(declared...), strings.Join(lines, "\n")
	return k
}

// argumentRules frees the arguments that cannot make a call a wrong one.
func argumentRules(t *domain.Tool) scenario.Rules {
	rules := scenario.Rules{}
	for _, m := range t.Parameters.Get("properties").Members() {
		mapped := slices.ContainsFunc(t.Params, func(p *domain.Param) bool { return strings.HasPrefix(p.Name+".", m.Key+".") })
		if !mapped {
			rules[m.Key] = scenario.Rule{Match: scenario.Any}
		}
	}
	for _, p := range t.Params {
		switch {
		case p.Role == domain.Key || p.Role == domain.Scope:
		case p.Role != "", t.Op == domain.Search && p.Match != domain.Equals, p.Type == domain.Prose && !p.Needed:
			rules[p.Name] = scenario.Rule{Match: scenario.Any}
		case p.List:
			rules[p.Name] = scenario.Rule{Match: scenario.Unordered}
		}
	}
	if len(rules) == 0 {
		return nil
	}
	return rules
}

func (k *kit) has(op domain.Op, e *domain.Entity) bool {
	return slices.ContainsFunc(k.tools, func(t *domain.Tool) bool { return t.Op == op && t.Of == e })
}
