package train

import (
	"kalah/ai/packed"
	"kalah/ai/search"
	"kalah/game"
)

// played is a position of a training game, and what a shallow search made of it.
type played struct {
	position game.Position
	gain     int  // estimated, in units of eval.Seed
	greedy   bool // the game went on with the search's move
}

// start is mostly an even or a random deal, and sometimes any position that a user may set up.
func (t *trainer) start() game.Position {
	setup := game.Setup{Pits: packed.Pits, SeedsPerPit: []int{3, 4, 4, 5, 5, 6, 6, 6}[t.random.IntN(8)]}
	switch kind := t.random.IntN(8); {
	case kind > 0 && (kind < 3 || t.Rule == game.Avalanche): // whose games from one start are too alike
		setup.Deal = game.RandomDeal
		fallthrough
	case kind > 0:
		return setup.Start(t.random.Int64(), game.South)
	}
	for {
		var pits [2][packed.Pits]int
		for left := 24 + t.random.IntN(packed.MaxSeeds-23); left > 0; {
			heap := 1 + t.random.IntN(min(left, 6))
			pits[t.random.IntN(2)][t.random.IntN(packed.Pits)] += heap
			left -= heap
		}
		if p := game.NewPosition(pits[0][:], pits[1][:], game.South); !p.Over() {
			return p
		}
	}
}

// playGame plays against itself with some random moves, because a search mostly
// visits positions that good play would avoid. The next game overwrites the record.
func (t *trainer) playGame(worker *search.Worker, plies int) []played {
	record := t.record[:0]
	position, randomness := t.start(), 0.05+0.35*t.random.Float64()
	for !position.Over() {
		own, other := packed.Facing(position)
		gain, best := worker.Estimate(own, other, plies)
		pit := best
		if t.random.Float64() < randomness || len(record) < 2 {
			legal := position.LegalMoves()
			pit = legal[t.random.IntN(len(legal))]
		}
		record = append(record, played{position, gain, pit == best})
		position = position.Play(pit, t.Rule).After
	}
	t.record = record
	return record
}
