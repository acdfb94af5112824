package search

import (
	"math"

	"golang.org/x/sys/cpu"

	"kalah/ai/book"
	"kalah/ai/endgame"
	"kalah/ai/eval"
	"kalah/ai/packed"
	"kalah/game"
)

// PollNodes is how often a worker asks whether to go on, and so the most nodes
// that it searches after being told to stop.
const PollNodes = 64

// Knowledge is what searches under one rule share.
type Knowledge struct {
	Rule        game.Rule
	Hash        *TransTable
	Table       *endgame.Table
	Value, Cost eval.Net
	Book        book.Book
}

// Worker is one thread of search.
type Worker struct {
	rule        game.Rule
	hash        *TransTable
	age         uint64
	value, cost eval.Net
	table       *endgame.Table
	tableSeeds  int // that it covered when the worker began

	nodes   uint64
	proceed func() bool // asked every PollNodes
	halted  bool        // results are void until this is cleared

	team     *team      // nil when working alone
	path     []Question // the shared proof nodes that it is inside
	obsolete bool       // halted only because another worker answered one of them

	batch eval.Batch
	_     cpu.CacheLinePad // between this worker and the next in memory
}

// NewWorker returns a worker that nothing interrupts.
func NewWorker(k Knowledge) *Worker {
	return &Worker{
		rule: k.Rule, hash: k.Hash, age: k.Hash.age.Load(), value: k.Value, cost: k.Cost,
		table: k.Table, tableSeeds: k.Table.Ready(), proceed: func() bool { return true },
	}
}

// visit counts a node.
func (w *Worker) visit() {
	w.nodes++
	if w.nodes%PollNodes == 0 {
		w.poll()
	}
}

func (w *Worker) poll() {
	if !w.proceed() {
		w.halted, w.obsolete = true, false
	} else if w.pathAnswered() {
		w.halted, w.obsolete = true, true
	}
}

// Estimate searches a running game to a small depth, and returns the mover's
// likely gain in units of eval.Seed, with the pit that earns it.
func (w *Worker) Estimate(own, other packed.Row, plies int) (gain, pit int) {
	var children rootChildren
	root := newNode(own, other)
	moves := w.listMoves(&root, &children)
	gain = -1
	for rank, move := range moves.List() {
		child := &children[move.Pit]
		if found := w.pvsMove(&child.node, &child.static, gain, math.MaxInt16, plies*ply, rank); found > gain {
			gain, pit = found, move.Pit
		}
	}
	return gain, pit
}

// UseTableTo makes the worker search positions with more than this many seeds,
// as if its table were no larger.
func (w *Worker) UseTableTo(seeds int) { w.tableSeeds = min(seeds, w.tableSeeds) }
