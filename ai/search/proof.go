package search

import (
	"math/bits"
)

// The proof search is a null-window search to the end of the game. It answers
// one question: does the mover gain at least a threshold of the seeds in play? A
// result at or above the threshold is a lower bound on the true gain, and a
// smaller one is an upper bound.
//
// Nothing else enters a bound but the rules, the endgame table and other bounds.
// The networks only order moves, no move is skipped unless a bound settles it,
// and once the worker has halted no result is stored or believed.

// prepare expands a node for prove. A move that banks the threshold needs no lookups.
func (w *Worker) prepare(n *node, threshold int, into *children) {
	if w.play(n, into); into.mostBanked < threshold {
		w.prefetch(into, n.hashed())
	}
}

// prove searches a prepared node that no known bound decides.
func (w *Worker) prove(n *node, threshold int, next *children) int {
	w.visit()

	// Look for an answer in every child before descending into any (an enhanced transposition cutoff).
	moves, best, hashed := next.list(), next.mostBanked, n.hashed()
	for set := next.settled; set != 0 && best < threshold; set = set.rest() {
		child := &moves[set.first()]
		best = max(best, child.toParent(w.settledGain(child), 1))
	}
	if best >= threshold {
		return best
	}
	open := next.all() &^ next.settled
	for set := open; hashed && set != 0; set = set.rest() {
		child := &moves[set.first()]
		switch least, most := child.boundsToParent(unpackBounds(w.spot(child).find(proofEntry), child)); {
		case least >= threshold:
			return least
		case most < threshold:
			best, open = max(best, most), open&^(1<<set.first())
		}
	}
	if open == 0 {
		return best
	}

	var order queue
	count, hopeful := bits.OnesCount(uint(open)), w.orderMoves(n, threshold, moves, open, &order)
	if w.team != nil && hashed {
		return max(best, w.proveTogether(n, threshold, moves, &order, count, hopeful))
	}
	// Where every move is likely to need refuting, the next one is prepared early,
	// so that its entries load during the search of this one.
	var buffers [2]children
	for at, prepared := 0, 0; at < count && best < threshold && !w.halted; at++ {
		for prepared <= at || prepared == at+1 && prepared < count && (at > 0 || !hopeful) {
			child := &moves[order.child(prepared)]
			w.prepare(child, child.thresholdFromParent(threshold), &buffers[prepared&1])
			prepared++
		}
		best = max(best, w.descend(&moves[order.child(at)], threshold, &buffers[at&1], hashed))
	}
	return best
}

// descend bounds the gain of whoever moved to a prepared child.
func (w *Worker) descend(child *node, threshold int, next *children, hashed bool) int {
	start, threshold := w.nodes, child.thresholdFromParent(threshold)
	bound := w.prove(child, threshold, next)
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
	w.prepare(child, child.thresholdFromParent(threshold), &next)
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
