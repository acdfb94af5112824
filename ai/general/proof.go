package general

import (
	"math"
	"math/bits"
)

// The proof search is a null-window search to the end of the game: does the
// mover gain at least a threshold? A result that reaches the threshold is a lower
// bound on the gain, and a smaller one is an upper bound.
//
// Nothing enters a bound but the rules and other bounds. The static evaluation
// only orders the moves.

// proven returns what the table has proven of a node, and the pit that earns the lower bound.
func (w *worker) proven(n *node) (bounds, int) {
	if n.setKey(w.rule); n.seeds > 0 && n.key.isExact() {
		if e, ok := w.table.probe(n.key.forProof()); ok {
			return e.bounds(), e.pit()
		}
	}
	return bounds{0, n.seeds}, 0
}

// proveMove bounds the gain of whoever moved to the child.
func (w *worker) proveMove(child *node, threshold int) int {
	// An opponent stops the threshold by gaining one more than it leaves them.
	threshold = child.fromParent(threshold, 1)
	if !child.again {
		threshold++
	}
	return child.toParent(w.prove(child, threshold), 1)
}

func (w *worker) prove(n *node, threshold int) int {
	known, hint := w.proven(n)
	switch {
	case known.least >= threshold:
		return known.least
	case known.most < threshold:
		return known.most
	}

	before := w.nodes
	bound, pit := w.proveMoves(w.enter(n), hint, threshold)
	w.leave()
	if bound >= threshold {
		known.least, hint = bound, pit
	} else {
		known.most = bound
	}
	if n.key.isExact() && !w.halted {
		w.table.store(n.key.forProof(), known, hint, 2*ply*bits.Len64(w.nodes-before), w.age)
	}
	return bound
}

func (w *worker) proveMoves(moves *moveList, hint, threshold int) (best, pit int) {
	// Look for an answer in every child before descending into any: enhanced transposition cutoffs.
	open := 0
	for i := range moves.count {
		child := moves.at(i)
		known, _ := w.proven(child)
		switch known = child.boundsToParent(known, 1); {
		case known.least >= threshold:
			return known.least, child.pit
		case known.most < threshold:
			best = max(best, known.most)
		default:
			moves.order[open] = moves.order[i]
			open++
		}
	}
	moves.count = open

	for i := 0; i < open && open > 1; i++ {
		child := moves.at(i)
		if child.rank = w.evaluate(child); child.pit == hint {
			child.rank = math.MaxInt
		}
	}
	for i := 0; i < open && best < threshold && !w.halted; i++ {
		child := moves.pick(i)
		best, pit = max(best, w.proveMove(child, threshold)), child.pit
	}
	return best, pit
}
