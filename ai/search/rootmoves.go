package search

import (
	"cmp"
	"slices"

	"kalah/ai/eval"
	"kalah/game"
)

// RootMove is what is known of one legal move, as the gain of the root's mover.
type RootMove struct {
	Pit         int
	Estimate    int // in units of eval.Seed; for a move outside the lines, only a ceiling
	Least, Most int // proven
}

// Exact reports whether the move's gain is proven.
func (m *RootMove) Exact() bool { return m.Least == m.Most }

// expected is the estimate, held within what is proven.
func (m *RootMove) expected() int {
	return min(max(m.Estimate, m.Least*eval.Seed), m.Most*eval.Seed)
}

// gain is expected in whole seeds.
func (m *RootMove) gain() int { return (m.expected() + eval.Seed/2) / eval.Seed }

// RootMoves is the legal moves, best first. It decides what to find out next, for
// this search and for the general one. A copy shares nothing with the original.
type RootMoves struct {
	all   [game.MaxPits]RootMove
	count int
}

// Add appends a move. Sort must follow the last.
func (r *RootMoves) Add(move RootMove) {
	r.all[r.count] = move
	r.count++
}

// List returns the moves in place.
func (r *RootMoves) List() []RootMove { return r.all[:r.count] }

// Sort puts the best first. Equals keep their order, because a later estimate may
// be only a ceiling, unless one is proven to gain that much.
func (r *RootMoves) Sort() {
	doubt := func(m RootMove) int { return min(m.expected()-m.Least*eval.Seed, 1) }
	slices.SortStableFunc(r.List(), func(a, b RootMove) int {
		return cmp.Or(b.expected()-a.expected(), doubt(a)-doubt(b))
	})
}

// Estimator searches a pit within a window, and reports whether it finished. The rank
// is 0 for one of the lines, and counts up for the moves that may only challenge them.
type Estimator func(pit, alpha, beta, rank int) (gain int, ok bool)

// Deepen is one step of iterative deepening. If the estimator does not finish,
// the moves that it completed keep their new order.
func (r *RootMoves) Deepen(lines int, estimate Estimator) {
	const unbounded = (game.MaxSeeds + 1) * eval.Seed
	moves := r.List()
	for i := range moves {
		move := &moves[i]
		gain, ok := move.expected(), true
		switch {
		case move.Exact():
		case i < lines:
			gain, ok = aspirate(move, estimate)
		default:
			gain, ok = estimate(move.Pit, moves[lines-1].expected(), unbounded, i+1-lines)
		}
		if !ok {
			r.trail(i)
			return
		}
		move.Estimate = gain
		for at := i; at > 0 && moves[at].expected() > moves[at-1].expected(); at-- {
			moves[at], moves[at-1] = moves[at-1], moves[at]
		}
	}
}

// aspirate searches within an aspiration window around the last estimate, and widens it until it holds.
func aspirate(move *RootMove, estimate Estimator) (gain int, ok bool) {
	gain = move.expected()
	for margin := eval.Seed / 4; ; margin *= 2 {
		low, high := gain-margin, gain+margin
		if gain, ok = estimate(move.Pit, low, high, 0); !ok || gain > low && gain < high {
			return gain, ok
		}
	}
}

// trail keeps the moves from this one on behind those before it, whose estimates are deeper.
func (r *RootMoves) trail(from int) {
	for i := max(from, 1); i < r.count; i++ {
		r.all[i].Estimate = min(r.all[i].Estimate, r.all[i-1].expected())
	}
	r.Sort()
}

// NextTest returns the proof that is most worth making: whether the move gains
// the threshold. It returns nil once the best lines are exact and no other move is better.
func (r *RootMoves) NextTest(lines int) (move *RootMove, threshold int) {
	moves := r.List()
	// What a move is sure to gain comes first: it is of use if time runs out.
	for i := range moves[:lines] {
		if move := &moves[i]; move.Least < move.gain() {
			return move, move.gain()
		}
	}
	for i := range moves[:lines] {
		if move := &moves[i]; !move.Exact() {
			return move, move.Least + 1
		}
	}
	for i := lines; i < len(moves); i++ {
		if last := moves[lines-1].Least; moves[i].Most > last {
			return &moves[i], last + 1
		}
	}
	return nil, 0
}

// NextTie returns a move that may yet prove as good as the best. It returns nil
// if there is none, or if the best is not proven.
func (r *RootMoves) NextTie() (move *RootMove, threshold int) {
	moves := r.List()
	best := moves[0].Least
	for i := range moves {
		if move := &moves[i]; move.Least < best && move.Most >= best && r.bestIsProven() {
			return move, best
		}
	}
	return nil, 0
}

// Record takes the bound that a test has proven. The move may then be elsewhere in the list.
func (r *RootMoves) Record(move *RootMove, threshold, bound int) {
	if bound >= threshold {
		move.Least = bound
	} else {
		move.Most = bound
	}
	r.Sort()
}

// bestIsProven reports whether the first move is exact and no other is better.
func (r *RootMoves) bestIsProven() bool {
	return !slices.ContainsFunc(r.List(), func(m RootMove) bool { return m.Most > r.all[0].Least })
}

// Result scores so many lines of the root position.
func (r *RootMoves) Result(root game.Position, lines, depth int, nodes uint64) Result {
	moves := r.List()
	result := Result{Exact: r.bestIsProven(), Depth: depth, Nodes: nodes, Least: root.Score(0), Most: root.Score(0)}
	for i := range moves {
		move := &moves[i]
		result.Least, result.Most = max(result.Least, root.Score(move.Least)), max(result.Most, root.Score(move.Most))
		if i < lines {
			result.Lines = append(result.Lines, game.Line{Pit: move.Pit, Score: root.Score(move.gain()), Exact: move.Exact()})
		}
		if i == 0 || result.Exact && move.Least == moves[0].Least {
			result.Best = append(result.Best, move.Pit)
		}
	}
	return result
}
