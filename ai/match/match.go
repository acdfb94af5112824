// Package match measures one player against another. The first player has a
// forced win in Kalah, so games come in pairs: one opening, sides swapped.
package match

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"time"

	"kalah/game"
)

// Player is anything that can choose moves.
type Player interface {
	// Play returns the next move, or several if each earns the one after it.
	// A ForfeitError loses the game; any other error ends the match.
	Play(ctx context.Context, request Request) (pits []int, err error)
}

// Request asks a Player to move.
type Request struct {
	Position game.Position
	Rule     game.Rule
	Seed     int64 // for a player's own randomness; fixed for one game
}

// ForfeitError says what a player did to lose a game.
type ForfeitError string

func (e ForfeitError) Error() string { return string(e) }

// Seat tells the two players of a match apart, whichever side they have.
type Seat int

// Results are seen from A.
const (
	A Seat = iota
	B
)

// Settings describes a match. The same settings give the same openings.
type Settings struct {
	Games       int
	SeedsPerPit int
	Rule        game.Rule
	Seed        int64
}

// Game is one finished game of a match.
type Game struct {
	Number  int       // from 1; an odd game and the next are a pair
	SideOfA game.Side // B has the other
	Opening game.Position
	Moves   []game.Move
	Final   game.Position
	// Margin is A's seeds minus B's. A forfeit counts as losing every seed.
	Margin  int
	Forfeit ForfeitError // what the loser did, if the game was not played out
	Clocks  [2]Clock     // by Seat
}

// Seat returns who had a side.
func (g Game) Seat(side game.Side) Seat {
	if side == g.SideOfA {
		return A
	}
	return B
}

// Clock adds up a player's thinking.
type Clock struct {
	Moves   int
	Total   time.Duration
	Longest time.Duration // of one answer, which may hold several moves
}

// PerMove returns the mean time for a move.
func (c Clock) PerMove() time.Duration { return c.Total / time.Duration(max(c.Moves, 1)) }

func (c *Clock) add(other Clock) {
	c.Moves += other.Moves
	c.Total += other.Total
	c.Longest = max(c.Longest, other.Longest)
}

// Play yields the games of a match as they finish, and stops after an error.
// They run one at a time, so that a thinking player has the whole machine.
func Play(ctx context.Context, players [2]Player, settings Settings) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		openings := NewOpenings(settings.SeedsPerPit, settings.Rule, settings.Seed)
		seeds := rand.New(rand.NewPCG(uint64(settings.Seed), 0))
		var opening game.Position
		for i := range settings.Games {
			side := game.Sides[i%2]
			if side == game.South {
				opening = openings.Next()
			}
			g := Game{Number: i + 1, SideOfA: side, Opening: opening, Final: opening}
			err := g.playOut(ctx, players, settings.Rule, seeds.Int64())
			if !yield(g, err) || err != nil {
				return
			}
		}
	}
}

func (g *Game) playOut(ctx context.Context, players [2]Player, rule game.Rule, seed int64) error {
	for !g.Final.Over() {
		seat := g.Seat(g.Final.Turn)
		began := time.Now()
		pits, err := players[seat].Play(ctx, Request{Position: g.Final, Rule: rule, Seed: seed})
		took := time.Since(began)
		if ctx.Err() != nil { // whatever the player made of being interrupted
			return ctx.Err()
		}
		g.Clocks[seat].add(Clock{Moves: max(len(pits), 1), Total: took, Longest: took})
		if err == nil {
			err = g.sow(pits, rule)
		}
		if errors.As(err, &g.Forfeit) {
			g.Margin = g.Final.InPlay() + g.Final.Stores[game.South] + g.Final.Stores[game.North]
			if seat == A {
				g.Margin = -g.Margin
			}
			return nil
		}
		if err != nil {
			return err
		}
	}
	g.Margin = g.Final.Lead(g.SideOfA)
	return nil
}

// sow plays all of one answer or none of it, so that after a forfeit the loser is to move.
func (g *Game) sow(pits []int, rule game.Rule) error {
	if len(pits) == 0 {
		return ForfeitError("made no move")
	}
	moves, p := g.Moves, g.Final
	for _, pit := range pits {
		if p.Turn != g.Final.Turn {
			return ForfeitError("moved after its turn had ended")
		}
		if !p.CanPlay(pit) {
			return ForfeitError(fmt.Sprintf("made an illegal move: pit %d, where the legal moves were %v", pit, p.LegalMoves()))
		}
		move := p.Play(pit, rule)
		moves, p = append(moves, move), move.After
	}
	g.Moves, g.Final = moves, p
	return nil
}
