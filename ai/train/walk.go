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
	// costForesight is the weight of what came later on the path (λ).
	costForesight = 0.8
	// curiosity is how often a path takes a random move.
	curiosity = 0.12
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
	// Most tables are the default or a little larger; a few are still being built.
	if w.tableSeeds = max(t.EndgameSeeds-2*t.random.IntN(2), 0); t.random.IntN(8) == 0 {
		w.tableSeeds = t.random.IntN(t.EndgameSeeds + 1)
	}
	w.prover.UseTableTo(w.tableSeeds)

	steps := t.playGame(w.judge, 1)
	for range walksPerGame {
		step := steps[t.random.IntN(len(steps))]
		need, answer := (step.gain+eval.Seed/2)/eval.Seed-t.random.IntN(2), eval.Reach
		if t.random.IntN(2) == 0 {
			need, answer = (step.gain+eval.Seed/2)/eval.Seed+1+t.random.IntN(2), eval.Miss
		}
		if seeds := step.position.InPlay(); seeds > w.tableSeeds && need > 0 && need <= seeds {
			own, other := packed.Facing(step.position)
			w.walk(search.NewQuestion(own, other, need), answer)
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

	own, other, need := q.Parts()
	gain, _ := w.judge.Guess(own, other, 1)
	margin := float64(gain)/eval.Seed - float64(need) + 0.5
	margins := [eval.Outputs]float64{eval.Reach: margin, eval.Miss: -margin}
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
		costs[answer] += costForesight * work / math.Exp(nats(combined[answer])) * surprise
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
// choice stands for, which is none if it was made out of curiosity.
func (w *walker) choose(branches []search.Branch, answer int) (next *search.Branch, work float64) {
	if answer == eval.Reach {
		cheapest := slices.MinFunc(branches, func(a, b search.Branch) int { return int(a.Costs[answer] - b.Costs[answer]) })
		if !cheapest.Open {
			return nil, 0
		}
		next, work = &cheapest, math.Exp(nats(cheapest.Costs[answer]))
	}
	open := slices.DeleteFunc(branches, func(b search.Branch) bool { return !b.Open })
	if len(open) > 0 && w.random.Float64() < curiosity {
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
