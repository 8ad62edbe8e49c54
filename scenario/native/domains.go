package native

import (
	"slices"
	"strconv"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// saveDomains makes a composed scenario carry the domains that run its tools.
func (f *file) saveDomains(runner *backend.Runner) {
	var saved []*domain.Domain
	for _, t := range runner.Tools {
		if !slices.Contains(saved, t.Domain) {
			saved, f.Domains = append(saved, t.Domain), append(f.Domains, t.Domain.Source)
		}
	}
	f.World, f.StateSpec = strconv.FormatUint(runner.World, 10), f.State.Value()
}

// attachDomains is attach for a scenario whose tools are those of domains.
func (r *Reader) attachDomains(f *file, path string, d *source.Decoder) string {
	number, err := strconv.ParseUint(f.World, 10, 64)
	if err != nil || given(f.Script) {
		d.Faults.Add("domains", "domains go with the number of a world, and with no script")
	}
	load := func(spec jsonv.Value, _ string) (*domain.Domain, error) {
		return domain.Import(source.Doc{Value: spec, Path: path})
	}
	runner, digests := &backend.Runner{World: number}, []any{number}
	for i, spec := range f.Domains {
		loaded, err := cached(&r.domains, spec, path, load)
		if err != nil {
			d.Faults.Add(source.Item("domains", i), "%v", err)
			return ""
		}
		runner.Tools, digests = append(runner.Tools, loaded.Tools...), append(digests, loaded.Fingerprint)
	}
	for i, t := range f.Tools.List() {
		if !slices.ContainsFunc(runner.Tools, func(own *domain.Tool) bool { return own.Name == t.Name }) {
			d.Faults.Add(source.Item("tools", i), "the domains declare no tool %q", t.Name)
		}
	}
	s, err := cached(&r.states, f.StateSpec, path, r.loadState)
	if err != nil {
		d.Faults.Add("state", "%v", err)
		return ""
	}
	f.State, f.Runner = s.base, runner
	return source.Digest(digests...) + s.digest
}
