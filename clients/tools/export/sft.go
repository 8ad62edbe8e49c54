package export

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"slices"

	"github.com/wildgym/wildgym/clients/tools/run"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// SFT writes the conversation of each episode that earned enough.
func (x *Exporter) SFT(ctx context.Context, episodes iter.Seq2[*run.Episode, error]) (Counts, error) {
	line := sftLine
	switch {
	case x.ForOpenAI:
		line = openAILine
	case x.ForTRL:
		line = trlLine
	}
	err := x.each(ctx, episodes, func(e *run.Episode) error {
		if !x.isGoodEnough(e) || len(e.StepRewards) == 0 {
			return nil
		}
		return x.render(ctx, []*run.Episode{e}, func(shown []*run.Episode) error { return x.write(line(shown[0])) })
	})
	return x.counts, err
}

// isGoodEnough reports whether an episode is one to learn from.
func (x *Exporter) isGoodEnough(e *run.Episode) bool {
	failed := func(g *pb.Grade) bool { return !g.Success }
	return *e.Reward >= x.MinReward && (!x.OnlySuccess || !slices.ContainsFunc(e.Grades, failed))
}

// toolsOf returns a JSON array, which is empty in a raw format: the system message has the tools.
func toolsOf(e *run.Episode) string { return cmp.Or(e.Tools, "[]") }

// spoken returns the conversation up to the policy's last message: there is
// nothing to learn from what follows it.
func spoken(e *run.Episode) []run.Message {
	end := len(e.Messages)
	for end > e.Opening && e.Messages[end-1].Role != "assistant" {
		end--
	}
	return e.Messages[:end]
}

func sftLine(e *run.Episode) any {
	return struct {
		source
		Member   int           `json:"member"`
		Reward   score         `json:"reward"`
		Opening  int           `json:"opening"`
		Messages []run.Message `json:"messages"`
		Tools    string        `json:"tools"`
	}{sourceOf(e), e.Member, score(*e.Reward), e.Opening, spoken(e), toolsOf(e)}
}

func openAILine(e *run.Episode) any {
	type weighted struct {
		run.Message
		Weight *int `json:"weight,omitempty"`
	}
	var messages []weighted
	for i, m := range spoken(e) {
		m.Reasoning, m.Signatures = "", "" // it refuses keys that it does not know
		if messages = append(messages, weighted{Message: m}); i < e.Opening && m.Role == "assistant" {
			messages[i].Weight = new(0) // golden history is context, not the policy's work
		}
	}
	return struct {
		Messages []weighted      `json:"messages"`
		Tools    json.RawMessage `json:"tools,omitempty"`
	}{messages, json.RawMessage(e.Tools)}
}
