// Package train learns the networks of package eval from the engine's own
// searches. It uses no outside games or labels, and a seed decides the result.
package train

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"kalah/ai/endgame"
	"kalah/ai/eval"
	"kalah/ai/pool"
	"kalah/ai/search"
	"kalah/game"
)

// Options sizes a training run.
type Options struct {
	eval.Name
	Seed   uint64
	Rounds int
	// Tables holds sizes of the endgame table. The largest judges positions. A
	// cost network learns proofs beside each, the more often the more it is listed.
	Tables   []int
	CacheDir string
	Progress func(round int, loss float64)
}

// UsualTables returns the Tables that suit a rule's default table. The small
// sizes stand for one that is still being built.
func UsualTables(rule game.Rule) []int {
	if rule == game.Avalanche {
		return []int{20, 18, 18, 18, 18, 16, 16, 10}
	}
	return []int{24, 22, 21, 21, 21, 21, 21, 21, 20, 20, 20, 16, 6}
}

type trainer struct {
	Options
	knowledge search.Knowledge
	random    *rand.Rand
	record    []played
}

// Run trains a network afresh, on one thread. A cost network learns beside the
// embedded value network, so that must be trained first.
func Run(ctx context.Context, options Options) (_ eval.Net, err error) {
	table, err := endgame.New(options.Rule, slices.Max(options.Tables))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, table.Free()) }()
	if err := table.Fill(ctx, endgame.FillOptions{Pool: pool.New(1), CacheDir: options.CacheDir}); err != nil {
		return nil, err
	}

	// Shallow searches are quickest with a hash that stays in the processor's cache.
	hash, err := search.NewTransTable(1)
	if err != nil {
		return nil, err
	}
	net := options.New()
	t := &trainer{
		Options: options, random: rand.New(rand.NewPCG(options.Seed, 0)),
		knowledge: search.Knowledge{Rule: options.Rule, Hash: hash, Table: table},
	}
	if options.Role == eval.Value {
		t.knowledge.Value = net
		t.learnValue(ctx)
	} else {
		t.knowledge.Value, t.knowledge.Cost = eval.Trained(options.Rule, eval.Value), net
		t.learnCost(ctx)
	}
	return net, errors.Join(ctx.Err(), hash.Free())
}
