// Package packed is the board of the tuned search: six pits a side, each row in
// one machine word. Its moves are looked up in a table built by game's own move.
package packed

import "kalah/game"

const (
	// Pits is the number of pits on each side.
	Pits = 6
	// MaxSeeds is the most that may be in play. A pit's top bit thus stays clear.
	MaxSeeds = 72

	// onePerPit is the row with one seed in every pit.
	onePerPit = 0x010101010101
)

// The masks and shifts of this package are for exactly six pits.
var _ [0]struct{} = [Pits - 6]struct{}{}

// Holds reports whether the tuned search can take the position.
func Holds(p game.Position) bool { return p.Pits == Pits && p.InPlay() <= MaxSeeds }

// Row is one side's pits, a byte each, so that a sowing is an addition.
//
//	bits  63-48  47-40  39-32  31-24  23-16  15-8   7-0
//	      zero   pit 6  pit 5  pit 4  pit 3  pit 2  pit 1
type Row uint64

// Facing packs the row of the side to move, then the other.
func Facing(p game.Position) (own, other Row) {
	for pit := 1; pit <= Pits; pit++ {
		own |= Row(p.Seeds(p.Turn, pit)) << pitShift(pit)
		other |= Row(p.Seeds(p.Turn.Other(), pit)) << pitShift(pit)
	}
	return own, other
}

// Position unpacks two rows, with south to move and both stores empty.
func Position(own, other Row) game.Position {
	south, north := own.Pits(), other.Pits()
	return game.NewPosition(south[:], north[:], game.South)
}

// NewRow packs the seeds of pits 1 to 6.
func NewRow(pits [Pits]int) Row {
	var row Row
	for i, seeds := range pits {
		row |= Row(seeds) << (8 * i)
	}
	return row
}

// Seeds returns the number of seeds in a pit.
func (r Row) Seeds(pit int) int { return int(uint8(r >> pitShift(pit))) }

// Pits unpacks the seeds of pits 1 to 6.
func (r Row) Pits() (pits [Pits]int) {
	for i := range pits {
		pits[i] = r.Seeds(i + 1)
	}
	return pits
}

// RunningTotals returns the row whose pit p holds the seeds of pits 1 to p.
// The two bytes above pit 6 are meaningless.
func (r Row) RunningTotals() Row { return r * onePerPit }

// Total returns the number of seeds in the row.
func (r Row) Total() int { return r.RunningTotals().Seeds(Pits) }

// Occupied returns the set of pits that hold seeds, pit 1 in the lowest bit.
func (r Row) Occupied() uint {
	// The sum sets the top bit of each pit with seeds, and the product gathers those bits in the top byte.
	highBits := (r + 0x7f*onePerPit) & (0x80 * onePerPit)
	return uint(highBits * 0x0002040810204081 >> 56)
}

// pitShift is masked so that the compiler drops its check for oversized shifts.
func pitShift(pit int) uint { return uint(pit-1) * 8 & 63 }
