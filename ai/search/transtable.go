package search

import (
	"fmt"
	"math/bits"
	"sync/atomic"

	"kalah/ai/endgame"
	"kalah/ai/memory"
	"kalah/game"
)

// TransTable is the transposition table, or hash. It remembers what searches have
// found, for all of them at once.
//
// No lookup can return another position's entry. A key (the position's index
// and the rule) is scrambled one-to-one; its high bits choose the bucket, and
// the entry keeps more low bits than the keys of one bucket can differ in. An
// entry is one atomic word, so it cannot be torn. Proofs and estimates are
// separate entries that merely share a bucket, and so a cache line.
type TransTable struct {
	block   *memory.Block
	buckets []bucket
	age     atomic.Uint64
	work    atomic.Uint64 // nodes searched since the age last rose
}

type bucket [4]atomic.Uint64

// An entry's weight says how much it cost to find.
//
//	bits  63-30            29    28-11    10-8  7-0
//	      low bits of key  kind  payload  age   weight
const (
	keyBits     = endgame.IndexBits + ruleBits
	ruleBits    = 2
	weightBits  = 8
	ageBits     = 3
	payloadBits = 18

	payloadShift = weightBits + ageBits
	tagShift     = payloadShift + payloadBits
	maxWeight    = 1<<weightBits - 1
	ageMask      = 1<<ageBits - 1
)

// A rule that did not fit would share another's entries.
var _ [1<<ruleBits - len(game.Rules)]struct{}

type entryKind uint64

const (
	proofEntry entryKind = iota
	estimateEntry
)

// MaxHashMB is the largest hash that can be asked for.
const MaxHashMB = 1 << 18

// NewTransTable reserves a hash. One megabyte has 2^15 buckets, which with the 34
// stored bits is already enough to tell all 2^49 keys apart.
func NewTransTable(megabytes int) (*TransTable, error) {
	if megabytes < 1 || megabytes > MaxHashMB {
		return nil, fmt.Errorf("the hash takes 1 to %d MB, not %d", MaxHashMB, megabytes)
	}
	block, err := memory.Reserve(megabytes << 20)
	if err != nil {
		return nil, fmt.Errorf("hash: %w", err)
	}
	return &TransTable{block: block, buckets: memory.View[bucket](block)}, nil
}

// Clear forgets everything. No search may be running.
func (h *TransTable) Clear() {
	clear(h.buckets)
	h.age.Store(0)
	h.work.Store(0)
}

// Free releases the hash's memory.
func (h *TransTable) Free() error { return h.block.Free() }

// grow ages the hash after enough searching to have filled it, so that a
// long-running server is not left with only the costliest of its old entries.
func (h *TransTable) grow(nodes uint64) {
	if h.work.Add(nodes) > uint64(len(h.buckets)*len(bucket{})) {
		h.work.Store(0)
		h.age.Add(1)
	}
}

// spot is where a position's entries live.
type spot struct {
	bucket *bucket
	tag    uint64
}

func (h *TransTable) locate(index uint64, rule game.Rule) spot {
	const odd = 0x9e3779b97f4b
	key := (index<<ruleBits | uint64(rule)) * odd
	at, _ := bits.Mul64(key<<(64-keyBits), uint64(len(h.buckets)))
	return spot{&h.buckets[at], key << (tagShift + 1)}
}

type entry uint64

func (e entry) payload() int { return int(e >> payloadShift & (1<<payloadBits - 1)) }
func (e entry) weight() int  { return int(e & maxWeight) }

// find returns the position's entry of this kind, or else zero, which both
// kinds read as knowing nothing.
func (s spot) find(kind entryKind) entry {
	tag := s.tag | uint64(kind)<<tagShift
	var found uint64
	a, b, c, d := s.bucket[0].Load(), s.bucket[1].Load(), s.bucket[2].Load(), s.bucket[3].Load()
	if d^tag < 1<<tagShift {
		found = d
	}
	if c^tag < 1<<tagShift {
		found = c
	}
	if b^tag < 1<<tagShift {
		found = b
	}
	if a^tag < 1<<tagShift {
		found = a
	}
	return entry(found)
}

// store replaces the position's own entry, or else the least valuable one.
func (s spot) store(kind entryKind, payload, weight int, age uint64) {
	tag := s.tag | uint64(kind)<<tagShift
	least := ^uint64(0)
	for i := range s.bucket {
		old := s.bucket[i].Load()
		youth := (old>>weightBits - age - 1) & ageMask
		worth := old&maxWeight + youth<<4 + 1
		if old == 0 {
			worth = 1
		}
		if old^tag < 1<<tagShift {
			worth = 0
		}
		least = min(least, worth<<2|uint64(i))
	}
	s.bucket[least&3].Store(tag | uint64(payload)<<payloadShift | age&ageMask<<weightBits | uint64(min(weight, maxWeight)))
}
