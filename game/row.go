// Package game is the Kalah domain: the rules, positions and their text, games
// with their undo stack, players and records. It does no I/O.
package game

const (
	// Pits is the number of pits on each side, numbered from 1 in sowing order.
	Pits = 6
	// Store is the pit number that stands for a side's store.
	Store = Pits + 1
	// MaxSeeds is the most that a position holds, stores included.
	MaxSeeds = 72

	// lap is the number of places a sowing visits: both rows and one store.
	lap = 2*Pits + 1
	// onePerPit is the row with one seed in every pit.
	onePerPit = 0x010101010101
)

// Row is one side's pits packed a byte each, pit 1 lowest, so that a sowing is
// an addition.
type Row uint64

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
	highBits := (r + 0x7f*onePerPit) & (0x80 * onePerPit)
	return uint(highBits * 0x0002040810204081 >> 56)
}

// pitShift is masked so that the compiler drops its check for oversized shifts.
func pitShift(pit int) uint { return uint(pit-1) * 8 & 63 }

// Opposite returns the other side's pit that faces this one.
func Opposite(pit int) int { return Pits + 1 - pit }
