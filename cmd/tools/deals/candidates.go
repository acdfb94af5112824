package main

import (
	"math"
	"math/rand/v2"

	"kalah/ai/eval"
	"kalah/ai/packed"
	"kalah/game"
)

// promisingDeal starts from a random deal, and tries so many times to move a
// seed within its row. It keeps the changes after which the cost network forecasts
// a quicker proof of a draw. What is unlikely to be true is forecast to be dear.
func promisingDeal(setup game.Setup, tries, tableSeeds int, random *rand.Rand) game.Position {
	var batch eval.Batch
	best, lowest, seeds := unevenDeal(setup, random), eval.Cost(math.MaxInt32), 2*setup.Pits*setup.SeedsPerPit
	for range tries {
		deal := best
		for range 1 + random.IntN(4) {
			row := deal.Rows[random.IntN(2)][:setup.Pits]
			if from := random.IntN(len(row)); row[from] > 1 {
				row[from]--
				row[random.IntN(len(row))]++
			}
		}
		own, other := packed.Facing(deal)
		batch.In[0] = eval.CostInput(own, other, seeds/2, seeds, tableSeeds)
		batch.In[1] = eval.CostInput(own, other, seeds/2+1, seeds, tableSeeds)
		eval.Trained(setup.Rule, eval.ProofCost).Run(&batch, 2)
		half, _ := batch.Out[0].Costs(0)
		_, noMore := batch.Out[1].Costs(0)
		if cost := half.And(noMore); cost < lowest {
			best, lowest = deal, cost
		}
	}
	return best
}

// unevenDeal gives each side a row of its own, with no pit empty and the usual total.
func unevenDeal(setup game.Setup, random *rand.Rand) game.Position {
	setup.Deal = game.RandomDeal
	deal := setup.Start(random.Int64(), game.South)
	deal.Rows[game.North] = setup.Start(random.Int64(), game.South).Rows[game.North]
	return deal
}
