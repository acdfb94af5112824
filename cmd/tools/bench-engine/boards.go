package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"kalah/ai"
	"kalah/ai/general"
	"kalah/ai/match"
	"kalah/game"
)

// irvingScores holds the first player's score under empty capture, by pits and
// seeds a pit from 1. They are from "Solving Kalah" (Irving, Donkers and
// Uiterwijk, 2000), which gives only the outcome for up to three pits; those
// margins are a plain solver's.
var irvingScores = [5][5]int{
	{0, -2, 6, -2, 2},
	{2, -2, -2, -12, 6},
	{0, 4, 2, 2, 6},
	{2, 6, 8, 2, 2},
	{0, 0, 8, 12, 2},
}

// irving proves the starts of the smaller boards, with the table that `kalah solve` has by default.
func (*command) irving(ctx context.Context, rule game.Rule) error {
	engine, err := ai.New(ai.Config{HashMB: 1, GeneralHashMB: general.ProofTableMB})
	if err != nil {
		return err
	}
	defer engine.Close()
	for row, scores := range irvingScores {
		for column, score := range scores {
			start := game.Start(row+1, column+1, game.South)
			engine.ClearHash()
			analysis, err := engine.Analyze(ctx, game.AnalysisRequest{Position: start, Rule: rule})
			if err != nil {
				return err
			}
			if !analysis.Exact || analysis.Score != score {
				return fmt.Errorf("%s is worth %d, not %+v", start, score, analysis)
			}
			fmt.Printf("  Kalah(%d, %d): %+d in %.3f s, %d nodes\n", row+1, column+1, score, analysis.Elapsed.Seconds(), analysis.Nodes)
		}
	}
	return nil
}

// boards plays Hard on large boards against plain alpha-beta with ten times the time.
func (c *command) boards(ctx context.Context, rule game.Rule) error {
	// Hard's time is for a whole turn, and its opponent's for each move, so that
	// these come to about one to ten. The totals are printed.
	const games, turnTime, moveTime = 200, 4 * time.Millisecond, 30 * time.Millisecond
	engine, err := ai.New(c.defaults())
	if err != nil {
		return err
	}
	defer engine.Close()
	for _, pits := range []int{7, 8, 12} {
		setup := game.Setup{Pits: pits, SeedsPerPit: 4, Rule: rule}
		tally, err := playMatch(ctx, setup, games, levelPlayer(engine, game.Hard, turnTime), alphaBetaPlayer(moveTime))
		if err != nil {
			return err
		}
		hard, plain := tally.Records[match.A], tally.Records[match.B]
		fmt.Printf("  %2d pits: %.1f%% of %d games, %+.1f seeds on average, %.1f s of thinking against %.1f s\n",
			pits, 100*hard.Score(), games, hard.MeanMargin(), hard.Clock.Total.Seconds(), plain.Clock.Total.Seconds())
	}
	return nil
}

// alphaBetaPlayer deepens a search of the stores' difference. It starts no
// iteration after half of its time, and always finishes the last.
func alphaBetaPlayer(moveTime time.Duration) turnPlayer {
	return func(_ context.Context, r match.Request) ([]int, error) {
		start, pits, lastWork := time.Now(), r.Position.LegalMoves(), 0
		slices.Reverse(pits)
		for moves := 1; len(pits) > 1 && (moves == 1 || time.Since(start) < moveTime/2); moves++ {
			ahead := general.Lookahead{Rule: r.Rule, Turns: moves, Moves: moves, Effort: math.MaxInt}
			leads := ahead.Leads(r.Position, pits, -game.MaxSeeds, game.MaxSeeds)
			best := slices.Index(leads, slices.Max(leads))
			pits[0], pits[best] = pits[best], pits[0]
			work := math.MaxInt - ahead.Effort
			if work == lastWork {
				break // it sees to the end of the game
			}
			lastWork = work
		}
		return pits[:1], nil
	}
}
