// Package eval holds the learned judgement of the engine: small integer
// networks that value a position and that order the moves of a proof.
package eval

import "kalah/game"

// The shape of a network. Each input, a pit or the context, selects one row of
// weights by its count. The rows' sum is the hidden layer, which is clamped,
// squared and weighed into two outputs.
const (
	Inputs     = 2*game.Pits + 1
	Counts     = game.MaxSeeds + 1
	BlockWidth = 64
	Outputs    = 2
)

// Fixed-point scales: the integers that stand for 1.
const (
	HiddenOne  = 1 << 11 // input weights, and the hidden layer before it is squared
	WeightOne  = 1 << 10 // output weights
	OutputOne  = 1 << 19 // outputs
	HiddenMost = 2 * HiddenOne

	squareShift = 13 // leaves squares scaled by OutputOne / WeightOne
)

// Block is 64 units of a hidden layer, laid out for the vector code.
type Block struct {
	In  [Inputs][Counts][BlockWidth]int16
	Out [Outputs][BlockWidth]int16
}

// Net is a network, as wide as its blocks together.
type Net []Block

// Features returns the count of each input: the mover's pits, the other's, the context.
func Features(own, other game.Row, context int) (counts [Inputs]uint8) {
	for pit := 1; pit <= game.Pits; pit++ {
		counts[pit-1], counts[game.Pits+pit-1] = uint8(own.Seeds(pit)), uint8(other.Seeds(pit))
	}
	counts[Inputs-1] = uint8(context)
	return counts
}

// runPortable is the definition that the vector code matches bit for bit.
func runPortable(net Net, own, other game.Row, context int) (first, second int32) {
	c := Features(own, other, context)
	for b := range net {
		in, out := &net[b].In, &net[b].Out
		r0, r1, r2, r3, r4, r5 := &in[0][c[0]], &in[1][c[1]], &in[2][c[2]], &in[3][c[3]], &in[4][c[4]], &in[5][c[5]]
		r6, r7, r8, r9, r10, r11 := &in[6][c[6]], &in[7][c[7]], &in[8][c[8]], &in[9][c[9]], &in[10][c[10]], &in[11][c[11]]
		for u, sum := range &in[12][c[12]] {
			sum += r0[u] + r1[u] + r2[u] + r3[u] + r4[u] + r5[u] + r6[u] + r7[u] + r8[u] + r9[u] + r10[u] + r11[u]
			hidden := min(max(int32(sum), 0), HiddenMost)
			square := hidden * hidden >> squareShift
			first += square * int32(out[0][u])
			second += square * int32(out[1][u])
		}
	}
	return first, second
}
