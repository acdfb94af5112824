package search

import (
	"context"
	"testing"

	"kalah/ai/endgame"
	"kalah/ai/eval"
	"kalah/ai/packed"
	"kalah/ai/pool"
	"kalah/game"
)

// countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context //nolint:containedctx // it is one
	polls           int
	ended           func()
}

func (c *countdown) Err() error {
	if c.polls--; c.polls == 0 {
		c.ended()
	}
	if c.polls <= 0 {
		return context.Canceled
	}
	return nil
}

func smallKnowledge(t *testing.T) Knowledge {
	table, err := endgame.New(game.Standard, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = table.Free() })
	return Knowledge{Rule: game.Standard, Hash: smallTransTable(t, 1), Table: table,
		Value: eval.Trained(game.Standard, eval.Value), Cost: eval.Trained(game.Standard, eval.ProofCost)}
}

func TestASearchStopsSoonAfterItsContextEnds(t *testing.T) {
	k := smallKnowledge(t)
	// The small start is soon proving, and the large one is still estimating.
	for _, seedsPerPit := range []int{3, 6} {
		for polls := 1; polls < 100; polls += 14 {
			k.Hash.Clear()
			ticket, _ := pool.New(1).Join(pool.Play, "")
			s, nodesAtEnd := New(k, game.Start(game.UsualPits, seedsPerPit, game.South)), uint64(0)
			ctx := &countdown{t.Context(), polls, func() { nodesAtEnd = s.crew.nodes() }}
			result := s.Run(ctx, ticket, Limits{})
			if ctx.polls > 0 || result.Nodes > nodesAtEnd+PollNodes || result.Nodes > uint64(polls*PollNodes) {
				t.Errorf("ended at poll %d and node %d, but searched %d nodes", polls, nodesAtEnd, result.Nodes)
			}
			if result.Exact || len(result.Best) != 1 {
				t.Errorf("an unfinished search gave %+v", result)
			}
		}
	}
}

// A node whose parent skipped the hash has no index. If it then proves large
// enough to share, it must not take another position's entry for its own.
func TestASharedNodeIsKnownByItsOwnIndex(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: proves a whole game with no table")
	}
	k, start := smallKnowledge(t), game.Start(game.UsualPits, 3, game.South)
	w, n := NewWorker(k), newNode(packed.Facing(start))
	w.team = new(team)
	stranger := newNode(packed.Facing(game.Start(game.UsualPits, 2, game.South)))
	w.storeBound(&stranger, 20, 20, 1<<20)
	n.index, n.cost = stranger.index, 2*hashedCost

	var moves children
	w.prepare(&n, 20, &moves)
	if bound := w.prove(&n, 20, &moves); bound != 19 || w.nodes < PollNodes {
		t.Errorf("the start gains 19 of 36, but %d nodes gave the bound %d", w.nodes, bound)
	}
}
