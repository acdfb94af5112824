package general

import (
	"math/bits"

	"kalah/game"
)

// endgame remembers the exact gain of positions with few seeds, a byte each. It
// belongs to one long proof, is filled as that meets them, and covers more seeds
// as the proof grows, so that it never takes most of the work.
type endgame struct {
	seeds int     // the most in play that it covers
	gains []uint8 // by rank, plus one; zero is not yet known
}

// endgameAfterNodes keeps short proofs from allocating the table.
const endgameAfterNodes = 100_000

// binomials[n][k] is n choose k.
var binomials = func() (table [64 + 1][2*game.MaxPits + 1]uint64) {
	for n := range table {
		table[n][0] = 1
		for k := 1; n > 0 && k < len(table[n]); k++ {
			table[n][k] = table[n-1][k-1] + table[n-1][k]
		}
	}
	return table
}()

// grow covers as many seeds as a proof of so many nodes can afford, within a number of bytes.
func (e *endgame) grow(pits int, nodes uint64, mostBytes int) {
	for places := e.seeds + 1 + 2*pits; nodes > endgameAfterNodes && places < len(binomials); places++ {
		size := binomials[places][2*pits]
		if size > min(2*nodes, uint64(mostBytes)) {
			return
		}
		if e.gains == nil {
			e.gains = make([]uint8, 0, mostBytes)
		}
		e.seeds, e.gains = e.seeds+1, e.gains[:size]
	}
}

// rank numbers the positions of one board without gaps, those with fewer seeds
// first. It reads the one bits of a key in the combinatorial number system.
func (k key) rank() (rank uint64) {
	for ones, count := k.low, 1; ones != 0; ones, count = ones&(ones-1), count+1 {
		rank += binomials[bits.TrailingZeros64(ones)][count]
	}
	return rank
}

// endgameGain is minimax over a node that the endgame covers, and that has its key.
func (w *worker) endgameGain(n *node) (gain int) {
	if n.seeds == 0 {
		return 0
	}
	known := &w.endgame.gains[n.key.rank()]
	if *known > 0 {
		return int(*known) - 1
	}
	moves := w.enter(n)
	for i := 0; i < moves.count && !w.halted; i++ {
		child := moves.at(i)
		child.setKey(w.rule)
		gain = max(gain, child.toParent(w.endgameGain(child), 1))
	}
	if w.leave(); !w.halted {
		*known = uint8(gain + 1)
	}
	return gain
}
