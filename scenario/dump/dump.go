// Package dump writes a catalog's scenarios, and those that its packs generate, in
// the native format. It is the server's own, not a public API.
package dump

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/scenario/native"
	"github.com/wildgym/wildgym/scenario/pack"
)

// Options say what to write. Their Seed is a run's, so that a pack's scenarios are
// the starts of that run. Their Split also picks among the other scenarios.
type Options struct {
	pack.Options
	Count int // from each pack
}

// Write writes one line a scenario, and returns their number.
func Write(ctx context.Context, w io.Writer, c *catalog.Catalog, o Options) (written int, err error) {
	if o.Count < 1 {
		return 0, fmt.Errorf("--episodes must be at least 1, not %d", o.Count)
	}
	write := func(sc *scenario.Scenario) error {
		line, err := native.Marshal(sc)
		if err != nil {
			return fmt.Errorf("%s: %w", sc.ID, err)
		}
		if _, err := w.Write(append(bytes.TrimSpace(line), '\n')); err != nil {
			return err
		}
		written++
		return ctx.Err()
	}
	for _, entry := range c.Entries() {
		if entry.Pack != nil {
			err = generate(entry, o, write)
		} else if o.Split == "" || slices.Contains(entry.Scenario.Splits, o.Split) {
			err = write(entry.Scenario)
		}
		if err != nil {
			return written, err
		}
	}
	if written == 0 {
		return 0, fmt.Errorf("--split: no scenario is in a split named %q", o.Split)
	}
	return written, nil
}

func generate(entry catalog.Entry, o Options, write func(*scenario.Scenario) error) error {
	for nth := range o.Count {
		one := o.Options
		one.Seed = seed.Start(o.Seed, entry.ID, nth)
		sc, err := entry.Pack.Generate(one)
		if err != nil {
			return fmt.Errorf("%s: %w", entry.ID, err)
		}
		if err := write(sc); err != nil {
			return err
		}
	}
	return nil
}
