package game

// Place is a pit, or with Pit equal to Store, a store.
type Place struct {
	Side Side
	Pit  int
}

// Move is one sowing and what came of it.
type Move struct {
	Side      Side
	Pit       int
	Lands     Place // where the last seed fell
	Captured  int   // includes the last seed
	ExtraTurn bool  // false when the move ends the game
	Before    Position
	After     Position
}

// Play sows a pit, for which CanPlay must hold.
func (p Position) Play(pit int, rule Rule) Move {
	side := p.Turn
	own, other := p.Facing()
	sowing := own.Sow(pit)
	own, other, banked := sowing.Spread(own, other)
	own, other, captured := sowing.Capture(own, other, rule)

	after := p
	after.Rows[side], after.Rows[side.Other()] = own, other
	after.Stores[side] += banked + captured
	if !sowing.Again() {
		after.Turn = side.Other()
	}
	return Move{
		Side: side, Pit: pit, Lands: placeSeenFrom(side, int(sowing.last)),
		Captured: captured, ExtraTurn: sowing.Again() && !after.Over(),
		Before: p, After: after.swept(),
	}
}

// placeSeenFrom names a place on the mover's lap.
func placeSeenFrom(mover Side, place int) Place {
	if place > Store {
		return Place{mover.Other(), place - Store}
	}
	return Place{mover, place}
}
