package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"kalah/ai"
	"kalah/ai/book"
	"kalah/game"
)

// openings has Hard move in new positions early in the 6-seed game, and then
// proves with a large table which of its moves gave something away.
func (c *command) openings(ctx context.Context, rule game.Rule) error {
	positions, times := newOpenings(rule, 50), []time.Duration{100 * time.Millisecond, time.Second}
	played := make([][]int, len(positions))
	err := withEngine(ctx, c.defaults(), rule, func(engine *ai.Engine) error {
		for i, position := range positions {
			for _, allowed := range times {
				engine.ClearHash()
				pits, err := engine.Turn(ctx, game.TurnRequest{Position: position, Rule: rule, Level: game.Hard, Time: allowed})
				if err != nil {
					return err
				}
				played[i] = append(played[i], pits[0])
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	fmt.Printf("  played %d openings; proving them\n", len(positions))

	large := ai.Config{CacheDir: c.CacheDir, NoBook: true, HashMB: 2048, GeneralHashMB: 1, EndgameSeeds: 30}
	return withEngine(ctx, large, rule, func(engine *ai.Engine) error {
		wrong := make([]int, len(times))
		for i, position := range positions {
			best, err := engine.Analyze(ctx, game.AnalysisRequest{Position: position, Rule: rule})
			for at, pit := range played[i] {
				if err != nil || pit == best.BestPit {
					continue
				}
				var score int
				if score, err = scoreOf(ctx, engine, position.Play(pit, rule)); err == nil && score < best.Score {
					wrong[at]++
					fmt.Printf("  %s: pit %d at %s scores %+d, not %+d\n", position, pit, times[at], score, best.Score)
				}
			}
			if err != nil {
				return err
			}
		}
		fmt.Printf("  wrong moves in %d openings: %v at %v\n", len(positions), wrong, times)
		return nil
	})
}

// scoreOf proves what a move that does not end the game is worth to its mover.
func scoreOf(ctx context.Context, engine *ai.Engine, move game.Move) (int, error) {
	after, err := engine.Analyze(ctx, game.AnalysisRequest{Position: move.After, Rule: move.Rule})
	if !move.ExtraTurn {
		return -after.Score, err
	}
	return after.Score, err
}

// newOpenings plays at random from the 6-seed start until 58 to 68 seeds are in
// play, with each of those counts as often as the others.
func newOpenings(rule game.Rule, count int) (openings []game.Position) {
	random, seen := rand.New(rand.NewPCG(2027, uint64(rule))), map[book.Key]bool{}
	for len(openings) < count {
		position, seeds := game.Start(game.UsualPits, 6, game.South), 58+len(openings)%11
		for position.InPlay() > seeds {
			legal := position.LegalMoves()
			position.Sow(legal[random.IntN(len(legal))], rule)
		}
		key := book.KeyOf(position)
		if _, booked := book.For(rule)[key]; position.InPlay() == seeds && !booked && !seen[key] {
			openings, seen[key] = append(openings, position), true
		}
	}
	return openings
}
