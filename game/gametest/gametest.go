// Package gametest makes positions for property tests.
package gametest

import (
	"math/rand/v2"

	"kalah/game"
)

// Position returns a running position with at most so many seeds, which must be
// two or more. It deals in heaps, so that long laps and empty pits are common.
func Position(random *rand.Rand, pits, mostSeeds int) game.Position {
	for {
		p := game.Position{Pits: pits, Turn: game.Side(random.IntN(2))}
		largest := 1 + random.IntN(mostSeeds/2)
		for left := 2 + random.IntN(mostSeeds-1); left > 0; {
			heap := 1 + random.IntN(min(left, largest))
			if side, place := random.IntN(2), random.IntN(pits+1); place == pits {
				p.Stores[side] += heap
			} else {
				p.Rows[side][place] += int16(heap)
			}
			left -= heap
		}
		if !p.Over() {
			return p
		}
	}
}
