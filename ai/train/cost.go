package train

import (
	"context"

	"kalah/ai/eval"
)

// The cost network learns the size of proofs without making any. A proof takes
// one move where the prover is to move and every move where the refuter is, so
// its size follows from the sizes one move on. The network learns that relation
// by temporal differences, along random paths down the proofs that it favours.

// sideWeight is the weight of the answer that a path was not proving.
const sideWeight = 0.02

type costExample struct {
	counts eval.Input
	costs  [eval.Outputs]float32
	answer uint8 // that the path was proving
}

func (t *trainer) learnCost(ctx context.Context) {
	course[costExample]{
		roundsKept: 16, batchesPerRound: 32, gather: t.walkProofs, fit: fitCosts,
	}.run(ctx, t, t.knowledge.Cost)
}

// fitCosts adds a batch's gradient, and returns the mean error of the log sizes.
func fitCosts(net *network, batch []costExample) (meanError float64) {
	p := newPass(net)
	for _, example := range batch {
		p.forward(example.counts)
		var slopes [eval.Outputs]float32
		for answer, cost := range example.costs {
			slopes[answer] = min(max(p.outputs[answer]-cost, -1), 1)
		}
		slopes[example.answer^1] *= sideWeight
		p.backward(slopes)
		miss := p.outputs[example.answer] - example.costs[example.answer]
		meanError += float64(max(miss, -miss))
	}
	return meanError / float64(len(batch))
}
