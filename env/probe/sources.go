package probe

import (
	"context"
	"slices"

	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
)

// Entries probes each fixed scenario once, and this many dialogues of each pack or domain.
// The options' seed is the first one's, and their split also picks among fixed scenarios.
func (p *Prober) Entries(ctx context.Context, entries []catalog.Entry, options scenario.Options, dialogues int) error {
	for _, entry := range entries {
		if entry.Pack == nil && (options.Split == "" || slices.Contains(entry.Scenario.Splits, options.Split)) {
			if err := p.Probe(ctx, entry.Scenario, options.Seed); err != nil {
				return err
			}
		}
		for i := 0; entry.Pack != nil && i < dialogues; i++ {
			next := options
			next.Seed += uint64(i)
			sc, err := entry.Pack.Generate(next)
			if err != nil {
				return err
			}
			if err := p.Probe(ctx, sc, next.Seed); err != nil {
				return err
			}
		}
	}
	return nil
}
