// Package eval holds the learned judgement of the engine: small integer
// networks that value a position and that forecast the work of a proof.
package eval

import (
	"math"

	"kalah/ai/packed"
)

// The shape of a network. Each input, a pit or a piece of context, selects one
// row of weights by its count. The rows' sum is the hidden layer, which is
// clamped, squared and weighed into two outputs.
const (
	Inputs     = 2*packed.Pits + 3
	Counts     = packed.MaxSeeds + 1
	BlockWidth = 128
	Outputs    = 2
)

// Fixed-point scales: the integers that stand for 1.
const (
	HiddenOne  = 1 << 10 // input weights, and the hidden layer before it is squared
	WeightOne  = 1 << 10 // output weights
	OutputOne  = 1 << 19 // outputs
	HiddenMost = 2*HiddenOne - 1
	// InputMost bounds input weights, so that no sum of them passes 16 bits.
	InputMost = math.MaxInt16 / Inputs

	squareShift = 11 // leaves squares scaled by OutputOne / WeightOne
)

// Block is 128 units of a hidden layer, laid out for the vector code.
type Block struct {
	In  [Inputs][Counts][BlockWidth]int16
	Out [Outputs][BlockWidth]int16
}

// Net is a network, as wide as its blocks together.
type Net []Block

// Input is the counts of a position, a byte each and all below Counts: the two
// rows, with the context in the bytes above their pits.
type Input struct{ own, other packed.Row }

func newInput(own, other packed.Row, ofOwn, ofOther, ofBoth int) Input {
	return Input{own | packed.Row(ofOwn)<<48 | packed.Row(ofBoth)<<56, other | packed.Row(ofOther)<<48}
}

// Count returns the count of input i.
func (in Input) Count(i int) uint8 {
	if i >= 8 {
		return uint8(in.other >> (8 * (i - 8)))
	}
	return uint8(in.own >> (8 * i))
}

// IsPit reports whether input i is a pit rather than context.
func IsPit(i int) bool { return i%8 < packed.Pits }

// Output is a network's answer, in units of OutputOne.
type Output [Outputs]int32

// Batch holds the positions after each move of one position. Running them
// together lets the processor overlap their work.
type Batch struct {
	In  [packed.Pits]Input
	Out [packed.Pits]Output
}

// runPortable is the definition that the vector code matches bit for bit.
func runPortable(net Net, batch *Batch, count int) {
	for i, input := range batch.In[:count] {
		var first, second int32
		for b := range net {
			row := func(i int) *[BlockWidth]int16 { return &net[b].In[i][input.Count(i)] }
			r0, r1, r2, r3, r4, r5, r6 := row(0), row(1), row(2), row(3), row(4), row(5), row(6)
			r7, r8, r9, r10, r11, r12, r13 := row(7), row(8), row(9), row(10), row(11), row(12), row(13)
			out := &net[b].Out
			for u, sum := range row(14) {
				sum += r0[u] + r1[u] + r2[u] + r3[u] + r4[u] + r5[u] + r6[u]
				sum += r7[u] + r8[u] + r9[u] + r10[u] + r11[u] + r12[u] + r13[u]
				hidden := min(max(int32(sum), 0), HiddenMost)
				square := hidden * hidden >> squareShift
				first += square * int32(out[0][u])
				second += square * int32(out[1][u])
			}
		}
		batch.Out[i] = Output{first, second}
	}
}
