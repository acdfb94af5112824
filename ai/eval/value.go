package eval

import "kalah/ai/packed"

// Seed is one seed in the unit of estimates.
const Seed = 64

// ValueInput describes a position with so many seeds in play.
func ValueInput(own, other packed.Row, seeds int) Input {
	ownSeeds := own.Total()
	return newInput(own, other, ownSeeds, seeds-ownSeeds, seeds)
}

// Estimate reads the Value network's output: the mover's likely gain from the
// seeds in play, and the likely size of the error, both in units of Seed.
func (o Output) Estimate(seeds int) (gain, doubt int) {
	gain = seeds*Seed/2 + int(o[0])/(OutputOne/Seed)
	return min(max(gain, 0), seeds*Seed), max(int(o[1])/(OutputOne/Seed), 0)
}
