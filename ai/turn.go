package ai

import (
	"cmp"
	"context"
	"encoding/binary"
	"math/bits"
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
		return e.styledTurn(ctx, request)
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

// styledTurn plays a level below Hard.
func (e *Engine) styledTurn(ctx context.Context, request game.TurnRequest) ([]int, error) {
	style := styles[request.Level]
	choose := style.chooser(request.Rule, request.Seed)
	if style.costsLittle(request.Position, request.Rule) {
		return playTurn(request, choose), ctx.Err()
	}
	ticket, err := e.cores.Join(pool.Play, clientOf(ctx))
	if err != nil {
		return nil, err
	}
	defer ticket.Leave()
	if !ticket.Hold(ctx) {
		return nil, ctx.Err()
	}
	return playTurn(request, func(position game.Position) int {
		ticket.Hold(ctx) // lets others have the core between moves
		return choose(position)
	}), ctx.Err()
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
		position.Sow(pit, r.Rule)
	}
	return pits
}

// dice depends only on the game's seed and the position, so that a game
// repeats on any machine, after an undo or a restart too.
func dice(seed int64, position game.Position) *rand.Rand {
	// A row is folded into a word, a byte for each pit.
	fold := func(side game.Side) (word uint64) {
		for i, seeds := range position.Rows[side] {
			word ^= bits.RotateLeft64(uint64(seeds), 8*i)
		}
		return word
	}
	mover := position.Turn
	var key [32]byte
	for i, word := range []uint64{uint64(seed), fold(mover), fold(mover.Other()), uint64(position.Stores[mover])} {
		binary.LittleEndian.PutUint64(key[8*i:], word)
	}
	return rand.New(rand.NewChaCha8(key))
}

// bestMoves returns Hard's move, with any that are known to be as good.
func (t *thinker) bestMoves(ctx context.Context, position game.Position, deadline time.Time) []int {
	if packed.Holds(position) {
		if entry, ok := t.engine.knowledge(t.rule).Book[book.KeyOf(position)]; ok {
			return entry.Pits
		}
	}
	s := t.newSearch(position)
	result := s.Run(ctx, t.ticket, search.Limits{Deadline: t.moveDeadline(deadline), Ties: true})
	if !result.Exact && !position.Play(result.Best[0], t.rule).ExtraTurn {
		result = s.Run(ctx, t.ticket, search.Limits{Deadline: deadline.Add(-time.Until(deadline) / 8)})
	}
	return t.tally(result).Best
}

// moveDeadline leaves time for the moves that an extra turn would bring, which
// find much of their work in the hash. Avalanche turns can have dozens.
func (t *thinker) moveDeadline(turnDeadline time.Time) time.Time {
	left := time.Until(turnDeadline)
	if t.rule == game.Avalanche {
		return turnDeadline.Add(-left * 3 / 4)
	}
	return turnDeadline.Add(-left / 3)
}
