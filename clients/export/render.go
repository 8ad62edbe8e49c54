package export

import (
	"context"
	"fmt"
	"math"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/wildgym/wildgym/clients/run"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// render calls emit with the episodes as they were played or, if there are Levels,
// once for each level at which they all earn what they did.
func (x *Exporter) render(ctx context.Context, episodes []*run.Episode, emit func([]*run.Episode) error) error {
	if len(x.Levels) == 0 {
		return emit(episodes)
	}
	for _, level := range x.Levels {
		shown := make([]*run.Episode, len(episodes))
		for i, e := range episodes {
			var err error
			if shown[i], err = x.at(ctx, e, level); err != nil {
				return err
			}
		}
		if slices.Contains(shown, nil) {
			x.counts.Diverged++
		} else if err := emit(shown); err != nil {
			return err
		}
	}
	return nil
}

// at replays an episode at a noise level. It returns nil if the rewards differ, as
// when a name that was a mistake at one level is right at another.
func (x *Exporter) at(ctx context.Context, e *run.Episode, level string) (*run.Episode, error) {
	restored, err := x.Client.Restore(ctx, &pb.RestoreRequest{Log: e.Log, Noise: level})
	if code := status.Code(err); code == codes.NotFound || code == codes.FailedPrecondition {
		return nil, fmt.Errorf("cannot re-render %s: %s; --scenarios must give the scenarios that the run was played on, unchanged",
			e.ScenarioID, status.Convert(err).Message())
	} else if err != nil {
		return nil, fmt.Errorf("cannot re-render %s: %s", e.ScenarioID, status.Convert(err).Message())
	}
	start := restored.Start
	if _, err := x.Client.Close(ctx, &pb.CloseRequest{EpisodeId: start.EpisodeId, Abandon: true}); err != nil {
		return nil, err
	}
	shown := *e
	shown.Settings, shown.Tools, shown.Messages, shown.UserTurns = start.Settings, start.ToolsJson, nil, nil
	shown.Append(start.Messages...)
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
	if !slices.EqualFunc(restored.StepRewards, e.StepRewards, near) || len(shown.Messages) != len(e.Messages) {
		return nil, nil
	}
	return &shown, nil
}
