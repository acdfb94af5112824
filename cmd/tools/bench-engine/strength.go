package main

import (
	"context"
	"fmt"
	"slices"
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
	type trial struct {
		time  time.Duration
		tiers []suite.Tier
	}
	// So short a search depends on what else the machine does, and is repeated.
	trials := slices.Repeat([]trial{{10 * time.Millisecond, []suite.Tier{suite.Early, suite.Deep}}}, 5)
	trials = append(trials, trial{time.Second, []suite.Tier{suite.End, suite.Middle, suite.Early, suite.Deep}})
	return withEngine(ctx, c.defaults(), rule, func(engine *ai.Engine) error {
		for _, trial := range trials {
			cases, wrong, longest := suite.Cases(rule, trial.tiers...), 0, time.Duration(0)
			for _, c := range cases {
				engine.Forget()
				start := time.Now()
				pits, err := engine.Turn(ctx, game.TurnRequest{Position: c.Position, Rule: rule, Level: game.Hard, Time: trial.time})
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
	const games = 200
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
		request := game.TurnRequest{Position: position, Rule: rule, Level: game.Hard, Seed: seed}
		if position.Turn == game.North && weakTurns > 0 {
			request.Level = []game.Level{game.Easy, game.Medium}[seed/6%2]
			weakTurns--
		}
		var err error
		if position, err = afterTurn(ctx, engine, request); err != nil {
			return 0, err
		}
	}
	return position.Lead(game.South), nil
}

func afterTurn(ctx context.Context, engine *ai.Engine, request game.TurnRequest) (game.Position, error) {
	pits, err := engine.Turn(ctx, request)
	for _, pit := range pits {
		request.Position = request.Position.Play(pit, request.Rule).After
	}
	return request.Position, err
}

// replies plays Hard from the 4-seed start against every reply, for as long as
// many seeds are in play, and counts the turns that it could not prove.
func (c *command) replies(ctx context.Context, rule game.Rule) error {
	const manySeeds = 38
	config, turns, unproven, longest := c.defaults(), 0, 0, time.Duration(0)
	config.Observe = func(report ai.Report) {
		if turns, longest = turns+1, max(longest, report.Elapsed); !report.Exact {
			unproven++
		}
	}
	return withEngine(ctx, config, rule, func(engine *ai.Engine) (err error) {
		for open := []game.Position{game.Start(game.UsualPits, 4, game.South)}; len(open) > 0 && err == nil; open = open[1:] {
			switch position := open[0]; {
			case position.InPlay() < manySeeds:
			case position.Turn == game.South:
				engine.Forget()
				position, err = afterTurn(ctx, engine, game.TurnRequest{Position: position, Rule: rule, Level: game.Hard})
				open = append(open, position)
			default:
				for _, pit := range position.LegalMoves() {
					open = append(open, position.Play(pit, rule).After)
				}
			}
		}
		fmt.Printf("  %d turns with %d seeds or more, %d unproven, longest %s\n", turns, manySeeds, unproven, longest.Round(time.Millisecond))
		return err
	})
}
