package train

import (
	"context"
	"math"

	"kalah/ai/eval"
	"kalah/ai/search"
	"kalah/game"
)

// The order networks learn from real proofs. At a sample of nodes every move is
// tried, and the networks learn to put first the one that settles the node with
// the least work. That is often not the best move, but one that is good enough
// and leaves few seeds or few replies.
var (
	orderExamplesPerRound = 1 << 14
	orderBatch            = 1024
	orderBatchesPerRound  = tune("OB", 96)
	orderRate             = float64(tune("OR", 60)) / 1e4
	// thrift is how strongly the target favours the cheapest of the moves that work.
	thrift = float64(tune("OT", 20)) / 10
	// factWeight is the weight of predicting each trial, beside ranking them.
	factWeight = float64(tune("OF", 10)) / 100
	growth     = float64(tune("OG", 110)) / 100
	baseChance = float64(tune("OC", 15)) / 1000
	mostSeeds  = tune("OS", 22)
	regretMix  = float64(tune("OM", 0)) / 10
)

type orderExample struct {
	count  int
	trials [game.Pits]orderTrial
}

type orderTrial struct {
	counts    features
	extraTurn uint8
	reached   bool
	work      float32 // log of nodes
	target    float32 // how often it should go first
	regret    float32
}

func (t *trainer) learnOrder(ctx context.Context) {
	nets := [2]*network{newNetwork(eval.OrderBlocks, t.random), newNetwork(eval.OrderBlocks, t.random)}
	examples, batch := newReplay[orderExample](128*orderExamplesPerRound), make([]orderExample, orderBatch)
	export := func() {
		for i, net := range nets {
			net.export(t.knowledge.Model.Order[i])
		}
	}
	for round := 0; round < t.OrderRounds && ctx.Err() == nil; round++ {
		export()
		// Proofs start small, while a bad order would make large ones take minutes.
		t.proveForOrder(examples, t.EndgameSeeds+min(6+round, mostSeeds))

		loss := 0.0
		for range orderBatchesPerRound {
			examples.fill(batch, t.random)
			loss += fitOrder(nets, batch) / float64(orderBatchesPerRound)
			for _, net := range nets {
				net.step(learningRate(orderRate, round, t.OrderRounds))
			}
		}
		export()
		t.Progress("order", round+1, t.OrderRounds, loss)
	}
}

func (t *trainer) proveForOrder(examples *replay[orderExample], mostSeeds int) {
	t.knowledge.Hash.Clear()
	goal := examples.added + orderExamplesPerRound
	worker := search.NewWorker(t.knowledge)
	quota := 0
	worker.Teach(&search.Lesson{
		Random: t.random,
		Chance: func(seeds int) float64 {
			if quota <= 0 {
				return 0
			}
			return baseChance * math.Pow(growth, float64(seeds-t.EndgameSeeds))
		},
		Record: func(trials []search.Trial) {
			if example, ok := newOrderExample(trials); ok {
				examples.add(example)
				quota--
			}
		},
	})

	var record []played
	for examples.added < goal {
		record, _ = t.playGame(worker, valuePlies, record[:0])
		seeds := mostSeeds - t.random.IntN(12)
		for _, step := range record {
			if step.position.InPlay() <= seeds {
				quota = orderExamplesPerRound
				own, other := step.position.Facing()
				worker.Reaches(own, other, step.gain/eval.Seed+t.random.IntN(2))
				break
			}
		}
	}
}

// newOrderExample fails if no move settled the node: then their order is no matter.
func newOrderExample(trials []search.Trial) (example orderExample, ok bool) {
	example.count = len(trials)
	total, cheapest := 0.0, math.Inf(1)
	for i, trial := range trials {
		example.trials[i] = orderTrial{
			counts: eval.Features(trial.Own, trial.Other, int(trial.Context)), extraTurn: trial.ExtraTurn,
			reached: trial.Reached, work: float32(math.Log(float64(trial.Work) + 1)),
		}
		if trial.Reached {
			total += math.Pow(float64(trial.Work)+1, -thrift)
			cheapest = min(cheapest, float64(trial.Work)+1)
		}
	}
	for i, trial := range trials {
		cost := float64(trial.Work) + 1
		if trial.Reached {
			example.trials[i].target = float32(math.Pow(cost, -thrift) / total)
		} else {
			cost += cheapest * 1.3
		}
		example.trials[i].regret = float32(math.Log(cost / cheapest))
	}
	return example, total > 0
}

// fitOrder adds a batch's gradient, and returns the mean log of the work that
// the networks' first choices waste.
func fitOrder(nets [2]*network, batch []orderExample) (loss float64) {
	var (
		passes         [game.Pits]pass
		chance, weight [game.Pits]float64
	)
	for e := range batch {
		trials := batch[e].trials[:batch[e].count]
		total, first, expected := 0.0, 0, 0.0
		for i := range trials {
			p := &passes[i]
			p.forward(nets[trials[i].extraTurn], &trials[i].counts)
			chance[i] = 1 / (1 + math.Exp(-float64(p.outputs[0])))
			weight[i] = chance[i] * math.Exp(-float64(p.outputs[1]))
			weight[i] *= weight[i]
			total += weight[i]
			expected += weight[i] * float64(trials[i].regret)
			if weight[i] > weight[first] {
				first = i
			}
		}
		for i, trial := range trials {
			ranking := weight[i]/total - float64(trial.target)
			if regretMix > 0 {
				ranking = ranking*0.2 + regretMix*weight[i]/total*(float64(trial.regret)-expected/total)
			}
			surprise := chance[i]
			if trial.reached {
				surprise--
			}
			passes[i].backward([eval.Outputs]float32{
				float32(ranking*(1-chance[i]) + factWeight*surprise),
				float32(-ranking + 0.3*factWeight*float64(passes[i].outputs[1]-trial.work)),
			})
		}
		loss += float64(trials[first].regret)
	}
	return loss / float64(len(batch))
}
