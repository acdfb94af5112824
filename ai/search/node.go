package search

import (
	"math/bits"
	"unsafe"

	"kalah/ai/endgame"
	"kalah/ai/eval"
	"kalah/ai/memory"
	"kalah/ai/packed"
)

// node is a position as its mover sees it, and the move that led to it.
type node struct {
	own, other packed.Row
	index      uint64    // 0 unless expand was to look it up; no entry is ever stored for 0
	cost       eval.Cost // of the likelier answer, as its parent in a proof forecast it
	allNode    bool      // and that answer is clearly that every move fails: an expected all-node
	seeds      uint8     // in play
	banked     uint8     // by the move
	again      uint8     // 1 if the move earned an extra turn
	pit        uint8
}

// children is the result of each legal move.
type children struct {
	nodes [packed.Pits]node
	count int
}

func (c *children) list() []node { return c.nodes[:c.count] }

func newNode(own, other packed.Row) node {
	return node{own: own, other: other, index: endgame.Index(own, other), seeds: uint8((own + other).Total())}
}

// toParent converts a gain of the node's mover to the gain of whoever moved to
// it. unit is the size of one seed.
func (n *node) toParent(gain, unit int) int {
	if n.again == 0 {
		gain = int(n.seeds)*unit - gain
	}
	return int(n.banked)*unit + gain
}

// fromParent is the inverse of toParent.
func (n *node) fromParent(gain, unit int) int {
	gain -= int(n.banked) * unit
	if n.again == 0 {
		gain = int(n.seeds)*unit - gain
	}
	return gain
}

// thresholdFromParent returns what the node's mover must gain to decide whether the
// parent's mover gains the threshold: to reach it after an extra turn, else to deny it.
func (n *node) thresholdFromParent(threshold int) int {
	return n.fromParent(threshold, 1) + int(n.again^1)
}

// boundsToParent is toParent for the least and the most that the node's mover gains.
func (n *node) boundsToParent(least, most int) (_, _ int) {
	if n.again == 0 {
		least, most = int(n.seeds)-most, int(n.seeds)-least
	}
	return int(n.banked) + least, int(n.banked) + most
}

// hashed reports whether a proof looks up the node's children, and stores them.
// In a small proof, the few that would be found are not worth the wait for memory.
func (n *node) hashed() bool { return n.cost > hashedCost }

// expand makes every move, and starts loading each result's entry in the table
// or, if wanted, in the hash. Waiting for memory would otherwise be most of a
// search's time; this way the loads overlap with each other and with other work.
func (w *Worker) expand(parent *node, into *children, hashed bool) []node {
	var entries [packed.Pits]unsafe.Pointer
	count, wanted := 0, 0
	for pits := parent.own.Occupied(); pits != 0; pits &= pits - 1 {
		pit := bits.TrailingZeros(pits) + 1
		own, other, banked, extraTurn := packed.Play(parent.own, parent.other, pit, w.rule)

		var again uint8
		if extraTurn {
			again = 1
		}
		swap := (own ^ other) & (packed.Row(again) - 1)
		child := &into.nodes[count]
		count++
		child.own, child.other = own^swap, other^swap
		child.banked, child.seeds = uint8(banked), parent.seeds-uint8(banked)
		child.again, child.pit = again, uint8(pit)

		switch {
		case w.inTable(child):
			child.index = endgame.Index(child.own, child.other)
			entries[wanted] = w.table.Address(child.index)
			wanted++
		case hashed:
			child.index = endgame.Index(child.own, child.other)
			entries[wanted] = unsafe.Pointer(w.spot(child).bucket)
			wanted++
		default:
			child.index = 0
		}
	}
	if wanted > 0 {
		memory.Prefetch(entries[:wanted])
	}
	into.count = count
	return into.list()
}

func (w *Worker) inTable(n *node) bool { return int(n.seeds) <= w.tableSeeds }

func (w *Worker) spot(n *node) spot { return w.hash.locate(n.index, w.rule) }

// settled reports whether the node's gain needs no search.
func (w *Worker) settled(n *node) bool {
	return w.inTable(n) || packed.Ended(n.own, n.other)
}

// plainBounds returns the bounds on the node's gain that the rules and the table
// give. They are equal if it is settled.
func (w *Worker) plainBounds(n *node) (least, most int) {
	if w.inTable(n) {
		least = w.table.Gain(n.own, n.other, n.index)
		return least, least
	}
	// With one row empty, the owner of the other takes all the seeds.
	if most = int(n.seeds); n.other == 0 {
		least = most
	} else if n.own == 0 {
		most = 0
	}
	return least, most
}

// settledGain returns the gain of a settled node.
func (w *Worker) settledGain(n *node) int {
	gain, _ := w.plainBounds(n)
	return gain
}

// proven returns the bounds on the node's gain that are known without a search.
func (w *Worker) proven(n *node) (least, most int) {
	if w.settled(n) {
		return w.plainBounds(n)
	}
	return unpackBounds(w.spot(n).find(proofEntry), n)
}

// provenForParent is proven, as the gain of whoever moved to the node.
func (w *Worker) provenForParent(n *node) (least, most int) { return n.boundsToParent(w.proven(n)) }

// queue orders up to six children, best first. Each element is a priority with
// the child's number in its low bits; unused ones are zero and sort last.
type queue [packed.Pits]uint32

func queued(priority int32, child int) uint32 { return uint32(priority)&^7 ^ 1<<31 | uint32(child) }

func (q *queue) child(at int) int { return int(q[at] & 7) }

func (q *queue) priority(at int) int32 { return int32(q[at] ^ 1<<31) }

// sort is a sorting network, which has no branches to mispredict.
func (q *queue) sort() {
	a, b, c, d, e, f := q[0], q[1], q[2], q[3], q[4], q[5]
	a, f = ordered(a, f)
	b, d = ordered(b, d)
	c, e = ordered(c, e)
	b, c = ordered(b, c)
	d, e = ordered(d, e)
	a, d = ordered(a, d)
	c, f = ordered(c, f)
	a, b = ordered(a, b)
	c, d = ordered(c, d)
	e, f = ordered(e, f)
	b, c = ordered(b, c)
	d, e = ordered(d, e)
	q[0], q[1], q[2], q[3], q[4], q[5] = a, b, c, d, e, f
}

func ordered(a, b uint32) (larger, smaller uint32) { return max(a, b), min(a, b) }
