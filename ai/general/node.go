package general

import "kalah/game"

// node is a position inside a search, and the move that led to it.
type node struct {
	game.Position
	key   key
	seeds int // in play

	pit    int
	banked int  // what the move added to its mover's store, the final sweep included
	again  bool // the same side is to move

	static int // the static evaluation of the node's own gain, once evaluated
	rank   int // moves are tried from the highest
}

func newRoot(position game.Position) node {
	return node{Position: position, seeds: position.InPlay()}
}

// sow makes child the node that a pit leads to.
func (n *node) sow(pit int, rule game.Rule, child *node) {
	child.Position, child.pit = n.Position, pit
	child.again = child.Sow(pit, rule).ExtraTurn
	child.banked = child.Stores[n.Turn] - n.Stores[n.Turn]
	child.seeds = n.seeds - child.banked - (child.Stores[n.Turn.Other()] - n.Stores[n.Turn.Other()])
}

// bounds is a range in which a gain lies. A proof counts it in seeds, and an
// estimate in fractions of one, so the conversions are told the unit.
type bounds struct{ least, most int }

func (b bounds) exact() bool { return b.least == b.most }

// toParent turns the node's gain into that of whoever moved to it.
func (n *node) toParent(gain, unit int) int {
	if n.again {
		return n.banked*unit + gain
	}
	return (n.banked+n.seeds)*unit - gain
}

// fromParent is the inverse of toParent.
func (n *node) fromParent(gain, unit int) int {
	if n.again {
		return gain - n.banked*unit
	}
	return (n.banked+n.seeds)*unit - gain
}

func (n *node) boundsToParent(b bounds, unit int) bounds {
	one, other := n.toParent(b.least, unit), n.toParent(b.most, unit)
	return bounds{min(one, other), max(one, other)}
}

// moveList is the children of a node, which are sorted only as far as they are used.
type moveList struct {
	nodes [game.MaxPits]node
	order [game.MaxPits]uint8
	count int
}

// expand lists every move, nearest the store first.
func (l *moveList) expand(n *node, rule game.Rule) {
	l.count = 0
	for pit := n.Pits; pit > 0; pit-- {
		if n.Rows[n.Turn][pit-1] > 0 {
			n.sow(pit, rule, &l.nodes[l.count])
			l.order[l.count] = uint8(l.count)
			l.count++
		}
	}
}

func (l *moveList) at(i int) *node { return &l.nodes[l.order[i]] }

// pick brings the highest rank of the moves from i on to place i, and returns that move.
func (l *moveList) pick(i int) *node {
	best := i
	for other := i + 1; other < l.count; other++ {
		if l.at(other).rank > l.at(best).rank {
			best = other
		}
	}
	l.order[i], l.order[best] = l.order[best], l.order[i]
	return l.at(i)
}
