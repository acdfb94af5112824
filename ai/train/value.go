package train

import (
	"context"
	"math"
	"slices"

	"kalah/ai/eval"
	"kalah/ai/packed"
	"kalah/ai/search"
)

// The value network learns by temporal differences: a position's target is a
// shallow search's result, blended with those of the positions that best play
// led to. The endgame table anchors the chain in exact values.
const (
	valuePlies = 3
	// fewSeeds are in play in the endings that any table soon covers.
	fewSeeds = 14
	// valueLambda is TD(λ)'s weight of what came later in the game.
	valueLambda = 0.7
)

type valueExample struct {
	counts  eval.Input
	surplus float32 // the mover's gain above half of the seeds in play
}

func (t *trainer) learnValue(ctx context.Context) {
	course[valueExample]{
		roundsKept: 32, batchesPerRound: 48, gather: t.playForValues, fit: fitValues,
	}.run(ctx, t, t.knowledge.Value)
}

// playForValues plays a game, and records a target for its positions.
func (t *trainer) playForValues(record func(valueExample)) {
	steps := t.playGame(search.NewWorker(t.knowledge), valuePlies)
	later := 0.0 // south's final lead, as the rest of the game suggests
	for _, step := range slices.Backward(steps) {
		position, seeds := step.position, step.position.InPlay()
		sign := float64(1 - 2*int(position.Turn))
		lead := float64(position.Lead(position.Turn))
		surplus := float64(step.gain)/eval.Seed - float64(seeds)/2
		if step.greedy && seeds > t.knowledge.Table.Ready() && step.position != steps[len(steps)-1].position {
			surplus += valueLambda * ((sign*later-lead)/2 - surplus)
		}
		later = sign * (lead + 2*surplus)
		// Endings matter only until the table is built.
		if seeds > fewSeeds || t.random.IntN(4) == 0 {
			own, other := packed.Facing(position)
			record(valueExample{eval.ValueInput(own, other, seeds), float32(surplus)})
		}
	}
}

// fitValues adds a batch's gradient, and returns its mean error in seeds.
func fitValues(net *network, batch []valueExample) (meanError float64) {
	const doubtWeight = 0.3
	p := newPass(net)
	for i := range batch {
		p.forward(batch[i].counts)
		miss := p.outputs[0] - batch[i].surplus
		size := float32(math.Abs(float64(miss)))
		p.backward([eval.Outputs]float32{min(max(miss, -2), 2), doubtWeight * (p.outputs[1] - size)})
		meanError += float64(size)
	}
	return meanError / float64(len(batch))
}
