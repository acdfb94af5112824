package main

import (
	"math"
	"math/rand/v2"

	"kalah/ai/eval"
	"kalah/ai/packed"
	"kalah/game"
)

// promisingDeal returns the one of so many random deals whose draw the cost
// network forecasts to be the quickest to prove. It forecasts a high cost for what is
// unlikely to be true, so this favours draws.
func promisingDeal(setup game.Setup, candidates, tableSeeds int, random *rand.Rand) (best game.Position) {
	var batch eval.Batch
	lowest, seeds := eval.Cost(math.MaxInt32), 2*setup.Pits*setup.SeedsPerPit
	for range candidates {
		deal := unevenDeal(setup, random)
		own, other := packed.Facing(deal)
		batch.In[0] = eval.CostInput(own, other, seeds/2, seeds, tableSeeds)
		batch.In[1] = eval.CostInput(own, other, seeds/2+1, seeds, tableSeeds)
		eval.Trained(setup.Rule, eval.CostRole(setup.Rule, tableSeeds)).Run(&batch, 2)
		if cost := batch.Out[0].Forecast(0)[eval.Reach].And(batch.Out[1].Forecast(0)[eval.Miss]); cost < lowest {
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
