package general

import (
	"kalah/ai/general/value"
	"kalah/game"
)

// pollNodes is how many nodes are searched between looks at the limits.
const pollNodes = 128

// worker holds what the recursive searches share.
type worker struct {
	rule      game.Rule
	table     *Table
	age       uint8
	evaluator value.Evaluator
	endgame   endgame
	nodes     uint64

	// proceed is polled. Once it has said no the worker is halted, and what the
	// searches return is neither stored nor believed.
	proceed func() bool
	halted  bool

	lists []*moveList // one for each node on the path that is being searched
	ply   int
}

// enter counts a node and lists its moves, which last until the matching leave.
func (w *worker) enter(n *node) *moveList {
	if w.nodes++; w.nodes%pollNodes == 0 && !w.halted {
		w.halted = !w.proceed()
	}
	if w.ply == len(w.lists) {
		w.lists = append(w.lists, new(moveList))
	}
	moves := w.lists[w.ply]
	w.ply++
	moves.expand(n, w.rule)
	return moves
}

func (w *worker) leave() { w.ply-- }

// evaluate sets a child's static evaluation, and returns it as seen from the parent.
func (w *worker) evaluate(child *node) int {
	child.static = int(w.evaluator.Gain(&child.Position, w.rule, child.seeds) * seed)
	return child.toParent(child.static, seed)
}
