package train

import (
	"context"
	"math"
	"math/rand/v2"

	"kalah/ai/eval"
)

const (
	examplesPerRound = 1 << 15
	batchSize        = 2048
	peakRate         = 0.005
)

// course is how one network learns. Each round gathers examples with the
// network as it stands, and then fits it to a mix of the recent ones.
type course[T any] struct {
	roundsKept      int // whose examples the batches are drawn from
	batchesPerRound int
	gather          func(record func(T)) // from one game
	fit             func(*network, []T) (meanError float64)
}

// run trains a network afresh.
func (c course[T]) run(ctx context.Context, t *trainer, into eval.Net) {
	net := newNetwork(len(into), t.random)
	net.export(into)
	examples, batch := newReplay[T](c.roundsKept*examplesPerRound), make([]T, batchSize)
	for round := 0; round < t.Rounds && ctx.Err() == nil; round++ {
		t.knowledge.Hash.Clear()
		for goal := examples.added + examplesPerRound; examples.added < goal; {
			c.gather(examples.add)
		}
		loss := 0.0
		for range c.batchesPerRound {
			examples.fill(batch, t.random)
			loss += c.fit(net, batch) / float64(c.batchesPerRound)
			net.step(learningRate(round, t.Rounds))
		}
		net.export(into)
		t.Progress(round+1, loss)
	}
}

// learningRate falls from its peak to almost nothing along a cosine.
func learningRate(round, rounds int) float32 {
	return float32(peakRate * (0.005 + 0.995*(1+math.Cos(math.Pi*float64(round)/float64(rounds)))/2))
}

// replay keeps the newest examples, so that a batch mixes many games.
type replay[T any] struct {
	examples []T
	added    int
}

func newReplay[T any](size int) *replay[T] { return &replay[T]{examples: make([]T, size)} }

func (r *replay[T]) add(example T) {
	r.examples[r.added%len(r.examples)] = example
	r.added++
}

// fill draws a batch. Copying them together overlaps the cache misses.
func (r *replay[T]) fill(batch []T, random *rand.Rand) {
	for i := range batch {
		batch[i] = r.examples[random.IntN(min(r.added, len(r.examples)))]
	}
}
