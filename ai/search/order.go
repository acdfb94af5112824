package search

import (
	"math"

	"kalah/ai/eval"
	"kalah/ai/packed"
)

const (
	// Above aheadCost, the moves within closeCost of the cheapest are looked at
	// one move ahead, and one more for each deeperCost.
	aheadCost  = 7 * eval.Nat / 2
	closeCost  = eval.Nat / 2
	deeperCost = 3 * eval.Nat / 2
	// minorGap is how far below the dearest of a node's refutations one is not worth a look.
	minorGap = 3 * eval.Nat / 2
)

// orderMoves puts the open moves of a proof in the order of their cost, and
// reports whether any is likely to gain the threshold.
func (w *Worker) orderMoves(n *node, threshold int, moves []node, open []uint8) (order queue, hopeful bool) {
	if n.allNode && !n.hashed() { // every move will be tried, and none is worth more care
		for at, i := range open {
			moves[i].cost, moves[i].allNode, order[at] = n.cost, false, queued(0, int(i))
		}
		return order, false
	}

	for at, i := range open {
		child := &moves[i]
		w.batch.In[at] = w.costInput(child, child.thresholdFromParent(threshold))
	}
	w.cost.Run(&w.batch, len(open))
	for at, i := range open {
		child := &moves[i]
		costs := w.batch.Out[at].Forecast(child.again ^ 1)
		reach, miss := costs[eval.Reach], costs[eval.Miss]
		child.cost, child.allNode = min(reach, miss), child.again == 0 && reach+clearGap < miss
		order[at] = queued(int32(-reach), int(i))
		hopeful = hopeful || reach < miss
	}
	order.sort()
	if n.cost > aheadCost && hopeful && len(open) > 1 {
		w.reorder(n, threshold, moves, &order, len(open))
	}
	return order, hopeful
}

// reorder takes a closer look at the first of the open moves, if several are close.
func (w *Worker) reorder(n *node, threshold int, moves []node, order *queue, open int) {
	cost := func(at int) eval.Cost { return -eval.Cost(order.priority(at)) }
	limit, depth := cost(0)+closeCost, 1+int((n.cost-aheadCost)/deeperCost)
	if cost(1) >= limit {
		return
	}
	for at := 0; at < open && cost(at) < limit; at++ {
		child := &moves[order.child(at)]
		b := Branch{Next: Question{*child, child.thresholdFromParent(threshold)}, ExtraTurn: child.again == 1}
		b.Costs[eval.Reach] = cost(at)
		order[at] = queued(int32(-w.lookAhead(&b, eval.Reach, depth)), order.child(at))
	}
	order.sort()
}

// lookAhead improves the forecast of one answer through an open branch, by
// following the moves that make up most of it.
func (w *Worker) lookAhead(b *Branch, answer, moves int) eval.Cost {
	before := b.Costs[answer]
	if w.halted {
		return before
	}
	w.visit()
	if !b.ExtraTurn {
		answer ^= 1
	}
	var buffer [packed.Pits]Branch
	branches := w.Branches(&b.Next, &buffer)
	cheapest, dearest := eval.Cost(math.MaxInt32), eval.Cost(math.MinInt32)
	for i := range branches {
		cheapest, dearest = min(cheapest, branches[i].Costs[answer]), max(dearest, branches[i].Costs[answer])
	}
	for i := 0; moves > 1 && i < len(branches); i++ {
		next := &branches[i]
		if cost := next.Costs[answer]; next.Open &&
			(answer == eval.Reach && cost < cheapest+closeCost/2 || answer == eval.Miss && cost > dearest-minorGap) {
			next.Costs[answer] = w.lookAhead(next, answer, moves-1)
		}
	}
	after := min(Combine(branches)[answer], w.WrongCost(&b.Next)+eval.Nat)
	return after + (before-after)/8 // the first forecast is not worthless
}
