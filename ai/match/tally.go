package match

import (
	"math"

	"kalah/game"
)

// z95 is the number of standard deviations that holds 95% of a normal distribution.
const z95 = 1.959964

// Outcomes counts one player's results.
type Outcomes struct{ Wins, Draws, Losses int }

// Total returns the number of results.
func (o Outcomes) Total() int { return o.Wins + o.Draws + o.Losses }

// Score returns the player's share of the points.
func (o Outcomes) Score() float64 { return o.Points() / float64(max(o.Total(), 1)) }

func (o *Outcomes) add(margin int) {
	switch {
	case margin > 0:
		o.Wins++
	case margin < 0:
		o.Losses++
	default:
		o.Draws++
	}
}

// Points returns the wins, with a draw worth half of one.
func (o Outcomes) Points() float64 { return float64(o.Wins) + float64(o.Draws)/2 }

// Record sums up one entrant's games.
type Record struct {
	Outcomes
	Forfeits int
	Clock    Clock
	margins  int
}

func (r *Record) add(g Game, side game.Side) {
	r.Outcomes.add(g.Margin(side))
	r.margins += g.Margin(side)
	r.Clock.add(g.Clocks[side])
	if g.Forfeited(side) {
		r.Forfeits++
	}
}

// MeanMargin returns how many seeds the entrant finished ahead, on average.
func (r Record) MeanMargin() float64 { return float64(r.margins) / float64(max(r.Total(), 1)) }

// A and B are the two entrants of a match. Its results are seen from A.
const (
	A = iota
	B
)

// Tally sums up a match. The zero value is ready to use.
type Tally struct {
	Records [2]Record // of A and B
	Pairs   Outcomes  // decided by the total seeds of both games

	lastNumber, lastMargin int
	// The sum of A's scores in the pairs, and of their squares.
	pairScores, pairSquares float64
}

// Add counts a game. Games must be added in the order of their numbers, but some may be missing.
func (t *Tally) Add(g Game) {
	for side, entrant := range g.Entrants {
		t.Records[entrant].add(g, game.Side(side))
	}
	margin := g.Margin(g.SideOf(A))
	if g.Number%2 == 0 && g.Number == t.lastNumber+1 {
		t.Pairs.add(t.lastMargin + margin)
		var pair Outcomes
		pair.add(t.lastMargin)
		pair.add(margin)
		t.pairScores += pair.Score()
		t.pairSquares += pair.Score() * pair.Score()
	}
	t.lastNumber, t.lastMargin = g.Number, margin
}

// Elo estimates how much stronger A is, with a 95% interval. A value that the
// games cannot bound is infinite, as the estimate is after winning them all.
func (t *Tally) Elo() (estimate, low, high float64) {
	pairs := float64(t.Pairs.Total())
	if pairs == 0 {
		return 0, math.Inf(-1), math.Inf(1)
	}
	samples, mean, variance := t.padded()
	spread := z95 * math.Sqrt(variance/samples)
	return elo(t.pairScores / pairs), elo(mean - spread), elo(mean + spread)
}

// padded describes A's scores. The two games of a pair share their opening's
// bias, so pairs are the samples. Following Agresti and Coull, it adds about two
// pairs won outright and two lost, which keeps it honest when all pairs ended alike.
func (t *Tally) padded() (samples, mean, variance float64) {
	const added = z95 * z95 / 2
	samples = float64(t.Pairs.Total()) + 2*added
	mean = (t.pairScores + added) / samples
	return samples, mean, (t.pairSquares+added)/samples - mean*mean
}

func elo(score float64) float64 {
	score = min(max(score, 0), 1)
	return 400 * math.Log10(score/(1-score))
}

// expectedScore is the inverse of elo.
func expectedScore(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }
