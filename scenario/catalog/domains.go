package catalog

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/builtin"
	"github.com/wildgym/wildgym/scenario/domain/compose"
	"github.com/wildgym/wildgym/scenario/internal/source"
	"github.com/wildgym/wildgym/scenario/pack"
)

// Wild is the source that mixes all built-in domains.
const Wild = packPrefix + "wild"

const mixPrefix = "mix:"

// builtinDomains returns the generator of each built-in domain, and last that of their mix.
var builtinDomains = sync.OnceValues(func() ([]scenario.Generator, error) {
	domains, err := builtin.All()
	var generators []scenario.Generator
	for _, d := range domains {
		generators = append(generators, compose.New(d.Name, d))
	}
	return append(generators, compose.New(strings.TrimPrefix(Wild, packPrefix), domains...)), err
})

// Builtins returns the sources that a server offers by default.
func Builtins() []string {
	var sources []string
	for _, name := range pack.BuiltinNames() {
		sources = append(sources, packPrefix+name)
	}
	return append(sources, Wild)
}

// builtinNamed returns a pack or a domain that is compiled in.
func builtinNamed(name string) (scenario.Generator, error) {
	if slices.Contains(pack.BuiltinNames(), name) {
		return pack.Builtin(name)
	}
	generators, err := builtinDomains()
	if err != nil {
		return nil, err
	}
	names := pack.BuiltinNames()
	for _, g := range generators {
		if g.Name() == name {
			return g, nil
		}
		names = append(names, g.Name())
	}
	return nil, fmt.Errorf("there is no built-in pack %q; there are %s", name, strings.Join(names, ", "))
}

// importDomain adds a domain. It returns no scenario, since a domain makes them later.
func (l *loader) importDomain(doc source.Doc) (*scenario.Scenario, error) {
	d, err := domain.Import(doc)
	if err != nil {
		return nil, err
	}
	l.used = append(l.used, d.Files...)
	l.add(Entry{ID: packPrefix + d.Name, Pack: compose.New(d.Name, d)}, doc.Origin())
	return nil, nil
}

// A blend draws each dialogue from one of its sources, by weight.
type blend struct {
	parts   [][]Entry // of each source
	weights []float64
}

// blend loads "mix:SRC=WEIGHT,SRC=WEIGHT".
func (l *loader) blend(src string) {
	b := new(blend)
	for part := range strings.SplitSeq(strings.TrimPrefix(src, mixPrefix), ",") {
		at := strings.LastIndex(part, "=")
		weight, err := strconv.ParseFloat(part[at+1:], 64)
		if at < 1 || err != nil || !(weight > 0) || math.IsInf(weight, 0) {
			l.fail(fmt.Errorf("%s: expected a source and a weight above zero, as in mix:pack:wild=3,pack:travel=1, not %q", src, part))
			return
		}
		c, err := Load(strings.TrimSpace(part[:at]))
		if err != nil {
			l.fail(err)
			return
		}
		b.parts, b.weights = append(b.parts, c.entries), append(b.weights, weight)
		l.skipped = append(l.skipped, c.skipped...)
	}
	l.add(Entry{ID: packPrefix + b.Name(), Pack: b}, src)
}

func (b *blend) Name() string { return "mix" }

// splitsOf returns an entry's splits. A scenario that names none is for training.
func splitsOf(e Entry) []string {
	switch {
	case e.Pack != nil:
		return e.Pack.Splits()
	case len(e.Scenario.Splits) == 0:
		return []string{compose.Train}
	}
	return e.Scenario.Splits
}

func (b *blend) Splits() []string {
	var splits []string
	for _, e := range slices.Concat(b.parts...) {
		for _, split := range splitsOf(e) {
			if !slices.Contains(splits, split) {
				splits = append(splits, split)
			}
		}
	}
	return splits
}

func (b *blend) Fingerprint() string {
	prints := []any{b.weights}
	for _, e := range slices.Concat(b.parts...) {
		if e.Pack != nil {
			prints = append(prints, e.Pack.Fingerprint())
		} else {
			prints = append(prints, e.Scenario.Fingerprint)
		}
	}
	return source.Digest(prints...)
}

// Generate leaves out the sources that lack the split. Only domains get the difficulty.
func (b *blend) Generate(o scenario.Options) (*scenario.Scenario, error) {
	if o.Split == "" {
		o.Split = compose.Train
	}
	weights, parts := slices.Clone(b.weights), make([][]Entry, len(b.parts))
	for i, entries := range b.parts {
		parts[i] = slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return !slices.Contains(splitsOf(e), o.Split) })
		if len(parts[i]) == 0 {
			weights[i] = 0
		}
	}
	r := seed.New(o.Seed, "mix")
	i := r.Weighted(weights)
	if i < 0 {
		return nil, fmt.Errorf("%w: the mix has no split %q; it has %s", scenario.ErrOptions, o.Split, strings.Join(b.Splits(), ", "))
	}
	entry := seed.Pick(r, parts[i])
	made := entry.Scenario
	if entry.Pack != nil {
		if _, composed := entry.Pack.(*compose.Generator); !composed {
			o.Difficulty = 0
		}
		var err error
		if made, err = entry.Pack.Generate(o); err != nil {
			return nil, err
		}
	}
	own := *made
	own.ID, own.Formerly = fmt.Sprintf("%s/%s/%d", b.Name(), o.Split, o.Seed), ""
	return &own, nil
}
