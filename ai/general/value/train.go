package value

import (
	"math/rand/v2"

	"kalah/game"
)

const (
	// samplesPerRound are played, shuffled, and then learned once each.
	samplesPerRound = 50_000
	// epsilon is the share of moves that are made at random, to see what greedy play would not.
	epsilon = 0.06
	// lambda is how much of a position's target comes from the rest of the game,
	// rather than from the network's view one move on.
	lambda    = 0.75
	firstRate = 0.004
)

// Trainer teaches a network by TD(λ) from its own play, on boards of every size.
// Games start from random deals, never from the even starts that measure the engine.
type Trainer struct {
	evaluator Evaluator
	rules     []game.Rule
	random    *rand.Rand
	samples   []sample
}

// sample is a position, its best move as the network sees it, and its target.
type sample struct {
	position game.Position
	rule     game.Rule
	gain     float32
	followed bool // the game went on by the best move
}

// NewTrainer returns a trainer that changes the network in place.
func NewTrainer(network *Network, rules []game.Rule, random *rand.Rand) *Trainer {
	return &Trainer{evaluator: Evaluator{Network: network}, rules: rules, random: random}
}

// Round plays and learns one batch of games, and returns the mean error in seeds.
// progress runs from 0 to 1 over the training, and lowers the learning rate.
func (t *Trainer) Round(progress float64) (meanError float64) {
	for t.samples = t.samples[:0]; len(t.samples) < samplesPerRound; {
		t.playGame()
	}
	for _, at := range t.random.Perm(len(t.samples)) {
		s := &t.samples[at]
		miss := t.evaluator.Learn(&s.position, s.rule, s.gain, float32(firstRate*(1-progress)))
		meanError += float64(max(miss, -miss)) / float64(len(t.samples))
	}
	return meanError
}

// deal favours the smaller numbers of seeds, which more people play with.
func (t *Trainer) deal() game.Position {
	setup := game.Setup{Pits: 2 + t.random.IntN(game.MaxPits-1), SeedsPerPit: 2 + t.random.IntN(6), Deal: game.RandomDeal}
	if t.random.IntN(4) == 0 {
		setup.SeedsPerPit = 2 + t.random.IntN(game.MaxSeedsPerPit-1)
	}
	return setup.Start(t.random.Int64(), game.South)
}

func (t *Trainer) playGame() {
	first, rule := len(t.samples), t.rules[t.random.IntN(len(t.rules))]
	p := t.deal()
	for !p.Over() {
		pit, gain := t.bestMove(&p, rule)
		played := pit
		if t.random.Float64() < epsilon {
			legal := p.LegalMoves()
			played = legal[t.random.IntN(len(legal))]
		}
		t.samples = append(t.samples, sample{p, rule, gain, played == pit})
		p.Sow(played, rule)
	}
	next := sample{position: p}
	for at := len(t.samples) - 1; at >= first; at-- {
		s := &t.samples[at]
		if s.followed {
			s.gain += lambda * (gainThrough(&s.position, &next.position, next.gain) - s.gain)
		}
		next = *s
	}
}

func (t *Trainer) bestMove(p *game.Position, rule game.Rule) (best int, gain float32) {
	for pit := p.Pits; pit > 0; pit-- {
		if p.CanPlay(pit) {
			after := *p
			after.Sow(pit, rule)
			if found := gainThrough(p, &after, t.evaluator.Gain(&after, rule, after.InPlay())); best == 0 || found > gain {
				best, gain = pit, found
			}
		}
	}
	return best, gain
}

// gainThrough returns the mover's gain, given that of the side to move after its move.
func gainThrough(before, after *game.Position, gain float32) float32 {
	if after.Turn != before.Turn {
		gain = float32(after.InPlay()) - gain
	}
	return float32(after.Stores[before.Turn]-before.Stores[before.Turn]) + gain
}
