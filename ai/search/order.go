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
func (w *Worker) orderMoves(n *node, threshold int, moves []node, open moveSet, order *queue) (hopeful bool) {
	count := 0
	if n.allNode && !n.hashed() { // every move will be tried, and none is worth more care
		for ; open != 0; open, count = open.rest(), count+1 {
			child := &moves[open.first()]
			child.cost, child.allNode, order[count] = n.cost, child.again == 1, queued(0, open.first())
		}
		return false
	}

	for set := open; set != 0; set, count = set.rest(), count+1 {
		child := &moves[set.first()]
		w.batch.In[count] = w.costInput(child, child.thresholdFromParent(threshold))
	}
	w.cost.Run(&w.batch, count)
	var hopes uint8
	for at := 0; open != 0; open, at = open.rest(), at+1 {
		child, out := &moves[open.first()], &w.batch.Out[at]
		reach, miss := out.Costs(0)
		child.cost, child.allNode = min(reach, miss), miss+clearGap < reach
		reach, miss = out.Costs(child.again ^ 1)
		order[at] = queued(int32(-reach), open.first())
		hopes |= bit(reach < miss)
	}
	if hopeful = hopes != 0; count == 1 {
		return hopeful
	}
	order.sort()
	if n.cost > aheadCost && hopeful {
		w.reorder(n, threshold, moves, order, count)
	}
	if n.cost > vetCost && !n.allNode {
		hopeful = w.vet(n, threshold, moves, order, count)
	}
	return hopeful
}

// cost reads a queue that orderMoves has filled.
func (q *queue) cost(at int) eval.Cost { return -eval.Cost(q.priority(at)) }

// reorder takes a closer look at the first of the open moves, if several are close.
func (w *Worker) reorder(n *node, threshold int, moves []node, order *queue, open int) {
	limit, depth := order.cost(0)+closeCost, 1+int((n.cost-aheadCost)/deeperCost)
	if order.cost(1) >= limit {
		return
	}
	for at := 0; at < open && order.cost(at) < limit; at++ {
		child := &moves[order.child(at)]
		b := Branch{Next: Question{*child, child.thresholdFromParent(threshold)}, ExtraTurn: child.again == 1}
		b.Costs[eval.Reach] = order.cost(at)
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
