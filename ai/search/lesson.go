package search

import (
	"math/rand/v2"

	"kalah/ai/eval"
	"kalah/game"
)

// Trial is what came of trying one move in a proof: training data for the move order.
type Trial struct {
	Own, Other game.Row // after the move, as the next mover sees it
	Context    uint8
	ExtraTurn  uint8
	Reached    bool   // the move settled the proof
	Work       uint32 // nodes searched to find that out
}

// Lesson makes a worker try every open move at a sample of the nodes of its proofs.
type Lesson struct {
	Random *rand.Rand
	Chance func(seeds int) float64 // of sampling a node with this many seeds in play
	Record func(trials []Trial)
}

// Teach attaches a lesson to the worker.
func (w *Worker) Teach(lesson *Lesson) { w.lesson = lesson }

func (w *Worker) study(n *node, need int, moves []node, order *queue, open int) {
	lesson := w.lesson
	if open < 2 || lesson.Random.Float64() >= lesson.Chance(int(n.seeds)) {
		return
	}
	// Trials are not nested. They go in random order, because the hash entries
	// of each one help the next.
	w.lesson = nil
	trials := make([]Trial, 0, open)
	for _, at := range lesson.Random.Perm(open) {
		child := &moves[order.child(at)]
		start := w.nodes
		reached := w.proveMove(child, need) >= need
		trials = append(trials, Trial{
			Own: child.own, Other: child.other, ExtraTurn: child.again,
			Context: uint8(eval.OrderContext(child.needFromParent(need), int(child.seeds))),
			Reached: reached, Work: uint32(w.nodes - start),
		})
	}
	if !w.halted {
		lesson.Record(trials)
	}
	w.lesson = lesson
}
