package main

import "kalah/game"

// ruleFlags are shared by every command that is told a rule.
type ruleFlags struct {
	EmptyCapture bool `xor:"rule" help:"Capture even if the opposite pit is empty."`
	Avalanche    bool `xor:"rule" help:"No captures: a last seed that falls among others picks them up and sows on."`
}

func (f ruleFlags) rule() game.Rule { return game.RuleFor(f.EmptyCapture, f.Avalanche) }
