package general

import (
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"

	"kalah/ai/memory"
	"kalah/game"
)

// key names the rows, seen from the mover, and the rule. Each pit is written in
// unary, as a one bit with a zero below it for each seed, so the number of ones
// also gives the size of the board:
//
//	high: | proof (1) | long (1) | rule (2) | pits, first 12 bits |
//	low:  | pits, last 64 bits                                    |
//
// Rows that need more bits get a mere hash, marked as long. No proof is stored
// under such a key, so a collision can spoil nothing but an estimate.
type key struct {
	low  uint64
	high uint16
}

const (
	exactKeyBits = 76
	ruleShift    = exactKeyBits - 64
	longBit      = 1 << 14
	proofBit     = 1 << 15

	goldenRatio = 0x9e3779b97f4a7c15 // the multiplier of Fibonacci hashing
)

// setKey must be called before the node is looked up.
func (n *node) setKey(rule game.Rule) {
	own, other := n.Rows[n.Turn][:n.Pits], n.Rows[n.Turn.Other()][:n.Pits]
	var high, low uint64
	if n.seeds+2*n.Pits > exactKeyBits {
		for i, seeds := range own {
			low = (bits.RotateLeft64(low, 27) + uint64(seeds)<<16 + uint64(other[i]) + 1) * goldenRatio
		}
		n.key = key{low, longBit | uint16(rule)<<ruleShift}
		return
	}
	// A shift by 64 or more, as by a negative amount made unsigned, gives zero.
	at := uint(0)
	for i, seeds := range own {
		first := at + uint(seeds)
		second := first + 1 + uint(other[i])
		low |= 1<<first | 1<<second
		high |= 1<<(first-64) | 1<<(second-64)
		at = second + 1
	}
	n.key = key{low, uint16(high) | uint16(rule)<<ruleShift}
}

// forProof keeps a position's proven bounds apart from its estimated ones.
func (k key) forProof() key { return key{k.low, k.high | proofBit} }

func (k key) isExact() bool { return k.high&longBit == 0 }

// entry is what is known under one key. It takes 16 bytes.
type entry struct {
	low         uint64
	high        uint16
	least, most int16
	weight      uint8 // how dear it was: an estimate's depth, or the logarithm of a proof's nodes
	agePit      uint8 // the table's age when it was stored, above four bits for the best pit
}

func (e entry) bounds() bounds { return bounds{int(e.least), int(e.most)} }
func (e entry) pit() int       { return int(e.agePit & 15) }

// bucket fills one cache line.
type bucket [4]entry

// Table is the transposition table, which any number of searches can share. An
// entry is wider than an atomic word, so buckets are read and written under a lock.
type Table struct {
	block   *memory.Block
	buckets []bucket
	locks   [256]sync.Mutex
	nodes   atomic.Uint64 // searched by finished runs, which makes the entries age
}

// ProofTableMB is a good size for a table that serves one proof at a time. A
// run with no deadline takes up to a quarter as much again, for its endgame.
const ProofTableMB = 160

// NewTable reserves a table, whose memory is only taken as it is used.
func NewTable(megabytes int) (*Table, error) {
	block, err := memory.Reserve(megabytes << 20)
	if err != nil {
		return nil, err
	}
	return &Table{block: block, buckets: memory.View[bucket](block)}, nil
}

// Clear empties the table, which no search may be using.
func (t *Table) Clear() {
	if t.nodes.Swap(0) > 0 {
		clear(t.buckets)
	}
}

// Free releases the table's memory.
func (t *Table) Free() error { return t.block.Free() }

// age goes up whenever about as many nodes have been searched as there are entries.
func (t *Table) age() uint8 { return uint8(t.nodes.Load()/uint64(len(t.buckets)*len(bucket{}))) & 15 }

func (t *Table) index(k key) uint64 {
	high, low := bits.Mul64(k.low^uint64(k.high)*goldenRatio, goldenRatio)
	index, _ := bits.Mul64((high^low)*goldenRatio, uint64(len(t.buckets)))
	return index
}

// address is where a probe will look, for prefetching.
func (t *Table) address(k key) unsafe.Pointer { return unsafe.Pointer(&t.buckets[t.index(k)]) }

func (t *Table) bytes() int { return len(t.buckets) * int(unsafe.Sizeof(bucket{})) }

func (t *Table) probe(k key) (found entry, ok bool) {
	index := t.index(k)
	lock := &t.locks[uint8(index)]
	lock.Lock()
	for i := range t.buckets[index] {
		if e := &t.buckets[index][i]; e.low == k.low && e.high == k.high {
			found, ok = *e, true
		}
	}
	lock.Unlock()
	return found, ok
}

// store replaces the key's entry, or else the one that is cheapest and oldest.
func (t *Table) store(k key, b bounds, pit, weight int, age uint8) {
	const weightPerAge = 8
	index := t.index(k)
	lock := &t.locks[uint8(index)]
	lock.Lock()
	var victim *entry
	lowest := 0
	for i := range t.buckets[index] {
		e := &t.buckets[index][i]
		if e.low == k.low && e.high == k.high {
			victim = e
			break
		}
		worth := int(e.weight) - weightPerAge*int((age-e.agePit>>4)&15)
		if e.weight == 0 {
			worth = -16 * weightPerAge
		}
		if victim == nil || worth < lowest {
			victim, lowest = e, worth
		}
	}
	*victim = entry{k.low, k.high, int16(b.least), int16(b.most), uint8(min(weight, 255)), age<<4 | uint8(pit)}
	lock.Unlock()
}
