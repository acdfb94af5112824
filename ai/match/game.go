package match

import (
	"time"

	"kalah/game"
)

// Game is one game of a schedule. Arrays are indexed by game.Side.
type Game struct {
	Number   int    // from 1, in the order of the schedule
	Entrants [2]int // places in the list of entrants
	Rule     game.Rule
	Seed     int64
	Opening  game.Position

	Moves   []game.Place
	Final   game.Position
	Forfeit ForfeitError // what the side to move did, if the game was not played out
	Clocks  [2]Clock
}

// SideOf returns the side of one of the game's two entrants.
func (g Game) SideOf(entrant int) game.Side {
	if g.Entrants[game.South] == entrant {
		return game.South
	}
	return game.North
}

// Pits lists the pits of the moves.
func (g Game) Pits() []int {
	pits := make([]int, len(g.Moves))
	for i, move := range g.Moves {
		pits[i] = move.Pit
	}
	return pits
}

// Forfeited reports whether a side forfeited the game.
func (g Game) Forfeited(side game.Side) bool { return g.Forfeit != "" && g.Final.Turn == side }

// Margin returns a side's seeds minus the other's. A forfeit counts as losing every seed.
func (g Game) Margin(side game.Side) int {
	all := g.Final.InPlay() + g.Final.Stores[game.South] + g.Final.Stores[game.North]
	switch {
	case g.Forfeited(side):
		return -all
	case g.Forfeited(side.Other()):
		return all
	}
	return g.Final.Lead(side)
}

// Sow plays all of one answer or none of it, so that after a forfeit the loser is to move.
func (g *Game) Sow(pits ...int) error {
	if len(pits) == 0 {
		return ForfeitError("made no move")
	}
	moves, p := g.Moves, g.Final
	for _, pit := range pits {
		if p.Turn != g.Final.Turn {
			return ForfeitError("moved after its turn had ended")
		}
		if !p.CanPlay(pit) {
			return Forfeitf("made an illegal move: pit %d, where the legal moves were %v", pit, p.LegalMoves())
		}
		moves = append(moves, game.Place{Side: p.Turn, Pit: pit})
		p.Sow(pit, g.Rule)
	}
	g.Moves, g.Final = moves, p
	return nil
}

// Clock adds up a player's thinking.
type Clock struct {
	Moves   int
	Random  int // of the moves, those that were chosen for the player
	Total   time.Duration
	Longest time.Duration // of one answer, which may hold several moves
}

// PerMove returns the mean time for a move.
func (c Clock) PerMove() time.Duration { return c.Total / time.Duration(max(c.Moves, 1)) }

func (c *Clock) add(other Clock) {
	c.Moves += other.Moves
	c.Random += other.Random
	c.Total += other.Total
	c.Longest = max(c.Longest, other.Longest)
}

func (c *Clock) count(answer Answer) {
	c.add(Clock{Moves: max(len(answer.Pits), 1), Total: answer.Took, Longest: answer.Took})
	if answer.Random {
		c.Random++
	}
}
