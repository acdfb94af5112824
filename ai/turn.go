package ai

import (
	"cmp"
	"context"
	"encoding/binary"
	"math/rand/v2"
	"time"

	"kalah/ai/book"
	"kalah/ai/packed"
	"kalah/ai/pool"
	"kalah/ai/search"
	"kalah/game"
)

// TurnTime is the most that Hard thinks over a whole turn, unless told otherwise.
const TurnTime = time.Second

// Turn returns the pits that the side to move plays, extra moves included.
func (e *Engine) Turn(ctx context.Context, request game.TurnRequest) ([]int, error) {
	if request.Level != game.Hard {
		return playTurn(request, func(position game.Position) int {
			return casualMove(request.Level, position, request.Rule, dice(request.Seed, position))
		}), ctx.Err()
	}

	deadline := deadlineAfter(time.Now(), cmp.Or(request.Time, TurnTime))
	var pits []int
	err := e.think(ctx, "turn", pool.Play, request.Rule, func(ctx context.Context, t *thinker) {
		pits = playTurn(request, func(position game.Position) int {
			best := t.bestMoves(ctx, position, deadline)
			return best[dice(request.Seed, position).IntN(len(best))]
		})
	})
	return pits, err
}

// playTurn makes moves until the turn passes, choosing wherever there is a choice.
func playTurn(r game.TurnRequest, choose func(game.Position) int) (pits []int) {
	for position := r.Position; !position.Over() && position.Turn == r.Position.Turn; {
		legal := position.LegalMoves()
		pit := legal[0]
		if len(legal) > 1 {
			pit = choose(position)
		}
		pits = append(pits, pit)
		position = position.Play(pit, r.Rule).After
	}
	return pits
}

// dice depends only on the game's seed and the position, so that a game
// repeats on any machine, after an undo or a restart too.
func dice(seed int64, position game.Position) *rand.Rand {
	own, other := packed.Facing(position)
	var key [32]byte
	for i, word := range []uint64{uint64(seed), uint64(own), uint64(other), uint64(position.Stores[position.Turn])} {
		binary.LittleEndian.PutUint64(key[8*i:], word)
	}
	return rand.New(rand.NewChaCha8(key))
}

// bestMoves returns Hard's move, with any that are known to be as good.
func (t *thinker) bestMoves(ctx context.Context, position game.Position, deadline time.Time) []int {
	if entry, ok := t.knowledge.Book[book.KeyOf(position)]; ok {
		t.inexact = t.inexact || !entry.Exact
		return entry.Pits
	}
	// A move that earns an extra turn must leave time for the next one, which
	// finds most of its work in the hash.
	s := search.New(t.knowledge, position)
	result := s.Run(ctx, t.seat, search.Limits{Deadline: deadline.Add(-time.Until(deadline) / 3), Ties: true})
	if !result.Exact && !position.Play(result.Best[0], t.knowledge.Rule).ExtraTurn {
		result = s.Run(ctx, t.seat, search.Limits{Deadline: deadline.Add(-time.Until(deadline) / 8)})
	}
	return t.tally(result).Best
}
