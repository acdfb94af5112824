// Package train learns the networks of package eval from the engine's own
// searches. It uses no outside games or labels, and a seed decides the result.
package train

import (
	"context"
	"errors"
	"math/rand/v2"

	"kalah/ai/endgame"
	"kalah/ai/eval"
	"kalah/ai/pool"
	"kalah/ai/search"
	"kalah/game"
)

// Options sizes a training run.
type Options struct {
	Rule         game.Rule
	Seed         uint64
	EndgameSeeds int
	CacheDir     string
	ValueRounds  int // zero keeps the model's value network
	CostRounds   int // zero keeps its cost network
	Progress     func(stage string, round, rounds int, loss float64)
}

type trainer struct {
	Options
	knowledge search.Knowledge
	random    *rand.Rand
	record    []played
}

// Run trains the model's networks afresh, on one thread.
func Run(ctx context.Context, model *eval.Model, options Options) (err error) {
	table, err := endgame.New(options.Rule, options.EndgameSeeds)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, table.Free()) }()
	if err := table.Fill(ctx, endgame.FillOptions{Pool: pool.New(1), CacheDir: options.CacheDir}); err != nil {
		return err
	}

	// Shallow searches are quickest with a hash that stays in the processor's cache.
	hash, err := search.NewHash(1)
	if err != nil {
		return err
	}
	t := &trainer{Options: options, knowledge: search.Knowledge{Rule: options.Rule, Hash: hash, Table: table, Model: model}}
	for stage, learn := range []func(context.Context){t.learnValue, t.learnCost} {
		t.random = rand.New(rand.NewPCG(t.Seed, uint64(stage)))
		learn(ctx)
	}
	return errors.Join(ctx.Err(), hash.Free())
}
