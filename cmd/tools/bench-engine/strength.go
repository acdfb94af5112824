package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"kalah/ai"
	"kalah/ai/book"
	"kalah/ai/suite"
	"kalah/game"
)

func (c *command) defaults() ai.Config {
	config := ai.DefaultConfig()
	config.CacheDir = c.CacheDir
	return config
}

// moves counts the positions in which Hard's first move gives away a seed or more.
func (c *command) moves(ctx context.Context, rule game.Rule) error {
	type trial struct {
		time  time.Duration
		tiers []suite.Tier
	}
	// So short a search depends on what else the machine does, and is repeated.
	trials := slices.Repeat([]trial{{10 * time.Millisecond, []suite.Tier{suite.Early, suite.Deep}}}, 3)
	trials = append(trials, trial{time.Second, []suite.Tier{suite.End, suite.Middle, suite.Early, suite.Deep}})
	return withEngine(ctx, c.defaults(), rule, func(engine *ai.Engine) error {
		for _, trial := range trials {
			cases, wrong, longest := suite.Cases(rule, trial.tiers...), 0, time.Duration(0)
			for _, c := range cases {
				engine.ClearHash()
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

// replies plays Hard first with 4 and 5 seeds against every reply, for as long as
// many seeds are in play. A turn that is proven gives nothing away.
func (c *command) replies(ctx context.Context, rule game.Rule) error {
	config, last := c.defaults(), ai.Report{}
	config.Observe = func(report ai.Report) { last = report }
	return withEngine(ctx, config, rule, func(engine *ai.Engine) error {
		for _, walk := range []struct{ seedsPerPit, manySeeds int }{{4, 38}, {5, 44}} {
			seen, unproven, longest := map[book.Key]bool{}, 0, time.Duration(0)
			for open := []game.Position{game.Start(game.UsualPits, walk.seedsPerPit, game.South)}; len(open) > 0; open = open[1:] {
				switch position := open[0]; {
				case position.InPlay() < walk.manySeeds:
				case position.Turn == game.North:
					for _, pit := range position.LegalMoves() {
						open = append(open, position.Play(pit, rule).After)
					}
				case !seen[book.KeyOf(position)]:
					seen[book.KeyOf(position)] = true
					engine.ClearHash()
					pits, err := engine.Turn(ctx, game.TurnRequest{Position: position, Rule: rule, Level: game.Hard})
					if err != nil {
						return err
					}
					if longest = max(longest, last.Elapsed); !last.Exact {
						unproven++
						fmt.Printf("  unproven: %v at %s\n", pits, position)
					}
					for _, pit := range pits {
						position.Sow(pit, rule)
					}
					open = append(open, position)
				}
			}
			fmt.Printf("  %d seeds a pit: %d turns with %d seeds or more, %d unproven, longest %s\n",
				walk.seedsPerPit, len(seen), walk.manySeeds, unproven, longest.Round(time.Millisecond))
		}
		return nil
	})
}
