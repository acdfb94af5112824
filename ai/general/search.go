// Package general plays and proves any board under any rule, with game's own
// move. Like the tuned search it looks only at the seeds in play and asks how
// many of them the mover gains, and it has two halves: iterative deepening over
// a static evaluation, which always has a move, and a proof search, which is the
// only source of exact scores.
package general

import (
	"cmp"
	"context"
	"math"
	"slices"

	"kalah/ai/general/value"
	"kalah/ai/pool"
	"kalah/ai/search"
	"kalah/game"
)

// rootMove is what is known of one legal move, as the gain of the root's mover.
type rootMove struct {
	node
	proven   bounds
	estimate int // for a move outside the lines, only a ceiling
}

func (m *rootMove) expected() int {
	return min(max(m.estimate, m.proven.least*seed), m.proven.most*seed)
}

// gain is expected in whole seeds.
func (m *rootMove) gain() int { return (m.expected() + seed/2) / seed }

// Search is the work on one running position. It can be run more than once.
type Search struct {
	worker
	root       node
	moves      []*rootMove // best first
	lines      int
	depth      int    // of the last complete iteration
	estimating uint64 // the nodes that iterations have taken; the rest went to proofs
}

// New prepares a search, which already has an answer from the static evaluation.
func New(table *Table, position game.Position, rule game.Rule) *Search {
	s := &Search{worker: worker{rule: rule, table: table, age: table.age()}, root: newRoot(position), depth: ply}
	s.evaluator.Network = value.For(rule)
	for _, pit := range slices.Backward(position.LegalMoves()) {
		move := new(rootMove)
		s.root.sow(pit, rule, &move.node)
		move.setKey(rule)
		known, _ := s.proven(&move.node)
		move.proven, move.estimate = move.boundsToParent(known, 1), s.evaluate(&move.node)
		s.moves = append(s.moves, move)
	}
	sortMoves(s.moves)
	return s
}

// sortMoves puts the best first. Equals keep their order, because a later
// estimate may be only a ceiling, unless one is proven to gain that much.
func sortMoves(moves []*rootMove) {
	unsure := func(m *rootMove) int { return min(m.expected()-m.proven.least*seed, 1) }
	slices.SortStableFunc(moves, func(a, b *rootMove) int {
		return cmp.Or(cmp.Compare(b.expected(), a.expected()), cmp.Compare(unsure(a), unsure(b)))
	})
}

// Run searches on the ticket's core until its lines are proven, or the context or
// a limit ends it, and returns the best that it knows.
func (s *Search) Run(ctx context.Context, ticket *pool.Ticket, limits search.Limits) search.Result {
	if !limits.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, limits.Deadline)
		defer cancel()
	}
	s.lines = min(max(limits.Lines, 1), len(s.moves))
	clock := newTimeManager(s, ticket, limits)
	// work runs a step that halts when the run ends, or pauses at a count of nodes.
	work := func(pauseAt uint64, step func()) {
		s.halted, s.proceed = false, func() bool {
			// A server runs many searches at once, each with a deadline, and could not spare the memory.
			if limits.Deadline.IsZero() {
				s.endgame.grow(s.root.Pits, s.nodes, s.table.bytes()/4)
			}
			return s.nodes < pauseAt && clock.mayContinue(ctx)
		}
		step()
	}

	for move, threshold := s.nextProof(); move != nil && clock.mayContinue(ctx); move, threshold = s.nextProof() {
		if until := clock.proveUntil(); s.nodes < until {
			work(until, func() { s.test(move, threshold) })
		} else {
			work(math.MaxUint64, s.deepen)
		}
	}
	if limits.Ties {
		const alwaysAffordable = 10_000
		until := 2*s.nodes + alwaysAffordable
		for _, move := range slices.Clone(s.moves) {
			if best := s.bounds(); best.exact() && s.nodes < until && clock.mayContinue(ctx) {
				work(until, func() { s.test(move, best.least) })
			}
		}
	}
	s.table.nodes.Add(s.nodes - clock.nodesBefore + 1)
	return s.result()
}

// nextProof returns the move and the threshold that are most worth testing. The
// move is nil once the best lines are exact and no other move is better.
func (s *Search) nextProof() (_ *rootMove, threshold int) {
	for _, move := range s.moves[:s.lines] {
		if !move.proven.exact() {
			return move, max(move.gain(), move.proven.least+1)
		}
	}
	last := s.moves[s.lines-1].proven.least
	for _, move := range s.moves[s.lines:] {
		if move.proven.most > last {
			return move, last + 1
		}
	}
	return nil, 0
}

// test proves whether a move gains the threshold, unless the worker halts first.
func (s *Search) test(move *rootMove, threshold int) {
	if threshold <= move.proven.least || threshold > move.proven.most {
		return
	}
	switch bound := s.proveMove(&move.node, threshold); {
	case s.halted:
	case bound >= threshold:
		move.proven.least = bound
	default:
		move.proven.most = bound
	}
	sortMoves(s.moves)
}

// deepen is one iteration. If it halts, the moves that it has finished keep
// their new order, ahead of the rest.
func (s *Search) deepen() {
	before, depth := s.nodes, s.depth+ply
	for i, move := range s.moves {
		if !s.halted && !move.proven.exact() {
			if estimate := s.estimateRootMove(i, depth); !s.halted {
				move.estimate = estimate
			}
		}
		if s.halted && i > 0 {
			move.estimate = min(move.estimate, s.moves[i-1].expected())
		}
		sortMoves(s.moves[:i+1])
	}
	if s.estimating += s.nodes - before; !s.halted {
		s.depth = depth
	}
}

// estimateRootMove gives a line an aspiration window around its last estimate,
// and any other move the chance to beat the last line.
func (s *Search) estimateRootMove(i, depth int) int {
	move := s.moves[i]
	if i >= s.lines {
		return s.estimateMove(&move.node, s.moves[s.lines-1].expected(), s.root.seeds*seed+1, depth, ply/2)
	}
	for gain, margin := move.expected(), seed/4; ; margin *= 2 {
		low, high := gain-margin, gain+margin
		if gain = s.estimateMove(&move.node, low, high, depth, 0); s.halted || low < gain && gain < high {
			return gain
		}
	}
}

// bounds returns what is proven of the root's gain.
func (s *Search) bounds() (b bounds) {
	for _, move := range s.moves {
		b = bounds{max(b.least, move.proven.least), max(b.most, move.proven.most)}
	}
	return b
}
