package game

// Side is one of the two players.
type Side uint8

// South is the bottom row, and whoever creates a game.
const (
	South Side = iota
	North
)

// Sides lists both sides.
var Sides = [...]Side{South, North}

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

func (s Side) String() string {
	if s == North {
		return "north"
	}
	return "south"
}

// Position is a board and the side to move, with rows and stores indexed by
// Side. A finished position is always swept, and its Turn is South.
type Position struct {
	Rows   [2]Row
	Stores [2]int
	Turn   Side
}

// Start returns the opening position.
func Start(seedsPerPit int, first Side) Position {
	row := Row(seedsPerPit) * onePerPit
	return Position{Rows: [2]Row{row, row}, Turn: first}
}

// Over reports whether the game has been played out.
func (p Position) Over() bool { return Ended(p.Rows[South], p.Rows[North]) }

// Lead returns the side's store minus the other's.
func (p Position) Lead(side Side) int { return p.Stores[side] - p.Stores[side.Other()] }

// Facing returns the row of the side to move, then the other.
func (p Position) Facing() (own, other Row) { return p.Rows[p.Turn], p.Rows[p.Turn.Other()] }

// InPlay returns the number of seeds that are not in a store.
func (p Position) InPlay() int { return (p.Rows[South] + p.Rows[North]).Total() }

// CanPlay reports whether the side to move may sow this pit.
func (p Position) CanPlay(pit int) bool {
	return pit >= 1 && pit <= Pits && p.Rows[p.Turn].Seeds(pit) > 0
}

// LegalMoves lists the pits that the side to move may sow. It is never nil.
func (p Position) LegalMoves() []int {
	pits := make([]int, 0, Pits)
	for pit := 1; pit <= Pits; pit++ {
		if p.CanPlay(pit) {
			pits = append(pits, pit)
		}
	}
	return pits
}

// swept ends the game if a row is empty.
func (p Position) swept() Position {
	if !p.Over() {
		return p
	}
	for _, side := range Sides {
		p.Stores[side] += p.Rows[side].Total()
	}
	return Position{Stores: p.Stores}
}
