// Package game is the Kalah domain: the rules for any board, positions and their
// text, games with their undo stack, players and records. It does no I/O.
package game

const (
	// UsualPits is the size of the board that most people play on.
	UsualPits = 6
	// MaxPits is the most pits on one side. They are numbered from 1 in sowing order.
	MaxPits = 12
	// MaxSeedsPerPit is the most seeds with which a pit is dealt, on average.
	MaxSeedsPerPit = 12
	// MaxSeeds is the most that a position holds, stores included.
	MaxSeeds = 2 * MaxPits * MaxSeedsPerPit
)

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

// Row holds the seeds in one side's pits, pit 1 first. Pits that the board does
// not have stay empty. It is an array so that positions can be copied and compared.
type Row [MaxPits]int16

// Total returns the number of seeds in the row.
func (r *Row) Total() (seeds int) {
	for _, held := range r {
		seeds += int(held)
	}
	return seeds
}

// Position is a board and the side to move, with rows and stores indexed by
// Side. In a finished position every seed is in a store.
type Position struct {
	Pits   int // on each side
	Rows   [2]Row
	Stores [2]int
	Turn   Side
}

// NewPosition returns the position with these rows and empty stores. The rows
// must be equally long, and fit MaxPits and MaxSeeds.
func NewPosition(south, north []int, turn Side) Position {
	p := Position{Pits: len(south), Turn: turn}
	for i := range south {
		p.Rows[South][i], p.Rows[North][i] = int16(south[i]), int16(north[i])
	}
	return p.swept()
}

// Start returns the opening position in which every pit holds the same.
func Start(pits, seedsPerPit int, first Side) Position {
	p := Position{Pits: pits, Turn: first}
	for i := range pits {
		p.Rows[South][i], p.Rows[North][i] = int16(seedsPerPit), int16(seedsPerPit)
	}
	return p
}

// Store returns the pit number that stands for a store on this board.
func (p Position) Store() int { return p.Pits + 1 }

// Seeds returns the number of seeds in a pit.
func (p Position) Seeds(side Side, pit int) int { return int(p.Rows[side][pit-1]) }

// Row lists the seeds in a side's pits, pit 1 first.
func (p Position) Row(side Side) []int {
	row := make([]int, p.Pits)
	for i := range row {
		row[i] = int(p.Rows[side][i])
	}
	return row
}

// Over reports whether the game has been played out.
func (p Position) Over() bool { return p.Rows[South] == Row{} || p.Rows[North] == Row{} }

// Lead returns the side's store minus the other's.
func (p Position) Lead(side Side) int { return p.Stores[side] - p.Stores[side.Other()] }

// InPlay returns the number of seeds that are not in a store.
func (p Position) InPlay() int { return p.Rows[South].Total() + p.Rows[North].Total() }

// Score returns the mover's final lead if it gains so many of the seeds in play.
func (p Position) Score(gain int) int { return p.Lead(p.Turn) + 2*gain - p.InPlay() }

// CanPlay reports whether the side to move may sow this pit.
func (p Position) CanPlay(pit int) bool {
	return pit >= 1 && pit <= p.Pits && p.Rows[p.Turn][pit-1] > 0
}

// LegalMoves lists the pits that the side to move may sow. It is never nil.
func (p Position) LegalMoves() []int {
	pits := make([]int, 0, p.Pits)
	for pit := 1; pit <= p.Pits; pit++ {
		if p.CanPlay(pit) {
			pits = append(pits, pit)
		}
	}
	return pits
}

// swept ends the game if a row is empty.
func (p Position) swept() Position {
	if p.Over() {
		p.sweep(nil)
	}
	return p
}
