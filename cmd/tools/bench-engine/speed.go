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
	const runs = 3
	for threads := 1; threads <= 2; threads++ {
		config := c.defaults()
		config.Threads, config.NoBook = threads, true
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
		engine.ClearHash()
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

// table times building the default table on all cores.
func (*command) table(ctx context.Context, rule game.Rule) error {
	start := time.Now()
	return withEngine(ctx, ai.DefaultConfig(), rule, func(engine *ai.Engine) error {
		fmt.Printf("  %d seeds: %.2f s\n", engine.TableSeeds(rule), time.Since(start).Seconds())
		return nil
	})
}
