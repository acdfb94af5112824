package eval

import (
	"math"

	"kalah/game"
)

// Seed is one seed in the unit of estimates.
const Seed = 64

// Model is the networks for one capture rule.
type Model struct {
	// Value estimates how many seeds more than half of those in play the mover
	// gains, and how far off that estimate tends to be.
	Value Net
	// Order judges the position after a move in a proof: the log-odds that the
	// move reaches its target, and the log of the work to show it. There is one
	// network for moves that pass the turn and one for extra turns.
	Order [2]Net
}

// Blocks in each network.
const (
	ValueBlocks = 4
	OrderBlocks = 1
)

// NewModel returns a model whose weights are all zero.
func NewModel() *Model {
	return &Model{Value: make(Net, ValueBlocks), Order: [2]Net{make(Net, OrderBlocks), make(Net, OrderBlocks)}}
}

// Estimate returns the mover's likely gain from the seeds in play, and the
// likely size of the error, both in units of Seed.
func (m *Model) Estimate(own, other game.Row, seeds int) (gain, doubt int) {
	surplus, spread := m.Value.run(own, other, seeds)
	gain = seeds*Seed/2 + int(surplus)/(OutputOne/Seed)
	return min(max(gain, 0), seeds*Seed), max(int(spread)/(OutputOne/Seed), 0)
}

// OrderContext is the Order networks' context: by how much the side to move
// must beat an even split to gain need of the seeds in play.
func OrderContext(need, seeds int) int {
	return min(max(2*need-seeds+Counts/2, 0), Counts-1)
}

// Promise ranks the position after a move, in which the side to move needs so
// many seeds: the log of the move's chance to settle a proof per unit of work.
// extraTurn is 1 if the side to move is the one that moved, and otherwise 0.
func (m *Model) Promise(own, other game.Row, seeds, need, extraTurn int) int32 {
	odds, work := m.Order[extraTurn&1].run(own, other, OrderContext(need, seeds))
	distance := max(odds, -odds) >> softnessShift
	return min(odds, 0) - softness[min(uint32(distance), uint32(len(softness)-1))] - work
}

const softnessShift = 14

// softness is log(1 + exp(-|x|)), which turns log-odds into a log-probability.
var softness = func() (table [256]int32) {
	for i := range table {
		// Rounded coarsely, so that no platform's last digit changes a search.
		table[i] = int32(math.Log1p(math.Exp(-float64(i<<softnessShift)/OutputOne))*1024) * (OutputOne / 1024)
	}
	return table
}()
