// Package builder fills the opening book with proofs.
package builder

import (
	"context"
	"math"
	"slices"

	"kalah/ai"
	"kalah/ai/book"
	"kalah/ai/packed"
	"kalah/game"
)

const (
	// quickNodes is the most that a proof may take and still be left to the game:
	// an eighth of Hard's second on one core.
	quickNodes = 500_000
	// With manySeeds in play few proofs are quick, and it saves time not to try.
	manySeeds = 52
	// With fewSeeds in play, the positions after a quick proof are quick too.
	fewSeeds = 45
)

// Builder walks the games from a start in which Hard follows the book, and
// proves the positions that the book lacks. It can go on from an unfinished book.
type Builder struct {
	Rule game.Rule
	Book book.Book
	// Prover has large tables, and Player those of a server. Neither uses a book.
	Prover, Player *ai.Engine
	// Added hears of each new entry, with the proof that it took.
	Added func(game.Position, game.Analysis) error

	start  game.Position // always gets an entry, as it is the position most often analysed
	walked map[book.Key]bool
}

// Add covers the start with so many seeds a pit.
func (b *Builder) Add(ctx context.Context, seedsPerPit int) error {
	start := game.Start(packed.Pits, seedsPerPit, game.South)
	first, second := plan{hard: game.South, varied: seedsPerPit <= 4}, plan{hard: game.North, replies: 1, varied: seedsPerPit <= 4}
	switch {
	case b.Rule == game.Avalanche: // whose turns have too many ways to be played for any reply to be covered
		return b.walkAfresh(ctx, start, first)
	case seedsPerPit <= 4:
		first.replies, second.replies = math.MaxInt, math.MaxInt
	case seedsPerPit == 5:
		first.replies = math.MaxInt
	default:
		first.replies = 1
	}
	// Every first turn is proven on the way, and the start's value then follows from theirs.
	if err := b.walkAfresh(ctx, start, second); err != nil {
		return err
	}
	return b.walkAfresh(ctx, start, first)
}

// plan says how far a walk goes.
type plan struct {
	hard    game.Side
	replies int  // turns of the other side, of which every move is followed
	varied  bool // equally good moves are all kept, which multiplies the walk
}

func (b *Builder) walkAfresh(ctx context.Context, start game.Position, p plan) error {
	b.start, b.walked = start, map[book.Key]bool{}
	return b.walk(ctx, start, p)
}

func (b *Builder) walk(ctx context.Context, position game.Position, p plan) (err error) {
	var pits []int
	switch key := book.KeyOf(position); {
	case position.Over():
	case position.Turn != p.hard && p.replies > 0:
		pits = position.LegalMoves()
	case position.Turn == p.hard && !b.walked[key]:
		b.walked[key] = true
		pits, err = b.hardMoves(ctx, position, p.varied)
	}
	for _, pit := range pits {
		move, next := position.Play(pit, b.Rule), p
		if move.Side != p.hard && !move.ExtraTurn {
			next.replies--
		}
		if err := b.walk(ctx, move.After, next); err != nil {
			return err
		}
	}
	return err
}

// hardMoves returns the moves that Hard may play, or none where the walk can end.
func (b *Builder) hardMoves(ctx context.Context, position game.Position, varied bool) ([]int, error) {
	if entry, ok := b.Book[book.KeyOf(position)]; ok {
		return entry.Pits, nil
	}
	proof, derived := b.backUp(position)
	if !derived && position.InPlay() < manySeeds && position != b.start {
		b.Player.ClearHash()
		quick, err := b.Player.Analyze(ctx, game.AnalysisRequest{Position: position, Rule: b.Rule, Nodes: quickNodes, Ties: position.InPlay() > fewSeeds})
		if err != nil || quick.Exact && position.InPlay() <= fewSeeds {
			return nil, err
		} else if quick.Exact {
			return quick.EqualPits, nil
		}
	}
	if !derived {
		var err error
		if proof, err = b.Prover.Analyze(ctx, game.AnalysisRequest{Position: position, Rule: b.Rule, Ties: varied}); err != nil {
			return nil, err
		}
	}
	if !varied {
		proof.EqualPits = proof.EqualPits[:1]
	}
	b.Book.Put(position, proof.EqualPits, proof.Score)
	return proof.EqualPits, b.Added(position, proof)
}

// backUp works out a position from the book, if that has every way to play the turn.
func (b *Builder) backUp(position game.Position) (best game.Analysis, ok bool) {
	best.Score = math.MinInt
	for _, pit := range position.LegalMoves() {
		move := position.Play(pit, b.Rule)
		score, ok := b.Book.Score(move.After)
		if !ok && move.ExtraTurn && b.Rule != game.Avalanche {
			var rest game.Analysis
			rest, ok = b.backUp(move.After)
			score = rest.Score
		}
		if !move.ExtraTurn {
			score = -score
		}
		switch {
		case !ok:
			return best, false
		case score > best.Score:
			best.Score, best.EqualPits = score, []int{pit}
		case score == best.Score:
			best.EqualPits = append(slices.Clip(best.EqualPits), pit)
		}
	}
	return best, true
}
