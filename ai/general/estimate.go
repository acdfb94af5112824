package general

import (
	"math"

	"kalah/ai/eval"
)

const (
	// seed is one seed in the units of an estimate.
	seed = eval.Seed
	// ply is one move in the units of depth, which reductions take fractions of.
	ply      = 4
	maxDepth = 60 * ply
	// tableDepth is the least depth at which a node is worth looking up.
	tableDepth = ply + 1
	// A move loses one unit of depth for each shortfallStep by which its static
	// evaluation misses alpha, and for each gapStep by which it trails the best.
	shortfallStep, gapStep = seed / 6, seed / 2
)

// estimate is a principal-variation search over the static evaluation, which
// the node must have. It fails soft.
func (w *worker) estimate(n *node, alpha, beta, depth int) int {
	if depth <= 0 || n.seeds == 0 || beta <= 0 || alpha >= n.seeds*seed {
		return n.static
	}
	hint := 0
	if depth >= tableDepth {
		n.setKey(w.rule)
		if e, ok := w.table.probe(n.key); ok {
			switch b, deepEnough := e.bounds(), int(e.weight) >= depth; {
			case deepEnough && (b.least >= beta || b.exact()):
				return b.least
			case deepEnough && b.most <= alpha:
				return b.most
			}
			hint = e.pit()
		}
	}

	best, pit := w.estimateMoves(w.enter(n), hint, alpha, beta, depth)
	w.leave()
	if depth >= tableDepth && !w.halted {
		b := bounds{best, best}
		if best <= alpha {
			b.least, pit = 0, hint
		} else if best >= beta {
			b.most = n.seeds * seed
		}
		w.table.store(n.key, b, pit, depth, w.age)
	}
	return best
}

func (w *worker) estimateMoves(moves *moveList, hint, alpha, beta, depth int) (best, pit int) {
	top := 0
	for i := range moves.count {
		child := moves.at(i)
		child.rank = w.evaluate(child)
		if depth <= ply && child.rank >= beta {
			return child.rank, child.pit
		}
		if top = max(top, child.rank); child.pit == hint {
			child.rank = math.MaxInt
		}
	}

	best = -1
	for i := 0; i < moves.count && best < beta && !w.halted; i++ {
		child := moves.pick(i)
		reduction := (alpha - min(child.rank, alpha)) / shortfallStep
		if i > 0 {
			reduction += ply/2 + (top-child.rank)/gapStep
		}
		if gain := w.estimateMove(child, max(alpha, best), beta, depth, reduction); gain > best {
			best, pit = gain, child.pit
		}
	}
	return best, pit
}

// estimateMove returns the gain of whoever moved to the child. A doubtful move is
// first tried with a null window and less depth: late move reduction.
func (w *worker) estimateMove(child *node, alpha, beta, depth, reduction int) int {
	if depth -= ply; child.again {
		depth += ply / 2 // a turn is best judged at its end
	}
	if reduction > 0 {
		if gain := w.estimateChild(child, alpha, alpha+1, depth-reduction); gain <= alpha || depth <= 0 {
			return gain
		}
	}
	return w.estimateChild(child, alpha, beta, depth)
}

func (w *worker) estimateChild(child *node, alpha, beta, depth int) int {
	one, other := child.fromParent(alpha, seed), child.fromParent(beta, seed)
	return child.toParent(w.estimate(child, min(one, other), max(one, other), depth), seed)
}
