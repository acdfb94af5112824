package train

import (
	"math"
	"math/rand/v2"

	"github.com/viterin/vek/vek32"

	"kalah/ai/eval"
	"kalah/ai/packed"
)

const (
	hiddenMost = (eval.HiddenMost + 1) / eval.HiddenOne
	// decay keeps the weights of rare counts from wandering off.
	decay = 0.015
)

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
	if eval.IsPit(input) && count >= 2*packed.Lap {
		count = packed.Lap + count%packed.Lap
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
	scratch []float32
}

func newPass(n *network) *pass {
	p := &pass{net: n}
	for _, values := range []*[]float32{&p.active, &p.squares, &p.slopes, &p.scratch} {
		*values = make([]float32, n.width)
	}
	return p
}

func (p *pass) forward(counts eval.Input) {
	n := p.net
	clear(p.active)
	for input := range p.rows {
		p.rows[input] = inputRow(input, counts.Count(input))
		vek32.Add_Inplace(p.active, n.row(n.weights, p.rows[input]))
	}
	vek32.MaximumNumber_Inplace(p.active, 0)
	vek32.MinimumNumber_Inplace(p.active, hiddenMost)
	vek32.Mul_Into(p.squares, p.active, p.active)
	for output := range p.outputs {
		p.outputs[output] = vek32.Dot(p.squares, n.row(n.weights, outputRow+output))
	}
}

// backward adds to the gradient, given the slope of the loss at each output.
func (p *pass) backward(slopes [eval.Outputs]float32) {
	n := p.net
	clear(p.slopes)
	for output, slope := range slopes {
		vek32.Add_Inplace(n.row(n.gradient, outputRow+output), vek32.MulNumber_Into(p.scratch, p.squares, slope))
		vek32.Add_Inplace(p.slopes, vek32.MulNumber_Into(p.scratch, n.row(n.weights, outputRow+output), 2*slope))
		n.touched[outputRow+output] = true
	}
	// A unit at its ceiling has no slope: the ceiling of this is 0 there, and otherwise 1.
	vek32.AddNumber_Inplace(vek32.MulNumber_Into(p.scratch, p.active, -1.0/hiddenMost), 1)
	vek32.Ceil_Inplace(p.scratch)
	vek32.Mul_Inplace(p.slopes, p.scratch)
	vek32.Mul_Inplace(p.slopes, p.active)
	for _, row := range p.rows {
		vek32.Add_Inplace(n.row(n.gradient, row), p.slopes)
		n.touched[row] = true
	}
}

// step applies the batch's gradient with Adam, to the rows that it touched.
func (n *network) step(rate float32) {
	const inputMost, outputMost = float32(eval.InputMost) / eval.HiddenOne, math.MaxInt16 / eval.WeightOne
	for row, touched := range n.touched {
		if !touched {
			continue
		}
		most := inputMost
		if row >= outputRow {
			most = outputMost
		}
		weights, gradient := n.row(n.weights, row), n.row(n.gradient, row)
		mean, square := n.row(n.adam.mean, row), n.row(n.adam.square, row)
		for i, g := range gradient {
			g += 1e-9 // keeps the averages of idle units out of slow subnormal numbers
			mean[i] += 0.1 * (g - mean[i])
			square[i] += 0.01 * (g*g - square[i])
			weight := weights[i]*(1-rate*decay) - rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+1e-4)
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
