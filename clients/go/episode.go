package wildgym

import (
	"context"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Episode numbers one episode's steps, which makes each safe to retry. It is not
// safe for concurrent use.
type Episode struct {
	// Start is the episode's id, tools and messages at the time of Start or Resume.
	Start *pb.ResetResponse

	client *Client
	steps  int32
}

// Start resets a new episode.
func (c *Client) Start(ctx context.Context, settings *pb.Settings) (*Episode, error) {
	start, err := c.Reset(ctx, &pb.ResetRequest{Settings: settings})
	if err != nil {
		return nil, err
	}
	return &Episode{Start: start, client: c}, nil
}

// Resume continues an episode that Restore or Fork returned.
func (c *Client) Resume(restored *pb.RestoreResponse) *Episode {
	return &Episode{Start: restored.GetStart(), client: c, steps: int32(len(restored.GetStepRewards()))}
}

// ID returns the episode's id, for the Client's other calls.
func (e *Episode) ID() string { return e.Start.GetEpisodeId() }

// Step plays one assistant message. After an error, calling it again with the
// same action plays that action at most once.
func (e *Episode) Step(ctx context.Context, action *pb.Message) (*pb.StepResponse, error) {
	reply, err := e.client.Step(ctx, &pb.StepRequest{EpisodeId: e.ID(), Step: e.steps + 1, Action: action})
	if err == nil {
		e.steps++
	}
	return reply, err
}

// Close grades the episode as it stands and frees it. For its record, or to
// abandon it, use the Client's Close.
func (e *Episode) Close(ctx context.Context) (*pb.CloseResponse, error) {
	return e.client.Close(ctx, &pb.CloseRequest{EpisodeId: e.ID()})
}
