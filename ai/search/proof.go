package search

import "math/bits"

// The proof search answers one question: does the mover gain at least need of
// the seeds in play? Its result is a bound on the true gain: a result of need or
// more is a lower bound, and a smaller one is an upper bound.
//
// Nothing else enters a bound but the rules, the endgame table and other bounds.
// The networks only order moves, no move is skipped unless a bound settles it,
// and once the worker has halted no result is stored or believed.

// prove searches a node that no known bound decides.
func (w *Worker) prove(n *node, need int) int {
	start := w.visit()
	var buffer children
	moves := w.expand(n, &buffer)

	var promise [len(buffer)]int32
	for i := range moves {
		child := &moves[i]
		if int(child.banked) >= need {
			return int(child.banked)
		}
		if child.index >= uint64(len(w.endings)) {
			promise[i] = w.model.Promise(child.own, child.other, int(child.seeds), child.needFromParent(need), int(child.again))
		}
	}

	// Look for an answer in every child before descending into any.
	var order queue
	best, sure, open := 0, 0, 0
	for i := range moves {
		least, most := w.provenForParent(&moves[i])
		sure = max(sure, least)
		if most < need {
			best = max(best, most)
		} else {
			order[i] = queued(promise[i], i)
			open++
		}
	}
	if sure >= need {
		best, open = sure, 0
	}
	if open > 0 {
		order.sort()
		if w.lesson != nil {
			w.study(n, need, moves, &order, open)
		}
		shared := w.team != nil && int(n.seeds) >= w.sharedSeeds
		if shared {
			best = max(best, w.proveTogether(n, need, moves, &order, open))
		}
		for at := 0; !shared && at < open && best < need && !w.halted; at++ {
			best = max(best, w.proveMove(&moves[order.child(at)], need))
		}
		if w.halted {
			return 0
		}
	}
	w.storeBound(n, need, best, w.nodes-start)
	return best
}

// proveMove bounds the gain of whoever moved to this child.
func (w *Worker) proveMove(child *node, need int) int {
	// The search of a sibling, or another worker, may have decided it by now.
	least, most := w.provenForParent(child)
	switch {
	case least >= need:
		return least
	case most < need:
		return most
	}
	return child.toParent(w.prove(child, child.needFromParent(need)), 1)
}

// A proof entry holds what each side is sure to gain, so that zero says nothing.
const gainBits = 7

func unpackBounds(e entry, n *node) (least, most int) {
	return e.payload() & (1<<gainBits - 1), int(n.seeds) - e.payload()>>gainBits
}

func (w *Worker) storeBound(n *node, need, bound int, work uint64) {
	spot := w.spot(n)
	old := spot.find(proofEntry)
	least, most := unpackBounds(old, n)
	if bound >= need {
		least = max(least, bound)
	} else {
		most = min(most, bound)
	}
	weight := max(old.weight(), 4*bits.Len64(work))
	spot.store(proofEntry, least|(int(n.seeds)-most)<<gainBits, weight, w.age)
}
