package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"kalah/ai"
	"kalah/game"
)

// avalanche proves the larger starts, and uneven deals of 40 to 48 seeds, on one
// thread. It prints each position, so that a peer can be given the same.
func (c *command) avalanche(ctx context.Context, rule game.Rule) error {
	var positions []game.Position
	random := rand.New(rand.NewPCG(2027, 0))
	for i := range 18 {
		position := game.Setup{Pits: game.UsualPits, SeedsPerPit: 4, Deal: game.RandomDeal}.Start(random.Int64(), game.South)
		for position.InPlay() > 40+i/2 {
			pit := &position.Rows[random.IntN(2)][random.IntN(game.UsualPits)]
			*pit = max(*pit-1, 1)
		}
		positions = append(positions, position)
	}
	for seedsPerPit := 4; seedsPerPit <= 6; seedsPerPit++ {
		positions = append(positions, game.Start(game.UsualPits, seedsPerPit, game.South))
	}

	config := ai.Config{Threads: 1, HashMB: 128, EndgameSeeds: 16, CacheDir: c.CacheDir, NoBook: true}
	return withEngine(ctx, config, rule, func(engine *ai.Engine) error {
		for _, position := range positions {
			engine.ClearHash()
			proof, err := engine.Analyze(ctx, game.AnalysisRequest{Position: position, Rule: rule})
			if err != nil {
				return err
			}
			fmt.Printf("  %s %+d in %s, %d nodes\n", position, proof.Score, proof.Elapsed.Round(100*time.Microsecond), proof.Nodes)
		}
		return nil
	})
}
