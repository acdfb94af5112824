package search

import (
	"slices"

	"kalah/ai/eval"
	"kalah/ai/packed"
)

// The clocked search is a principal-variation search over the learned value.
// Gains are in units of eval.Seed, and depth in units of ply. A move costs
// more depth the less likely its estimate makes it to matter. Its results are
// guesses: it reads proven bounds, but never writes them.

const (
	ply       = 2
	maxStride = 4 * ply
	maxDepth  = maxWeight - maxWeight%ply

	extraTurnCost = 1
	lateCost      = 1 // for any move but the first
	// gapCost is for each time that the estimate's doubt, plus doubtFloor, fits
	// into the amount by which a move seems to fall short.
	gapCost    = 4
	doubtFloor = eval.Seed / 2
)

// outlook is what a child is worth to its parent before any search.
type outlook struct {
	gain, doubt int
	settled     bool
}

// guess returns the node's gain if it lies between alpha and beta, and
// otherwise a bound beyond the one that it passes.
func (w *Worker) guess(n *node, alpha, beta, depth int) int {
	spot := w.spot(n)
	least, most := unpackBounds(spot.find(proofEntry), n)
	least, most = least*eval.Seed, most*eval.Seed
	if least >= beta || least == most {
		return least
	}
	if most <= alpha {
		return most
	}
	old := spot.find(guessEntry)
	earlier := unpackGuess(old)
	if old.weight() >= depth && earlier.decides(alpha, beta) {
		return min(max(earlier.gain, least), most)
	}

	w.visit()
	var (
		buffer   children
		outlooks [packed.Pits]outlook
	)
	moves := w.expand(n, &buffer, true)
	found, first := guessed{gain: -1, bound: atMost}, 0
	// A move that settled the node before mostly does so again, and then the
	// others need no estimate.
	if i := slices.IndexFunc(moves, func(child node) bool { return child.pit == earlier.pit }); i >= 0 && earlier.bound == atLeast {
		w.survey(moves[i:i+1], &outlooks, 0)
		found.gain, found.pit, first = w.guessMove(&moves[i], &outlooks[0], alpha, beta, depth, 0), earlier.pit, 1
	}
	var order queue
	if found.gain < beta {
		order = w.survey(moves, &outlooks, earlier.pit)
	}
	shared := w.team != nil && depth >= sharedDepth
	for at, postponed := first, 0; at < len(moves) && found.gain < beta && !w.halted; at++ {
		if shared {
			w.team.postponeBusy(moves, &order, at, len(moves), &postponed)
		}
		child := &moves[order.child(at)]
		claim := w.claim(child, shared)
		gain := w.guessMove(child, &outlooks[order.child(at)], max(alpha, found.gain), beta, depth, at)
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
	spot.store(guessEntry, found.pack(), depth, w.age)
	return found.gain
}

// survey estimates each move and orders them, with the favourite pit first.
func (w *Worker) survey(moves []node, outlooks *[packed.Pits]outlook, favourite uint8) (order queue) {
	batch, count := &w.batch, 0
	for i := range moves {
		if child := &moves[i]; !w.settled(child) {
			batch.In[count] = eval.ValueInput(child.own, child.other, int(child.seeds))
			count++
		}
	}
	w.model.Value.Run(batch, count)
	count = 0
	for i := range moves {
		child := &moves[i]
		if w.settled(child) {
			outlooks[i] = outlook{gain: child.toParent(w.settledGain(child), 1) * eval.Seed, settled: true}
		} else {
			gain, doubt := batch.Out[count].Estimate(int(child.seeds))
			outlooks[i] = outlook{gain: child.toParent(gain, eval.Seed), doubt: doubt}
			count++
		}
		priority := outlooks[i].gain
		if child.pit == favourite {
			priority += 1 << 16
		}
		order[i] = queued(int32(priority<<3), i)
	}
	order.sort()
	return order
}

// guessMove returns the gain of whoever moved to this child, which is their
// choice number rank.
func (w *Worker) guessMove(child *node, look *outlook, alpha, beta, depth, rank int) int {
	if child.again == 1 {
		depth -= extraTurnCost
	} else {
		depth -= ply
	}
	if look.settled || depth <= 0 {
		return look.gain
	}
	if rank == 0 && beta-alpha > 1 {
		return w.guessChild(child, alpha, beta, depth)
	}

	reduction := max(alpha-look.gain, 0)*gapCost/(look.doubt+doubtFloor) + min(rank, 1)*lateCost
	gain := look.gain
	if depth-reduction > 0 {
		gain = w.guessChild(child, alpha, alpha+1, depth-reduction)
	}
	if gain > alpha && reduction > 0 && !w.halted {
		gain = w.guessChild(child, alpha, alpha+1, depth)
	}
	if gain > alpha && gain < beta && !w.halted {
		gain = w.guessChild(child, alpha, beta, depth)
	}
	return gain
}

// guessChild is guess, with the window and the result as the parent sees them.
func (w *Worker) guessChild(child *node, alpha, beta, depth int) int {
	alpha, beta = child.fromParent(alpha, eval.Seed), child.fromParent(beta, eval.Seed)
	return child.toParent(w.guess(child, min(alpha, beta), max(alpha, beta), depth), eval.Seed)
}

// guessed is the payload of a guess entry.
type guessed struct {
	gain  int
	bound int
	pit   uint8
}

const (
	atLeast = 1 << iota
	atMost
)

func (g guessed) pack() int { return g.gain<<5 | g.bound<<3 | int(g.pit) }

func unpackGuess(e entry) guessed {
	payload := e.payload()
	return guessed{gain: payload >> 5, bound: payload >> 3 & 3, pit: uint8(payload & 7)}
}

func (g guessed) decides(alpha, beta int) bool {
	return g.bound == atLeast|atMost || g.bound == atLeast && g.gain >= beta || g.bound == atMost && g.gain <= alpha
}
