package search

import (
	"math/bits"

	"kalah/ai/packed"
)

// The proof search is a null-window search to the end of the game. It answers
// one question: does the mover gain at least a threshold of the seeds in play? A
// result at or above the threshold is a lower bound on the true gain, and a
// smaller one is an upper bound.
//
// Nothing else enters a bound but the rules, the endgame table and other bounds.
// The networks only order moves, no move is skipped unless a bound settles it,
// and once the worker has halted no result is stored or believed.

// prove searches an expanded node that no known bound decides.
func (w *Worker) prove(n *node, threshold int, moves []node) int {
	w.visit()

	// Look for an answer in every child before descending into any (an enhanced transposition cutoff).
	var unknown [packed.Pits]uint8
	best, open, hashed := 0, 0, n.hashed()
	for i := range moves {
		child := &moves[i]
		least, most := w.plainBounds(child)
		if hashed && least < most {
			least, most = unpackBounds(w.spot(child).find(proofEntry), child)
		}
		switch least, most = child.boundsToParent(least, most); {
		case least >= threshold:
			return least
		case most < threshold:
			best = max(best, most)
		default:
			unknown[open] = uint8(i)
			open++
		}
	}
	if open == 0 {
		return best
	}

	order, hopeful := w.orderMoves(n, threshold, moves, unknown[:open])
	if w.team != nil && hashed {
		return max(best, w.proveTogether(n, threshold, moves, &order, open))
	}
	// Where every move is likely to need refuting, the next one is expanded early,
	// so that its entries load during the search of this one.
	var buffers [2]children
	for at, expanded := 0, 0; at < open && best < threshold && !w.halted; at++ {
		for expanded <= at || expanded == at+1 && expanded < open && (at > 0 || !hopeful) {
			next := &moves[order.child(expanded)]
			w.expand(next, &buffers[expanded&1], next.hashed())
			expanded++
		}
		best = max(best, w.descend(&moves[order.child(at)], threshold, &buffers[at&1], hashed))
	}
	return best
}

// descend bounds the gain of whoever moved to an expanded child.
func (w *Worker) descend(child *node, threshold int, next *children, hashed bool) int {
	start, threshold := w.nodes, child.thresholdFromParent(threshold)
	bound := w.prove(child, threshold, next.list())
	// An answer that took one node is found again as fast as it is looked up.
	if work := w.nodes - start; hashed && work > 1 && !w.halted {
		w.storeBound(child, threshold, bound, work)
	}
	return child.toParent(bound, 1)
}

// proveMove bounds the gain of whoever moved to this child, which may be known by now.
func (w *Worker) proveMove(child *node, threshold int) int {
	least, most := w.provenForParent(child)
	switch {
	case least >= threshold:
		return least
	case most < threshold:
		return most
	}
	var next children
	w.expand(child, &next, child.hashed())
	return w.descend(child, threshold, &next, true)
}

// A proof entry holds what each side is sure to gain, so that zero says nothing.
const gainBits = 7

func unpackBounds(e entry, n *node) (least, most int) {
	return e.payload() & (1<<gainBits - 1), int(n.seeds) - e.payload()>>gainBits
}

func (w *Worker) storeBound(n *node, threshold, bound int, work uint64) {
	spot := w.spot(n)
	old := spot.find(proofEntry)
	least, most := unpackBounds(old, n)
	if bound >= threshold {
		least = max(least, bound)
	} else {
		most = min(most, bound)
	}
	weight := max(old.weight(), 4*bits.Len64(work))
	spot.store(proofEntry, least|(int(n.seeds)-most)<<gainBits, weight, w.age)
}
