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

// proofs times the 4-seed start and the early positions, on one thread and on two.
func (c *command) proofs(ctx context.Context, rule game.Rule) error {
	const runs = 5
	for threads := 1; threads <= 2; threads++ {
		config := ai.Config{Threads: threads, HashMB: 128, EndgameSeeds: 20, CacheDir: c.CacheDir, NoBook: true}
		err := withEngine(ctx, config, rule, func(engine *ai.Engine) error {
			for _, cases := range [][]suite.Case{suite.Cases(rule, suite.Start)[3:], suite.Cases(rule, suite.Early)} {
				var (
					times [runs]time.Duration
					nodes uint64
					err   error
				)
				for run := range times {
					if times[run], nodes, err = proveAll(ctx, engine, rule, cases); err != nil {
						return err
					}
				}
				slices.Sort(times[:])
				fmt.Printf("  %2d positions, %d threads: median %.3f s (%.3f to %.3f), %d nodes\n",
					len(cases), threads, times[runs/2].Seconds(), times[0].Seconds(), times[runs-1].Seconds(), nodes)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// proveAll proves each case from an empty hash, and checks its score.
func proveAll(ctx context.Context, engine *ai.Engine, rule game.Rule, cases []suite.Case) (took time.Duration, nodes uint64, _ error) {
	for _, c := range cases {
		engine.Forget()
		analysis, err := engine.Analyze(ctx, game.AnalysisRequest{Position: c.Position, Rule: rule})
		if err != nil {
			return 0, 0, err
		}
		if !analysis.Exact || analysis.Score != c.Best {
			return 0, 0, fmt.Errorf("%s is worth %d, not %+v", c.Position, c.Best, analysis)
		}
		took, nodes = took+analysis.Elapsed, nodes+analysis.Nodes
	}
	return took, nodes, nil
}

// table times building the 20-seed table on all cores.
func (*command) table(ctx context.Context, rule game.Rule) error {
	start := time.Now()
	return withEngine(ctx, ai.Config{HashMB: 1, EndgameSeeds: 20}, rule, func(*ai.Engine) error {
		fmt.Printf("  20 seeds: %.2f s\n", time.Since(start).Seconds())
		return nil
	})
}

// five proves the 5-seed start on all cores, to the values that others have published.
func (c *command) five(ctx context.Context, rule game.Rule) error {
	start := suite.Case{Position: game.Start(game.UsualPits, 5, game.South), Best: [...]int{game.Standard: 10, game.EmptyCapture: 12}[rule]}
	config := ai.Config{HashMB: 2048, EndgameSeeds: 24, CacheDir: c.CacheDir, NoBook: true}
	return withEngine(ctx, config, rule, func(engine *ai.Engine) error {
		took, nodes, err := proveAll(ctx, engine, rule, []suite.Case{start})
		if err == nil {
			fmt.Printf("  %+d in %.1f s, %d nodes\n", start.Best, took.Seconds(), nodes)
		}
		return err
	})
}
