package train

import (
	"context"

	"kalah/ai/eval"
)

// The cost network learns the size of proofs without making any. A proof takes
// one move where the prover is to move and every move where the refuter is, so
// its size follows from the sizes one move on. The network learns that relation
// by temporal differences, along random paths down the proofs that it favours.
const (
	costExamplesPerRound = 1 << 15
	costBatch            = 2048
	costBatchesPerRound  = 32
	costRate             = 0.005
	// sideWeight is the weight of the answer that a path was not proving.
	sideWeight = 0.02
)

type costExample struct {
	counts eval.Input
	costs  [eval.Outputs]float32
	answer uint8 // that the path was proving
}

func (t *trainer) learnCost(ctx context.Context) {
	model := t.knowledge.Model
	net := newNetwork(len(model.Cost), t.random)
	examples, batch := newReplay[costExample](16*costExamplesPerRound), make([]costExample, costBatch)
	for round := 0; round < t.CostRounds && ctx.Err() == nil; round++ {
		net.export(model.Cost)
		t.knowledge.Hash.Clear()
		for goal := examples.added + costExamplesPerRound; examples.added < goal; {
			t.walkProofs(examples.add)
		}
		loss := 0.0
		for range costBatchesPerRound {
			examples.fill(batch, t.random)
			loss += fitCosts(net, batch) / float64(costBatchesPerRound)
			net.step(learningRate(costRate, round, t.CostRounds))
		}
		net.export(model.Cost)
		t.Progress("cost", round+1, t.CostRounds, loss)
	}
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
