package search

import (
	"slices"

	"kalah/ai/eval"
	"kalah/ai/packed"
)

// The principal-variation search (PVS) is an alpha-beta search over the value
// network, with null windows for all but the first move and late move reductions.
// Gains are in units of eval.Seed, and depth in units of ply. Its results are
// estimates: it reads proven bounds, but never writes them.

const (
	ply       = 2
	maxStride = 4 * ply
	maxDepth  = maxWeight - maxWeight%ply

	// These are the depth that a move uses up, beyond or instead of a ply.
	extraTurnCost = 1
	lateCost      = 1 // for any move but the first
	// gapCost is for each time that the estimate's doubt, plus doubtFloor, fits
	// into the amount by which a move seems to fall short.
	gapCost    = 4
	doubtFloor = eval.Seed / 2
)

// staticEval is what a child is worth to its parent before any search.
type staticEval struct {
	gain, doubt int
	settled     bool
}

// pvs returns the node's gain if it lies between alpha and beta, and
// otherwise a bound beyond the one that it passes.
func (w *Worker) pvs(n *node, alpha, beta, depth int) int {
	spot := w.spot(n)
	least, most := unpackBounds(spot.find(proofEntry), n)
	least, most = least*eval.Seed, most*eval.Seed
	if least >= beta || least == most {
		return least
	}
	if most <= alpha {
		return most
	}
	old := spot.find(estimateEntry)
	earlier := unpackEstimate(old)
	if old.weight() >= depth && earlier.decides(alpha, beta) {
		return min(max(earlier.gain, least), most)
	}

	w.visit()
	var (
		buffer  children
		statics [packed.Pits]staticEval
	)
	moves := w.expand(n, &buffer, true)
	found, first := estimate{gain: -1, bound: atMost}, 0
	// A move that settled the node before mostly does so again, and then the
	// others need no estimate.
	if i := slices.IndexFunc(moves, func(child node) bool { return child.pit == earlier.pit }); i >= 0 && earlier.bound == atLeast {
		w.evaluateMoves(moves[i:i+1], &statics, 0)
		found.gain, found.pit, first = w.pvsMove(&moves[i], &statics[0], alpha, beta, depth, 0), earlier.pit, 1
	}
	var order queue
	if found.gain < beta {
		order = w.evaluateMoves(moves, &statics, earlier.pit)
	}
	shared := w.team != nil && depth >= sharedDepth
	for at, postponed := first, 0; at < len(moves) && found.gain < beta && !w.halted; at++ {
		if shared && at > 0 {
			w.team.postponeBusy(moves, &order, at, len(moves), &postponed)
		}
		child := &moves[order.child(at)]
		claim := w.claim(child, shared)
		gain := w.pvsMove(child, &statics[order.child(at)], max(alpha, found.gain), beta, depth, at)
		claim.release()
		if gain > found.gain {
			found.gain, found.pit = gain, child.pit
		}
	}
	if w.halted {
		return 0
	}

	switch {
	case found.gain >= beta:
		found.bound = atLeast
	case found.gain > alpha:
		found.bound = atLeast | atMost
	}
	found.gain = min(max(found.gain, least), most)
	spot.store(estimateEntry, found.pack(), depth, w.age)
	return found.gain
}

// evaluateMoves estimates each move and orders them, with the favourite pit first.
func (w *Worker) evaluateMoves(moves []node, statics *[packed.Pits]staticEval, favourite uint8) (order queue) {
	batch, count := &w.batch, 0
	for i := range moves {
		if child := &moves[i]; !w.settled(child) {
			batch.In[count] = eval.ValueInput(child.own, child.other, int(child.seeds))
			count++
		}
	}
	w.value.Run(batch, count)
	count = 0
	for i := range moves {
		child := &moves[i]
		if w.settled(child) {
			statics[i] = staticEval{gain: child.toParent(w.settledGain(child), 1) * eval.Seed, settled: true}
		} else {
			gain, doubt := batch.Out[count].Estimate(int(child.seeds))
			statics[i] = staticEval{gain: child.toParent(gain, eval.Seed), doubt: doubt}
			count++
		}
		priority := statics[i].gain
		if child.pit == favourite {
			priority += 1 << 16
		}
		order[i] = queued(int32(priority<<3), i)
	}
	order.sort()
	return order
}

// pvsMove returns the gain of whoever moved to this child, which is their
// choice number rank.
func (w *Worker) pvsMove(child *node, static *staticEval, alpha, beta, depth, rank int) int {
	if child.again == 1 {
		depth -= extraTurnCost
	} else {
		depth -= ply
	}
	if static.settled || depth <= 0 {
		return static.gain
	}
	if rank == 0 && beta-alpha > 1 {
		return w.pvsChild(child, alpha, beta, depth)
	}

	reduction := max(alpha-static.gain, 0)*gapCost/(static.doubt+doubtFloor) + min(rank, 1)*lateCost
	gain := static.gain
	if depth-reduction > 0 {
		gain = w.pvsChild(child, alpha, alpha+1, depth-reduction)
	}
	if gain > alpha && reduction > 0 && !w.halted {
		gain = w.pvsChild(child, alpha, alpha+1, depth)
	}
	if gain > alpha && gain < beta && !w.halted {
		gain = w.pvsChild(child, alpha, beta, depth)
	}
	return gain
}

// pvsChild is pvs, with the window and the result as the parent sees them.
func (w *Worker) pvsChild(child *node, alpha, beta, depth int) int {
	alpha, beta = child.fromParent(alpha, eval.Seed), child.fromParent(beta, eval.Seed)
	return child.toParent(w.pvs(child, min(alpha, beta), max(alpha, beta), depth), eval.Seed)
}

// estimate is the payload of an estimate entry.
//
//	bits  17-5  4-3    2-0
//	      gain  bound  pit
type estimate struct {
	gain  int
	bound int
	pit   uint8
}

const (
	atLeast = 1 << iota
	atMost
)

func (g estimate) pack() int { return g.gain<<5 | g.bound<<3 | int(g.pit) }

func unpackEstimate(e entry) estimate {
	payload := e.payload()
	return estimate{gain: payload >> 5, bound: payload >> 3 & 3, pit: uint8(payload & 7)}
}

func (g estimate) decides(alpha, beta int) bool {
	return g.bound == atLeast|atMost || g.bound == atLeast && g.gain >= beta || g.bound == atMost && g.gain <= alpha
}
