package search

import (
	"math"

	"kalah/ai/eval"
	"kalah/ai/packed"
)

// A move that narrowly fails is the dearest kind to try, and the cost network
// cannot tell it from one that narrowly succeeds. So before a large proof, the
// principal-variation search vets the cheapest moves. This changes only their order.

const (
	// Above vetCost, moves are searched to vetDepth, and vetDeeper more for each nat.
	vetCost   = 6 * eval.Nat
	vetDepth  = 7 * ply
	vetDeeper = 2 * ply
	// A move that seems vetShortfall below the threshold is charged failureCost.
	vetShortfall = 4 * eval.Seed / 5
	failureCost  = 3 * eval.Nat
	// Any move is charged marginCost for each seed that it lacks of one to spare.
	marginCost = eval.Nat / 2
)

// vet corrects the costs of the open moves until no other can be the cheapest,
// and reports whether one of them seems to gain the threshold.
func (w *Worker) vet(n *node, threshold int, moves []node, order *queue, open int) (hopeful bool) {
	depth := min(vetDepth+int((n.cost-vetCost)*vetDeeper/eval.Nat), maxDepth)
	alpha, beta := threshold*eval.Seed-vetShortfall, (threshold+1)*eval.Seed
	var statics [packed.Pits]staticEval
	for at, cheapest := 0, eval.Cost(math.MaxInt32); at < open && order.cost(at) < cheapest; at++ {
		i := order.child(at)
		child := &moves[i]
		w.evaluateMoves(moves[i:i+1], &statics, 0)
		gain := min(max(w.pvsMove(child, &statics[0], alpha, beta, depth, 0), alpha), beta)
		cost := order.cost(at) + eval.Cost(beta-gain)*(marginCost/eval.Seed)
		if gain == alpha {
			cost += failureCost
		} else {
			hopeful, child.cost, child.allNode = true, max(child.cost, cost), child.again == 0
		}
		cheapest, order[at] = min(cheapest, cost), queued(int32(-cost), i)
	}
	order.sort()
	return hopeful
}
