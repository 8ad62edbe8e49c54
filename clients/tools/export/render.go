package export

import (
	"context"
	"fmt"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/wildgym/wildgym/clients/tools/policy"
	"github.com/wildgym/wildgym/clients/tools/run"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// render calls emit with the episodes as they were played or, if there are Levels,
// once for each level at which they all go as they did. They keep their stored rewards.
func (x *Exporter) render(ctx context.Context, episodes []*run.Episode, emit func([]*run.Episode) error) error {
	show := func(episodes []*run.Episode) error {
		for i, e := range episodes {
			episodes[i] = asShown(e)
		}
		return emit(episodes)
	}
	if len(x.Levels) == 0 {
		return show(episodes)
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
		} else if err := show(shown); err != nil {
			return err
		}
	}
	return nil
}

// asShown returns an episode in a raw action format as the llm policy is shown it.
func asShown(e *run.Episode) *run.Episode {
	if e.FormatPrompt == "" {
		return e
	}
	shown, chat := *e, policy.NewChat(e.Settings.ActionFormat, e.FormatPrompt)
	for i, m := range e.Messages {
		if chat.Append(&pb.Message{Role: m.Role, Content: m.Content}); i < e.Opening {
			shown.Opening = len(chat.Messages)
		}
	}
	shown.Tools, shown.Messages = "", nil
	for _, m := range chat.Messages {
		shown.Messages = append(shown.Messages, run.Message{Role: m.Role, Content: m.Content})
	}
	return withReasoning(&shown, e)
}

// withReasoning gives the assistant's messages in one rendering of an episode the reasoning that they have in another.
func withReasoning(to, from *run.Episode) *run.Episode {
	var thoughts []string
	for _, m := range from.Messages {
		if m.Role == "assistant" {
			thoughts = append(thoughts, m.Reasoning)
		}
	}
	for i, m := range to.Messages {
		if m.Role == "assistant" && len(thoughts) > 0 {
			to.Messages[i].Reasoning, thoughts = thoughts[0], thoughts[1:]
		}
	}
	return to
}

// at replays an episode at a noise level. It returns nil if it goes otherwise there,
// as when a name that was a mistake at one level is right at another.
func (x *Exporter) at(ctx context.Context, e *run.Episode, level string) (*run.Episode, error) {
	restored, err := x.restore(ctx, e.Log, level)
	if status.Code(err) == codes.FailedPrecondition {
		if _, err = x.restore(ctx, e.Log, ""); err == nil { // so the scenario is not the cause
			return nil, nil
		}
	}
	if code := status.Code(err); code == codes.NotFound || code == codes.FailedPrecondition {
		return nil, fmt.Errorf("cannot re-render %s: %s; --scenarios must give the scenarios that the run was played on, unchanged",
			e.ScenarioID, status.Convert(err).Message())
	} else if err != nil {
		return nil, fmt.Errorf("cannot re-render %s: %s", e.ScenarioID, status.Convert(err).Message())
	}
	shown, start := *e, restored.Start
	shown.Settings, shown.Tools, shown.FormatPrompt = start.Settings, start.ToolsJson, start.FormatPrompt
	shown.Messages, shown.UserTurns = nil, nil
	shown.Append(start.Messages...)
	if len(shown.Messages) != len(e.Messages) {
		return nil, nil
	}
	return &shown, nil
}

// restore replays a log, and frees the episode at once.
func (x *Exporter) restore(ctx context.Context, log, level string) (*pb.RestoreResponse, error) {
	restored, err := x.Client.Restore(ctx, &pb.RestoreRequest{Log: log, Noise: level})
	if err == nil {
		_, err = x.Client.Close(ctx, &pb.CloseRequest{EpisodeId: restored.Start.EpisodeId, Abandon: true})
	}
	return restored, err
}
