package train

import (
	"math"
	"slices"

	"kalah/ai/eval"
	"kalah/ai/packed"
	"kalah/ai/search"
)

const (
	walksPerGame = 6
	// costLambda is TD(λ)'s weight of what came later on the path.
	costLambda = 0.8
	// epsilon is how often a path explores by a random move.
	epsilon = 0.12
	// caution scales the penalty for an answer that the value network doubts.
	caution = 0.2
	// lostMargin ends a path on which the prover is this many seeds short.
	lostMargin = 1.2
)

// walker follows random paths down proofs, and records the questions on them.
type walker struct {
	*trainer
	judge      *search.Worker // has the whole table
	prover     *search.Worker // has the table that the proof would have
	tableSeeds int
	record     func(costExample)
}

// walkProofs plays a game, and walks down proofs of the values of its positions.
func (t *trainer) walkProofs(record func(costExample)) {
	w := walker{trainer: t, judge: search.NewWorker(t.knowledge), prover: search.NewWorker(t.knowledge), record: record}
	w.tableSeeds = t.Tables[t.random.IntN(len(t.Tables))]
	w.prover.UseTableTo(w.tableSeeds)

	steps := t.playGame(w.judge, 1)
	for range walksPerGame {
		step := steps[t.random.IntN(len(steps))]
		threshold, answer := (step.gain+eval.Seed/2)/eval.Seed-t.random.IntN(2), eval.Reach
		if t.random.IntN(2) == 0 {
			threshold, answer = (step.gain+eval.Seed/2)/eval.Seed+1+t.random.IntN(2), eval.Miss
		}
		if seeds := step.position.InPlay(); seeds > w.tableSeeds && threshold > 0 && threshold <= seeds {
			own, other := packed.Facing(step.position)
			w.walk(search.NewQuestion(own, other, threshold), answer)
		}
	}
}

func nats(cost eval.Cost) float64 { return float64(cost) / eval.Nat }

// walk follows one path down the proof of an answer. It returns the better
// estimate of that proof's cost which the path gives.
func (w *walker) walk(q search.Question, answer int) float64 {
	var buffer [packed.Pits]search.Branch
	branches := w.prover.Branches(&q, &buffer)
	combined := search.Combine(branches)

	own, other, threshold := q.Parts()
	gain, _ := w.judge.Estimate(own, other, 1)
	margin := float64(gain)/eval.Seed - float64(threshold) + 0.5
	margins := [eval.Outputs]float64{eval.Reach: margin, eval.Miss: -margin}
	// The value network errs by about this much, which grows with the distance from the table.
	spread := 0.25 + 0.012*float64((own+other).Total()-w.tableSeeds)
	var costs [eval.Outputs]float64
	for i := range costs {
		costs[i] = nats(combined[i]) + caution*math.Log1p(math.Exp(-margins[i]/spread))
	}

	if next, work := w.choose(branches, answer); next != nil && margins[answer] > -lostMargin {
		nextAnswer := answer
		if !next.ExtraTurn {
			nextAnswer ^= 1
		}
		surprise := w.walk(next.Next, nextAnswer) - nats(next.Costs[answer])
		costs[answer] += costLambda * work / math.Exp(nats(combined[answer])) * surprise
	}

	example := costExample{counts: w.prover.CostInput(&q), answer: uint8(answer)}
	for i := range costs {
		costs[i] = min(max(costs[i], 0), nats(w.prover.WrongCost(&q)))
		example.costs[i] = float32(costs[i])
	}
	w.record(example)
	return costs[answer]
}

// choose takes the prover's cheapest move, or one of the refuter's in proportion
// to its work; nil if no search is left to do. It also returns the work that the
// choice stands for, which is none if it was made at random.
func (w *walker) choose(branches []search.Branch, answer int) (next *search.Branch, work float64) {
	if answer == eval.Reach {
		cheapest := slices.MinFunc(branches, func(a, b search.Branch) int { return int(a.Costs[answer] - b.Costs[answer]) })
		if !cheapest.Open {
			return nil, 0
		}
		next, work = &cheapest, math.Exp(nats(cheapest.Costs[answer]))
	}
	open := slices.DeleteFunc(branches, func(b search.Branch) bool { return !b.Open })
	if len(open) > 0 && w.random.Float64() < epsilon {
		return &open[w.random.IntN(len(open))], 0
	}
	for i := 0; answer == eval.Miss && i < len(open); i++ {
		share := math.Exp(nats(open[i].Costs[answer]))
		if work += share; w.random.Float64()*work < share {
			next = &open[i]
		}
	}
	return next, work
}
