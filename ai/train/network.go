package train

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/gonum"

	"kalah/ai/eval"
)

const hiddenMost = eval.HiddenMost / eval.HiddenOne

var blas gonum.Implementation

// features are the counts that select a network's rows.
type features = [eval.Inputs]uint8

// network is an eval.Net in floating point, with what it needs to learn.
// Its parameters are rows of one width: the inputs', then the outputs'.
type network struct {
	width    int
	weights  []float32
	gradient []float32
	adam     struct{ mean, square []float32 }
	touched  []bool // rows with a gradient in this batch
}

const outputRow = eval.Inputs * eval.Counts

func newNetwork(blocks int, random *rand.Rand) *network {
	width, rows := blocks*eval.BlockWidth, outputRow+eval.Outputs
	n := &network{width: width, touched: make([]bool, rows)}
	for _, values := range []*[]float32{&n.weights, &n.gradient, &n.adam.mean, &n.adam.square} {
		*values = make([]float32, rows*width)
	}
	// Neighbouring counts start alike, so that rare ones are sensible before they are seen.
	for input := range eval.Inputs {
		for unit := range width {
			weight := 0.02 + 0.08*random.NormFloat64()
			for count := range eval.Counts {
				weight = 0.7*weight + 0.006 + 0.06*random.NormFloat64()
				n.weights[(input*eval.Counts+count)*width+unit] = float32(weight)
			}
		}
	}
	for i := outputRow * width; i < len(n.weights); i++ {
		n.weights[i] = float32(0.1 * random.NormFloat64())
	}
	return n
}

// inputRow returns the row for a count. A pit of two laps or more is too rare to
// learn, and shares the row of one that ends in the same place.
func inputRow(input int, count uint8) int {
	const lap = 13
	if input < eval.Inputs-1 && count >= 2*lap {
		count = lap + count%lap
	}
	return input*eval.Counts + int(count)
}

func (n *network) row(of []float32, row int) []float32 { return of[row*n.width:][:n.width] }

// pass is one position's way through a network, kept for learning from it.
type pass struct {
	net     *network
	rows    [eval.Inputs]int
	outputs [eval.Outputs]float32
	active  []float32 // each unit after clamping
	squares []float32
	slopes  []float32
}

func (p *pass) forward(n *network, counts *features) {
	if p.net = n; len(p.active) != n.width {
		p.active, p.squares, p.slopes = make([]float32, n.width), make([]float32, n.width), make([]float32, n.width)
	}
	clear(p.active)
	for input, count := range counts {
		p.rows[input] = inputRow(input, count)
		blas.Saxpy(n.width, 1, n.row(n.weights, p.rows[input]), 1, p.active, 1)
	}
	for unit, sum := range p.active {
		// Floats order like their bits, and integers clamp without a branch.
		bits := min(max(int32(math.Float32bits(sum)), 0), int32(math.Float32bits(hiddenMost)))
		clamped := math.Float32frombits(uint32(bits))
		p.active[unit], p.squares[unit] = clamped, clamped*clamped
	}
	for output := range p.outputs {
		p.outputs[output] = blas.Sdot(n.width, p.squares, 1, n.row(n.weights, outputRow+output), 1)
	}
}

// backward adds to the gradient, given the slope of the loss at each output.
func (p *pass) backward(slopes [eval.Outputs]float32) {
	n := p.net
	clear(p.slopes)
	for output, slope := range slopes {
		blas.Saxpy(n.width, slope, p.squares, 1, n.row(n.gradient, outputRow+output), 1)
		blas.Saxpy(n.width, 2*slope, n.row(n.weights, outputRow+output), 1, p.slopes, 1)
		n.touched[outputRow+output] = true
	}
	for unit, active := range p.active {
		if active == hiddenMost {
			active = 0
		}
		p.slopes[unit] *= active
	}
	for _, row := range p.rows {
		blas.Saxpy(n.width, 1, p.slopes, 1, n.row(n.gradient, row), 1)
		n.touched[row] = true
	}
}

// step applies the batch's gradient with Adam, to the rows that it touched.
func (n *network) step(rate float32) {
	// Thirteen weights must add up, and one must fit, in 16 bits.
	const inputMost, outputMost = 3, 30
	for row, touched := range n.touched {
		if !touched {
			continue
		}
		most := float32(inputMost)
		if row >= outputRow {
			most = outputMost
		}
		weights, gradient := n.row(n.weights, row), n.row(n.gradient, row)
		mean, square := n.row(n.adam.mean, row), n.row(n.adam.square, row)
		for i, g := range gradient {
			g += 1e-9 // keeps the averages of idle units out of slow subnormal numbers
			mean[i] += 0.1 * (g - mean[i])
			square[i] += 0.01 * (g*g - square[i])
			weight := weights[i] - rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+1e-4)
			if weight > -most && weight < most {
				weights[i] = weight
			}
		}
		clear(gradient)
	}
	clear(n.touched)
}

// export rounds the network into the engine's form.
func (n *network) export(into eval.Net) {
	round := func(to *[eval.BlockWidth]int16, row, block int, one float64) {
		for i := range to {
			to[i] = int16(math.Round(float64(n.row(n.weights, row)[block*eval.BlockWidth+i]) * one))
		}
	}
	for b := range into {
		for input := range eval.Inputs {
			for count := range uint8(eval.Counts) {
				round(&into[b].In[input][count], inputRow(input, count), b, eval.HiddenOne)
			}
		}
		for output := range eval.Outputs {
			round(&into[b].Out[output], outputRow+output, b, eval.WeightOne)
		}
	}
}
