package env

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/action"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
)

const (
	liveUser      = "live"
	modelListener = "model"
	modelReadBack = "model"
	giveUp        = "give_up"
	nativeFormat  = "native"
)

// Settings determine an episode's start. The proto's Settings documents them.
// Logs store them, so their JSON is a file format.
type Settings struct {
	Scenario string `json:"scenario"`
	Seed     uint64 `json:"seed"`

	Split      string             `json:"split,omitempty"`
	Tasks      int                `json:"tasks,omitempty"`
	TypeMix    map[string]float64 `json:"type_mix,omitempty"`
	IntentMix  map[string]float64 `json:"intent_mix,omitempty"`
	Difficulty int                `json:"difficulty,omitempty"`

	Noise       string             `json:"noise"`
	NoiseMix    map[string]float64 `json:"-"` // Reset draws Noise from it
	NoiseTarget string             `json:"noise_target,omitempty"`
	FaultRate   float64            `json:"fault_rate,omitempty"`
	Distractors int                `json:"distractors,omitempty"`
	Dials

	User      string `json:"user"`
	Persona   string `json:"persona,omitempty"`
	Listener  string `json:"listener"`
	OnReject  string `json:"on_reject"`
	Language  string `json:"language,omitempty"`
	ReadBack  string `json:"read_back,omitempty"`
	VoiceSeed uint64 `json:"voice_seed,omitempty"`

	Reward      reward.Profile `json:"reward"`
	Weights     payout.Weights `json:"weights"`
	Costs       payout.Costs   `json:"costs,omitempty"`
	PayProgress bool           `json:"pay_progress,omitempty"`

	History scenario.History `json:"history"`
	Task    *int             `json:"task,omitempty"`

	ActionFormat string `json:"action_format"`
	MaxSteps     int    `json:"max_steps,omitempty"`
	MaxTaskSteps int    `json:"max_task_steps,omitempty"`
}

// choose fills in an empty setting with the first choice, and refuses an unknown one.
func choose[T ~string](name string, value *T, choices ...T) error {
	if *value == "" {
		*value = choices[0]
	}
	if !slices.Contains(choices, *value) {
		return fmt.Errorf("%s %q is not one of %q", name, *value, choices)
	}
	return nil
}

// resolve fills in the defaults that need no scenario, and refuses what is out of range.
func (s *Settings) resolve(hasUserModel, hasReaderModel bool) error {
	if s.User == "" && hasUserModel {
		s.User = liveUser
	}
	if s.Listener == "" && (s.User == liveUser || hasReaderModel) {
		s.Listener = modelListener
	}
	if s.Weights == (payout.Weights{}) {
		s.Weights = payout.Default
	}
	s.Costs = s.Costs.Over(nil)
	err := cmp.Or(
		s.drawNoise(),
		choose("noise", &s.Noise, noise.Levels...),
		choose("user", &s.User, "scripted", liveUser),
		choose("listener", &s.Listener, "rules", modelListener),
		s.resolveVoice(),
		choose("on_reject", &s.OnReject, "fallback", giveUp),
		choose("reward", &s.Reward, reward.Hybrid, reward.WildToolBench, reward.RoTBench),
		choose("action_format", &s.ActionFormat, action.Formats...),
		s.checkDials(protocolOf(s.Reward)),
		s.Weights.Check(),
		s.Costs.Check(),
	)
	switch {
	case err != nil:
		return err
	case !(s.FaultRate >= 0 && s.FaultRate <= 1):
		return fmt.Errorf("fault_rate %v is not between 0 and 1", s.FaultRate)
	case s.FaultRate > 0 && !protocolOf(s.Reward).faults:
		return fmt.Errorf("fault_rate needs the hybrid reward, as the rules of %s allow no retry", s.Reward)
	case min(s.MaxSteps, s.MaxTaskSteps) < 0 || max(s.MaxSteps, s.MaxTaskSteps) > maxStepsSetting:
		return fmt.Errorf("max_steps and max_task_steps must be between 0 and %d", maxStepsSetting)
	}
	return nil
}

// resolveVoice settles the language and read-back, once the user and the listener are known.
func (s *Settings) resolveVoice() error {
	language, err := usersim.ParseLanguage(s.Language)
	if err != nil {
		return err
	}
	if language.Foreign() {
		if s.User != liveUser || s.Listener != modelListener {
			return fmt.Errorf("language %q needs a live user and the model listener (--user-model): the script and the rules know only English", s.Language)
		}
		s.OnReject = cmp.Or(s.OnReject, giveUp) // a fallback would be in English
	}
	if s.User != liveUser && s.ReadBack == "" {
		return nil
	}
	return choose("read_back", &s.ReadBack, modelReadBack, "off")
}

func (s *Settings) language() usersim.Language {
	language, _ := usersim.ParseLanguage(s.Language) // resolve has checked it
	return language
}

func (s *Settings) drawNoise() error {
	if len(s.NoiseMix) == 0 {
		return nil
	}
	if s.Noise != "" {
		return errors.New("give noise or noise_mix, not both")
	}
	weights := make([]float64, len(noise.Levels))
	for _, level := range slices.Sorted(maps.Keys(s.NoiseMix)) {
		i, w := slices.Index(noise.Levels, level), s.NoiseMix[level]
		if i < 0 {
			return fmt.Errorf("noise_mix: level %q is not one of %q", level, noise.Levels)
		}
		if !(w >= 0) || math.IsInf(w, 0) {
			return fmt.Errorf("noise_mix: the weight of %s is %v, but must be finite and not negative", level, w)
		}
		weights[i] = w
	}
	i := seed.New(s.Seed, "noise level", s.Scenario).Weighted(weights)
	if i < 0 {
		return errors.New("noise_mix: no level has any weight")
	}
	s.Noise, s.NoiseMix = noise.Levels[i], nil
	return nil
}

// plan settles the history, and returns the tasks to play: first up to, but not including, end.
func (s *Settings) plan(sc *scenario.Scenario, p protocol) (first, end int, err error) {
	if s.History == "" && (s.Task != nil || p.goldenHistory) {
		s.History = scenario.GoldenHistory
	}
	s.History = cmp.Or(s.History, sc.History)
	if err := choose("history", &s.History, scenario.OwnHistory, scenario.GoldenHistory); err != nil {
		return 0, 0, err
	}
	if s.Task != nil {
		first = *s.Task
	}
	switch {
	case first < 0 || first >= len(sc.Tasks):
		return 0, 0, fmt.Errorf("task %d is not among the tasks 0 to %d of %s", first, len(sc.Tasks)-1, sc.ID)
	case s.History == scenario.GoldenHistory:
		s.Task = new(first)
		return first, first + 1, nil
	case s.Task != nil:
		return 0, 0, errors.New("task needs golden history, as own history plays every task")
	case p.oneStep:
		return 0, 1, nil
	}
	return 0, len(sc.Tasks), nil
}
