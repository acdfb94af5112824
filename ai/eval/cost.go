package eval

import (
	"math"

	"kalah/ai/packed"
)

// Cost is the natural log of a number of nodes, in units of Nat.
type Cost int32

// Nat is the cost of a proof e times as large.
const Nat = OutputOne

// Forecast is the cost of proving each answer to the question whether the mover
// gains what it needs. The less likely an answer is, the more is added to its cost.
type Forecast [Outputs]Cost

// The answers.
const (
	Reach = iota
	Miss
)

// CostInput describes a question that is open: the threshold is from 1 to all of the
// seeds in play, and those are more than the endgame table covers.
func CostInput(own, other packed.Row, threshold, seeds, tableSeeds int) Input {
	return newInput(own, other, threshold, seeds-threshold+1, seeds-tableSeeds)
}

// Costs reads a cost network's output, for the mover if opponent is 0 and for its
// opponent if that is 1. A Forecast would be returned through memory, which is slower.
func (o *Output) Costs(opponent uint8) (reach, miss Cost) {
	return Cost(o[opponent&1]), Cost(o[opponent&1^1])
}

// And returns the cost of two proofs together.
func (c Cost) And(other Cost) Cost {
	gap := max(c-other, other-c) >> gapShift
	return max(c, other) + smallerShare[min(uint32(gap), uint32(len(smallerShare)-1))]
}

const gapShift = 14

// smallerShare is log(1 + exp(-gap)): what the smaller of two proofs adds to the larger.
var smallerShare = func() (table [256]Cost) {
	for i := range table {
		// Rounded coarsely, so that no platform's last digit changes a search.
		table[i] = Cost(math.Log1p(math.Exp(-(float64(i)+0.5)*(1<<gapShift)/Nat))*1024) * (Nat / 1024)
	}
	return table
}()
