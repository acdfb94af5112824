package search

import "sync/atomic"

// Workers that share a search all start at the root and share the hash. They
// all search a node's first move if it is likely to settle the node. Otherwise
// each worker puts off the moves that another is already inside, so that where
// every move must be refuted they split the work (the ABDADA scheme).

// Smaller subtrees are not worth announcing. A proof shares the nodes that it hashes.
const sharedDepth = 5 * ply

// team records the nodes that its workers are inside. A collision here costs
// only time.
type team struct {
	busy [1 << 10]atomic.Uint64
}

func (t *team) mark(n *node) *atomic.Uint64 { return &t.busy[n.index*0x9e3779b97f4a7c15>>54] }

type claim struct{ mark *atomic.Uint64 }

// claim announces that the worker enters the node, unless another already has.
func (w *Worker) claim(n *node, shared bool) claim {
	if shared {
		if mark := w.team.mark(n); mark.CompareAndSwap(0, n.index) {
			return claim{mark}
		}
	}
	return claim{}
}

func (c claim) release() {
	if c.mark != nil {
		c.mark.Store(0)
	}
}

// postponeBusy moves children that others are inside from place at to the back
// of the first count places. Each is put off at most once.
func (t *team) postponeBusy(moves []node, order *queue, at, count int, postponed *int) {
	for at < count-*postponed {
		if child := &moves[order.child(at)]; t.mark(child).Load() != child.index {
			return
		}
		busy := order[at]
		copy(order[at:], order[at+1:count])
		order[count-1] = busy
		*postponed++
	}
}

func (w *Worker) answer(q *Question) (bound int, answered bool) {
	least, most := w.proven(&q.node)
	if least >= q.threshold {
		return least, true
	}
	return most, most < q.threshold
}

// pathAnswered reports whether another worker has finished a proof that this
// one is still inside.
func (w *Worker) pathAnswered() bool {
	for i := range w.path {
		if _, answered := w.answer(&w.path[i]); answered {
			return true
		}
	}
	return false
}

// proveTogether is the loop of prove for a node that workers share.
func (w *Worker) proveTogether(n *node, threshold int, moves []node, order *queue, open int, hopeful bool) (best int) {
	asked := NewQuestion(n.own, n.other, threshold) // n has no index if its parent was not hashed
	w.path = append(w.path, asked)
	for at, postponed := 0, 0; at < open && best < threshold && !w.halted; at++ {
		if at > 0 || !hopeful {
			w.team.postponeBusy(moves, order, at, open, &postponed)
		}
		child := &moves[order.child(at)]
		claim := w.claim(child, true)
		best = max(best, w.proveMove(child, threshold))
		claim.release()
	}
	w.path = w.path[:len(w.path)-1]

	if w.obsolete {
		if bound, answered := w.answer(&asked); answered {
			w.halted, w.obsolete = false, false
			return bound
		}
	}
	return best
}
