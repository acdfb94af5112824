package search

import (
	"slices"

	"kalah/ai/book"
	"kalah/ai/packed"
)

// rootChild is where one of the root's moves leads.
type rootChild struct {
	node
	static staticEval
}

// rootChildren is indexed by pit.
type rootChildren [packed.Pits + 1]rootChild

// listMoves makes the root's moves, and returns them in the order of their static evaluation.
func (w *Worker) listMoves(root *node, into *rootChildren) (r RootMoves) {
	var (
		buffer  children
		statics [packed.Pits]staticEval
	)
	moves := w.expand(root, &buffer, true)
	order := w.evaluateMoves(moves, &statics, 0)
	for at := range moves {
		child, static := &moves[order.child(at)], statics[order.child(at)]
		into[child.pit] = rootChild{*child, static}
		least, most := w.provenForParent(child)
		r.Add(RootMove{Pit: int(child.pit), Estimate: static.gain, Least: least, Most: most})
	}
	return r
}

// consult narrows the bounds to what the book has proven of the root and its children.
func (s *Search) consult(b book.Book, root *node) {
	best, booked := b[root.key()]
	for i := range s.moves.List() {
		move := &s.moves.all[i]
		if booked {
			move.Most = min(move.Most, best.Gain)
			if slices.Contains(best.Pits, move.Pit) {
				move.Least = best.Gain
			}
		}
		child := &s.children[move.Pit]
		if entry, ok := b[child.key()]; ok {
			move.Least, move.Most = child.boundsToParent(entry.Gain, entry.Gain)
		}
	}
}

func (n *node) key() book.Key { return book.Key{Own: n.own, Other: n.other} }

// estimator searches the children to a depth.
func (w *Worker) estimator(children *rootChildren, depth int) Estimator {
	return func(pit, alpha, beta, rank int) (gain int, ok bool) {
		child := &children[pit]
		gain = w.pvsMove(&child.node, &child.static, alpha, beta, depth, rank)
		return gain, !w.halted
	}
}
