package search

import (
	"math"

	"kalah/ai/endgame"
	"kalah/ai/eval"
	"kalah/game"
)

// PollNodes is how often a worker asks whether to go on, and so the most nodes
// that it searches after being told to stop.
const PollNodes = 256

// Knowledge is what searches under one rule share.
type Knowledge struct {
	Rule  game.Rule
	Hash  *Hash
	Table *endgame.Table
	Model *eval.Model
}

// Worker is one thread of search. It allocates nothing while it searches.
type Worker struct {
	rule         game.Rule
	hash         *Hash
	age          uint64
	model        *eval.Model
	endings      []uint8
	endingsSeeds int

	nodes   uint64
	proceed func() bool // asked every PollNodes
	halted  bool        // results are void until this is cleared

	team        *team // nil when working alone
	sharedSeeds int
	path        []question // the shared proof nodes that it is inside
	obsolete    bool       // halted only because another worker answered one of them

	lesson *Lesson
}

// NewWorker returns a worker that nothing interrupts.
func NewWorker(k Knowledge) *Worker {
	w := &Worker{rule: k.Rule, hash: k.Hash, age: k.Hash.age.Load(), model: k.Model, proceed: func() bool { return true }}
	w.endingsSeeds, w.endings = k.Table.Ready()
	w.sharedSeeds = w.endingsSeeds + sharedSeedsAboveTable
	return w
}

// visit counts a node, and returns the count before it.
func (w *Worker) visit() uint64 {
	w.nodes++
	if w.nodes%PollNodes == 0 {
		w.poll()
	}
	return w.nodes - 1
}

func (w *Worker) poll() {
	if !w.proceed() {
		w.halted, w.obsolete = true, false
	} else if w.pathAnswered() {
		w.halted, w.obsolete = true, true
	}
}

// Guess searches a running game to a small depth, and returns the mover's
// likely gain in units of eval.Seed, with the pit that earns it.
func (w *Worker) Guess(own, other game.Row, plies int) (gain, pit int) {
	root := newNode(own, other)
	var (
		buffer   children
		outlooks [len(buffer)]outlook
	)
	moves := w.expand(&root, &buffer)
	order := w.survey(moves, &outlooks, 0)
	gain = -1
	for at := range moves {
		i := order.child(at)
		if found := w.guessMove(&moves[i], &outlooks[i], gain, math.MaxInt16, plies*ply, at); found > gain {
			gain, pit = found, int(moves[i].pit)
		}
	}
	return gain, pit
}

// Reaches proves whether the mover gains at least need of the seeds in play.
func (w *Worker) Reaches(own, other game.Row, need int) bool {
	root := newNode(own, other)
	root.again = 1 // so that its parent's view is its own
	return w.proveMove(&root, need) >= need
}

// Nodes returns the number of positions that the worker has expanded.
func (w *Worker) Nodes() uint64 { return w.nodes }
