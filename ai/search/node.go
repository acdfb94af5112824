package search

import (
	"kalah/ai/endgame"
	"kalah/ai/eval"
	"kalah/ai/packed"
)

// node is a position as its mover sees it, and the move that led to it.
type node struct {
	own, other packed.Row
	index      uint64    // 0 unless it was to be looked up; no entry is ever stored for 0
	cost       eval.Cost // of the likelier answer, as its parent in a proof forecast it
	seeds      uint8     // in play
	banked     uint8     // by the move
	again      uint8     // 1 if the move earned an extra turn
	pit        uint8
	allNode    bool // its parent in a proof clearly expects every move to fail
}

func newNode(own, other packed.Row) node {
	return node{own: own, other: other, index: endgame.Index(own, other), seeds: uint8((own + other).Total())}
}

// flip turns the gain of the node's mover into the share of its seeds that whoever
// moved to it gets, and back. It has no branch, as extra turns are hard to predict.
func (n *node) flip(gain, unit int) int {
	opponent := int(n.again) - 1 // all bits set, or none
	return gain + (int(n.seeds)*unit-2*gain)&opponent
}

// toParent converts a gain of the node's mover to the gain of whoever moved to
// it. unit is the size of one seed.
func (n *node) toParent(gain, unit int) int { return int(n.banked)*unit + n.flip(gain, unit) }

// fromParent is the inverse of toParent.
func (n *node) fromParent(gain, unit int) int { return n.flip(gain-int(n.banked)*unit, unit) }

// thresholdFromParent returns what the node's mover must gain to decide whether the
// parent's mover gains the threshold: to reach it after an extra turn, else to deny it.
func (n *node) thresholdFromParent(threshold int) int {
	return n.fromParent(threshold, 1) + int(n.again^1)
}

// boundsToParent is toParent for the least and the most that the node's mover gains.
func (n *node) boundsToParent(least, most int) (_, _ int) {
	least, most = n.toParent(least, 1), n.toParent(most, 1)
	return min(least, most), max(least, most)
}

// hashed reports whether a proof looks up the node's children, and stores them.
// In a small proof, the few that would be found are not worth the wait for memory.
func (n *node) hashed() bool { return n.cost > hashedCost }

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
