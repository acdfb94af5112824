package search

import (
	"cmp"
	"slices"

	"kalah/ai/book"
	"kalah/ai/eval"
	"kalah/ai/packed"
)

// rootMove is what is known of one legal move, as the gain of the root's mover.
type rootMove struct {
	node
	static      staticEval
	estimate    int // in units of eval.Seed; for a move outside the lines, only a ceiling
	least, most int // proven
}

func (m *rootMove) exact() bool { return m.least == m.most }

// expected is the estimate, held within what is proven.
func (m *rootMove) expected() int {
	return min(max(m.estimate, m.least*eval.Seed), m.most*eval.Seed)
}

// gain is expected in whole seeds.
func (m *rootMove) gain() int { return (m.expected() + eval.Seed/2) / eval.Seed }

// rootMoves is the legal moves, best first. It is copied for each worker.
type rootMoves struct {
	all   [packed.Pits]rootMove
	count int
}

func (r *rootMoves) list() []rootMove { return r.all[:r.count] }

func (w *Worker) listMoves(root *node) (r rootMoves) {
	var (
		buffer  children
		statics [packed.Pits]staticEval
	)
	moves := w.expand(root, &buffer, true)
	order := w.evaluateMoves(moves, &statics, 0)
	for at := range moves {
		i := order.child(at)
		r.all[at] = rootMove{node: moves[i], static: statics[i], estimate: statics[i].gain}
		r.all[at].least, r.all[at].most = w.provenForParent(&moves[i])
	}
	r.count = len(moves)
	return r
}

// consult narrows the bounds to what the book has proven of the root and its children.
func (r *rootMoves) consult(b book.Book, root *node) {
	best, booked := b[root.key()]
	for i := range r.list() {
		move := &r.all[i]
		if booked {
			move.most = min(move.most, best.Gain)
			if slices.Contains(best.Pits, int(move.pit)) {
				move.least = best.Gain
			}
		}
		if entry, ok := b[move.key()]; ok {
			move.least, move.most = move.boundsToParent(entry.Gain, entry.Gain)
		}
	}
}

func (n *node) key() book.Key { return book.Key{Own: n.own, Other: n.other} }

// sort puts the best first. Equals keep their order, because a later estimate may
// be only a ceiling, unless one is proven to gain that much.
func (r *rootMoves) sort() {
	doubt := func(m rootMove) int { return min(m.expected()-m.least*eval.Seed, 1) }
	slices.SortStableFunc(r.list(), func(a, b rootMove) int {
		return cmp.Or(b.expected()-a.expected(), doubt(a)-doubt(b))
	})
}

// deepen is one step of iterative deepening, with a full window for the best lines.
// If the worker halts, the moves that it completed keep their new order.
func (w *Worker) deepen(r rootMoves, lines, depth int) rootMoves {
	moves := r.list()
	for i := range moves {
		move := &moves[i]
		alpha := -1
		if i >= lines {
			alpha = moves[lines-1].expected()
		}
		gain := w.aspirate(move, alpha, depth, max(i+1-lines, 0))
		if w.halted {
			r.trail(i)
			break
		}
		move.estimate = gain
		for at := i; at > 0 && moves[at].expected() > moves[at-1].expected(); at-- {
			moves[at], moves[at-1] = moves[at-1], moves[at]
		}
	}
	return r
}

// trail keeps the moves from this one on behind those before it, whose estimates are deeper.
func (r *rootMoves) trail(from int) {
	for i := max(from, 1); i < r.count; i++ {
		r.all[i].estimate = min(r.all[i].estimate, r.all[i-1].expected())
	}
	r.sort()
}

// aspirate searches within an aspiration window around the last estimate, and widens it until it holds.
func (w *Worker) aspirate(move *rootMove, alpha, depth, rank int) int {
	const unbounded = (packed.MaxSeeds + 1) * eval.Seed
	if move.exact() {
		return move.expected()
	}
	if rank > 0 {
		return w.pvsMove(&move.node, &move.static, alpha, unbounded, depth, rank)
	}
	gain := move.expected()
	for margin := eval.Seed / 4; ; margin *= 2 {
		low, high := gain-margin, gain+margin
		gain = w.pvsMove(&move.node, &move.static, low, high, depth, 0)
		if w.halted || gain > low && gain < high {
			return gain
		}
	}
}

// nextTest returns the proof that is most worth making: whether the move gains
// the threshold. It returns nil once the best lines are exact and no other move is better.
func (r *rootMoves) nextTest(lines int) (move *rootMove, threshold int) {
	moves := r.list()
	// What a move is sure to gain comes first: it is of use if time runs out.
	for i := range moves[:lines] {
		if move := &moves[i]; move.least < move.gain() {
			return move, move.gain()
		}
	}
	for i := range moves[:lines] {
		if move := &moves[i]; !move.exact() {
			return move, move.least + 1
		}
	}
	for i := lines; i < len(moves); i++ {
		if last := moves[lines-1].least; moves[i].most > last {
			return &moves[i], last + 1
		}
	}
	return nil, 0
}

// nextTie returns a move that may yet prove as good as the best, which is exact.
func (r *rootMoves) nextTie() (move *rootMove, threshold int) {
	moves := r.list()
	best := moves[0].least
	for i := range moves {
		if move := &moves[i]; move.least < best && move.most >= best {
			return move, best
		}
	}
	return nil, 0
}

// bestIsProven reports whether the first move is exact and no other is better.
func (r *rootMoves) bestIsProven() bool {
	return !slices.ContainsFunc(r.list(), func(m rootMove) bool { return m.most > r.all[0].least })
}
