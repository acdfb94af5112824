package bots

import (
	"cmp"
	"context"
	"hash/fnv"
	"math/rand/v2"
	"time"

	"kalah/ai"
	"kalah/ai/match"
	"kalah/game"
)

// computer is the engine at one level.
type computer struct {
	engine *ai.Engine
	level  game.Level
	time   time.Duration
}

func (c computer) Play(ctx context.Context, r match.Request) (match.Answer, error) {
	allowed := within(cmp.Or(c.time, ai.TurnTime), r)
	if r.Trial { // the engine is always there
		allowed = time.Millisecond
	}
	began := time.Now()
	pits, err := c.engine.Turn(ctx, game.TurnRequest{Position: r.Position, Rule: r.Rule, Level: c.level, Seed: r.Seed, Time: allowed})
	return match.Answer{Pits: pits, Took: time.Since(began)}, err
}

func (computer) Close() {}

// randomMover plays any legal pit.
type randomMover struct{}

func (randomMover) Play(_ context.Context, r match.Request) (match.Answer, error) {
	return match.Answer{Pits: []int{randomPit(r)}}, nil
}

func (randomMover) Close() {}

// randomPit depends only on the game's seed and the position, so that a match repeats.
func randomPit(r match.Request) int {
	position := fnv.New64a()
	position.Write([]byte(r.Position.String()))
	legal := r.Position.LegalMoves()
	return legal[rand.New(rand.NewPCG(uint64(r.Seed), position.Sum64())).IntN(len(legal))]
}
