package rollouttest

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	wildgym "github.com/wildgym/wildgym/clients/go"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// fleet starts three servers, and returns them with a client of all.
func fleet(t *testing.T) (*wildgym.Client, []*exec.Cmd) {
	var servers []*exec.Cmd
	addresses := make([]string, 3)
	for i := range addresses {
		server := command(t, "serve --listen 127.0.0.1:0 --scenarios pack:travel --offer-solve")
		stdout, _ := server.StdoutPipe()
		must(t, server.Start())
		t.Cleanup(func() { _ = server.Wait() })
		_, err := fmt.Fscanf(stdout, "listening on %s\n", &addresses[i])
		must(t, err)
		servers = append(servers, server)
	}
	client, err := wildgym.Dial(strings.Join(addresses, ","))
	must(t, err)
	t.Cleanup(client.Disconnect)
	return client, servers
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAGoClientsEpisodesOutliveTwoOfThreeServers(t *testing.T) {
	client, servers := fleet(t)
	// Every episode plays each task in turn, and before each step one of them calls between.
	playAll := func(between func(task, step int)) []*pb.CloseResponse {
		var episodes []*wildgym.Episode
		var closes []*pb.BatchItem
		for seed := range uint64(12) {
			episode, err := client.Start(t.Context(), &pb.Settings{Seed: seed, Tasks: 2, TypeMix: map[string]float64{"single": 1}})
			must(t, err)
			episodes = append(episodes, episode)
			closes = append(closes, &pb.BatchItem{Request: &pb.BatchItem_Close{Close: &pb.CloseRequest{EpisodeId: episode.ID()}}})
		}
		for task := range 2 {
			for i, episode := range episodes {
				solved, err := client.Solve(t.Context(), &pb.SolveRequest{EpisodeId: episode.ID()})
				must(t, err)
				for step, action := range solved.Actions {
					if i == 0 {
						between(task, step)
					}
					_, err := episode.Step(t.Context(), action)
					must(t, err)
				}
			}
		}
		stream, err := client.Batch(t.Context(), &pb.BatchRequest{Items: closes})
		must(t, err)
		results := make([]*pb.CloseResponse, len(closes))
		for part, err := stream.Recv(); !errors.Is(err, io.EOF); part, err = stream.Recv() {
			must(t, err)
			results[part.Results[0].Index] = part.Results[0].GetClose()
		}
		return results
	}
	calm := playAll(func(int, int) {})
	stormy := playAll(func(task, step int) {
		if step == 1 { // after a step that only ran a tool
			must(t, servers[task].Process.Kill())
		}
	})
	for i := range calm {
		if calm[i].GetReward() != 1 || !proto.Equal(calm[i], stormy[i]) {
			t.Errorf("episode %d:\n%v\nbut with servers killed\n%v", i, calm[i], stormy[i])
		}
	}
}
