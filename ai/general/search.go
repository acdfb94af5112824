// Package general plays and proves any board under any rule, with game's own
// move. Like the tuned search it looks only at the seeds in play and asks how
// many of them the mover gains, and it has two halves: iterative deepening over
// a static evaluation, which always has a move, and a proof search, which is the
// only source of exact scores.
package general

import (
	"context"
	"math"
	"slices"

	"kalah/ai/general/value"
	"kalah/ai/pool"
	"kalah/ai/search"
	"kalah/game"
)

// Search is the work on one running position. It can be run more than once.
type Search struct {
	worker
	root       node
	children   [game.MaxPits + 1]node // by pit
	moves      search.RootMoves
	lines      int
	depth      int    // of the last complete iteration
	estimating uint64 // the nodes that iterations have taken; the rest went to proofs
}

// New prepares a search, which already has an answer from the static evaluation.
func New(table *Table, position game.Position, rule game.Rule) *Search {
	s := &Search{worker: worker{rule: rule, table: table, age: table.age()}, root: newRoot(position), depth: ply}
	s.evaluator.Network = value.For(rule)
	for _, pit := range slices.Backward(position.LegalMoves()) {
		child := &s.children[pit]
		s.root.sow(pit, rule, child)
		child.setKey(rule)
		known, _ := s.proven(child)
		known = child.boundsToParent(known, 1)
		s.moves.Add(search.RootMove{Pit: pit, Estimate: s.evaluate(child), Least: known.least, Most: known.most})
	}
	s.moves.Sort()
	return s
}

// Run searches on the ticket's core until its lines are proven, or the context or
// a limit ends it, and returns the best that it knows.
func (s *Search) Run(ctx context.Context, ticket *pool.Ticket, limits search.Limits) search.Result {
	if !limits.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, limits.Deadline)
		defer cancel()
	}
	s.lines = min(max(limits.Lines, 1), len(s.moves.List()))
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

	for move, threshold := s.moves.NextTest(s.lines); move != nil && clock.mayContinue(ctx); move, threshold = s.moves.NextTest(s.lines) {
		if until := clock.proveUntil(); s.nodes < until {
			work(until, func() { s.test(move, threshold) })
		} else {
			work(math.MaxUint64, s.deepen)
		}
	}
	if limits.Ties {
		const alwaysAffordable = 10_000
		until := 2*s.nodes + alwaysAffordable
		for move, threshold := s.moves.NextTie(); move != nil && s.nodes < until && clock.mayContinue(ctx); move, threshold = s.moves.NextTie() {
			work(until, func() { s.test(move, threshold) })
		}
	}
	s.table.nodes.Add(s.nodes - clock.nodesBefore + 1)
	return s.result()
}

// test proves whether a move gains the threshold, unless the worker halts first.
func (s *Search) test(move *search.RootMove, threshold int) {
	if bound := s.proveMove(&s.children[move.Pit], threshold); !s.halted {
		s.moves.Record(move, threshold, bound)
	}
}

// deepen is one iteration.
func (s *Search) deepen() {
	before, depth := s.nodes, s.depth+ply
	s.moves.Deepen(s.lines, func(pit, alpha, beta, rank int) (gain int, ok bool) {
		gain = s.estimateMove(&s.children[pit], alpha, beta, depth, min(rank, 1)*ply/2)
		return gain, !s.halted
	})
	if s.estimating += s.nodes - before; !s.halted {
		s.depth = depth
	}
}
