package general

import (
	"math"
	"math/bits"
	"unsafe"

	"kalah/ai/memory"
	"kalah/game"
)

// The proof search is a null-window search to the end of the game: does the
// mover gain at least a threshold? A result that reaches the threshold is a lower
// bound on the gain, and a smaller one is an upper bound.
//
// Nothing enters a bound but the rules and other bounds. The static evaluation
// only orders the moves.

// proven returns what is proven of a node that has its key, and the pit that earns the lower bound if that is known.
func (w *worker) proven(n *node) (bounds, int) {
	if n.seeds <= w.endgame.seeds {
		gain := w.endgameGain(n)
		return bounds{gain, gain}, 0
	}
	if n.key.isExact() {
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
	var buckets [game.MaxPits]unsafe.Pointer
	for i := range moves.count {
		child := moves.at(i)
		if child.banked >= threshold {
			return child.banked, child.pit
		}
		child.setKey(w.rule)
		buckets[i] = w.table.address(child.key.forProof())
	}
	memory.Prefetch(buckets[:moves.count])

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
		if child.rank = math.MaxInt; child.pit != hint {
			child.rank = w.promise(child)
		}
	}
	for i := 0; i < open && best < threshold && !w.halted; i++ {
		child := moves.pick(i)
		best, pit = max(best, w.proveMove(child, threshold)), child.pit
	}
	return best, pit
}

// promise ranks a move for a proof, which wants one that is good enough and
// leaves little to search: it banks seeds, or gives the opponent no choice yet.
// Where few seeds are left, the pit nearest the store does as well as the network.
func (w *worker) promise(child *node) int {
	promise := child.banked*seed/2 + child.pit*seed/8
	if child.again {
		promise += 2 * seed
	}
	if child.seeds > child.Pits*3/2 {
		promise += w.evaluate(child)
	}
	return promise
}
