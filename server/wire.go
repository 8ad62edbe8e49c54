package server

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/internal/payout/payoutpb"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/scenario/pack"
)

// each translates a list.
func each[From, To any](list []From, translate func(From) To) []To {
	if len(list) == 0 {
		return nil
	}
	out := make([]To, len(list))
	for i, item := range list {
		out[i] = translate(item)
	}
	return out
}

// text makes free text fit for protobuf. A script can cut a string inside a
// character, and the step that did so would otherwise be played yet never answered.
func text(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return strings.ToValidUTF8(s, "\uFFFD")
}

func settingsFromWire(s *pb.Settings) (env.Settings, error) {
	if s == nil {
		return env.Settings{}, nil
	}
	out := env.Settings{
		Scenario: s.Scenario, Seed: s.Seed,
		Split: s.Split, Tasks: int(s.Tasks), TypeMix: s.TypeMix, IntentMix: s.IntentMix, Difficulty: int(s.Difficulty),
		Noise: s.Noise, NoiseMix: s.NoiseMix, NoiseTarget: s.NoiseTarget, FaultRate: s.FaultRate, Distractors: int(s.Distractors),
		Dials: env.Dials{
			LookAlikes: int(s.LookAlikes), TimeoutRate: s.TimeoutRate, OutageRate: s.OutageRate,
			DriftRate: s.DriftRate, PartialRate: s.PartialRate, PlantedRate: s.PlantedRate,
		},
		User: s.User, Persona: s.Persona, Listener: s.Listener, OnReject: s.OnReject, VoiceSeed: s.VoiceSeed,
		Language: s.Language, ReadBack: s.ReadBack,
		Reward:  reward.Profile(s.Reward),
		Weights: payout.Weights{Path: s.Weights.GetPath(), State: s.Weights.GetState(), Subgoals: s.Weights.GetSubgoals()},
		Costs:   payoutpb.Costs(s.Costs),
		History: scenario.History(s.History), ActionFormat: s.ActionFormat, MaxSteps: int(s.MaxSteps), MaxTaskSteps: int(s.MaxTaskSteps),
		PayProgress: s.PayProgress,
	}
	if s.Task != nil {
		out.Task = new(int(*s.Task))
	}
	// To ignore a setting would be to play another episode than the one asked for.
	if len(s.ProtoReflect().GetUnknown())+len(s.Costs.ProtoReflect().GetUnknown()) > 0 {
		return out, fmt.Errorf("%w: the settings have a field that this server does not know; the client is newer", env.ErrInvalid)
	}
	return out, nil
}

func settingsToWire(s *env.Settings) *pb.Settings {
	out := &pb.Settings{
		Scenario: s.Scenario, Seed: s.Seed,
		Split: s.Split, Tasks: int32(s.Tasks), TypeMix: s.TypeMix, IntentMix: s.IntentMix, Difficulty: int32(s.Difficulty),
		Noise: s.Noise, NoiseTarget: s.NoiseTarget, FaultRate: s.FaultRate, Distractors: int32(s.Distractors),
		LookAlikes: int32(s.LookAlikes), TimeoutRate: s.TimeoutRate, OutageRate: s.OutageRate,
		DriftRate: s.DriftRate, PartialRate: s.PartialRate, PlantedRate: s.PlantedRate,
		User: s.User, Persona: s.Persona, Listener: s.Listener, OnReject: s.OnReject, VoiceSeed: s.VoiceSeed,
		Language: s.Language, ReadBack: s.ReadBack,
		Reward:  string(s.Reward),
		Weights: &pb.Weights{Path: s.Weights.Path, State: s.Weights.State, Subgoals: s.Weights.Subgoals},
		Costs:   payoutpb.CostsToWire(s.Costs),
		History: string(s.History), ActionFormat: s.ActionFormat, MaxSteps: int32(s.MaxSteps), MaxTaskSteps: int32(s.MaxTaskSteps),
		PayProgress: s.PayProgress,
	}
	if s.Task != nil {
		out.Task = new(int32(*s.Task))
	}
	return out
}

func entryToWire(e catalog.Entry) *pb.ScenarioInfo {
	if p := e.Pack; p != nil {
		return &pb.ScenarioInfo{Id: e.ID, Pack: true, Tasks: pack.DefaultTasks, History: string(scenario.OwnHistory), Splits: p.Splits(), Fingerprint: p.Fingerprint()}
	}
	s := e.Scenario
	return &pb.ScenarioInfo{
		Id: e.ID, Tasks: int32(len(s.Tasks)), History: string(cmp.Or(s.History, scenario.OwnHistory)),
		Category: s.Category, Splits: s.Splits, Fingerprint: s.Fingerprint,
	}
}

func actionFromWire(m *pb.Message) env.Message {
	return env.Message{Role: "assistant", Content: m.GetContent(), ToolCalls: each(m.GetToolCalls(), func(c *pb.ToolCall) env.ToolCall {
		return env.ToolCall{ID: c.GetId(), Name: c.GetName(), Arguments: c.GetArguments()}
	})}
}

func messageToWire(m env.Message) *pb.Message {
	return &pb.Message{
		Role: m.Role, Content: text(m.Content), ToolCallId: text(m.ToolCallID), User: userToWire(m.User),
		ToolCalls: each(m.ToolCalls, func(c env.ToolCall) *pb.ToolCall {
			return &pb.ToolCall{Id: text(c.ID), Name: text(c.Name), Arguments: text(c.Arguments)}
		}),
	}
}

func userToWire(u *event.User) *pb.UserTurn {
	if u == nil {
		return nil
	}
	return &pb.UserTurn{Move: string(u.Move), Voice: string(u.Voice), Rejections: each(u.Rejections, text), SpelledOut: u.SpelledOut, Unread: u.Unread}
}

func startToWire(id string, s *env.Start) *pb.ResetResponse {
	return &pb.ResetResponse{
		EpisodeId: id, ToolsJson: s.ToolsJSON, Messages: each(s.Messages, messageToWire), Settings: settingsToWire(&s.Settings),
		ScenarioId: s.ScenarioID, PlannedTasks: int32(s.PlannedTasks), FormatPrompt: s.FormatPrompt,
	}
}

func replayedToWire(id string, r *env.Replayed) *pb.RestoreResponse {
	return &pb.RestoreResponse{
		Start: startToWire(id, &r.Start), StepRewards: r.StepRewards, Grades: each(r.Grades, gradeToWire),
		Terminated: r.Terminated, Truncated: r.Truncated, Regraded: r.Regraded,
	}
}

func outcomeToWire(o *env.Outcome) *pb.StepResponse {
	out := &pb.StepResponse{
		Step: int32(o.Step), Messages: each(o.Messages, messageToWire), Reward: o.Reward,
		Terminated: o.Terminated, Truncated: o.Truncated, Limit: o.Limit, Grades: each(o.Grades, gradeToWire),
	}
	if o.Action != nil {
		out.Action = messageToWire(*o.Action)
	}
	return out
}

func summaryToWire(s *env.Summary) *pb.CloseResponse {
	out := &pb.CloseResponse{ClosingReward: s.ClosingReward, Grades: each(s.Grades, gradeToWire), Failure: text(s.Failure)}
	if s.Failure == "" {
		out.Reward = new(s.Reward)
	}
	if len(s.Usage) > 0 {
		out.Usage = make(map[string]*pb.Usage, len(s.Usage))
	}
	for role, u := range s.Usage {
		out.Usage[role] = &pb.Usage{Calls: int64(u.Calls), PromptTokens: int64(u.PromptTokens), CompletionTokens: int64(u.CompletionTokens)}
	}
	return out
}
