package search

import (
	"math/bits"
	"unsafe"

	"kalah/ai/endgame"
	"kalah/ai/memory"
	"kalah/ai/packed"
)

// children is the result of each legal move.
type children struct {
	nodes      [packed.Pits]node
	count      int
	settled    moveSet // whose gain needs no search
	mostBanked int     // by any one move
}

func (c *children) list() []node { return c.nodes[:c.count] }
func (c *children) all() moveSet { return 1<<(c.count&7) - 1 }

// moveSet has a bit for each of a node's children.
type moveSet uint

func (s moveSet) first() int    { return bits.TrailingZeros(uint(s)) }
func (s moveSet) rest() moveSet { return s & (s - 1) }

// bit turns a condition into 0 or 1, without a branch for the processor to mispredict.
func bit(condition bool) uint8 {
	if condition {
		return 1
	}
	return 0
}

// expand makes every move, and starts loading each result's entry in the table
// or, if wanted, in the hash.
func (w *Worker) expand(parent *node, into *children, hashed bool) []node {
	w.play(parent, into)
	w.prefetch(into, hashed)
	return into.list()
}

// play makes every move.
func (w *Worker) play(parent *node, into *children) {
	count, settled, mostBanked := 0, moveSet(0), 0
	for pits := parent.own.Occupied(); pits != 0; pits &= pits - 1 {
		pit := bits.TrailingZeros(pits) + 1
		own, other, banked, extraTurn := packed.Play(parent.own, parent.other, pit, w.rule)
		again := bit(extraTurn)
		swap := (own ^ other) & (packed.Row(again) - 1)
		child := &into.nodes[count]
		child.own, child.other, child.index = own^swap, other^swap, 0
		child.seeds, child.banked, child.again, child.pit = parent.seeds-uint8(banked), uint8(banked), again, uint8(pit)
		settled |= moveSet(bit(w.inTable(child))|bit(packed.Ended(own, other))) << (count & 7)
		mostBanked = max(mostBanked, banked)
		count++
	}
	into.count, into.settled, into.mostBanked = count, settled, mostBanked
}

// prefetch gives the children that will be looked up their index, and starts loading
// their entries. Waiting for memory would otherwise be most of a search's time;
// this way the loads overlap with each other and with other work.
func (w *Worker) prefetch(moves *children, hashed bool) {
	wanted := moves.settled
	if hashed {
		wanted = moves.all()
	}
	var entries [packed.Pits]unsafe.Pointer
	count := 0
	for ; wanted != 0; wanted = wanted.rest() {
		child := &moves.nodes[wanted.first()]
		if child.index = endgame.Index(child.own, child.other); w.inTable(child) {
			entries[count] = w.table.Address(child.index)
		} else {
			entries[count] = unsafe.Pointer(w.spot(child).bucket)
		}
		count++
	}
	if count > 0 {
		memory.Prefetch(entries[:count])
	}
}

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
