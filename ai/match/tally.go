package match

import "math"

// z95 is the number of standard deviations that holds 95% of a normal distribution.
const z95 = 1.959964

// Outcomes counts results, seen from A.
type Outcomes struct{ Wins, Draws, Losses int }

// Total returns the number of results.
func (o Outcomes) Total() int { return o.Wins + o.Draws + o.Losses }

// Score returns A's share of the points, with a draw worth half a win.
func (o Outcomes) Score() float64 {
	return (float64(o.Wins) + float64(o.Draws)/2) / float64(max(o.Total(), 1))
}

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

// Tally sums up a match. The zero value is ready to use.
type Tally struct {
	Games    Outcomes
	Pairs    Outcomes // decided by the total seeds of both games
	Forfeits [2]int   // by Seat
	Clocks   [2]Clock // by Seat

	margins    int
	lastMargin int
	// The sum of A's scores in the pairs, and of their squares.
	pairScores, pairSquares float64
}

// Add counts a game. Games must be added in the order that they were played.
func (t *Tally) Add(g Game) {
	t.Games.add(g.Margin)
	t.margins += g.Margin
	for seat, clock := range g.Clocks {
		t.Clocks[seat].add(clock)
	}
	if g.Forfeit != "" {
		t.Forfeits[g.Seat(g.Final.Turn)]++
	}
	if t.Games.Total()%2 == 0 {
		t.Pairs.add(t.lastMargin + g.Margin)
		var pair Outcomes
		pair.add(t.lastMargin)
		pair.add(g.Margin)
		t.pairScores += pair.Score()
		t.pairSquares += pair.Score() * pair.Score()
	}
	t.lastMargin = g.Margin
}

// MeanMargin returns how many seeds A finished ahead, on average.
func (t *Tally) MeanMargin() float64 { return float64(t.margins) / float64(max(t.Games.Total(), 1)) }

// Elo estimates how much stronger A is, with a 95% interval. A value that the
// games cannot bound is infinite, as the estimate is after winning them all.
//
// The two games of a pair share their opening's bias, so pairs are the
// samples. The interval is Agresti and Coull's: it adds about two pairs won
// outright and two lost, which keeps it honest when all pairs ended alike.
func (t *Tally) Elo() (estimate, low, high float64) {
	pairs := float64(t.Pairs.Total())
	if pairs == 0 {
		return 0, math.Inf(-1), math.Inf(1)
	}
	const added = z95 * z95 / 2
	samples := pairs + 2*added
	mean := (t.pairScores + added) / samples
	variance := (t.pairSquares+added)/samples - mean*mean
	spread := z95 * math.Sqrt(variance/samples)
	return elo(t.pairScores / pairs), elo(mean - spread), elo(mean + spread)
}

func elo(score float64) float64 {
	score = min(max(score, 0), 1)
	return 400 * math.Log10(score/(1-score))
}
