package server_test

import (
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/wildgym/wildgym/internal/testkit"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/server"
)

// BenchmarkGoldenEpisodes is for profiles, in which client and server both show.
// The figures in the docs come from `wildgym bench`.
func BenchmarkGoldenEpisodes(b *testing.B) {
	b.Run("wild", func(b *testing.B) { benchmarkEpisodes(b, "pack:wild") })
	b.Run("travel", func(b *testing.B) { benchmarkEpisodes(b, "pack:travel") })
	b.Run("retail", func(b *testing.B) {
		data := os.Getenv("WILDGYM_PUBLIC_DATA")
		if data == "" {
			b.Skip("set WILDGYM_PUBLIC_DATA to the folder of public data")
		}
		benchmarkEpisodes(b, filepath.Join(data, "tau2-retail"))
	})
}

func benchmarkEpisodes(b *testing.B, source string) {
	server.TuneGC()
	client := serve(b, withSources(source), func(c *server.Config) { c.OfferSolve = true }).client()
	list := testkit.Must(client.ListScenarios(ctx, &pb.ListScenariosRequest{})).Scenarios
	scripts := make([]playthrough, b.N)
	for i := range scripts {
		if scripts[i] = scripts[i%len(list)]; i < len(list) || list[0].Pack {
			scripts[i] = playCalmly(client, &pb.Settings{Scenario: list[i%len(list)].Id, Seed: uint64(i)})
		}
	}
	var next atomic.Int64
	b.ReportAllocs()
	b.SetParallelism(32)
	b.ResetTimer()
	b.RunParallel(func(loop *testing.PB) {
		for loop.Next() {
			script := scripts[next.Add(1)-1]
			episode := testkit.Must(client.Start(ctx, script.Start.Settings))
			for _, action := range script.Actions {
				testkit.Must(episode.Step(ctx, action))
			}
			testkit.Must(episode.Close(ctx))
		}
	})
}
