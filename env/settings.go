package env

import (
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
)

// Settings determine an episode's start. The proto's Settings documents them.
// Logs store them, so their JSON is a file format.
type Settings struct {
	Scenario string `json:"scenario"`
	Seed     uint64 `json:"seed"`

	Split     string             `json:"split,omitempty"`
	Tasks     int                `json:"tasks,omitempty"`
	TypeMix   map[string]float64 `json:"type_mix,omitempty"`
	IntentMix map[string]float64 `json:"intent_mix,omitempty"`

	Noise       string             `json:"noise"`
	NoiseMix    map[string]float64 `json:"-"` // Reset draws Noise from it
	NoiseTarget string             `json:"noise_target,omitempty"`
	FaultRate   float64            `json:"fault_rate,omitempty"`
	Distractors int                `json:"distractors,omitempty"`

	User      string `json:"user"`
	Persona   string `json:"persona,omitempty"`
	Listener  string `json:"listener"`
	OnReject  string `json:"on_reject"`
	VoiceSeed uint64 `json:"voice_seed,omitempty"`

	Reward  reward.Profile `json:"reward"`
	Weights payout.Weights `json:"weights"`

	History scenario.History `json:"history"`
	Task    *int             `json:"task,omitempty"`

	ActionFormat string `json:"action_format"`
	MaxSteps     int    `json:"max_steps,omitempty"`
	MaxTaskSteps int    `json:"max_task_steps,omitempty"`
}
