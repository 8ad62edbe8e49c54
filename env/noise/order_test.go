package noise_test

import (
	"slices"
	"testing"

	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

func TestAPositionTellsNothingUnderNoise(t *testing.T) {
	const seeds = 600
	list := slices.Clone(shop().List())
	list[1].Parameters = list[1].Parameters.With("required", jsonv.MustParse(`["order_id","date","reason"]`))
	ts := world.NewToolset(list)
	for _, level := range noise.Levels[1:] {
		var toolAt [4]float64
		var paramAt [3]float64
		for seed := range uint64(seeds) {
			v := view(t, ts, noise.Options{Level: level, Seed: seed})
			name, args := v.Outbound("cancel_order", jsonv.MustParse(`{"date":"x"}`))
			functions := offered(t, v)
			i := slices.IndexFunc(functions, func(f jsonv.Value) bool { return f.Get("name").Str() == name })
			toolAt[i]++
			date := slices.Index(paramsOf(functions[i]), keys(args)[0])
			paramAt[date]++
			if functions[i].At("parameters.required").Items()[date].Str() != keys(args)[0] {
				t.Fatalf("required is in another order than properties: %s", functions[i])
			}
			if stored, err := noise.FromMap(ts, v.Map()); err != nil || stored.ToolsJSON() != v.ToolsJSON() {
				t.Fatalf("%s, seed %d: the stored order differs: %v", level, seed, err)
			}
		}
		for _, counts := range [][]float64{toolAt[:], paramAt[:]} {
			if even := seeds / float64(len(counts)); slices.Min(counts) < 0.75*even || slices.Max(counts) > 1.25*even {
				t.Errorf("%s: the positions were taken %v times", level, counts)
			}
		}
	}
}
