// Package search is the tuned engine for six pits. It finds the best move with
// two searches that work together. The principal-variation search always has a
// move; the proof search, started from its estimate, is the only source of exact values.
//
// Both look only at the seeds in play. Their result, the gain, is how many of
// those the mover ends up with, so what they learn holds whatever the stores are.
package search

import (
	"context"
	"math"
	"time"

	"kalah/ai/packed"
	"kalah/ai/pool"
	"kalah/game"
)

// Limits says what a run looks for and when it gives up. It always ends once
// its lines are proven.
type Limits struct {
	Lines    int          // how many of the best moves get a score; at least one
	Deadline time.Time    // zero for none
	Nodes    uint64       // zero for none
	Ties     bool         // after a proof, spend as long again on finding equally good moves
	Progress func(Result) // hears the best so far, a few times a second
}

// Reached reports whether a run of so many nodes must end. It reads the clock,
// because a context's timer fires late while every thread is busy.
func (l *Limits) Reached(nodes uint64) bool {
	return l.Nodes > 0 && nodes >= l.Nodes || !l.Deadline.IsZero() && !time.Now().Before(l.Deadline)
}

// Search is the work on one running position. It can be run more than once.
type Search struct {
	position game.Position
	crew     crew
	children rootChildren // never changed once made, so helpers may read it
	moves    RootMoves
	depth    int    // of the last complete estimate
	stride   int    // to the next depth
	pvsNodes uint64 // nodes that the lead has spent on estimates
}

// New prepares a search, which already has an answer from the evaluation alone.
func New(k Knowledge, position game.Position) *Search {
	s := &Search{position: position, crew: crew{knowledge: k, lead: NewWorker(k)}, depth: ply, stride: ply}
	root := newNode(packed.Facing(position))
	s.moves = s.crew.lead.listMoves(&root, &s.children)
	s.consult(k.Book, &root)
	s.moves.Sort()
	return s
}

// Run searches on the ticket's core until it has a proof, or the context or a
// limit ends it, and returns the best that it knows.
func (s *Search) Run(ctx context.Context, ticket *pool.Ticket, limits Limits) Result {
	limits.Lines = min(max(limits.Lines, 1), s.moves.count)
	if !limits.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, limits.Deadline)
		defer cancel()
	}
	c := &s.crew
	c.begin(ticket, limits, func() { limits.Progress(s.result()) })
	budget := newBudget(c, s.position.InPlay())

	for !s.proven() && c.mayContinue(ctx) {
		until := budget.proveUntil(s.pvsNodes)
		if s.depth >= maxDepth {
			until = math.MaxUint64
		}
		if c.lead.nodes < until {
			move, threshold := s.moves.NextTest(limits.Lines)
			s.test(ctx, move, threshold, until)
		} else {
			s.deepen(ctx)
		}
	}
	if limits.Ties && s.proven() {
		s.findTies(ctx)
	}
	c.end()
	c.knowledge.Hash.grow(c.nodes() - budget.nodes)
	return s.result()
}

func (s *Search) proven() bool {
	move, _ := s.moves.NextTest(s.crew.limits.Lines)
	return move == nil
}

func (s *Search) deepen(ctx context.Context) {
	c := &s.crew
	before, from, lines, depth := c.lead.nodes, s.moves, c.limits.Lines, min(s.depth+s.stride, maxDepth)
	var partial RootMoves
	moves, ok := work(ctx, c, math.MaxUint64, func(w *Worker) RootMoves {
		moves := from
		moves.Deepen(lines, w.estimator(&s.children, depth))
		if w == c.lead {
			partial = moves
		}
		return moves
	})
	// Depths are spaced so that each costs a fair part of all those before it.
	switch spent := c.lead.nodes - before; {
	case spent > 2*s.pvsNodes:
		s.stride = ply
	case 3*spent < 2*s.pvsNodes:
		s.stride = min(s.stride+ply, maxStride)
	}
	s.pvsNodes += c.lead.nodes - before
	if ok {
		s.moves, s.depth = moves, depth
	} else {
		s.moves = partial
	}
}

// test proves whether a move gains the threshold, and reports whether it got that far.
func (s *Search) test(ctx context.Context, move *RootMove, threshold int, pauseAt uint64) bool {
	child := s.children[move.Pit].node
	child.cost = max(s.crew.lead.costOf(&child, threshold), hashedCost+1) // so that its line is found again
	bound, ok := work(ctx, &s.crew, pauseAt, func(w *Worker) int { return w.proveMove(&child, threshold) })
	if ok {
		s.moves.Record(move, threshold, bound)
	}
	return ok
}

func (s *Search) findTies(ctx context.Context) {
	const alwaysAffordable = 20_000
	pauseAt := 2*s.crew.lead.nodes + alwaysAffordable
	for {
		move, threshold := s.moves.NextTie()
		if move == nil || !s.crew.mayContinue(ctx) || !s.test(ctx, move, threshold, pauseAt) {
			return
		}
	}
}
