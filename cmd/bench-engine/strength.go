package main

import (
	"context"
	"fmt"
	"time"

	"kalah/ai"
	"kalah/ai/suite"
	"kalah/game"
)

func (c *command) defaults() ai.Config {
	return ai.Config{EndgameSeeds: ai.DefaultEndgameSeeds, CacheDir: c.CacheDir}
}

// moves counts the positions in which Hard's first move gives away a seed or more.
func (c *command) moves(ctx context.Context, rule game.Rule) error {
	trials := []struct {
		time  time.Duration
		tiers []suite.Tier
	}{
		{time.Second, []suite.Tier{suite.End, suite.Middle, suite.Early, suite.Deep}},
		{10 * time.Millisecond, []suite.Tier{suite.Early, suite.Deep}},
	}
	return withEngine(ctx, c.defaults(), rule, func(engine *ai.Engine) error {
		for _, trial := range trials {
			cases, wrong, longest := suite.Cases(rule, trial.tiers...), 0, time.Duration(0)
			for _, c := range cases {
				engine.Forget()
				start := time.Now()
				pits, err := engine.Turn(ctx, ai.TurnRequest{Position: c.Position, Rule: rule, Level: game.Hard, Time: trial.time})
				if err != nil {
					return err
				}
				if longest = max(longest, time.Since(start)); c.Scores[pits[0]] != c.Best {
					wrong++
				}
			}
			fmt.Printf("  at %s: %d wrong of %d, longest turn %s\n", trial.time, wrong, len(cases), longest.Round(100*time.Microsecond))
		}
		return nil
	})
}

// first plays Hard from the 3- and 4-seed starts against an opponent that mixes
// the three levels, and compares its narrowest win with the start's value.
func (c *command) first(ctx context.Context, rule game.Rule) error {
	const games = 300
	return withEngine(ctx, c.defaults(), rule, func(engine *ai.Engine) error {
		for _, start := range suite.Cases(rule, suite.Start)[2:] {
			narrowest := game.MaxSeeds
			for seed := range int64(games) {
				lead, err := playMixed(ctx, engine, rule, start.Position, seed)
				if err != nil {
					return err
				}
				narrowest = min(narrowest, lead)
			}
			fmt.Printf("  %d seeds: narrowest of %d games %+d, start's value %+d\n", start.Position.InPlay()/12, games, narrowest, start.Best)
		}
		return nil
	})
}

// playMixed returns Hard's final lead as south. North plays a few turns at weak
// levels, so that games differ, and then as well as it can.
func playMixed(ctx context.Context, engine *ai.Engine, rule game.Rule, position game.Position, seed int64) (int, error) {
	for weakTurns := seed % 6; !position.Over(); {
		request := ai.TurnRequest{Position: position, Rule: rule, Level: game.Hard, Seed: seed}
		if position.Turn == game.North && weakTurns > 0 {
			request.Level = game.Levels[seed/6%2]
			weakTurns--
		}
		pits, err := engine.Turn(ctx, request)
		if err != nil {
			return 0, err
		}
		for _, pit := range pits {
			position = position.Play(pit, rule).After
		}
	}
	return position.Lead(game.South), nil
}
