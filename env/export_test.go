package env

import "github.com/wildgym/wildgym/reward"

// SetRewardRules makes the engine grade as a later release might.
func (g *Engine) SetRewardRules(score func(reward.Input) reward.Grade) { g.score = score }
